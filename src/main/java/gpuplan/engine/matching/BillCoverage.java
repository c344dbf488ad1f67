package gpuplan.engine.matching;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.rules.Provider;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Who sent each bill, and the time that bills cover: each month that has one, up to the provider's last usage. */
final class BillCoverage {
    private final PlanningInputs inputs;
    private final Map<String, String> providerByName = new HashMap<>();
    private final Map<String, ZoneId> zones = new HashMap<>();
    private final Map<String, Instant> through = new HashMap<>();
    private final Map<Month, List<Bill>> bills = new HashMap<>();
    private final Map<Month, Window> covered = new HashMap<>();

    /** One provider's month. */
    record Month(String provider, YearMonth month) {}

    BillCoverage(PlanningInputs inputs, List<PlannedCost> planned) {
        this.inputs = inputs;
        // The plan comes first, so that own capacity keeps the plan's spelling of who runs it.
        planned.forEach(cost -> provider(cost.provider(), ZoneOffset.UTC));
        for (Bill bill : inputs.bills().all()) {
            String provider = provider(bill.id().provider());
            through.merge(provider, bill.through(), Instants::later);
            bills.computeIfAbsent(new Month(provider, bill.id().month()), any -> new ArrayList<>())
                    .add(bill);
        }
    }

    /** The id of the provider that a bill or a plan calls so; or the name itself, for one that the rules lack. */
    String provider(String name) {
        // A CSV export puts an apostrophe before a name that a spreadsheet would run as a formula.
        return provider(name.startsWith("'") ? name.substring(1) : name, inputs.zone());
    }

    private String provider(String name, ZoneId zoneIfUnknown) {
        return providerByName.computeIfAbsent(name.toLowerCase(Locale.ROOT), any -> {
            Optional<Provider> known = inputs.rules()
                    .findProvider(name)
                    .or(() -> inputs.rules().providerCalled(name))
                    .or(() -> inputs.rules().providers().stream()
                            .filter(provider -> provider.company().equalsIgnoreCase(name))
                            .findFirst());
            String id = known.map(Provider::id).orElse(name);
            zones.put(id, known.map(Provider::billingZone).orElse(zoneIfUnknown));
            return id;
        });
    }

    ZoneId zone(String provider) {
        return zones.getOrDefault(provider, inputs.zone());
    }

    Window period(String provider) {
        return inputs.plan().period().in(zone(provider));
    }

    Window whole(Month month) {
        return Window.of(month.month(), zone(month.provider()));
    }

    List<Bill> bills(Month month) {
        return bills.getOrDefault(month, List.of());
    }

    /** Empty for a month with no bill. */
    Window covered(Month month) {
        return covered.computeIfAbsent(month, this::coveredBy);
    }

    private Window coveredBy(Month month) {
        Window whole = whole(month);
        Instant end = bills(month).stream()
                .map(bill -> endOf(bill, month))
                .reduce(Instants::later)
                .orElse(whole.start());
        Instant start = bills(month).stream()
                .map(bill -> startOf(bill, month))
                .reduce(Instants::earlier)
                .orElse(whole.start());
        return Window.between(start, Instants.earlier(end, whole.end()));
    }

    /** A bill that may still change may have been downloaded within its month, so it tells nothing after its own last usage. */
    private Instant endOf(Bill bill, Month month) {
        return bill.status() == Bill.Status.MAY_CHANGE
                ? bill.through()
                : through.getOrDefault(month.provider(), bill.through());
    }

    /**
     * An account's bill is for its whole month. A cloud's summary, which names no account, is for the days that the user
     * asked for, so it tells nothing before its first. GPU Planner's own export has an item on every row, and is whole.
     */
    private Instant startOf(Bill bill, Month month) {
        Window whole = whole(month);
        boolean isSummary = bill.id().account().isEmpty()
                && bill.status() != Bill.Status.TYPED_IN
                && inputs.rules().clouds().stream().anyMatch(cloud -> cloud.is(month.provider()))
                && bill.lines().stream().anyMatch(line -> line.charge().tag().isEmpty());
        if (!isSummary) {
            return whole.start();
        }
        ZoneId zone = zone(month.provider());
        Instant first = bill.lines().stream().map(line -> line.during().start()).reduce(whole.end(), Instants::earlier);
        return Instants.later(
                whole.start(), first.atZone(zone).truncatedTo(ChronoUnit.DAYS).toInstant());
    }

    /** False for totals by service, such as Cost Explorer's, in which GPUs may lie unseen. */
    static boolean tellsGpus(Bill bill) {
        return bill.lines().stream().noneMatch(line -> line.charge().kind() == BillCharge.Kind.UNITEMIZED);
    }
}
