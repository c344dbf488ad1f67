package gpuplan.engine.scenario;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.fallback.FallThrough;
import gpuplan.engine.fallback.GpuMarket;
import gpuplan.engine.odds.RunShare;
import gpuplan.engine.reschedule.Rescheduling;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.TokenSwitch;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.catalog.Listing;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Money;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.scenario.Lever;
import gpuplan.model.supply.OwnRate;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes the plan that some levers lead to. Booked money stays spent, drafts move, and fallbacks are followed. */
public final class Levers {
    private Levers() {}

    /** What some levers lead to. {@code notes} are sentences on what they assume. */
    record Outcome(Plan plan, List<String> notes) {}

    public static Plan applied(PlanningInputs inputs, List<Lever> levers) {
        return outcome(inputs, levers, () -> false).plan();
    }

    /**
     * Markets close first, so that no work moves into one. Prices change next to last, so that they reach the moved work.
     * Planning again comes last, and once, so that it sees all that the levers have done.
     */
    static Outcome outcome(PlanningInputs inputs, List<Lever> levers, BooleanSupplier stopped) {
        List<Lever> pulled = levers.stream()
                .filter(Lever::on)
                .sorted(Comparator.comparing(lever -> lever.kind() != Lever.Kind.NO_CAPACITY))
                .toList();
        Searches searches =
                new Searches(offering -> pulled.stream().anyMatch(lever -> closes(lever, inputs, offering)), stopped);
        List<String> notes = new ArrayList<>();
        List<Lever> planningAgain = new ArrayList<>();
        List<Lever> prices = new ArrayList<>();
        Plan plan = inputs.plan();
        for (Lever lever : pulled) {
            if (whyIdle(inputs.with(plan), lever).isEmpty()) {
                plan = pulled(inputs.with(plan), lever, searches, notes);
                if (lever.planAgain()) {
                    planningAgain.add(lever);
                }
                if (lever.kind() == Lever.Kind.PRICE) {
                    prices.add(lever);
                }
            }
        }
        Plan unpriced = plan;
        for (Lever lever : prices) {
            plan = new Repricing(inputs.with(plan), lever).plan(!planningAgain.isEmpty());
        }
        if (!planningAgain.isEmpty()) {
            boolean cut = planningAgain.stream().anyMatch(lever -> lever.kind() == Lever.Kind.BUDGET);
            // A cut by itself is a point of the curve, and nothing else.
            plan = cut && plan.workloads().equals(inputs.plan().workloads())
                    ? searches.withinBudget(inputs.with(plan))
                    : Searches.keepingLateWork(inputs.with(plan), cut ? searches::withinBudget : searches::again);
            plan = prices.isEmpty() ? plan : Repricing.onlyWhereUsed(inputs.with(plan), unpriced);
        }
        return new Outcome(plan, List.copyOf(notes));
    }

    /** Why a lever can do nothing, if it names something that does not exist, or adds a request that does. */
    public static Optional<String> whyIdle(PlanningInputs inputs, Lever lever) {
        if (lever.kind() == Lever.Kind.PRICE
                && inputs.rules().findProvider(lever.target()).isEmpty()
                && inputs.rules().find(lever.target()).isEmpty()) {
            return Optional.of("The plan has no provider or option " + Words.quoted(lever.target()) + ".");
        }
        if (lever.kind().namesWorkload()
                && inputs.plan().workload(lever.target()).isEmpty()) {
            return Optional.of("The plan has no workload " + Words.quoted(lever.target()) + ".");
        }
        if (lever.kind() == Lever.Kind.ACCELERATOR && !AcceleratorChange.isKnown(inputs, lever.accelerator())) {
            return Optional.of("The catalog has no accelerator " + Words.quoted(lever.accelerator()) + ".");
        }
        Workload request = lever.request();
        if (request != null
                && inputs.plan().workloads().stream()
                        .anyMatch(each -> each.title().equals(request.title()))) {
            return Optional.of("The plan already has " + Words.quoted(request.title()) + ".");
        }
        return lever.kind() == Lever.Kind.NO_CAPACITY ? whyNoMarket(inputs, lever) : Optional.empty();
    }

    private static Optional<String> whyNoMarket(PlanningInputs inputs, Lever lever) {
        String place = lever.target();
        Optional<Provider> provider = inputs.rules().findProvider(place).filter(named -> !named.isOwn());
        List<Provider> inRegion = Stream.concat(
                        inputs.catalog().listings().stream().map(Listing::offering),
                        inputs.plan().prices().stream().map(OwnRate::offering))
                .filter(offering -> offering.region().equals(place))
                .map(offering -> inputs.option(offering).provider())
                .distinct()
                .toList();
        if (inputs.catalog().accelerator(lever.accelerator()).isEmpty() || (provider.isEmpty() && inRegion.isEmpty())) {
            return Optional.of(
                    "Nothing is sold as " + Words.quoted(lever.accelerator()) + " in " + Words.quoted(place) + ".");
        }
        return provider.isEmpty() && inRegion.stream().allMatch(Provider::sellsContracts)
                ? Optional.of(
                        Words.quoted(place) + " is no region of AWS, GCP or Azure. Name the provider in its place.")
                : Optional.empty();
    }

    /** A price changes nothing yet: see {@link #outcome}. */
    private static Plan pulled(PlanningInputs inputs, Lever lever, Searches searches, List<String> notes) {
        Plan plan = inputs.plan();
        Predicate<Offering> closed = searches.closed();
        Supplier<Rescheduling> rescheduling = () -> new Rescheduling(inputs, closed);
        return switch (lever.kind()) {
            case SLIP ->
                rescheduling
                        .get()
                        .slip(lever.target(), Hours.toDuration(lever.amount().multiply(BigDecimal.valueOf(24))));
            case GROW -> rescheduling.get().grow(workload -> workload.id().equals(lever.target()), lever.factor());
            case LONGER -> rescheduling.get().lengthen(lever.factor());
            case DEMAND ->
                withTokens(inputs.with(rescheduling.get().grow(any -> true, lever.factor())), lever.factor());
            case DROP -> Dropping.dropped(inputs, lever.target());
            case ADD_REQUEST -> withRequest(inputs, requireNonNull(lever.request()), searches);
            case ACCELERATOR -> {
                AcceleratorChange change = new AcceleratorChange(inputs, lever.accelerator());
                notes.addAll(change.notes());
                yield change.displaced().isEmpty()
                        ? change.plan()
                        : searches.placing(inputs.with(change.plan()), change.displaced());
            }
            case PRICE -> plan;
            case NO_CAPACITY -> withoutMarket(inputs, lever, closed);
            case BUDGET -> plan.with(copy -> copy.budget(lever.amount()));
        };
    }

    private static Plan withTokens(PlanningInputs inputs, BigDecimal factor) {
        Plan plan = inputs.plan();
        for (TokenWorkload work :
                factor.compareTo(BigDecimal.ONE) == 0 ? List.<TokenWorkload>of() : plan.tokenWorkloads()) {
            plan = TokenSwitch.scaled(inputs.with(plan), work, factor).applyTo(plan);
        }
        return plan;
    }

    /** The plan may have changed since the request was typed: its id may be taken, and work that it follows be gone. */
    private static Plan withRequest(PlanningInputs inputs, Workload request, Searches searches) {
        Plan plan = inputs.plan();
        Workload added = request.with(copy -> copy.id(
                        plan.item(request.id()).isPresent() ? new FreshIds(plan).from(request.id()) : request.id())
                .after(Lists.without(request.after(), id -> plan.workload(id).isEmpty())));
        return searches.fitting(inputs.with(new PutItem(added).applyTo(plan)), added.id());
    }

    /** A lever names a provider, or a region of AWS, GCP or Azure. Other providers may use the same name for theirs. */
    private static boolean closes(Lever lever, PlanningInputs inputs, Offering offering) {
        GpuMarket market = GpuMarket.of(inputs, offering);
        return lever.on()
                && lever.kind() == Lever.Kind.NO_CAPACITY
                && !market.provider().isOwn()
                && (market.provider().is(lever.target())
                        || (!market.provider().sellsContracts()
                                && market.region().equals(lever.target())))
                && market.accelerator().equals(lever.accelerator());
    }

    private static Plan withoutMarket(PlanningInputs inputs, Lever lever, Predicate<Offering> closed) {
        Schedule schedule = new Schedule(inputs);
        List<ResolvedReservation> lost = schedule.reservations().stream()
                .filter(reservation -> !reservation.stated().isLocked()
                        && !Unconfirmed.is(reservation, inputs.now())
                        && closes(lever, inputs, reservation.offering()))
                .toList();
        List<ResolvedRun> moved = new ArrayList<>();
        List<String> cutShort = new ArrayList<>();
        for (ResolvedRun run : schedule.runs().toList()) {
            if (run.reservation() == null
                    ? closes(lever, inputs, run.offering())
                            && RunShare.nextRequest(run, inputs.now()).isPresent()
                    : lost.contains(run.reservation())) {
                moved.add(run);
                if (RunShare.divides(schedule.workload(run.workload().id()))) {
                    cutShort.add(run.workload().id());
                }
            } else if (run.reservation() != null
                    && schedule.supply().pieces(run.reservation()).stream().anyMatch(lost::contains)) {
                cutShort.add(run.workload().id());
            }
        }
        Predicate<Fallback> inClosedMarket = step -> closed.test(step.offering());
        Plan narrowed = inputs.plan()
                .withEachWorkload(each -> each.withFallbacks(Lists.without(each.fallbacks(), inClosedMarket)));
        Plan plan = FallThrough.moved(
                inputs.with(narrowed),
                moved,
                lost.stream().map(ResolvedReservation::id).toList());
        return new Rescheduling(inputs, closed).mend(plan, Set.copyOf(cutShort));
    }

    /** Such as "Pretrain slips 5 days", or "Pretrain slips 5 days, planned again". */
    public static String describe(PlanningInputs inputs, Lever lever) {
        return supposition(inputs, lever) + (lever.planAgain() ? ", planned again" : "");
    }

    private static String supposition(PlanningInputs inputs, Lever lever) {
        String workload =
                inputs.plan().workload(lever.target()).map(Workload::title).orElse(lever.target());
        String percent = Words.number(lever.amount().abs()) + "%";
        boolean up = lever.amount().signum() >= 0;
        return switch (lever.kind()) {
            case SLIP ->
                workload + " slips " + Words.number(lever.amount())
                        + (lever.amount().compareTo(BigDecimal.ONE) == 0 ? " day" : " days");
            case GROW -> workload + (up ? " grows " : " shrinks ") + percent;
            case DROP -> workload + " is dropped";
            case ADD_REQUEST -> requireNonNull(lever.request()).title() + " is added";
            case ACCELERATOR -> "Work moves to " + lever.accelerator();
            case DEMAND -> "All demand " + (up ? "grows " : "shrinks ") + percent;
            case LONGER -> "Runs take " + percent + (up ? " longer" : " less time");
            case PRICE -> nameOf(inputs, lever.target()) + " prices " + (up ? "rise " : "fall ") + percent;
            case NO_CAPACITY ->
                "No " + lever.accelerator() + " capacity "
                        + inputs.rules()
                                .findProvider(lever.target())
                                .map(provider -> "at " + provider.label())
                                .orElse("in " + lever.target());
            case BUDGET -> "The budget is " + new Money(lever.amount()).whole();
        };
    }

    /** The name of an option or a provider. Any other id, such as a region's, is its own name. */
    public static String nameOf(PlanningInputs inputs, String id) {
        return inputs.rules()
                .findProvider(id)
                .map(Provider::label)
                .or(() -> inputs.rules().find(id).map(BuyingOption::title))
                .orElse(id);
    }
}
