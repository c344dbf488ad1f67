package gpuplan.providers.gcp;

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
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a row of any Google bill is for, from its SKU's description. A machine is billed as several SKUs. */
final class GcpCharges implements FocusRules {
    static final String PROVIDER = "gcp";

    private static final String PROMOTION = "PROMOTION";
    private static final Pattern GPU =
            Pattern.compile("\\b(GB[23]00|B200|H200|H100|A100 80GB|A100|RTX (?:PRO )?6000|L4|T4|V100|P100|P4|K80)\\b");
    private static final Pattern TPU = Pattern.compile("\\bTPU[ -]?V?(\\d[A-Z]?)");

    /** The cores and memory of the machine series that always have GPUs. */
    private static final Pattern HOST =
            Pattern.compile("\\b(A2|A3 ?(?:PLUS|MEGA|ULTRA)?|A4X?|G2|G4)\\b.*\\b(?:CORES?|CPU|RAM|MEMORY)\\b");

    private static final Pattern PART_OF_A_MACHINE = Pattern.compile("\\b(CORE|RAM|LOCAL STORAGE|LOCAL SSD)\\b");
    private static final Pattern SCHEDULED = Pattern.compile("\\bDWS\\b|CALENDAR MODE");

    /** Charges on top of a GPU's own, which repeat its hours. */
    private static final Pattern SURCHARGE = Pattern.compile("\\b(FEE|PREMIUM)\\b");

    /** A2 is missing, since it comes with either A100. */
    private static final Map<String, String> ACCELERATOR_OF_SERIES = Map.of(
            "A3",
            "H100",
            "A3PLUS",
            "H100",
            "A3MEGA",
            "H100",
            "A3ULTRA",
            "H200",
            "A4",
            "B200",
            "A4X",
            "GB200",
            "G2",
            "L4",
            "G4",
            "RTX-PRO-6000");

    /** Google's days and months are in Pacific time. */
    static ZoneId zone(Catalog catalog) {
        return catalog.rules().findProvider(PROVIDER).orElseThrow().billingZone();
    }

    @Override
    public List<String> columns() {
        return List.of();
    }

    @Override
    public Described describe(BillCharge charge, UnaryOperator<String> cell, Catalog catalog) {
        return describe(charge, "", catalog);
    }

    /** From the export's {@code cost_type}, or the Cost table's "Cost type". */
    static Kind kindOf(String costType) {
        String type = Columns.plain(costType);
        return type.isEmpty() || type.equals("regular") || type.equals("usage")
                ? Kind.USAGE
                : type.startsWith("tax") ? Kind.TAX : Kind.OTHER;
    }

    /** Every other type of credit is a discount on its row. */
    static boolean isPromotion(String creditType) {
        return creditType.regionMatches(true, 0, PROMOTION, 0, PROMOTION.length());
    }

    static BillCharge promotionOn(BillCharge usage) {
        return usage.with(credit -> credit.kind(Kind.CREDIT).unit(""));
    }

    /**
     * Adds the accelerator, machine and option, and tells a commitment's fee from usage.
     *
     * @param machineSpec the system label of that name, which only the detailed export has; else ""
     */
    static Described describe(BillCharge stated, String machineSpec, Catalog catalog) {
        String sku = stated.description().toUpperCase(Locale.ROOT);
        if (stated.kind() == Kind.TAX || sku.startsWith("LICENSING FEE")) {
            return RowCharges.withoutHours(stated);
        }
        Kind kind = stated.kind() == Kind.USAGE && sku.startsWith("COMMITMENT") ? Kind.COMMITMENT_FEE : stated.kind();
        BillChargeBuilder charge = BillChargeBuilder.builder(stated).kind(kind);
        List<Machine> machines = RowCharges.machinesOf(PROVIDER, catalog);
        String family = machineSpec.substring(0, Math.max(0, machineSpec.lastIndexOf('-')));
        Optional<Machine> ofFamily =
                machines.stream().filter(each -> each.family().equals(family)).findAny();
        Matcher host = HOST.matcher(sku);
        boolean isHost = host.find();
        boolean isChip = !isHost && namesAChip(sku);
        boolean isPart = ofFamily.isPresent() && PART_OF_A_MACHINE.matcher(sku).find();
        if (!isChip && !isHost && !isPart && !SCHEDULED.matcher(sku).find()) {
            return RowCharges.withoutHours(charge.build());
        }
        String accelerator = firstOf(
                ofFamily.map(Machine::accelerator).orElse(""),
                isHost ? ACCELERATOR_OF_SERIES.getOrDefault(host.group(1).replace(" ", ""), "") : chipIn(sku));
        // The catalog's machine for a TPU is one chip.
        String tpu = accelerator.startsWith("TPU") ? accelerator.toLowerCase(Locale.ROOT) : "";
        charge.onAccelerator(true)
                .accelerator(accelerator)
                .machine(ofFamily.isPresent() ? machineSpec : tpu)
                .option(firstOf(stated.option(), optionOf(stated, sku)));
        boolean hasHours = isChip
                && RowCharges.paysForHours(kind)
                && stated.unit().matches("(?i)h|hours?")
                && !SURCHARGE.matcher(sku).find();
        return new Described(charge.build(), hasHours ? BigDecimal.ONE : null);
    }

    /** "L4" alone is also a kind of load balancer. */
    private static boolean namesAChip(String sku) {
        return sku.contains("NVIDIA")
                || TPU.matcher(sku).find()
                || ((sku.contains("GPU") || sku.contains("AUTOPILOT"))
                        && GPU.matcher(sku).find());
    }

    /** As the catalog spells it; "" if the SKU names none. */
    private static String chipIn(String sku) {
        Matcher tpu = TPU.matcher(sku);
        if (tpu.find()) {
            String version = tpu.group(1).toLowerCase(Locale.ROOT);
            return version.equals("7x") ? "TPU-7x" : "TPU-v" + version;
        }
        Matcher gpu = GPU.matcher(sku);
        return !gpu.find()
                ? ""
                : switch (gpu.group(1)) {
                    case "A100" -> "A100-40GB";
                    case "RTX 6000" -> "RTX-PRO-6000";
                    default -> gpu.group(1).replace(' ', '-');
                };
    }

    /** "" for a reservation outside calendar mode, since its three kinds are billed alike. */
    private static String optionOf(BillCharge stated, String sku) {
        if (sku.startsWith("COMMITMENT")) {
            return "gcp-committed-use";
        }
        if (sku.contains("CALENDAR MODE")) {
            return GcpNames.CALENDAR;
        }
        if (sku.contains("DEFINED DURATION") || sku.contains("FLEX")) {
            return GcpNames.FLEX_START;
        }
        if (sku.contains("SPOT") || sku.contains("PREEMPTIBLE")) {
            return "gcp-spot";
        }
        boolean cannotTell = sku.startsWith("RESERVED")
                || !stated.reservationId().isEmpty()
                || SURCHARGE.matcher(sku).find();
        return cannotTell ? "" : "gcp-on-demand";
    }
}
