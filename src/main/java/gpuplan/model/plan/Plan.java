package gpuplan.model.plan;

import static java.util.Objects.requireNonNullElse;

import gpuplan.model.basics.Editable;
import gpuplan.model.basics.Item;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.catalog.CatalogExtract;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.AddedProvider;
import gpuplan.model.rules.Assumption;
import gpuplan.model.rules.Provider;
import gpuplan.model.scenario.Chance;
import gpuplan.model.scenario.Scenario;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Credit;
import gpuplan.model.supply.KeptPrice;
import gpuplan.model.supply.OtherCost;
import gpuplan.model.supply.OwnRate;
import gpuplan.model.supply.PaymentTerms;
import gpuplan.model.supply.Quota;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.SpendCommitment;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A quarter's demand, supply and settings. Its items share one set of ids, because the ledger lists them in one column.
 *
 * @param id tells the plan from others whatever it is called; "" while its name does that
 * @param asOf pins now for this plan
 * @param budgets dollars by cost center
 * @param clouds see {@link #uses}
 * @param regions the regions in use; empty allows all
 * @param discounts the share taken off each cloud's list prices
 * @param sharedCosts who bears idle and shared cost in a chargeback
 * @param regionCost see {@link #costOfRegion}; null for the usual amount
 * @param assumptions the user's figures for the simulation
 * @param spotKeepsPace whether spot work that falls behind an even pace bridges the gap on its on-demand fallback
 * @param baselines the oldest first
 * @param keptPrices the prices of elapsed hours and of bookings, which later prices leave alone
 * @param billRules which items the rows of bills are for; of two that hold for a row, the later counts
 * @param handover null unless the plan was started from the one before it
 * @param closings every closing of a month, the oldest first, with those that were reopened
 * @param actionsDone the ids of the to-dos that have been ticked off
 * @param dismissed the marks of the warnings and notes that the user has set aside
 */
@Editable
public record Plan(
        String name,
        String id,
        String notes,
        PlanPeriod period,
        ZoneId timeZone,
        int fiscalYearStartMonth,
        @Nullable Moment asOf,
        @Nullable BigDecimal budget,
        Map<String, BigDecimal> budgets,
        List<Provider> clouds,
        List<String> regions,
        List<AddedProvider> providers,
        List<Reservation> reservations,
        List<Workload> workloads,
        List<Commitment> commitments,
        List<TokenWorkload> tokenWorkloads,
        List<OtherUsage> otherUsage,
        List<OtherCost> otherCosts,
        List<Credit> credits,
        List<SpendCommitment> spendCommitments,
        List<OwnRate> prices,
        Map<Provider, BigDecimal> discounts,
        List<PaymentTerms> paymentTerms,
        SharingRule sharedCosts,
        List<Quota> quotas,
        List<Chance> chances,
        @Nullable BigDecimal sameMarketCorrelation,
        @Nullable BigDecimal regionCost,
        Map<Assumption, BigDecimal> assumptions,
        boolean spotKeepsPace,
        List<Scenario> scenarios,
        List<Baseline> baselines,
        CatalogExtract catalog,
        List<KeptPrice> keptPrices,
        List<BillRule> billRules,
        @Nullable Handover handover,
        List<Closing> closings,
        List<String> actionsDone,
        List<String> dismissed) {

    /** In dollars: an assumption, about a working week of setting up data, images, quota and monitoring. */
    public static final BigDecimal USUAL_REGION_COST = BigDecimal.valueOf(6000);

    public Plan {
        Require.name("name", name);
        Require.length("id", id, Limits.NAME_LENGTH);
        Require.length("notes", notes, Limits.NOTES_LENGTH);
        Require.count("fiscalYearStartMonth", fiscalYearStartMonth, 1, 12);
        Require.time("asOf", asOf);
        budget = Require.upTo("budget", budget, Limits.AMOUNT);
        Require.names("budgets", List.copyOf(budgets.keySet()));
        budgets = Require.values("budgets", budgets, BigDecimal.ZERO, Limits.AMOUNT);
        clouds = Require.items("clouds", clouds);
        regions = Require.names("regions", regions);
        reservations = Require.items("reservations", reservations);
        workloads = Require.items("workloads", workloads);
        commitments = Require.items("commitments", commitments);
        tokenWorkloads = Require.items("tokenWorkloads", tokenWorkloads);
        otherUsage = Require.items("otherUsage", otherUsage);
        otherCosts = Require.items("otherCosts", otherCosts);
        providers = Require.few("providers", providers);
        credits = Require.few("credits", credits);
        spendCommitments = Require.few("spendCommitments", spendCommitments);
        PlanIntegrity.requireDistinctProviders(providers);
        PlanIntegrity.requireTermsInSequence(spendCommitments);
        prices = Require.items("prices", prices);
        discounts = Require.values("discounts", discounts, BigDecimal.ZERO, BigDecimal.ONE);
        discounts.forEach((provider, share) -> Require.that(
                share.compareTo(BigDecimal.ONE) < 0,
                "discounts." + provider.id(),
                "A discount must be below 100%. In a plan file, 10% is 0.1."));
        paymentTerms = Require.few("paymentTerms", paymentTerms);
        Require.distinct(
                "paymentTerms", paymentTerms, PaymentTerms::payee, "There are already terms for this provider.");
        quotas = Require.items("quotas", quotas);
        chances = Require.items("chances", chances);
        sameMarketCorrelation = Require.upTo("sameMarketCorrelation", sameMarketCorrelation, BigDecimal.ONE);
        regionCost = Require.upTo("regionCost", regionCost, Limits.AMOUNT);
        Map<String, String> owners = PlanIntegrity.requireUniqueIds(List.of(
                Map.entry("reservations", reservations),
                Map.entry("workloads", workloads),
                Map.entry("commitments", commitments),
                Map.entry("tokenWorkloads", tokenWorkloads),
                Map.entry("otherUsage", otherUsage),
                Map.entry("otherCosts", otherCosts),
                Map.entry("credits", credits),
                Map.entry("spendCommitments", spendCommitments)));
        assumptions = Require.values("assumptions", assumptions, BigDecimal.ZERO, Limits.HOURS);
        assumptions.forEach((assumption, value) ->
                Require.between("assumptions." + assumption.id(), value, BigDecimal.ZERO, assumption.most()));
        scenarios = Require.items("scenarios", scenarios);
        Require.that(
                baselines.size() <= Limits.BASELINES,
                "baselines",
                "A plan keeps at most " + Limits.BASELINES + " baselines. Delete an old one first.");
        baselines = List.copyOf(baselines);
        Require.items("catalog.rates", catalog.rates());
        keptPrices = Require.items("keptPrices", keptPrices);
        Require.distinct(
                "keptPrices",
                keptPrices,
                KeptPrice::key,
                "There is already a kept price for the same thing, item and time.");
        billRules = Require.items("billRules", billRules);
        actionsDone = Require.items("actionsDone", actionsDone);
        dismissed = Require.items("dismissed", dismissed);
        closings = Require.items("closings", closings);
        PlanIntegrity.requireClosedInOrder(closings, period, timeZone);
        Require.distinct("scenarios", scenarios, Scenario::name, "There is already a scenario with this name.");
        Require.distinct("baselines", baselines, Baseline::name, "There is already a baseline with this name.");
        Require.distinct(
                "chances",
                chances,
                chance -> List.of(chance.option(), chance.machine(), chance.region()),
                "There is already a chance for this option, machine and region.");
        PlanIntegrity.requireSoundLinks(reservations, workloads, owners);
        PlanIntegrity.requireDatesInOrder(workloads, timeZone);
        PlanIntegrity.requireNoRivalEntries(prices, quotas);
    }

    /** The dollars that auto-plan weighs against each further region. They are used to choose, and are never billed. */
    public BigDecimal costOfRegion() {
        return requireNonNullElse(regionCost, USUAL_REGION_COST);
    }

    /**
     * Whether the plan may buy from a provider. Own capacity and an added provider are always in use, and a bundled GPU
     * cloud only if {@code clouds} names it. An empty list means AWS, GCP and Azure.
     */
    public boolean uses(Provider provider) {
        return switch (provider.kind()) {
            case OWN, ADDED -> true;
            case GPU_CLOUD -> clouds.contains(provider);
            case CLOUD -> clouds.isEmpty() || clouds.contains(provider);
        };
    }

    /** A workload's own list comes before the plan's. An empty one adds AWS, GCP and Azure to what the plan uses. */
    public boolean allows(Workload workload, Provider provider) {
        List<Provider> own = workload.clouds();
        if (own == null) {
            return uses(provider);
        }
        return own.isEmpty() ? provider.kind() == Provider.Kind.CLOUD || uses(provider) : own.contains(provider);
    }

    public Stream<Item> items() {
        return Stream.of(
                        reservations,
                        workloads,
                        commitments,
                        tokenWorkloads,
                        otherUsage,
                        otherCosts,
                        credits,
                        spendCommitments)
                .flatMap(List::stream);
    }

    public Optional<Item> item(String id) {
        return items().filter(item -> item.id().equals(id)).findFirst();
    }

    /** The item with an id, if it is of the wanted kind. */
    public <T extends Item> Optional<T> item(String id, Class<T> kind) {
        return item(id).filter(kind::isInstance).map(kind::cast);
    }

    /** The workloads, each after those that it follows, and otherwise by their first starts. */
    public List<Workload> inOrderOfWork() {
        Map<String, Integer> waitingFor = new HashMap<>();
        Map<String, List<Workload>> followers = new HashMap<>();
        Queue<Workload> ready = new PriorityQueue<>(Comparator.comparing((Workload workload) ->
                        workload.runs().stream().map(Run::start).reduce(Instant.MAX, Instants::earlier))
                .thenComparing(Workload::id));
        for (Workload workload : workloads) {
            waitingFor.put(workload.id(), workload.after().size());
            workload.after()
                    .forEach(before -> followers
                            .computeIfAbsent(before, id -> new ArrayList<>())
                            .add(workload));
            if (workload.after().isEmpty()) {
                ready.add(workload);
            }
        }
        List<Workload> inOrder = new ArrayList<>();
        while (!ready.isEmpty()) {
            Workload next = ready.remove();
            inOrder.add(next);
            for (Workload follower : followers.getOrDefault(next.id(), List.of())) {
                if (waitingFor.merge(follower.id(), -1, Integer::sum) == 0) {
                    ready.add(follower);
                }
            }
        }
        return inOrder;
    }

    public Optional<Reservation> reservation(String id) {
        return reservations.stream()
                .filter(reservation -> reservation.id().equals(id))
                .findFirst();
    }

    public Optional<Workload> workload(String id) {
        return workloads.stream().filter(workload -> workload.id().equals(id)).findFirst();
    }

    /** From a workload's earliest start to its deadline, with the period standing in for a date it lacks. */
    public Window datesOf(Workload workload) {
        return Window.between(
                requireNonNullElse(workload.earliestStart(), period.from()).start(timeZone), deadlineOf(workload));
    }

    public Instant deadlineOf(Workload workload) {
        return requireNonNullElse(workload.deadline(), period.to()).end(timeZone);
    }

    /** The moment this plan is judged at: {@code override} if given, else its own {@code asOf}, else the clock's. */
    public Instant now(@Nullable Moment override, Clock clock) {
        Moment pinned = override == null ? asOf : override;
        return pinned == null ? clock.instant().truncatedTo(ChronoUnit.MINUTES) : pinned.start(timeZone);
    }

    /** The months that the period touches, in order. */
    public List<YearMonth> months() {
        return period.in(timeZone).months(timeZone);
    }

    /** Empty while the month is open. */
    public Optional<Closing> closing(YearMonth month) {
        return closings.stream()
                .filter(closing -> closing.stands() && closing.month().equals(month))
                .findFirst();
    }

    /** The month that takes adjustments. Once every month is closed, that is the one after the period. */
    public YearMonth firstOpenMonth() {
        return YearMonth.from(period.from().date(timeZone))
                .plusMonths(closings.stream().filter(Closing::stands).count());
    }

    /** This plan with another version's closings, and with that version's period if the closed months would not fit its own. */
    public Plan withClosingsOf(Plan other) {
        if (closings.equals(other.closings)) {
            return this;
        }
        YearMonth lastClosed = other.firstOpenMonth().minusMonths(1);
        boolean fits = !other.months().contains(lastClosed)
                || (months().get(0).equals(other.months().get(0)) && months().contains(lastClosed));
        return with(copy -> copy.closings(other.closings)
                .period(fits ? period : other.period)
                .timeZone(fits ? timeZone : other.timeZone));
    }

    /** Such as {@code FY2027-Q1}, named for the calendar year in which the fiscal year ends. */
    public String fiscalQuarter(YearMonth month) {
        int monthsIn = Math.floorMod(month.getMonthValue() - fiscalYearStartMonth, 12);
        return "FY" + month.plusMonths(11L - monthsIn).getYear() + "-Q" + (monthsIn / 3 + 1);
    }

    /** What stays the same when the plan is renamed: its id, or its name while it has none. */
    public String identity() {
        return id.isEmpty() ? name : id;
    }

    /** This plan as a later version of {@code earlier}, whose identity it keeps under any name. */
    public Plan asVersionOf(Plan earlier) {
        return identity().equals(earlier.identity()) ? this : with(copy -> copy.id(earlier.identity()));
    }

    /** A copy with the given changes. A copy under another name is another plan, so it does not inherit the id; see {@link #asVersionOf}. */
    public Plan with(Consumer<PlanBuilder> changes) {
        PlanBuilder copy = PlanBuilder.builder(this);
        changes.accept(copy);
        if (!name.equals(copy.name()) && id.equals(copy.id())) {
            copy.id("");
        }
        return copy.build();
    }

    /** Starts a new one, with every other field at its default: null, false or the value given here. */
    public static PlanBuilder builder(String name, PlanPeriod period) {
        return PlanBuilder.builder()
                .name(name)
                .id("")
                .notes("")
                .period(period)
                .timeZone(ZoneId.of("UTC"))
                .fiscalYearStartMonth(1)
                .budgets(Map.of())
                .clouds(List.of())
                .regions(List.of())
                .reservations(List.of())
                .workloads(List.of())
                .commitments(List.of())
                .tokenWorkloads(List.of())
                .otherUsage(List.of())
                .otherCosts(List.of())
                .providers(List.of())
                .credits(List.of())
                .spendCommitments(List.of())
                .prices(List.of())
                .discounts(Map.of())
                .paymentTerms(List.of())
                .sharedCosts(SharingRule.OWNER)
                .quotas(List.of())
                .chances(List.of())
                .assumptions(Map.of())
                .scenarios(List.of())
                .baselines(List.of())
                .catalog(CatalogExtract.NONE)
                .keptPrices(List.of())
                .billRules(List.of())
                .closings(List.of())
                .actionsDone(List.of())
                .dismissed(List.of());
    }

    public Plan withEachWorkload(UnaryOperator<Workload> change) {
        return with(copy -> copy.workloads(workloads.stream().map(change).toList()));
    }
}
