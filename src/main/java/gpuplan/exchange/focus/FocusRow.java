package gpuplan.exchange.focus;

import gpuplan.engine.billing.Account;
import gpuplan.engine.billing.Amount;
import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.CommitmentUse;
import gpuplan.engine.billing.Discount;
import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Holding;
import gpuplan.model.catalog.Machine;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.plan.OtherUsage;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.Service;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Keyword;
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
    private final Account account;
    private final Optional<Holding> holding;
    private final Optional<BuyingOption> option;
    private final Optional<Discount> discount;
    private final ZoneId zone;

    FocusRow(Evaluation evaluation, LedgerRow row) {
        this.evaluation = evaluation;
        this.row = row;
        account = row.account();
        holding = evaluation.schedule().supply().find(account.item());
        option =
                evaluation.situation().catalog().rules().find(account.offering().option());
        discount = evaluation
                .ledger()
                .commitment(evaluation.ledger().commitmentOf(row))
                .map(CommitmentUse::discount);
        zone = evaluation
                .ledger()
                .cloudOf(row)
                .map(Cloud::billingZone)
                .orElse(evaluation.situation().zone());
    }

    /** By column. A null is an empty cell. */
    Map<String, @Nullable Object> cells() {
        Map<String, @Nullable Object> cells = new HashMap<>();
        putAmounts(cells);
        putPeriods(cells);
        putCharge(cells);
        putParties(cells);
        holding.ifPresent(held -> {
            cells.put("CapacityReservationId", idOf(held.reservation().providerId(), held.id()));
            cells.put("CapacityReservationStatus", status(account.charge() != Charge.USED));
        });
        discount.ifPresent(by -> {
            cells.put("CommitmentDiscountId", idOf(by.commitment().providerId(), by.id()));
            cells.put("CommitmentDiscountName", by.commitment().title());
            cells.put("CommitmentDiscountType", by.option().label());
            cells.put("CommitmentDiscountQuantity", commitmentQuantity(by));
            cells.put("CommitmentDiscountUnit", by.terms().countsNodes() ? Quantity.NODE_HOURS : Money.CURRENCY);
            cells.put("CommitmentDiscountCategory", by.terms().countsNodes() ? "Usage" : "Spend");
            // An idle reservation that a commitment covers uses the commitment all the same.
            cells.put("CommitmentDiscountStatus", status(row.covered() == null));
        });
        cells.put("x_CostCenter", account.costCenter());
        cells.put("x_BookingStatus", account.status());
        cells.put(
                "x_PriceAsOf", Optional.ofNullable(row.price()).map(Price::asOf).orElse(null));
        cells.put(
                "x_PriceBasis",
                Optional.ofNullable(row.price())
                        .map(price -> price.basis().id())
                        .orElse(null));
        cells.put("x_Team", account.team());
        cells.put("x_Workload", account.workload());
        cells.put("x_Item", account.item());
        cells.put("x_Option", account.offering().option());
        cells.put("x_Machine", account.offering().machine());
        return cells;
    }

    private void putAmounts(Map<String, @Nullable Object> cells) {
        Optional<Amount> billed = Instalments.isPaidByInstalment(evaluation.ledger(), row)
                ? Optional.of(Amount.ZERO)
                : Optional.ofNullable(row.billed());
        Optional<Amount> effective = Optional.ofNullable(row.expensed());
        cells.put("BillingCurrency", Money.CURRENCY);
        cells.put("BilledCost", billed.map(Amount::whole).orElse(null));
        cells.put("EffectiveCost", effective.map(Amount::whole).orElse(null));
        cells.put("ContractedCost", RowCosts.contracted(row));
        cells.put("ListCost", RowCosts.listed(row));
        cells.put("x_BilledCostInPeriod", billed.map(Amount::inPeriod).orElse(null));
        cells.put("x_EffectiveCostInPeriod", effective.map(Amount::inPeriod).orElse(null));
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
        boolean purchase = account.charge() == Charge.PURCHASE;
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
        String provider = account.cloud().isEmpty()
                ? UNSPECIFIED
                : Keyword.find(Cloud.class, account.cloud())
                        .map(FocusRow::companyOf)
                        .orElse(account.cloud());
        String billingAccount = holding.map(held -> held.reservation().account())
                .or(() -> evaluation
                        .schedule()
                        .find(account.item())
                        .map(progress -> progress.workload().account()))
                .orElse("");
        cells.put("ProviderName", provider);
        cells.put("PublisherName", provider);
        cells.put("InvoiceIssuerName", provider);
        cells.put("BillingAccountId", idOf(billingAccount, UNSPECIFIED));
        cells.put("BillingAccountName", billingAccount);
        cells.put("RegionId", account.offering().region());
        cells.put("RegionName", account.offering().region());
        cells.put("ServiceName", serviceName());
        cells.put(
                "ServiceCategory",
                isOtherCost()
                        ? "Other"
                        : account.charge() == Charge.TRANSFER
                                ? "Networking"
                                : isMachineLearning() ? "AI and Machine Learning" : "Compute");
    }

    private static String companyOf(Cloud cloud) {
        return switch (cloud) {
            case GCP -> "Google Cloud";
            case AZURE -> "Microsoft";
            case AWS, OWN -> cloud.label();
        };
    }

    private static String idOf(String given, String otherwise) {
        return given.isBlank() ? otherwise : given;
    }

    /** A payment up front falls at one instant, and an instalment pays for a stretch of time. */
    private boolean isInstalment() {
        return account.charge() == Charge.PURCHASE && !row.during().isEmpty();
    }

    /** How much of a commitment the row buys, uses or leaves unused: dollars of a savings plan, and otherwise node-hours. */
    private @Nullable Object commitmentQuantity(Discount by) {
        if (by.terms().countsNodes()) {
            return Quantity.of(row.formulas(), row.share()).map(Quantity::count).orElse(BigDecimal.ZERO);
        }
        Amount amount = account.charge() == Charge.PURCHASE ? row.billed() : row.expensed();
        return amount == null ? null : amount.whole();
    }

    private boolean isOtherCost() {
        return row.formulas().get(0) instanceof Formula.Monthly;
    }

    private boolean isTokens() {
        return option.filter(bought -> bought.way() == Way.TOKENS).isPresent();
    }

    private Optional<Service> otherService() {
        return evaluation
                .schedule()
                .item(account.item())
                .map(item -> item instanceof OtherUsage usage ? usage.service() : null);
    }

    private boolean isMachineLearning() {
        return isTokens()
                || account.offering().option().startsWith("sagemaker")
                || otherService().equals(Optional.of(Service.SAGEMAKER));
    }

    private String serviceName() {
        if (isOtherCost()) {
            return "Other costs";
        }
        if (account.charge() == Charge.TRANSFER) {
            return "Data Transfer";
        }
        if (isMachineLearning()) {
            return isTokens() ? "Amazon Bedrock" : "Amazon SageMaker";
        }
        return otherService()
                .map(service -> switch (service) {
                    case FARGATE -> "AWS Fargate";
                    case LAMBDA -> "AWS Lambda";
                    case EC2, EMR, SAGEMAKER, AZURE_VM -> machinesOf(service.cloud());
                })
                .orElseGet(() -> machinesOf(evaluation.ledger().cloudOf(row).orElse(Cloud.OWN)));
    }

    private static String machinesOf(Cloud cloud) {
        return switch (cloud) {
            case AWS -> "Amazon EC2";
            case GCP -> "Compute Engine";
            case AZURE -> "Virtual Machines";
            case OWN -> cloud.label();
        };
    }

    private String description() {
        return evaluation.titleOf(account.item())
                + switch (account.charge()) {
                    case PURCHASE -> isInstalment() ? ": monthly payment" : ": paid up front";
                    case IDLE -> ": unused";
                    case UNPLANNED -> ": not planned, outside the period";
                    case TRANSFER -> ": moving its data";
                    case USED, OTHER ->
                        row.formulas().get(0) instanceof Formula.Rounding
                                ? ": rounding"
                                : account.workload().isEmpty()
                                                || account.workload().equals(account.item())
                                        ? ""
                                        : ": used by " + evaluation.titleOf(account.workload());
                };
    }

    private String pricingCategory() {
        if (discount.isPresent()) {
            return account.charge() == Charge.PURCHASE ? "Standard" : "Committed";
        }
        if (isOtherCost()) {
            return "Other";
        }
        return option.filter(bought -> bought.way() == Way.SPOT).isPresent() ? "Dynamic" : "Standard";
    }

    private @Nullable String status(boolean unused) {
        return account.charge() == Charge.PURCHASE ? null : unused ? "Unused" : "Used";
    }

    private Optional<Quantity> quantity() {
        BigDecimal gpuHours = row.gpuHours();
        Optional<Machine> machine = holding.isPresent()
                ? holding.map(Holding::machine)
                : evaluation.situation().catalog().machine(account.offering().machine());
        if (gpuHours != null && machine.isPresent()) {
            return Optional.of(new Quantity(
                            gpuHours.divide(BigDecimal.valueOf(machine.get().gpus()), MathContext.DECIMAL128),
                            Quantity.NODE_HOURS)
                    .times(BigDecimal.ONE));
        }
        if (holding.isPresent() && row.formulas().get(0) instanceof Formula.Fee fee) {
            return Optional.of(Quantity.hours(holding.get().reservation().nodes(), fee.part(), Quantity.NODE_HOURS)
                    .times(row.share()));
        }
        return Quantity.of(row.formulas(), row.share());
    }
}
