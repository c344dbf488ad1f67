package gpuplan.engine.checks;

import gpuplan.engine.billing.CommitmentUse;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.Meter;
import gpuplan.engine.eligibility.Ceilings;
import gpuplan.engine.eligibility.Code;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.engine.sizing.Unconfirmed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.plan.Priority;
import gpuplan.model.plan.Status;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Dates;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Things that are easily taken for guaranteed capacity, and are not: a draft, a discount and a quota. */
final class FalseComfortChecks {
    private static final Duration SOON = Duration.ofDays(7);

    private final Schedule schedule;
    private final Situation situation;
    private final Ceilings ceilings;
    private final Ledger ledger;
    private final Consumer<Finding> findings;

    FalseComfortChecks(Schedule schedule, Ceilings ceilings, Ledger ledger, Consumer<Finding> findings) {
        this.schedule = schedule;
        this.situation = schedule.situation();
        this.ceilings = ceilings;
        this.ledger = ledger;
        this.findings = findings;
    }

    void run() {
        schedule.supply().holdings().forEach(this::checkBooked);
        for (Progress progress : schedule.workloads()) {
            if (progress.workload().priority() == Priority.MUST) {
                List<Stay> unreserved = progress.stays().stream()
                        .filter(stay ->
                                stay.holding() == null && stay.window().start().isAfter(situation.now()))
                        .toList();
                unreserved.stream()
                        .flatMap(stay -> discountOn(stay).stream())
                        .findFirst()
                        .ifPresent(title -> report(
                                Code.DISCOUNT_NOT_CAPACITY,
                                progress,
                                title + " lowers its price, but holds no GPUs for it."));
                unreserved.stream()
                        .filter(stay -> stay.machine() != null
                                && !ceilings.quotasOn(
                                                stay.option(),
                                                stay.machine(),
                                                stay.offering().region())
                                        .isEmpty())
                        .findFirst()
                        .ifPresent(stay -> report(
                                Code.QUOTA_NOT_CAPACITY,
                                progress,
                                "Your quota in " + stay.offering().region()
                                        + " lets you ask for GPUs, but does not mean that there are any."));
            }
        }
    }

    private void checkBooked(Holding holding) {
        Instant lastChance = holding.window().start().minus(holding.terms().shortestLead());
        if (!holding.reservation().isLocked()
                && holding.option().way() != Way.OWN
                && !Unconfirmed.is(holding, situation.now())
                && !holding.isTooLateToBook(situation.now())
                && !schedule.staysOn(holding).isEmpty()
                && lastChance.isBefore(situation.now().plus(SOON))) {
            findings.accept(new Finding(
                    Code.DRAFT_NOT_BOOKED,
                    holding.id(),
                    schedule.titleOf(holding) + " has work on it, but is only "
                            + (holding.status() == Status.DRAFT ? "a draft" : "quoted") + " and holds no GPUs. "
                            + (lastChance.isBefore(situation.now())
                                    ? (Unconfirmed.startsNow(holding, situation.now()) ? "Book it now. " : "")
                                            + "If it was bought, mark it as booked."
                                    : "Book it by " + Dates.dayAndTime(lastChance, situation.zone()) + "."),
                    null));
        }
    }

    private Optional<String> discountOn(Stay stay) {
        Machine machine = stay.machine();
        return ledger.commitments().stream()
                .map(CommitmentUse::discount)
                .filter(discount -> machine != null
                        && discount.covers(Meter.of(stay.offering(), machine, null))
                        && discount.commitment().term().overlaps(stay.window()))
                .map(discount -> discount.commitment().title())
                .findFirst();
    }

    private void report(Code code, Progress progress, String sentence) {
        findings.accept(new Finding(
                code,
                progress.workload().id(),
                progress.workload().title() + " must run, and has no reservation. " + sentence,
                null));
    }
}
