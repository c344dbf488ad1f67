package gpuplan.engine.checks;

import gpuplan.engine.billing.CommitmentUse;
import gpuplan.engine.billing.Meter;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.Priority;
import gpuplan.model.supply.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Things that are easily taken for guaranteed capacity, and are not: a draft, a discount and a quota. */
final class UnguaranteedCapacityChecks extends CheckGroup {
    private static final Duration SOON = Duration.ofDays(7);

    UnguaranteedCapacityChecks(Scope scope) {
        super(scope, Finding.WHOLE_PLAN);
    }

    void draftsWithWorkAreBookedInTime() {
        for (ResolvedReservation reservation : schedule.reservations()) {
            Instant lastChance = reservation.bookingCloses();
            if (reservation.isStillToBeBought(now)
                    && !reservation.isTooLateToBook(now)
                    && !schedule.runsOn(reservation).isEmpty()
                    && lastChance.isBefore(now.plus(SOON))) {
                String state = reservation.status() == Status.DRAFT ? "a draft" : "quoted";
                String advice = lastChance.isBefore(now)
                        ? (Unconfirmed.startsNow(reservation, now) ? "Book it now. " : "")
                                + "If it was bought, mark it as booked."
                        : "Book it by " + dayAndTime(lastChance) + ".";
                add(about(
                        reservation.id(),
                        FindingCode.DRAFT_NOT_BOOKED,
                        "has work on it, but is only " + state + " and holds no GPUs. " + advice));
            }
        }
    }

    void mustWorkRestsOnNoDiscountOrQuota() {
        for (ResolvedWorkload workload : schedule.workloads()) {
            if (workload.stated().priority() != Priority.MUST) {
                continue;
            }
            List<ResolvedRun> unreserved = workload.runs().stream()
                    .filter(run -> run.reservation() == null && run.start().isAfter(now))
                    .toList();
            unreserved.stream()
                    .flatMap(run -> discountOn(run).stream())
                    .findFirst()
                    .ifPresent(title -> report(
                            FindingCode.DISCOUNT_NOT_CAPACITY,
                            workload,
                            title + " lowers its price, but holds no GPUs for it."));
            unreserved.stream()
                    .filter(this::hasQuota)
                    .findFirst()
                    .ifPresent(run -> report(
                            FindingCode.QUOTA_NOT_CAPACITY,
                            workload,
                            "Your quota in " + run.offering().region()
                                    + " lets you ask for GPUs, but does not mean that there are any."));
        }
    }

    private boolean hasQuota(ResolvedRun run) {
        String region = run.offering().region();
        return run.machine() != null
                && !market.quotaUsage()
                        .quotasOn(run.option(), run.machine(), region)
                        .isEmpty();
    }

    /** The title of a commitment that would cover a run. */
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
        add(about(workload.id(), code, "must run, and has no reservation. " + sentence));
    }
}
