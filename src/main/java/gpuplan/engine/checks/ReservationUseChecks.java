package gpuplan.engine.checks;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.PutItem;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whether a reservation is asked for too much, or paid for and left idle. */
final class ReservationUseChecks {
    private static final BigDecimal TOLERATED_IDLE_SHARE = new BigDecimal("0.10");

    private static final Duration TOLERATED_TAIL = Duration.ofDays(1);

    private final Schedule schedule;
    private final ResolvedReservation resolved;
    private final Consumer<Finding> findings;

    ReservationUseChecks(Schedule schedule, ResolvedReservation reservation, Consumer<Finding> findings) {
        this.schedule = schedule;
        this.resolved = reservation;
        this.findings = findings;
    }

    void run(ItemCost cost) {
        if (resolved.window().isEmpty() || schedule.runsOn(resolved).stream().anyMatch(ResolvedRun::outlastsCosting)) {
            findings.accept(new Finding(
                    FindingCode.OPEN_ENDED,
                    resolved.id(),
                    schedule.titleOf(resolved)
                            + " has no end, so it is costed only to the end of the period, though it is needed after that. Give it an end to cost the rest.",
                    null));
        }
        checkReleased();
        Machine machine = resolved.machine();
        if (machine != null) {
            checkOverfull(machine);
            checkIdle(machine, cost);
        }
    }

    /** One that a commitment is attached to cannot be released, and costs nothing more. */
    private void checkReleased() {
        PlanningInputs inputs = schedule.inputs();
        Instant lastUse = schedule.runsOn(resolved).stream()
                .map(run -> run.window().end())
                .reduce(Instants::later)
                .orElse(null);
        if (!resolved.option().purchaseModel().isHeldUntilReleased()
                || lastUse == null
                || !lastUse.plus(TOLERATED_TAIL).isBefore(resolved.window().end())
                || isAttached()) {
            return;
        }
        Instant earliest = ReservationEdits.earliestRelease(resolved.stated());
        if (!earliest.isBefore(resolved.window().end())) {
            return;
        }
        Instant release =
                Instants.later(Instants.roundUp(Instants.later(lastUse, inputs.now()), ChronoUnit.HOURS), earliest);
        boolean possible = ReservationEdits.endMayChange(inputs, resolved.stated())
                && resolved.window().contains(release)
                && release.isAfter(resolved.window().start());
        findings.accept(new Finding(
                FindingCode.HELD_AFTER_WORK,
                resolved.id(),
                schedule.titleOf(resolved) + " is still held, and billed, for "
                        + Hours.inDays(
                                Duration.between(lastUse, resolved.window().end())) + " after its last work ends on "
                        + Dates.day(lastUse, inputs.zone()) + ".",
                possible
                        ? new Fix(
                                "Release on " + Dates.day(release, inputs.zone()),
                                () -> new PutItem(ReservationEdits.withoutStalePrice(
                                        inputs,
                                        resolved.stated(),
                                        resolved.stated().with(copy -> copy.end(release)))))
                        : null));
    }

    private boolean isAttached() {
        Offering offering = resolved.offering();
        return schedule.plan().commitments().stream()
                .anyMatch(commitment -> commitment.isInForce(schedule.inputs().zone())
                        && commitment.machine().equals(offering.machine())
                        && commitment.region().equals(offering.region())
                        && schedule.inputs()
                                .catalog()
                                .rules()
                                .option(commitment.option())
                                .commitmentTerms()
                                .attachedTo()
                                .equals(offering.option()));
    }

    private Optional<Load.Step> peak() {
        return schedule.demandOn(resolved).stream()
                .filter(step -> step.window().overlaps(resolved.window()))
                .max(Comparator.comparingLong(Load.Step::count));
    }

    private void checkOverfull(Machine machine) {
        peak().filter(peak -> peak.count() > resolved.gpus()).ifPresent(peak -> {
            List<String> names = schedule.runsOn(resolved).stream()
                    .filter(run -> run.window().overlaps(peak.window()))
                    .map(run -> run.workload().title())
                    .distinct()
                    .toList();
            String who = names.size() > 3 ? Words.count(names.size(), "workload") : Words.list(names, "and");
            int nodes = nodesFor(machine, peak.count());
            boolean enough = (long) nodes * machine.gpus() >= peak.count();
            findings.accept(new Finding(
                    FindingCode.RESERVATION_OVERFULL,
                    resolved.id(),
                    schedule.titleOf(resolved) + " has " + Words.count(resolved.gpus(), "GPU")
                            + ", but " + who
                            + (names.size() == 1 ? " needs " : " need ") + Words.number(peak.count()) + " at once from "
                            + Dates.day(peak.window().start(), schedule.inputs().zone()) + ".",
                    enough && schedule.supply().isPlainDraft(resolved) ? withNodes("Grow to ", nodes) : null));
        });
    }

    private void checkIdle(Machine machine, ItemCost cost) {
        BigDecimal idleHours = cost.gpuHours(key -> key.charge() == Charge.IDLE);
        BigDecimal allHours = cost.gpuHoursInPeriod();
        if (idleHours.compareTo(allHours.multiply(TOLERATED_IDLE_SHARE)) <= 0) {
            return;
        }
        String money = cost.idle().complete() ? ", which cost " + cost.idle().whole() : "";
        findings.accept(new Finding(
                FindingCode.PAID_IDLE,
                resolved.id(),
                schedule.titleOf(resolved) + " is "
                        + Words.percent(idleHours.divide(allHours, MathContext.DECIMAL64))
                        + " idle: " + Words.number(idleHours, 0) + " unused GPU-hours"
                        + (resolved.window()
                                        .equals(resolved.window()
                                                .intersect(schedule.inputs()
                                                        .billingPeriod(resolved.option()
                                                                .provider())))
                                ? ""
                                : " in the "
                                        + schedule.plan()
                                                .period()
                                                .noun(schedule.inputs().zone()))
                        + money + ".",
                schedule.supply().isPlainDraft(resolved) ? trim(machine) : null));
    }

    /** Fewer nodes if the runs never need them all, else the shortest window that still holds the runs. */
    private @Nullable Fix trim(Machine machine) {
        List<ResolvedRun> runs = schedule.runsOn(resolved);
        Load.Step peak = peak().orElse(null);
        if (peak == null || runs.stream().anyMatch(run -> !run.outside().isZero())) {
            return null;
        }
        int nodes = nodesFor(machine, peak.count());
        if (nodes < resolved.stated().nodes()) {
            return withNodes("Shrink to ", nodes);
        }
        Instant start = resolved.window().start();
        Instant lastUse = runs.stream().map(run -> run.window().end()).reduce(start, Instants::later);
        return SaleableShapes.shortestFor(resolved.terms(), start, Duration.between(start, lastUse))
                .filter(window -> window.end().isBefore(resolved.window().end()))
                .map(window -> new Fix(
                        "Shorten to " + SaleableShapes.lengthText(resolved.terms(), window),
                        () -> new PutItem(ReservationEdits.over(schedule.inputs(), resolved.stated(), window))))
                .orElse(null);
    }

    private int nodesFor(Machine machine, long gpus) {
        return SaleableShapes.nodes(resolved.terms(), machine, machine.nodesFor((int) Math.min(gpus, Limits.GPUS)));
    }

    private Fix withNodes(String verb, int nodes) {
        Reservation reservation = resolved.stated();
        return new Fix(
                verb + Words.count(nodes, "node"),
                () -> new PutItem(ReservationEdits.repriced(
                        schedule.inputs(), reservation, reservation.with(copy -> copy.nodes(nodes)))));
    }
}
