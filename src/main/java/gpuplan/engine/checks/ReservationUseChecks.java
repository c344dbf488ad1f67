package gpuplan.engine.checks;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.eligibility.Code;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Reshape;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Shapes;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.PutReservation;
import gpuplan.model.plan.Limits;
import gpuplan.model.plan.Reservation;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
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
    private final Holding holding;
    private final Consumer<Finding> findings;

    ReservationUseChecks(Schedule schedule, Holding holding, Consumer<Finding> findings) {
        this.schedule = schedule;
        this.holding = holding;
        this.findings = findings;
    }

    void run(ItemCost cost) {
        if (holding.window().isEmpty() || schedule.staysOn(holding).stream().anyMatch(Stay::outlastsCosting)) {
            findings.accept(new Finding(
                    Code.OPEN_ENDED,
                    holding.id(),
                    schedule.titleOf(holding)
                            + " has no end, so it is costed only to the end of the period, though it is needed after that. Give it an end to cost the rest.",
                    null));
        }
        checkReleased();
        Machine machine = holding.machine();
        if (machine != null) {
            checkOverfull(machine);
            checkIdle(machine, cost);
        }
    }

    /** One that a commitment is attached to cannot be released, and costs nothing more. */
    private void checkReleased() {
        Situation situation = schedule.situation();
        Instant lastUse = schedule.staysOn(holding).stream()
                .map(stay -> stay.window().end())
                .reduce(Instants::later)
                .orElse(null);
        if (holding.option().way() != Way.HELD
                || lastUse == null
                || !lastUse.plus(TOLERATED_TAIL).isBefore(holding.window().end())
                || isAttached()) {
            return;
        }
        Instant earliest = Reshape.earliestRelease(holding.reservation());
        if (!earliest.isBefore(holding.window().end())) {
            return;
        }
        Instant release =
                Instants.later(Instants.roundUp(Instants.later(lastUse, situation.now()), ChronoUnit.HOURS), earliest);
        boolean possible = Reshape.endMayChange(situation, holding.reservation())
                && holding.window().contains(release)
                && release.isAfter(holding.window().start());
        findings.accept(new Finding(
                Code.HELD_AFTER_WORK,
                holding.id(),
                schedule.titleOf(holding) + " is still held, and billed, for "
                        + Hours.inDays(
                                Duration.between(lastUse, holding.window().end())) + " after its last work ends on "
                        + Dates.day(lastUse, situation.zone()) + ".",
                possible
                        ? new Fix(
                                "Release on " + Dates.day(release, situation.zone()),
                                () -> new PutReservation(Reshape.withoutStalePrice(
                                        situation,
                                        holding.reservation(),
                                        holding.reservation().with(copy -> copy.end = release))))
                        : null));
    }

    private boolean isAttached() {
        Offering offering = holding.offering();
        return schedule.plan().commitments().stream()
                .anyMatch(
                        commitment -> commitment.isInForce(schedule.situation().zone())
                                && commitment.machine().equals(offering.machine())
                                && commitment.region().equals(offering.region())
                                && schedule.situation()
                                        .catalog()
                                        .rules()
                                        .option(commitment.option())
                                        .commitmentTerms()
                                        .attachedTo()
                                        .equals(offering.option()));
    }

    private Optional<Load.Step> peak() {
        return schedule.demandOn(holding).stream()
                .filter(step -> step.window().overlaps(holding.window()))
                .max(Comparator.comparingLong(Load.Step::count));
    }

    private void checkOverfull(Machine machine) {
        peak().filter(peak -> peak.count() > holding.gpus()).ifPresent(peak -> {
            List<String> names = schedule.staysOn(holding).stream()
                    .filter(stay -> stay.window().overlaps(peak.window()))
                    .map(stay -> stay.workload().title())
                    .distinct()
                    .toList();
            String who = names.size() > 3 ? Words.count(names.size(), "workload") : Words.list(names, "and");
            int nodes = nodesFor(machine, peak.count());
            boolean enough = (long) nodes * machine.gpus() >= peak.count();
            findings.accept(new Finding(
                    Code.RESERVATION_OVERFULL,
                    holding.id(),
                    schedule.titleOf(holding) + " has " + Words.count(holding.gpus(), "GPU") + ", but " + who
                            + (names.size() == 1 ? " needs " : " need ") + Words.number(peak.count()) + " at once from "
                            + Dates.day(
                                    peak.window().start(), schedule.situation().zone()) + ".",
                    enough && schedule.supply().isPlainDraft(holding) ? withNodes("Grow to ", nodes) : null));
        });
    }

    private void checkIdle(Machine machine, ItemCost cost) {
        BigDecimal idleHours = cost.gpuHours(account -> account.charge() == Charge.IDLE);
        BigDecimal allHours = cost.gpuHoursInPeriod();
        if (idleHours.compareTo(allHours.multiply(TOLERATED_IDLE_SHARE)) <= 0) {
            return;
        }
        String money = cost.idle().complete() ? ", which cost " + cost.idle().whole() : "";
        findings.accept(new Finding(
                Code.PAID_IDLE,
                holding.id(),
                schedule.titleOf(holding) + " is " + Words.percent(idleHours.divide(allHours, MathContext.DECIMAL64))
                        + " idle: " + Words.number(idleHours, 0) + " unused GPU-hours"
                        + (holding.window()
                                        .equals(holding.window()
                                                .intersect(schedule.situation()
                                                        .billingPeriod(
                                                                holding.option().cloud())))
                                ? ""
                                : " in the "
                                        + schedule.plan()
                                                .period()
                                                .noun(schedule.situation().zone()))
                        + money + ".",
                schedule.supply().isPlainDraft(holding) ? trim(machine) : null));
    }

    /** Fewer nodes if the runs never need them all, else the shortest window that still holds the runs. */
    private @Nullable Fix trim(Machine machine) {
        List<Stay> stays = schedule.staysOn(holding);
        Load.Step peak = peak().orElse(null);
        if (peak == null || stays.stream().anyMatch(stay -> !stay.outside().isZero())) {
            return null;
        }
        int nodes = nodesFor(machine, peak.count());
        if (nodes < holding.reservation().nodes()) {
            return withNodes("Shrink to ", nodes);
        }
        Instant start = holding.window().start();
        Instant lastUse = stays.stream().map(stay -> stay.window().end()).reduce(start, Instants::later);
        return Shapes.shortestHolding(holding.terms(), start, Duration.between(start, lastUse))
                .filter(window -> window.end().isBefore(holding.window().end()))
                .map(window -> new Fix(
                        "Shorten to " + Shapes.lengthText(holding.terms(), window),
                        () -> new PutReservation(Reshape.over(schedule.situation(), holding.reservation(), window))))
                .orElse(null);
    }

    private int nodesFor(Machine machine, long gpus) {
        return Shapes.nodes(holding.terms(), machine, machine.nodesFor((int) Math.min(gpus, Limits.GPUS)));
    }

    private Fix withNodes(String verb, int nodes) {
        Reservation reservation = holding.reservation();
        return new Fix(
                verb + Words.count(nodes, "node"),
                () -> new PutReservation(Reshape.repriced(
                        schedule.situation(), reservation, reservation.with(copy -> copy.nodes = nodes))));
    }
}
