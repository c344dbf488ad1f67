package gpuplan.formats.focus;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.CommitmentUse;
import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.LedgerKey;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.billing.PeriodSplit;
import gpuplan.engine.billing.ResolvedCommitment;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.rules.BilledService;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one ledger row in FOCUS's terms. */
final class FocusRow {
    /** For a column that FOCUS wants filled, where the plan does not say. */
    private static final String UNSPECIFIED = "Unspecified";

    private final Evaluation evaluation;

    private final LedgerRow row;
    private final LedgerKey key;
    private final Optional<ResolvedReservation> reservation;
    private final Optional<BuyingOption> option;
    private final Optional<ResolvedCommitment> commitment;
    private final ZoneId zone;

    FocusRow(Evaluation evaluation, LedgerRow row) {
        this.evaluation = evaluation;
        this.row = row;
        key = row.key();
        reservation = evaluation.schedule().supply().find(key.item());
        option = evaluation.inputs().catalog().rules().find(key.offering().option());
        commitment = evaluation
                .ledger()
                .commitment(evaluation.ledger().commitmentOf(row))
                .map(CommitmentUse::commitment);
        zone = evaluation
                .ledger()
                .providerOf(row)
                .map(Provider::billingZone)
                .orElse(evaluation.inputs().zone());
    }

    /** By column. A null is an empty cell. */
    Map<String, @Nullable Object> cells() {
        Map<String, @Nullable Object> cells = new HashMap<>();
        putAmounts(cells);
        putPeriods(cells);
        putCharge(cells);
        putParties(cells);
        reservation.ifPresent(held -> {
            cells.put("CapacityReservationId", idOf(held.stated().providerId(), held.id()));
            cells.put("CapacityReservationStatus", status(key.charge() != Charge.USED));
        });
        commitment.ifPresent(by -> {
            cells.put("CommitmentDiscountId", idOf(by.stated().providerId(), by.id()));
            cells.put("CommitmentDiscountName", by.stated().title());
            cells.put("CommitmentDiscountType", by.option().label());
            cells.put("CommitmentDiscountQuantity", commitmentQuantity(by));
            cells.put("CommitmentDiscountUnit", by.terms().countsNodes() ? Quantity.NODE_HOURS : Money.CURRENCY);
            cells.put("CommitmentDiscountCategory", by.terms().countsNodes() ? "Usage" : "Spend");
            // An idle reservation that a commitment covers uses the commitment all the same.
            cells.put("CommitmentDiscountStatus", status(row.covered() == null));
        });
        cells.put("x_CostCenter", key.costCenter());
        cells.put("x_BookingStatus", key.status());
        cells.put(
                "x_PriceAsOf", Optional.ofNullable(row.price()).map(Price::asOf).orElse(null));
        cells.put(
                "x_PriceBasis",
                Optional.ofNullable(row.price())
                        .map(price -> price.basis().id())
                        .orElse(null));
        cells.put("x_Team", key.team());
        cells.put("x_Workload", key.workload());
        cells.put("x_Item", key.item());
        cells.put("x_Option", key.offering().option());
        cells.put("x_Machine", key.offering().machine());
        return cells;
    }

    private void putAmounts(Map<String, @Nullable Object> cells) {
        Optional<PeriodSplit> billed = Instalments.isPaidByInstalment(evaluation.ledger(), row)
                ? Optional.of(PeriodSplit.ZERO)
                : Optional.ofNullable(row.billed());
        Optional<PeriodSplit> effective = Optional.ofNullable(row.expensed());
        cells.put("BillingCurrency", Money.CURRENCY);
        cells.put("BilledCost", billed.map(PeriodSplit::whole).orElse(null));
        cells.put("EffectiveCost", effective.map(PeriodSplit::whole).orElse(null));
        cells.put("ContractedCost", RowCosts.contracted(row));
        cells.put("ListCost", RowCosts.listed(row));
        cells.put("x_BilledCostInPeriod", billed.map(PeriodSplit::inPeriod).orElse(null));
        cells.put(
                "x_EffectiveCostInPeriod", effective.map(PeriodSplit::inPeriod).orElse(null));
        cells.put("x_Complete", effective.isPresent() && !evaluation.hasCostsBeyondLedger());
    }

    /** A charge that falls at one instant is given its day, since a period cannot be empty. */
    private void putPeriods(Map<String, @Nullable Object> cells) {
        Window month = Window.of(row.month(), zone);
        LocalDate day = LocalDate.ofInstant(row.during().start(), zone);
        Window during = row.during().isEmpty()
                ? new Window(
                        day.atStartOfDay(zone).toInstant(),
                        day.plusDays(1).atStartOfDay(zone).toInstant())
                : row.during();
        cells.put("BillingPeriodStart", month.start());
        cells.put("BillingPeriodEnd", month.end());
        cells.put("ChargePeriodStart", during.start().truncatedTo(ChronoUnit.SECONDS));
        cells.put("ChargePeriodEnd", Instants.roundUp(during.end(), ChronoUnit.SECONDS));
        cells.put("x_Month", row.month());
    }

    private void putCharge(Map<String, @Nullable Object> cells) {
        boolean purchase = key.charge() == Charge.PURCHASE;
        boolean credit = isOtherCost() && row.expensedTotal().known().signum() < 0;
        cells.put("ChargeCategory", purchase ? "Purchase" : credit ? "Credit" : "Usage");
        cells.put(
                "ChargeFrequency",
                isInstalment() || isOtherCost() ? "Recurring" : purchase ? "One-Time" : "Usage-Based");
        cells.put("ChargeDescription", description());
        if (!credit) {
            cells.put("PricingCategory", pricingCategory());
            quantity().ifPresent(quantity -> {
                cells.put("PricingQuantity", quantity.count());
                cells.put("PricingUnit", quantity.unit());
            });
        }
    }

    private void putParties(Map<String, @Nullable Object> cells) {
        String provider = key.cloud().isEmpty()
                ? UNSPECIFIED
                : rules().findProvider(key.cloud()).map(Provider::company).orElse(key.cloud());
        String billingAccount = reservation
                .map(held -> held.stated().account())
                .or(() -> evaluation
                        .schedule()
                        .find(key.item())
                        .map(workload -> workload.stated().account()))
                .orElse("");
        cells.put("ProviderName", provider);
        cells.put("PublisherName", provider);
        cells.put("InvoiceIssuerName", provider);
        cells.put("BillingAccountId", idOf(billingAccount, UNSPECIFIED));
        cells.put("BillingAccountName", billingAccount);
        cells.put("RegionId", key.offering().region());
        cells.put("RegionName", key.offering().region());
        cells.put("ServiceName", serviceName());
        cells.put(
                "ServiceCategory",
                isOtherCost()
                        ? "Other"
                        : key.charge() == Charge.TRANSFER
                                ? "Networking"
                                : isMachineLearning() ? "AI and Machine Learning" : "Compute");
    }

    private static String idOf(String given, String otherwise) {
        return given.isBlank() ? otherwise : given;
    }

    /** A payment up front falls at one instant, and an instalment pays for a stretch of time. */
    private boolean isInstalment() {
        return key.charge() == Charge.PURCHASE && !row.during().isEmpty();
    }

    /** How much of a commitment the row buys, uses or leaves unused: dollars of a savings plan, and otherwise node-hours. */
    private @Nullable Object commitmentQuantity(ResolvedCommitment by) {
        if (by.terms().countsNodes()) {
            return Quantity.of(row.formulas(), row.share()).map(Quantity::count).orElse(BigDecimal.ZERO);
        }
        PeriodSplit amount = key.charge() == Charge.PURCHASE ? row.billed() : row.expensed();
        return amount == null ? null : amount.whole();
    }

    private boolean isOtherCost() {
        return row.formulas().get(0) instanceof Formula.Monthly;
    }

    private boolean isTokens() {
        return option.filter(bought -> bought.purchaseModel().sellsTokens()).isPresent();
    }

    private Optional<BilledService> otherService() {
        return evaluation
                .schedule()
                .item(key.item())
                .map(item -> item instanceof OtherUsage usage ? usage.service() : null);
    }

    private boolean isMachineLearning() {
        return isTokens()
                || key.offering().option().startsWith("sagemaker")
                || otherService().equals(Optional.of(BilledService.SAGEMAKER));
    }

    private String serviceName() {
        if (isOtherCost()) {
            return "Other costs";
        }
        if (key.charge() == Charge.TRANSFER) {
            return "Data Transfer";
        }
        if (isMachineLearning()) {
            return isTokens() ? "Amazon Bedrock" : "Amazon SageMaker";
        }
        return otherService()
                .map(service -> switch (service) {
                    case FARGATE -> "AWS Fargate";
                    case LAMBDA -> "AWS Lambda";
                    case EC2, EMR, SAGEMAKER, AZURE_VM ->
                        rules().providerOf(service).computeService();
                })
                .orElseGet(() -> evaluation
                        .ledger()
                        .providerOf(row)
                        .orElseGet(rules()::ownProvider)
                        .computeService());
    }

    private Rulebook rules() {
        return evaluation.inputs().catalog().rules();
    }

    private String description() {
        return evaluation.titleOf(key.item())
                + switch (key.charge()) {
                    case PURCHASE -> isInstalment() ? ": monthly payment" : ": paid up front";
                    case IDLE -> ": unused";
                    case UNPLANNED -> ": not planned, outside the period";
                    case TRANSFER -> ": moving its data";
                    case USED, OTHER ->
                        row.formulas().get(0) instanceof Formula.Rounding
                                ? ": rounding"
                                : key.workload().isEmpty() || key.workload().equals(key.item())
                                        ? ""
                                        : ": used by " + evaluation.titleOf(key.workload());
                };
    }

    private String pricingCategory() {
        if (commitment.isPresent()) {
            return key.charge() == Charge.PURCHASE ? "Standard" : "Committed";
        }
        if (isOtherCost()) {
            return "Other";
        }
        return option.filter(bought -> bought.purchaseModel().canBeReclaimed()).isPresent() ? "Dynamic" : "Standard";
    }

    private @Nullable String status(boolean unused) {
        return key.charge() == Charge.PURCHASE ? null : unused ? "Unused" : "Used";
    }

    private Optional<Quantity> quantity() {
        BigDecimal gpuHours = row.gpuHours();
        Optional<Machine> machine = reservation.isPresent()
                ? reservation.map(ResolvedReservation::machine)
                : evaluation.inputs().catalog().machine(key.offering());
        if (gpuHours != null && machine.isPresent()) {
            return Optional.of(new Quantity(
                            gpuHours.divide(BigDecimal.valueOf(machine.get().gpus()), MathContext.DECIMAL128),
                            Quantity.NODE_HOURS)
                    .times(BigDecimal.ONE));
        }
        if (reservation.isPresent() && row.formulas().get(0) instanceof Formula.Fee fee) {
            return Optional.of(Quantity.hours(reservation.get().stated().nodes(), fee.part(), Quantity.NODE_HOURS)
                    .times(row.share()));
        }
        return Quantity.of(row.formulas(), row.share());
    }
}
