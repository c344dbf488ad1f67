package gpuplan.engine.checks;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.PoolFill;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whether a reservation is asked for too much, or paid for and left idle. */
final class ReservationUseChecks extends CheckGroup {
    private static final BigDecimal TOLERATED_IDLE_SHARE = new BigDecimal("0.10");

    private static final Duration TOLERATED_TAIL = Duration.ofDays(1);

    private final ResolvedReservation resolved;
    private final List<ResolvedRun> runs;

    ReservationUseChecks(Scope scope, ResolvedReservation reservation) {
        super(scope, reservation.id());
        this.resolved = reservation;
        this.runs = schedule.runsOn(reservation);
    }

    void isCostedForAsLongAsNeeded() {
        if (resolved.window().isEmpty() || runs.stream().anyMatch(ResolvedRun::outlastsCosting)) {
            report(
                    FindingCode.OPEN_ENDED,
                    "has no end, so it is costed only to the end of the period, though it is needed after that."
                            + " Give it an end to cost the rest.");
        }
    }

    /** A reservation that a commitment is attached to cannot be released, and costs nothing more. */
    void isReleasedAfterItsWork() {
        Reservation reservation = resolved.stated();
        Window window = resolved.window();
        Instant lastUse = schedule.lastUseOf(resolved).orElse(null);
        Instant earliest = ReservationEdits.earliestRelease(reservation);
        if (!resolved.purchaseModel().isHeldUntilReleased()
                || lastUse == null
                || !lastUse.plus(TOLERATED_TAIL).isBefore(window.end())
                || !earliest.isBefore(window.end())
                || isAttached()) {
            return;
        }
        Instant release = Instants.later(Instants.roundUp(Instants.later(lastUse, now), ChronoUnit.HOURS), earliest);
        boolean possible = ReservationEdits.endMayChange(inputs, reservation)
                && window.contains(release)
                && release.isAfter(window.start());
        Fix fix = new Fix(
                "Release on " + day(release),
                () -> new PutItem(ReservationEdits.withoutStalePrice(
                        inputs, reservation, reservation.with(copy -> copy.end(release)))));
        report(
                FindingCode.HELD_AFTER_WORK,
                "is still held, and billed, for " + Hours.inDays(Duration.between(lastUse, window.end()))
                        + " after its last work ends on " + day(lastUse) + ".",
                possible ? fix : null);
    }

    private boolean isAttached() {
        return plan.commitments().stream()
                .anyMatch(commitment ->
                        commitment.isInForce(zone) && inputs.isAttachedTo(commitment, resolved.offering()));
    }

    private Optional<Load.Step> peak() {
        return schedule.demandOn(resolved).stream()
                .filter(step -> step.window().overlaps(resolved.window()))
                .max(Comparator.comparingLong(Load.Step::count));
    }

    void holdsAllOfItsRuns() {
        Machine machine = resolved.machine();
        Load.Step peak = peak().orElse(null);
        if (machine == null || peak == null || peak.count() <= resolved.gpus()) {
            return;
        }
        List<String> names = runs.stream()
                .filter(run -> run.window().overlaps(peak.window()))
                .map(run -> run.workload().title())
                .distinct()
                .toList();
        String who = names.size() > 3 ? Words.count(names.size(), "workload") : Words.list(names, "and");
        int nodes = resolved.nodesFor(peak.count());
        boolean enough = (long) nodes * machine.gpus() >= peak.count();
        report(
                FindingCode.RESERVATION_OVERFULL,
                "has " + Words.count(resolved.gpus(), "GPU") + ", but " + who
                        + (names.size() == 1 ? " needs " : " need ") + Words.number(peak.count()) + " at once from "
                        + day(peak.window().start()) + ".",
                enough && schedule.supply().isPlainDraft(resolved)
                        ? withNodes("Grow to ", nodes)
                        : new Overflow(market, resolved).fix().orElse(null));
    }

    void isMostlyUsed() {
        Machine machine = resolved.machine();
        ItemCost cost = ledger.item(resolved.id());
        BigDecimal idleHours = cost.gpuHours(key -> key.charge() == Charge.IDLE);
        BigDecimal allHours = cost.gpuHoursInPeriod();
        if (machine == null || idleHours.compareTo(allHours.multiply(TOLERATED_IDLE_SHARE)) <= 0) {
            return;
        }
        Window period = inputs.billingPeriod(resolved.option().provider());
        boolean allInPeriod = resolved.window().equals(resolved.window().intersect(period));
        String money = cost.idle().complete() ? ", which cost " + cost.idle().whole() : "";
        report(
                FindingCode.PAID_IDLE,
                "is " + Words.percent(idleHours.divide(allHours, MathContext.DECIMAL64)) + " idle: "
                        + Words.number(idleHours, 0) + " unused GPU-hours" + (allInPeriod ? "" : " " + inThePeriod())
                        + money + ".",
                Optional.ofNullable(schedule.supply().isPlainDraft(resolved) ? trim() : null)
                        .or(() -> fill(period))
                        .orElse(null));
    }

    /** Only with the plan's own pools: a fix does not make up demand. */
    private Optional<Fix> fill(Window period) {
        Window within = resolved.window().intersect(period);
        List<Workload> pools = PoolFill.takers(schedule, resolved);
        return (pools.isEmpty() ? Optional.<PoolFill>empty() : PoolFill.with(pools, schedule, resolved, within))
                .map(fill -> new Fix("Fill it", fill::edit));
    }

    /** Fewer nodes if the runs never need them all, else the shortest window that still holds the runs. */
    private @Nullable Fix trim() {

        Load.Step peak = peak().orElse(null);
        if (peak == null || runs.stream().anyMatch(run -> !run.outside().isZero())) {
            return null;
        }
        int nodes = resolved.nodesFor(peak.count());
        if (nodes < resolved.stated().nodes()) {
            return withNodes("Shrink to ", nodes);
        }
        return schedule.lastUseOf(resolved)
                .flatMap(resolved::shortestUntil)
                .filter(window -> window.end().isBefore(resolved.end()))
                .map(window -> resize(
                        "Shorten to " + SaleableShapes.lengthText(resolved.terms(), window), resolved.stated(), window))
                .orElse(null);
    }

    private Fix withNodes(String verb, int nodes) {
        return change(verb + Words.count(nodes, "node"), resolved.stated(), copy -> copy.nodes(nodes));
    }
}
