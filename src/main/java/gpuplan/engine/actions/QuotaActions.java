package gpuplan.engine.actions;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.actions.Subject.QuotaNeed;
import gpuplan.engine.eligibility.Ceilings;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.catalog.Machine;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Quota;
import gpuplan.model.plan.Status;
import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.Terms;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One request for each quota that the plan draws on and is not known to fit in. */
final class QuotaActions {
    /** Assumed, since no provider promises how soon it answers. */
    private static final Duration TIME_FOR_AN_ANSWER = Duration.ofDays(7);

    /** Google wants a future reservation's quota in place this long before the start. */
    private static final Duration GOOGLE_CHECKS_AHEAD = Duration.ofDays(14);

    private final Situation situation;
    private final Ceilings ceilings;
    private final ProviderQuota quota;
    private final Load load = new Load();
    private final Set<String> shortfalls = new LinkedHashSet<>();
    private final Set<String> assumedFamilies = new TreeSet<>();
    private boolean countable = true;
    private @Nullable Instant firstChance;
    private @Nullable Instant lastChance;

    private QuotaActions(Situation situation, Ceilings ceilings, ProviderQuota quota) {
        this.situation = situation;
        this.ceilings = ceilings;
        this.quota = quota;
    }

    static List<Action> of(Schedule schedule) {
        Situation situation = schedule.situation();
        Ceilings ceilings = new Ceilings(schedule);
        Map<ProviderQuota, QuotaActions> byQuota = new LinkedHashMap<>();
        BiConsumer<Order, Boolean> count = (order, granted) -> {
            Machine machine = order.machine();
            if (machine != null
                    && order.cloud() != Cloud.OWN
                    && order.option().needsQuota()
                    && order.window().end().isAfter(situation.now())) {
                byQuota.computeIfAbsent(
                                ProviderQuota.of(order, machine), quota -> new QuotaActions(situation, ceilings, quota))
                        .add(order, machine, granted);
            }
        };
        for (Holding holding : schedule.supply().holdings()) {
            if (holding.status() != Status.CANCELLED) {
                count.accept(
                        Order.of(schedule, holding),
                        holding.status() == Status.BOOKED
                                || holding.reservation().extendsId() != null);
            }
        }
        schedule.workloads().stream()
                .flatMap(progress -> progress.stays().stream())
                .filter(stay -> stay.holding() == null)
                .forEach(stay -> count.accept(Order.of(stay), stay.hasStarted(situation.now())));
        return byQuota.values().stream().flatMap(use -> use.action().stream()).toList();
    }

    private void add(Order order, Machine machine, boolean granted) {
        Integer each = quota.unit().perNode(machine);
        countable &= each != null;
        load.add(order.window(), (long) order.nodes() * requireNonNullElse(each, 0));
        if (quota.isOnlyAssumedToCover(machine)) {
            assumedFamilies.add(machine.family());
        }
        if (granted) {
            return;
        }
        List<Quota> known =
                ceilings.quotasOn(order.option(), machine, order.offering().region());
        List<Quota> tooSmall = known.stream()
                .filter(limit -> ceilings.use(limit).load().peakIn(order.window()) > limit.gpus())
                .toList();
        if (!known.isEmpty() && tooSmall.isEmpty()) {
            return;
        }
        tooSmall.forEach(limit -> shortfalls.add(Words.count(limit.gpus(), limit.accelerator() + " GPU")));
        Terms terms = situation.terms(order.offering());
        boolean checkedAhead = order.cloud() == Cloud.GCP && order.option().way() == Way.DATED;
        Instant last = order.window().start().minus(checkedAhead ? GOOGLE_CHECKS_AHEAD : terms.shortestLead());
        Instant first = terms.longestLead() == null || checkedAhead
                ? last
                : order.window().start().minus(terms.longestLead());
        firstChance = Instants.earlier(first, requireNonNullElse(firstChance, first));
        lastChance = Instants.earlier(last, requireNonNullElse(lastChance, last));
    }

    /** Due a week before booking opens; once that has passed, due now; overdue within a week of the last chance to order. */
    private Optional<Action> action() {
        if (firstChance == null || lastChance == null) {
            return Optional.empty();
        }
        Instant due = Instants.earlier(
                Instants.later(firstChance.minus(TIME_FOR_AN_ANSWER), situation.now()),
                lastChance.minus(TIME_FOR_AN_ANSWER));
        Long needed = countable ? load.peak().map(Load.Step::count).orElse(0L) : null;
        String title = (shortfalls.isEmpty() ? "Check or request " : "Request ")
                + quota.cloud().label() + " quota: "
                + (needed == null ? "" : quota.unit().count(needed) + " of ") + quota.name() + " in " + quota.region();
        String detail = (needed == null
                        ? "The provider does not state this machine's vCPUs, so ask how many it needs. "
                        : "That is the most that the plan uses at once, not counting fallbacks or work outside the plan. ")
                + (shortfalls.isEmpty()
                        ? "The plan does not know your quota; enter it under Prices. "
                        : "Your quota is " + Words.list(List.copyOf(shortfalls), "and") + ". ")
                + (assumedFamilies.isEmpty()
                        ? ""
                        : "AWS does not say that this quota, " + quota.code() + ", covers "
                                + Words.list(List.copyOf(assumedFamilies), "and")
                                + ", so first look for a separate one in the list. ")
                + (quota.organizationCode().isEmpty()
                        ? ""
                        : "Your account and your organization each have this quota, and both start at 0. ")
                + "It must be granted by " + Dates.day(lastChance, situation.zone())
                + ", and a week is assumed for the answer.";
        return Optional.of(Action.of(
                        ActionKind.REQUEST_QUOTA,
                        quota.cloud().id() + "/" + quota.region() + "/" + FreshIds.slug(quota.name()),
                        due,
                        title,
                        detail,
                        "",
                        new QuotaNeed(quota, needed, !assumedFamilies.isEmpty()))
                .holdingWhile(String.valueOf(needed)));
    }
}
