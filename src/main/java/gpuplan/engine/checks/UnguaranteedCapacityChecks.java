package gpuplan.engine.checks;

import gpuplan.engine.billing.CommitmentUse;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.Meter;
import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.Priority;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Dates;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Things that are easily taken for guaranteed capacity, and are not: a draft, a discount and a quota. */
final class UnguaranteedCapacityChecks {
    private static final Duration SOON = Duration.ofDays(7);

    private final Schedule schedule;
    private final PlanningInputs inputs;
    private final QuotaUsage quotaUsage;
    private final Ledger ledger;
    private final Consumer<Finding> findings;

    UnguaranteedCapacityChecks(Schedule schedule, QuotaUsage quotaUsage, Ledger ledger, Consumer<Finding> findings) {
        this.schedule = schedule;
        this.inputs = schedule.inputs();
        this.quotaUsage = quotaUsage;
        this.ledger = ledger;
        this.findings = findings;
    }

    void run() {
        schedule.supply().reservations().forEach(this::checkBooked);
        for (ResolvedWorkload workload : schedule.workloads()) {
            if (workload.stated().priority() == Priority.MUST) {
                List<ResolvedRun> unreserved = workload.runs().stream()
                        .filter(run -> run.reservation() == null
                                && run.window().start().isAfter(inputs.now()))
                        .toList();
                unreserved.stream()
                        .flatMap(run -> discountOn(run).stream())
                        .findFirst()
                        .ifPresent(title -> report(
                                FindingCode.DISCOUNT_NOT_CAPACITY,
                                workload,
                                title + " lowers its price, but holds no GPUs for it."));
                unreserved.stream()
                        .filter(run -> run.machine() != null
                                && !quotaUsage
                                        .quotasOn(
                                                run.option(),
                                                run.machine(),
                                                run.offering().region())
                                        .isEmpty())
                        .findFirst()
                        .ifPresent(run -> report(
                                FindingCode.QUOTA_NOT_CAPACITY,
                                workload,
                                "Your quota in " + run.offering().region()
                                        + " lets you ask for GPUs, but does not mean that there are any."));
            }
        }
    }

    private void checkBooked(ResolvedReservation reservation) {
        Instant lastChance =
                reservation.window().start().minus(reservation.terms().shortestLead());
        if (!reservation.stated().isLocked()
                && reservation.option().purchaseModel().isBought()
                && !Unconfirmed.is(reservation, inputs.now())
                && !reservation.isTooLateToBook(inputs.now())
                && !schedule.runsOn(reservation).isEmpty()
                && lastChance.isBefore(inputs.now().plus(SOON))) {
            findings.accept(new Finding(
                    FindingCode.DRAFT_NOT_BOOKED,
                    reservation.id(),
                    schedule.titleOf(reservation) + " has work on it, but is only "
                            + (reservation.status() == Status.DRAFT ? "a draft" : "quoted") + " and holds no GPUs. "
                            + (lastChance.isBefore(inputs.now())
                                    ? (Unconfirmed.startsNow(reservation, inputs.now()) ? "Book it now. " : "")
                                            + "If it was bought, mark it as booked."
                                    : "Book it by " + Dates.dayAndTime(lastChance, inputs.zone()) + "."),
                    null));
        }
    }

    private Optional<String> discountOn(ResolvedRun run) {
        Machine machine = run.machine();
        return ledger.commitments().stream()
                .map(CommitmentUse::commitment)
                .filter(commitment -> machine != null
                        && commitment.covers(Meter.of(run.offering(), machine, null))
                        && commitment.stated().term().overlaps(run.window()))
                .map(commitment -> commitment.stated().title())
                .findFirst();
    }

    private void report(FindingCode code, ResolvedWorkload workload, String sentence) {
        findings.accept(new Finding(
                code,
                workload.stated().id(),
                workload.stated().title() + " must run, and has no reservation. " + sentence,
                null));
    }
}
