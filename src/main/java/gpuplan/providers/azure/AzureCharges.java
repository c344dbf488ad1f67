package gpuplan.providers.azure;

import static gpuplan.providers.bills.RowCharges.firstOf;

import gpuplan.formats.bills.Columns;
import gpuplan.formats.bills.FocusRules;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillCharge.Kind;
import gpuplan.model.bills.BillChargeBuilder;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.Machine;
import gpuplan.providers.bills.RowCharges;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a row of any Azure bill is for, from its meter and its VM's size. */
final class AzureCharges implements FocusRules {
    static final String PROVIDER = "azure";
    static final String VIRTUAL_MACHINES = "Virtual Machines";

    private static final Pattern SIZE = Pattern.compile("(?i)\\bStandard_N[CDVG]\\d\\w*");
    private static final Pattern METER = Pattern.compile("(?:^| - )(N[CDVG]\\d.*?)(?: Spot| Low Priority)?(?: - |$)");
    private static final Pattern CAPACITY = Pattern.compile("(?i)/capacityReservations/([^/\"]+)");
    private static final Pattern ORDER = Pattern.compile("(?i)/(?:reservation|savingsPlan)Orders/([^/]+)");
    private static final Pattern HOURS = Pattern.compile("(?i)(\\d{1,6})? ?Hours?");

    /**
     * What a file says of a row, beyond its charge. Each is "" where it does not say.
     *
     * @param meter the meter's name, such as {@code ND96isr H100 v5}
     * @param details any text that may hold the VM's size and its capacity reservation's id
     */
    record Usage(String meterCategory, String meter, String details, String resource, boolean spot) {}

    @Override
    public List<String> columns() {
        return List.of(
                "x_SkuMeterCategory",
                "x_SkuMeterName",
                "SkuMeter",
                "x_SkuDetails",
                "SkuPriceDetails",
                "PricingCategory");
    }

    @Override
    public Described describe(BillCharge charge, UnaryOperator<String> cell, Catalog catalog) {
        // A disk has its VM's service, so only the description can stand in for the meter's category.
        String description = charge.description();
        boolean describesAVm = description.startsWith(VIRTUAL_MACHINES) && !description.contains("License");
        String standardDetails = cell.apply("SkuPriceDetails");
        return describe(
                charge,
                new Usage(
                        firstOf(
                                cell.apply("x_SkuMeterCategory"),
                                describesAVm || !standardDetails.isEmpty() ? VIRTUAL_MACHINES : ""),
                        firstOf(cell.apply("x_SkuMeterName"), cell.apply("SkuMeter"), description),
                        cell.apply("x_SkuDetails") + " " + standardDetails + " " + description,
                        "",
                        cell.apply("PricingCategory").equals("Dynamic")),
                catalog);
    }

    /** A purchase names only the order, so the order stands for the reservations or savings plans within it. */
    static String orderIn(String commitmentId) {
        return firstOf(found(ORDER, commitmentId, 1), commitmentId).toLowerCase(Locale.ROOT);
    }

    /** Adds the machine, option and capacity reservation, and tells a reservation's idle hours from usage. */
    static Described describe(BillCharge stated, Usage usage, Catalog catalog) {
        BillChargeBuilder charge = BillChargeBuilder.builder(stated)
                .region(stated.region().isEmpty() ? "" : Columns.plain(stated.region()));
        boolean ofCommitment = stated.kind() == Kind.UNUSED || stated.kind() == Kind.COMMITMENT_FEE;
        if (!usage.meterCategory().equalsIgnoreCase(VIRTUAL_MACHINES) && !ofCommitment) {
            return RowCharges.withoutHours(charge.build());
        }
        // Idle hours are billed as a VM's, but their resource is the reservation itself.
        String idleIn = found(CAPACITY, usage.resource(), 1);
        String reservation = firstOf(stated.reservationId(), idleIn, found(CAPACITY, usage.details(), 1));
        Kind kind = stated.kind() == Kind.USAGE && !idleIn.isEmpty() ? Kind.UNUSED : stated.kind();
        charge.kind(kind).reservationId(reservation);
        String meter = found(METER, usage.meter(), 1);
        String size =
                firstOf(found(SIZE, usage.details(), 0), meter.isEmpty() ? "" : "Standard_" + meter.replace(' ', '_'));
        if (size.isEmpty()) {
            return RowCharges.withoutHours(charge.build());
        }
        Optional<Machine> machine = RowCharges.machinesOf(PROVIDER, catalog).stream()
                .filter(each -> Columns.plain(each.name()).equals(Columns.plain(size)))
                .findAny();
        // A capacity reservation's three kinds are billed alike.
        String option = usage.spot() ? "azure-spot" : reservation.isEmpty() && !ofCommitment ? "azure-on-demand" : "";
        charge.onAccelerator(true)
                .machine(machine.map(Machine::name).orElse(size))
                .accelerator(machine.map(Machine::accelerator).orElse(""))
                .option(firstOf(stated.option(), option));
        Matcher hours = HOURS.matcher(stated.unit().strip());
        if (machine.isEmpty() || !RowCharges.paysForHours(kind) || !hours.matches()) {
            return RowCharges.withoutHours(charge.build());
        }
        long hoursInUnit = hours.group(1) == null ? 1 : Long.parseLong(hours.group(1));
        return new Described(
                charge.build(), BigDecimal.valueOf(hoursInUnit * machine.get().gpus()));
    }

    private static String found(Pattern pattern, String text, int group) {
        Matcher matcher = pattern.matcher(text);
        return matcher.find() ? matcher.group(group) : "";
    }
}
