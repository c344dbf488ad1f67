package gpuplan.formats.bills;

import gpuplan.formats.bills.FocusRules.Described;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillCharge.Kind;
import gpuplan.model.bills.BillId;
import gpuplan.model.bills.BillLine;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.rules.Provider;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Bills in the columns of FOCUS 1.0 to 1.3, from any provider, and GPU Planner's own export. */
public final class FocusFormat implements BillFormat {
    /** What GPU Planner's export has for an account that the plan does not name. */
    private static final String UNSPECIFIED = "Unspecified";

    /** A billing period that starts at midnight in any zone is in its own month in UTC this much later. */
    private static final Duration WIDEST_OFFSET = Duration.ofHours(14);

    private final Function<Provider, Optional<FocusRules>> rulesOf;

    /** The function gives a provider's own rules, if it has any. */
    public FocusFormat(Function<Provider, Optional<FocusRules>> rulesOf) {
        this.rulesOf = rulesOf;
    }

    @Override
    public Optional<RowReader> open(Columns columns, Catalog catalog) {
        return columns.has("BilledCost", "ChargePeriodStart", "ChargePeriodEnd")
                ? Optional.of(new Reader(columns, catalog))
                : Optional.empty();
    }

    private final class Reader implements RowReader {
        private final Columns columns;
        private final Catalog catalog;
        private final int billed;
        private final int effective;
        private final int currency;
        private final int invoice;
        private final int start;
        private final int end;
        private final int quantity;
        private final int period;
        private final int account;
        private final int[] providerNames;
        private final int category;
        private final int service;
        private final int description;
        private final int region;
        private final int unit;
        private final int reservation;
        private final int reservationStatus;
        private final int commitment;
        private final int commitmentStatus;
        private final int resource;
        private final int tags;
        private final int item;
        private final Function<Row, BillId> billOf;
        private final Function<Row, String> tagOf;
        private final Map<String, Function<Row, Described>> describers = new HashMap<>();
        private final Function<Row, Described> otherwise;

        Reader(Columns columns, Catalog catalog) {
            this.columns = columns;
            this.catalog = catalog;
            billed = columns.find("BilledCost");
            effective = columns.find("EffectiveCost");
            currency = columns.find("BillingCurrency");
            invoice = columns.find("InvoiceId");
            start = columns.find("ChargePeriodStart");
            end = columns.find("ChargePeriodEnd");
            quantity = columns.find("PricingQuantity", "ConsumedQuantity");
            period = columns.find("BillingPeriodStart", "ChargePeriodStart");
            account = columns.find("BillingAccountId");
            providerNames = Stream.of("ProviderName", "ServiceProviderName", "InvoiceIssuerName")
                    .mapToInt(columns::find)
                    .toArray();
            category = columns.find("ChargeCategory");
            service = columns.find("ServiceName");
            description = columns.find("ChargeDescription");
            region = columns.find("RegionId", "Region");
            unit = columns.find("PricingUnit", "ConsumedUnit");
            reservation = columns.find("CapacityReservationId");
            reservationStatus = columns.find("CapacityReservationStatus");
            commitment = columns.find("CommitmentDiscountId");
            commitmentStatus = columns.find("CommitmentDiscountStatus");
            resource = columns.find("ResourceId");
            tags = columns.find("Tags");
            item = columns.find("x_Item");
            billOf = columns.remembered(
                    this::bill,
                    IntStream.concat(IntStream.of(period, account), IntStream.of(providerNames))
                            .toArray());
            tagOf = columns.remembered(
                    row -> BillTags.mayHoldItem(row.text(tags).toLowerCase(Locale.ROOT))
                            ? BillTags.item(row.json(tags))
                            : "",
                    tags);
            boolean isOwnExport = columns.has("x_Item", "x_Machine", "x_Option");
            otherwise = describer(isOwnExport ? new ExportedCharges() : new GpuCloudCharges(""));
            for (Provider provider :
                    isOwnExport ? List.<Provider>of() : catalog.rules().providers()) {
                describers.put(
                        provider.id(),
                        describer(rulesOf.apply(provider).orElseGet(() -> new GpuCloudCharges(provider.id()))));
            }
        }

        private Function<Row, Described> describer(FocusRules rules) {
            Map<String, Integer> own = new HashMap<>();
            rules.columns().forEach(name -> own.put(name, columns.find(name)));
            IntStream standard = IntStream.of(
                    category,
                    service,
                    description,
                    region,
                    unit,
                    reservation,
                    reservationStatus,
                    commitment,
                    commitmentStatus);
            return columns.remembered(
                    row -> rules.describe(charge(row), name -> row.text(own.getOrDefault(name, Columns.NONE)), catalog),
                    IntStream.concat(standard, own.values().stream().mapToInt(Integer::intValue))
                            .toArray());
        }

        @Override
        public void read(Row row, Lines lines) {
            BillId bill = billOf.apply(row);
            Described described =
                    describers.getOrDefault(bill.provider(), otherwise).apply(row);
            String tag = row.text(tags).isEmpty() ? "" : tagOf.apply(row);
            tag = tag.isEmpty() ? row.text(item) : tag;
            BillCharge charge = withResource(described.charge(), row.text(resource));
            BigDecimal count = row.numberOrZero(quantity);
            BigDecimal perUnit = described.gpuHoursPerUnit();
            lines.add(
                    bill,
                    row.text(currency),
                    !row.text(invoice).isEmpty(),
                    new BillLine(
                            tag.isEmpty() ? charge : charge.withTag(tag),
                            row.during(start, end, ZoneOffset.UTC),
                            count,
                            perUnit == null || row.text(quantity).isEmpty() ? null : count.multiply(perUnit),
                            row.number(billed),
                            row.number(effective),
                            1));
        }

        /** A seller in a cloud's marketplace is on the bill of the cloud, which issues the invoice. */
        private BillId bill(Row row) {
            List<String> names = IntStream.of(providerNames)
                    .mapToObj(row::text)
                    .filter(name -> !name.isEmpty())
                    .toList();
            if (names.isEmpty()) {
                throw row.problem("The row names no provider, in ProviderName or ServiceProviderName.");
            }
            Optional<Provider> provider = names.stream()
                    .flatMap(name -> providerCalled(name).stream())
                    .findFirst();
            String stated = row.text(account).equals(UNSPECIFIED) ? "" : withoutPath(row.text(account));
            return new BillId(
                    provider.map(Provider::id).orElse(names.get(0)),
                    provider.flatMap(rulesOf)
                            .map(rules -> rules.account(stated))
                            .orElse(stated),
                    YearMonth.from(
                            row.time(period, ZoneOffset.UTC).plus(WIDEST_OFFSET).atZone(ZoneOffset.UTC)));
        }

        private Optional<Provider> providerCalled(String name) {
            String letters = Columns.plain(name).replaceFirst("(inc|llc|ltd|limited|corporation|emeasarl)$", "");
            return catalog.rules()
                    .providerCalled(name)
                    .or(() -> catalog.rules().providers().stream()
                            .filter(provider -> provider.company().equalsIgnoreCase(name)
                                    || letters.matches(provider.calledInSheets()))
                            .findFirst());
        }

        private BillCharge charge(Row row) {
            return BillCharge.builder(kind(row))
                    .service(row.text(service))
                    .description(row.text(description))
                    .region(row.text(region))
                    .reservationId(withoutPath(row.text(reservation)))
                    .commitmentId(withoutPath(row.text(commitment)))
                    .unit(row.text(unit))
                    .build();
        }

        private Kind kind(Row row) {
            return switch (row.text(category).toLowerCase(Locale.ROOT)) {
                case "usage", "" ->
                    row.text(reservationStatus).equalsIgnoreCase("Unused")
                                    || row.text(commitmentStatus).equalsIgnoreCase("Unused")
                            ? Kind.UNUSED
                            : Kind.USAGE;
                case "purchase" ->
                    !row.text(commitment).isEmpty()
                            ? Kind.COMMITMENT_FEE
                            : row.text(reservation).isEmpty() ? Kind.OTHER : Kind.PREPAID_FEE;
                case "credit" -> Kind.CREDIT;
                case "tax" -> Kind.TAX;
                case "adjustment", "refund" -> Kind.OTHER;
                default ->
                    throw row.problem(
                            category,
                            Words.quoted(row.text(category)) + " is not Usage, Purchase, Tax, Credit or Adjustment.");
            };
        }
    }

    /** Where a file has no CapacityReservationId, a reservation's own rows still have it as their resource. */
    private static BillCharge withResource(BillCharge charge, String resource) {
        boolean mayBeReservation = resource.contains("eservation") || resource.contains("training-plan/");
        if (!mayBeReservation || !charge.reservationId().isEmpty()) {
            return charge;
        }
        // Azure bills the hours that are used to the virtual machines, and only the idle ones to the reservation.
        if (resource.toLowerCase(Locale.ROOT).contains("/capacityreservations/")) {
            return charge.withReservationId(withoutPath(resource))
                    .withKind(charge.kind() == Kind.USAGE ? Kind.UNUSED : charge.kind());
        }
        return resource.contains("capacity-reservation/") || resource.contains("training-plan/")
                ? charge.withReservationId(withoutPath(resource))
                : charge;
    }

    /** The last name in an ARN or a resource's path. */
    private static String withoutPath(String id) {
        String whole = id.replaceFirst("/+$", "");
        return whole.substring(whole.lastIndexOf('/') + 1);
    }
}
