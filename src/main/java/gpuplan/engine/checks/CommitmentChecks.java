package gpuplan.engine.checks;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.CommitmentUse;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.billing.Meter;
import gpuplan.engine.billing.ResolvedCommitment;
import gpuplan.engine.commitments.CommitCurve;
import gpuplan.engine.commitments.CommitmentCandidates;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveItems;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Window;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether a commitment can be bought, has its rates, and covers what it was meant to. */
final class CommitmentChecks extends CheckGroup {
    private static final BigDecimal LEAST_USE = new BigDecimal("0.90");

    private final CommitmentUse use;
    private final ResolvedCommitment resolved;
    private final Commitment commitment;

    CommitmentChecks(Scope scope, CommitmentUse use) {
        super(scope, use.commitment().id());
        this.use = use;
        this.resolved = use.commitment();
        this.commitment = resolved.stated();
    }

    void hasFreshRates() {
        Price price = resolved.price();
        List<String> unpriced = price == null
                ? List.of(resolved.scopeText())
                : use.unpriced().stream().map(Meter::title).distinct().toList();
        if (!unpriced.isEmpty()) {
            report(
                    FindingCode.NO_PRICE,
                    "has no " + commitment.years() + "-year rate for "
                            + Words.list(unpriced.stream().limit(3).toList(), "or")
                            + ", so the totals leave that out. Enter the rate from the provider's offer.");
        } else if (price != null && price.isStaleAt(now)) {
            report(FindingCode.STALE_PRICE, "rests on a price from " + Dates.full(requireNonNull(price.asOf())) + ".");
        }
    }

    void lowersThePrice() {
        for (CommitmentUse.Covered part : use.covered()) {
            Money with = part.with().amount();
            Money without = part.without().amount();
            if (with != null && without != null && with.exceeds(without)) {
                report(
                        FindingCode.COMMITTED_RATE_TOO_HIGH,
                        "has a rate of " + rateOf(part.with()) + " for "
                                + part.usage().meter().title() + ", which is above the " + rateOf(part.without())
                                + " that it costs without.");
                return;
            }
        }
    }

    private static String rateOf(Formula priced) {
        return Money.rateText(requireNonNull(priced.price()).dollars());
    }

    /** Commitments for the same machines that apply earlier take the reserved nodes first. */
    void hasItsAttachedReservation() {
        if (resolved.terms().attachedTo().isEmpty()) {
            return;
        }
        Flow.Builder lacking = new Flow.Builder().add(use.inPeriod(), resolved.size());
        ledger.commitments().stream()
                .map(CommitmentUse::commitment)
                .takeWhile(earlier -> !earlier.id().equals(resolved.id()))
                .filter(earlier -> earlier.option().id().equals(commitment.option())
                        && earlier.scopeText().equals(resolved.scopeText()))
                .forEach(earlier -> lacking.add(earlier.stated().term(), earlier.size()));
        for (ResolvedReservation reservation : schedule.reservations()) {
            if (reservation.machine() != null
                    && resolved.covers(Meter.of(reservation.offering(), reservation.machine(), null))) {
                BigDecimal nodes = BigDecimal.valueOf(reservation.stated().nodes());
                reservation.usable().forEach(window -> lacking.add(window, nodes.negate()));
            }
        }
        lacking.build().stepsIn(use.inPeriod()).stream()
                .filter(step -> step.level().signum() > 0)
                .findFirst()
                .ifPresent(
                        gap -> reportUnreserved(gap.level().min(resolved.size()).intValue(), gap.window()));
    }

    private void reportUnreserved(int nodes, Window gap) {
        Offering offering = commitment.offering().withOption(resolved.terms().attachedTo());
        Fix fix = new Fix("Add the reservation", () -> {
            String id = new FreshIds(plan).from(commitment.id() + " reservation");
            return new PutItem(
                    Reservation.draft(id, offering, nodes, gap).with(copy -> copy.costCenter(commitment.costCenter())));
        });
        report(
                FindingCode.COMMITMENT_NEEDS_RESERVATION,
                "is sold only with a reservation of the same machines, and " + Words.count(nodes, "node") + " of "
                        + resolved.scopeText() + (nodes == 1 ? " has" : " have") + " none from " + day(gap.start())
                        + ".",
                fix);
    }

    /** If it is not, this also reports the likely causes: spend that is out of its reach, or a size set for a peak. */
    void isMostlyUsed() {
        BigDecimal share = use.use().orElse(BigDecimal.ONE);
        if (share.compareTo(LEAST_USE) >= 0) {
            return;
        }
        Total idle = ledger.item(commitment.id()).idle();
        report(
                FindingCode.COMMITMENT_UNUSED,
                "is " + Words.percent(BigDecimal.ONE.subtract(share)) + " unused " + inThePeriod()
                        + (idle.complete() ? ", which costs " + idle.whole() : "") + ".",
                resize());
        List<String> missed = ledger.rows().stream()
                .filter(this::isOutOfReach)
                .map(row -> nameOf(row.key().offering()))
                .distinct()
                .limit(3)
                .toList();
        if (!missed.isEmpty()) {
            report(
                    FindingCode.COMMITMENT_MISMATCH,
                    "does not cover " + Words.list(missed, "or") + ", which the plan pays for while it stands unused.");
        }
        boolean fullAtTimes = use.usedShare().stepsIn(use.inPeriod()).stream()
                .anyMatch(step -> step.level().compareTo(LEAST_USE) >= 0);
        use.covered().stream()
                .flatMap(part -> schedule.find(part.usage().key().workload()).stream())
                .map(ResolvedWorkload::stated)
                .filter(workload -> fullAtTimes && workload.shape() != null)
                .findFirst()
                .ifPresent(shaped -> report(
                        FindingCode.COMMITTED_TO_PEAK,
                        "is sized for the peak of " + shaped.title()
                                + ", and stands unused between peaks. Commit to the floor, and pay on demand above it.",
                        resize()));
    }

    /** Spend on the same cloud that it might have been bought for. */
    private boolean isOutOfReach(LedgerRow row) {
        Offering offering = row.key().offering();
        boolean covered = inputs.catalog()
                .machine(offering)
                .filter(machine -> resolved.covers(Meter.of(offering, machine, null)))
                .isPresent();
        return row.key().charge() == Charge.USED
                && !covered
                && row.key().cloud().equals(resolved.option().provider().id())
                && row.during().overlaps(use.inPeriod());
    }

    private String nameOf(Offering offering) {
        return resolved.terms().covers().contains(offering.option())
                ? offering.machineInRegion()
                : inputs.option(offering).title();
    }

    private @Nullable Fix resize() {
        if (commitment.status() != Status.DRAFT) {
            return null;
        }
        return use.covered().isEmpty()
                ? new Fix("Delete the draft", () -> new RemoveItems(commitment.id()))
                : new Fix("Size it to the demand", () -> {
                    CommitCurve curve = CommitmentCandidates.inPlaceOf(inputs, commitment);
                    BigDecimal size = curve.isPriced() ? curve.best().size() : BigDecimal.ZERO;
                    if (size.signum() == 0 || size.compareTo(resolved.size()) == 0) {
                        throw new InvalidValueException(
                                size.signum() > 0
                                        ? "This size already costs the least, even with its unused hours."
                                        : "No size of it is known to pay for itself on this demand.");
                    }
                    return new PutItem(curve.sized(size));
                });
    }
}
