package gpuplan.engine.actions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.actions.Subject.QuotaNeed;
import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Machine;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.Terms;
import gpuplan.model.supply.Quota;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One request for each quota that the plan draws on and is not known to fit in. */
final class QuotaActions {
    /** Assumed, since no provider promises how soon it answers. */
    private static final Duration TIME_FOR_AN_ANSWER = Duration.ofDays(7);

    private final PlanningInputs inputs;
    private final QuotaUsage quotaUsage;
    private final ActionRules rules;
    private final ProviderQuota quota;
    private final Load load = new Load();

    /** What the plan has already had of the quota, which must then have been granted. */
    private final Load had = new Load();

    private final Set<String> shortfalls = new LinkedHashSet<>();
    private final Set<String> assumedFamilies = new TreeSet<>();
    private boolean countable = true;
    private @Nullable Instant firstChance;
    private @Nullable Instant lastChance;

    private QuotaActions(PlanningInputs inputs, QuotaUsage quotaUsage, ActionRules rules, ProviderQuota quota) {
        this.rules = rules;
        this.inputs = inputs;
        this.quotaUsage = quotaUsage;
        this.quota = quota;
    }

    static List<Action> of(Schedule schedule, QuotaUsage quotaUsage, Function<Provider, ActionRules> rulesOf) {
        PlanningInputs inputs = schedule.inputs();
        Map<ProviderQuota, QuotaActions> byQuota = new LinkedHashMap<>();
        Function<Order, Optional<QuotaActions>> drawnOn = order -> {
            Machine machine = order.machine();
            if (machine == null || order.provider().isOwn() || !order.option().needsQuota()) {
                return Optional.empty();
            }
            ActionRules rules = rulesOf.apply(order.provider());
            return Optional.of(byQuota.computeIfAbsent(
                    rules.quotaOf(order, machine), quota -> new QuotaActions(inputs, quotaUsage, rules, quota)));
        };
        for (ResolvedReservation reservation : schedule.reservations()) {
            if (reservation.status() != Status.CANCELLED && reservation.end().isAfter(inputs.now())) {
                Order order = Orders.of(schedule, reservation);
                drawnOn.apply(order).ifPresent(use -> use.add(order, reservation));
            }
        }
        schedule.runs()
                .filter(run -> run.reservation() == null && run.end().isAfter(inputs.now()))
                .forEach(run -> {
                    Order order = Orders.of(run, inputs.zone());
                    drawnOn.apply(order).ifPresent(use -> use.add(order, run));
                });
        schedule.runs()
                .filter(run -> run.reservation() == null && run.hasStarted(inputs.now()))
                .forEach(run -> drawnOn.apply(Orders.of(run, inputs.zone())).ifPresent(use -> use.addPastOf(run)));
        return byQuota.values().stream().flatMap(use -> use.action().stream()).toList();
    }

    /** A booked reservation and an extension use the quota, but need no request. */
    private void add(Order order, ResolvedReservation reservation) {
        Machine machine = requireNonNull(order.machine());
        use(machine, order.window(), order.nodes());
        if (reservation.status() != Status.BOOKED && !order.isExtension()) {
            request(order, machine);
        }
    }

    /** A run uses the quota only while it has nodes. One that has started needs a request only to grow further. */
    private void add(Order order, ResolvedRun run) {
        Machine machine = requireNonNull(order.machine());
        Instant now = inputs.now();
        run.asked().stream()
                .filter(step -> step.window().end().isAfter(now))
                .forEach(step -> use(machine, step.window(), machine.nodesFor((int) step.count())));
        int granted = 0;
        for (NodeLevel level : NodeLevel.of(run, inputs.zone())) {
            if (run.hasStarted(now) && !level.start().isAfter(Instants.later(now, run.start()))) {
                granted = Math.max(granted, level.nodes());
            } else if (level.nodes() > granted) {
                request(order.at(order.key(), level), machine);
            }
        }
    }

    private void addPastOf(ResolvedRun run) {
        Machine machine = requireNonNull(run.machine());
        long each = requireNonNullElse(quota.unit().perNode(machine), 0);
        Window past = new Window(Instant.MIN, inputs.now());
        run.asked().stream()
                .filter(step -> step.window().overlaps(past))
                .forEach(step -> had.add(step.window().intersect(past), each * machine.nodesFor((int) step.count())));
    }

    private void use(Machine machine, Window window, int nodes) {
        Integer each = quota.unit().perNode(machine);
        countable &= each != null;
        load.add(window, (long) nodes * requireNonNullElse(each, 0));
        if (rules.isOnlyAssumedToCover(quota, machine)) {
            assumedFamilies.add(machine.family());
        }
    }

    private void request(Order order, Machine machine) {
        List<Quota> known =
                quotaUsage.quotasOn(order.option(), machine, order.offering().region());
        List<Quota> tooSmall = known.stream()
                .filter(limit -> quotaUsage.use(limit).load().peakIn(order.window()) > limit.gpus())
                .toList();
        if (!known.isEmpty() && tooSmall.isEmpty()) {
            return;
        }
        tooSmall.forEach(limit -> shortfalls.add(Words.count(limit.gpus(), limit.accelerator() + " GPU")));
        Terms terms = inputs.terms(order.offering());
        Optional<Duration> checkedAhead = rules.quotaCheckedAhead(order);
        Instant last = order.window().start().minus(checkedAhead.orElse(terms.shortestLead()));
        Instant first = terms.longestLead() == null || checkedAhead.isPresent()
                ? last
                : order.window().start().minus(terms.longestLead());
        firstChance = Instants.earlier(first, requireNonNullElse(firstChance, first));
        lastChance = Instants.earlier(last, requireNonNullElse(lastChance, last));
    }

    /**
     * The request is due a week before booking opens, and after that today. It becomes overdue a week before the last
     * chance to order.
     */
    private Optional<Action> action() {
        if (firstChance == null || lastChance == null) {
            return Optional.empty();
        }
        Instant due = Instants.earlier(
                Instants.later(firstChance.minus(TIME_FOR_AN_ANSWER), inputs.now()),
                lastChance.minus(TIME_FOR_AN_ANSWER));
        Long needed = countable ? load.peak().map(Load.Step::count).orElse(0L) : null;
        String title = (shortfalls.isEmpty() ? "Check or request " : "Request ")
                + quota.provider().label() + " quota: "
                + (needed == null ? "" : quota.unit().count(needed) + " of ") + quota.name() + " in " + quota.region();
        String detail = (needed == null
                        ? "The provider does not state this machine's vCPUs, so ask how many it needs. "
                        : "That is the most that the plan uses at once, not counting fallbacks or work outside the plan. ")
                + (shortfalls.isEmpty()
                        ? "The plan does not know your quota; enter it under Prices. "
                        : "Your quota is " + Words.list(List.copyOf(shortfalls), "and") + ". ")
                + (assumedFamilies.isEmpty()
                        ? ""
                        : quota.provider().label() + " does not say that this quota, " + quota.code() + ", covers "
                                + Words.list(List.copyOf(assumedFamilies), "and")
                                + ", so first look for a separate one in the list. ")
                + (quota.organizationCode().isEmpty()
                        ? ""
                        : "Your account and your organization each have this quota, and both start at 0. ")
                + "It must be granted by " + Dates.day(lastChance, inputs.zone())
                + ", and a week is assumed for the answer.";
        Action request = Action.of(
                        ActionKind.REQUEST_QUOTA,
                        quota.provider().id() + "/" + quota.region() + "/" + FreshIds.slug(quota.name()),
                        due,
                        title,
                        detail,
                        "",
                        new QuotaNeed(quota, needed, !assumedFamilies.isEmpty()))
                .tickLapsingWith(String.valueOf(needed));
        boolean granted = shortfalls.isEmpty()
                && needed != null
                && had.peak().filter(most -> most.count() >= needed).isPresent();
        return Optional.of(granted ? request.asSettled() : request);
    }
}
