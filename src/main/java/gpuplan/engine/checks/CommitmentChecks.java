package gpuplan.engine.checks;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.CommitmentUse;
import gpuplan.engine.billing.Discount;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.billing.Meter;
import gpuplan.engine.commit.CommitCurve;
import gpuplan.engine.commit.Prospects;
import gpuplan.engine.eligibility.Code;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.PutCommitment;
import gpuplan.model.edit.PutReservation;
import gpuplan.model.edit.RemoveItem;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Commitment;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Flow;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whether a commitment can be bought, has its rates, and covers what it was meant to. */
final class CommitmentChecks {
    private static final BigDecimal LEAST_USE = new BigDecimal("0.90");

    private final Schedule schedule;
    private final Situation situation;
    private final Ledger ledger;
    private final CommitmentUse use;
    private final Discount discount;
    private final Commitment commitment;
    private final Consumer<Finding> findings;

    CommitmentChecks(Schedule schedule, Ledger ledger, CommitmentUse use, Consumer<Finding> findings) {
        this.schedule = schedule;
        this.situation = schedule.situation();
        this.ledger = ledger;
        this.use = use;
        this.discount = use.discount();
        this.commitment = discount.commitment();
        this.findings = findings;
    }

    void run() {
        checkRates();
        checkSaving();
        if (!discount.terms().attachedTo().isEmpty()) {
            checkReservation();
        }
        use.use().filter(share -> share.compareTo(LEAST_USE) < 0).ifPresent(this::reportUnused);
    }

    private void checkRates() {
        Price price = discount.price();
        List<String> unpriced = price == null
                ? List.of(discount.scopeText())
                : use.unpriced().stream().map(Meter::title).distinct().toList();
        if (!unpriced.isEmpty()) {
            report(
                    Code.NO_PRICE,
                    "has no " + commitment.years() + "-year rate for "
                            + Words.list(unpriced.stream().limit(3).toList(), "or")
                            + ", so the totals leave that out. Enter the rate from the provider's offer.",
                    null);
        } else if (price != null && price.isStaleAt(situation.now())) {
            report(Code.STALE_PRICE, "rests on a price from " + Dates.full(requireNonNull(price.asOf())) + ".", null);
        }
    }

    private void checkSaving() {
        use.covered().stream()
                .filter(part -> part.with().amount() != null
                        && part.without().amount() != null
                        && requireNonNull(part.with().amount())
                                .exceeds(requireNonNull(part.without().amount())))
                .findFirst()
                .ifPresent(part -> report(
                        Code.COMMITTED_RATE_TOO_HIGH,
                        "has a rate of "
                                + Money.rateText(
                                        requireNonNull(part.with().price()).dollars()) + " for "
                                + part.usage().meter().title() + ", which is above the "
                                + Money.rateText(
                                        requireNonNull(part.without().price()).dollars()) + " that it costs without.",
                        null));
    }

    private void checkReservation() {
        Flow.Builder lacking = new Flow.Builder().add(use.inPeriod(), discount.size());
        ledger.commitments().stream()
                .map(CommitmentUse::discount)
                .takeWhile(earlier -> !earlier.id().equals(discount.id()))
                .filter(earlier -> earlier.option().id().equals(commitment.option())
                        && earlier.scopeText().equals(discount.scopeText()))
                .forEach(earlier -> lacking.add(earlier.commitment().term(), earlier.size()));
        for (Holding holding : schedule.supply().holdings()) {
            if (holding.machine() != null && discount.covers(Meter.of(holding.offering(), holding.machine(), null))) {
                holding.usable()
                        .forEach(window -> lacking.add(
                                window,
                                BigDecimal.valueOf(-holding.reservation().nodes())));
            }
        }
        lacking.build().stepsIn(use.inPeriod()).stream()
                .filter(step -> step.level().signum() > 0)
                .findFirst()
                .ifPresent(gap -> {
                    int nodes = gap.level().min(discount.size()).intValue();
                    Offering offering =
                            new Offering(discount.terms().attachedTo(), commitment.machine(), commitment.region());
                    report(
                            Code.COMMITMENT_NEEDS_RESERVATION,
                            "is sold only with a reservation of the same machines, and " + Words.count(nodes, "node")
                                    + " of " + discount.scopeText() + (nodes == 1 ? " has" : " have") + " none from "
                                    + Dates.day(gap.window().start(), situation.zone()) + ".",
                            new Fix(
                                    "Add the reservation",
                                    () -> new PutReservation(Reservation.draft(
                                                    new FreshIds(situation.plan())
                                                            .from(commitment.id() + " reservation"),
                                                    offering,
                                                    nodes,
                                                    gap.window())
                                            .with(copy -> copy.costCenter = commitment.costCenter()))));
                });
    }

    private void reportUnused(BigDecimal share) {
        Total idle = ledger.item(commitment.id()).idle();
        report(
                Code.COMMITMENT_UNUSED,
                "is " + Words.percent(BigDecimal.ONE.subtract(share)) + " unused in the "
                        + situation.plan().period().noun(situation.zone())
                        + (idle.complete() ? ", which costs " + idle.whole() : "") + ".",
                resize());
        List<String> missed = ledger.rows().stream()
                .filter(this::isOutOfReach)
                .map(row -> nameOf(row.account().offering()))
                .distinct()
                .limit(3)
                .toList();
        if (!missed.isEmpty()) {
            report(
                    Code.COMMITMENT_MISMATCH,
                    "does not cover " + Words.list(missed, "or") + ", which the plan pays for while it stands unused.",
                    null);
        }
        boolean fullAtTimes = use.usedShare().stepsIn(use.inPeriod()).stream()
                .anyMatch(step -> step.level().compareTo(LEAST_USE) >= 0);
        use.covered().stream()
                .flatMap(part -> schedule.find(part.usage().account().workload()).stream())
                .map(Progress::workload)
                .filter(workload -> fullAtTimes && workload.shape() != null)
                .findFirst()
                .ifPresent(shaped -> report(
                        Code.COMMITTED_TO_PEAK,
                        "is sized for the peak of " + shaped.title()
                                + ", and stands unused between peaks. Commit to the floor, and pay on demand above it.",
                        resize()));
    }

    /** Spend on the same cloud that it might have been bought for. */
    private boolean isOutOfReach(LedgerRow row) {
        Offering offering = row.account().offering();
        boolean covered = situation
                .catalog()
                .machine(offering.machine())
                .filter(machine -> discount.covers(Meter.of(offering, machine, null)))
                .isPresent();
        return row.account().charge() == Charge.USED
                && !covered
                && row.account().cloud().equals(discount.option().cloud().id())
                && row.during().overlaps(use.inPeriod());
    }

    private String nameOf(Offering offering) {
        return discount.terms().covers().contains(offering.option())
                ? offering.machine() + " in " + offering.region()
                : situation.option(offering).title();
    }

    private @Nullable Fix resize() {
        if (commitment.status() != Status.DRAFT) {
            return null;
        }
        return use.covered().isEmpty()
                ? new Fix("Delete the draft", () -> new RemoveItem(commitment.id()))
                : new Fix("Size it to the demand", () -> {
                    CommitCurve curve = Prospects.inPlaceOf(situation, commitment);
                    BigDecimal size = curve.isPriced() ? curve.best().size() : BigDecimal.ZERO;
                    if (size.signum() == 0 || size.compareTo(discount.size()) == 0) {
                        throw new InvalidValueException(
                                "",
                                size.signum() > 0
                                        ? "This size already costs the least, even with its unused hours."
                                        : "No size of it is known to pay for itself on this demand.");
                    }
                    return new PutCommitment(curve.sized(size));
                });
    }

    private void report(Code code, String predicate, @Nullable Fix fix) {
        findings.accept(new Finding(code, commitment.id(), commitment.title() + " " + predicate, fix));
    }
}
