package gpuplan.engine.whatif;

import gpuplan.engine.fallback.FallThrough;
import gpuplan.engine.fallback.GpuMarket;
import gpuplan.engine.offers.Clearing;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.engine.sizing.Unconfirmed;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.Lists;
import gpuplan.model.edit.PutWorkload;
import gpuplan.model.edit.RemoveReservation;
import gpuplan.model.edit.RemoveWorkloads;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Lever;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Run;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Makes the plan that some suppositions lead to. Booked money stays spent, drafts move, and chains are followed. */
public final class Levers {
    private Levers() {}

    /** Markets close first, so that nothing moves into one, and prices change last, so that they reach whatever the work has moved to. */
    public static Plan applied(Situation situation, List<Lever> levers) {
        Plan plan = situation.plan();
        for (Lever lever : levers.stream()
                .filter(Lever::on)
                .sorted(Comparator.comparing(
                        each -> each.kind() == Lever.Kind.NO_CAPACITY ? 0 : each.kind() == Lever.Kind.PRICE ? 2 : 1))
                .toList()) {
            plan = pulled(situation.with(plan), lever, levers);
        }
        return plan;
    }

    /** Why a lever can do nothing, if it names a workload or a market that does not exist. */
    public static Optional<String> whyIdle(Situation situation, Lever lever) {
        if (lever.kind().namesWorkload()
                && situation.plan().workload(lever.target()).isEmpty()) {
            return Optional.of("The plan has no workload " + Words.quoted(lever.target()) + ".");
        }
        boolean unknownMarket = lever.kind() == Lever.Kind.NO_CAPACITY
                && (situation.catalog().accelerator(lever.accelerator()).isEmpty()
                        || (situation.catalog().listingCountIn(lever.target()) == 0
                                && situation.plan().prices().stream()
                                        .noneMatch(
                                                own -> own.offering().region().equals(lever.target()))));
        return unknownMarket
                ? Optional.of("Nothing is sold as " + Words.quoted(lever.accelerator()) + " in "
                        + Words.quoted(lever.target()) + ".")
                : Optional.empty();
    }

    private static Plan pulled(Situation situation, Lever lever, List<Lever> all) {
        Plan plan = situation.plan();
        if (whyIdle(situation, lever).isPresent()) {
            return plan;
        }
        Predicate<Offering> closed = offering -> all.stream().anyMatch(each -> closes(each, situation, offering));
        Supplier<Rescheduling> rescheduling = () -> new Rescheduling(situation, closed);
        return switch (lever.kind()) {
            case SLIP ->
                rescheduling
                        .get()
                        .slip(lever.target(), Hours.toDuration(lever.amount().multiply(BigDecimal.valueOf(24))));
            case GROW -> rescheduling.get().resize(workload -> workload.id().equals(lever.target()), lever.factor());
            case LONGER -> rescheduling.get().resize(workload -> workload.kind().isAmountOfWork(), lever.factor());
            case DROP -> dropped(situation, lever.target());
            case PRICE -> new Repricing(situation, lever).plan();
            case NO_CAPACITY -> withoutMarket(situation, lever, closed);
            case BUDGET -> plan.with(copy -> copy.budget = lever.amount());
        };
    }

    /** What has already run stays, and is all that the workload then needs. */
    private static Plan dropped(Situation situation, String id) {
        Clearing clearing = Clearing.of(situation, situation.plan().workload(id).orElseThrow());
        Plan cleared = Edit.all(clearing.edit(), withoutPurchasesOnlyFor(situation, id))
                .applyTo(situation.plan());
        if (!clearing.hasStarted()) {
            return new RemoveWorkloads(Set.of(id)).applyTo(cleared);
        }
        Workload cut = clearing.workload();
        if (cut.runs().stream().anyMatch(Run::finished)) {
            return cleared;
        }
        Duration done = Schedule.workOf(situation, cut)
                .minus(new Schedule(situation.with(cleared)).progress(id).workLeft());
        return new PutWorkload(cut.with(copy -> {
                    copy.hours = Hours.of(done).max(new BigDecimal("0.01"));
                    copy.worstCaseHours = null;
                    copy.fallbacks = List.of();
                }))
                .applyTo(cleared);
    }

    /** Removes the drafts, quotes and extensions that one workload needs and no other does. */
    private static Edit withoutPurchasesOnlyFor(Situation situation, String id) {
        Schedule schedule = new Schedule(situation);
        List<Edit> removals = new ArrayList<>();
        for (Stay stay : schedule.progress(id).stays()) {
            Holding holding = stay.holding();
            if (holding == null) {
                continue;
            }
            List<Holding> pieces = schedule.supply().pieces(holding);
            int staying = schedule.staysOn(holding).stream()
                    .filter(other -> !other.workload().id().equals(id))
                    .mapToInt(other -> schedule.supply()
                            .piecesNeededUntil(holding, other.window().end())
                            .size())
                    .max()
                    .orElse(0);
            for (int index = staying; index < pieces.size(); index++) {
                if (!canBeGivenUp(pieces.get(index), situation.now())) {
                    staying = index + 1;
                }
            }
            if (staying
                    < schedule.supply()
                            .piecesNeededUntil(holding, stay.window().end())
                            .size()) {
                removals.add(new RemoveReservation(pieces.get(staying).id()));
            }
        }
        return Edit.all(removals);
    }

    /** Own capacity is there whether it is used or not, unless it is only a quote for later. */
    private static boolean canBeGivenUp(Holding piece, Instant now) {
        return !piece.reservation().isLocked()
                && !Unconfirmed.is(piece, now)
                && (piece.option().way() != Way.OWN
                        || (piece.status() == Status.QUOTED
                                && !piece.window().start().isBefore(now)));
    }

    private static boolean closes(Lever lever, Situation situation, Offering offering) {
        GpuMarket market = GpuMarket.of(situation, offering);
        return lever.on()
                && lever.kind() == Lever.Kind.NO_CAPACITY
                && market.cloud() != Cloud.OWN
                && market.region().equals(lever.target())
                && market.accelerator().equals(lever.accelerator());
    }

    private static Plan withoutMarket(Situation situation, Lever lever, Predicate<Offering> closed) {
        Schedule schedule = new Schedule(situation);
        List<Holding> lost = schedule.supply().holdings().stream()
                .filter(holding -> !holding.reservation().isLocked()
                        && !Unconfirmed.is(holding, situation.now())
                        && closes(lever, situation, holding.offering()))
                .toList();
        List<Stay> moved = new ArrayList<>();
        List<String> cutShort = new ArrayList<>();
        for (Progress progress : schedule.workloads()) {
            for (Stay stay : progress.stays()) {
                if (stay.holding() == null
                        ? closes(lever, situation, stay.offering()) && !stay.hasStarted(situation.now())
                        : lost.contains(stay.holding())) {
                    moved.add(stay);
                } else if (stay.holding() != null
                        && schedule.supply().pieces(stay.holding()).stream().anyMatch(lost::contains)) {
                    cutShort.add(progress.workload().id());
                }
            }
        }
        Plan narrowed = situation
                .plan()
                .with(copy -> copy.workloads = copy.workloads.stream()
                        .map(workload -> workload.with(open -> open.fallbacks =
                                Lists.without(workload.fallbacks(), step -> closed.test(step.offering()))))
                        .toList());
        Plan plan = FallThrough.moved(
                situation.with(narrowed), moved, lost.stream().map(Holding::id).toList());
        return new Rescheduling(situation, closed).passOn(plan, Set.copyOf(cutShort));
    }

    /** Such as "Pretrain slips 5 days". */
    public static String describe(Situation situation, Lever lever) {
        String workload =
                situation.plan().workload(lever.target()).map(Workload::title).orElse(lever.target());
        String percent = Words.number(lever.amount().abs()) + "%";
        boolean up = lever.amount().signum() >= 0;
        return switch (lever.kind()) {
            case SLIP ->
                workload + " slips " + Words.number(lever.amount())
                        + (lever.amount().compareTo(BigDecimal.ONE) == 0 ? " day" : " days");
            case GROW -> workload + (up ? " grows " : " shrinks ") + percent;
            case DROP -> workload + " is dropped";
            case LONGER -> "Runs take " + percent + (up ? " longer" : " less time");
            case PRICE -> priced(situation, lever.target()) + " prices " + (up ? "rise " : "fall ") + percent;
            case NO_CAPACITY -> "No " + lever.accelerator() + " capacity in " + lever.target();
            case BUDGET -> "The budget is " + new Money(lever.amount()).whole();
        };
    }

    /** The name of an option or a cloud. */
    public static String priced(Situation situation, String id) {
        return Keyword.find(Cloud.class, id)
                .map(Cloud::label)
                .orElseGet(() -> situation.catalog().rules().option(id).title());
    }
}
