package gpuplan.engine.versions;

import gpuplan.engine.evaluation.WorkloadLine;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveItems;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.AddedProvider;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Credit;
import gpuplan.model.supply.OwnRate;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.SpendCommitment;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The steps that lead from one version of a plan to another. */
final class Moves {
    private final Schedule before;
    private final Schedule after;
    private final Plan older;
    private final Plan newer;
    private final RecordDiff words;
    private final List<Move> moves = new ArrayList<>();

    Moves(Schedule before, Schedule after) {
        this.before = before;
        this.after = after;
        this.older = before.plan();
        this.newer = after.plan();
        this.words = new RecordDiff(before, after);
        changeSettings();
        newer.providers().forEach(this::putProvider);
        changePrices();
        changeItems();
        Lists.without(older.providers(), provider -> isIn(after, provider.id())).forEach(this::removeProvider);
    }

    /**
     * Settings, providers and prices come first, and then the items that are added or changed, from reservations to
     * spend commitments. What is removed comes last: items, then their reservations, then their providers.
     */
    List<Move> inOrder() {
        return moves;
    }

    private void changeSettings() {
        // The older plan with only the newer one's settings.
        Plan settled = newer.with(copy -> copy.id(older.id())
                .providers(older.providers())
                .reservations(older.reservations())
                .workloads(older.workloads())
                .commitments(older.commitments())
                .tokenWorkloads(older.tokenWorkloads())
                .otherUsage(older.otherUsage())
                .otherCosts(older.otherCosts())
                .credits(older.credits())
                .spendCommitments(older.spendCommitments())
                .prices(older.prices())
                .discounts(older.discounts())
                .scenarios(older.scenarios())
                .baselines(older.baselines())
                .billRules(older.billRules())
                .catalog(older.catalog())
                .actionsDone(older.actionsDone())
                .dismissed(older.dismissed()));
        if (!settled.equals(older)) {
            moves.add(new Move("", "changed", "Settings", () -> words.between(older, settled), any -> settled));
        }
    }

    /** A new provider brings its rates. A changed one keeps its old machines, for the items that have yet to leave them. */
    private void putProvider(AddedProvider provider) {
        AddedProvider was = older.providers().stream()
                .filter(each -> each.id().equals(provider.id()))
                .findFirst()
                .orElse(null);
        if (was == null) {
            List<OwnRate> rates = ratesOf(after, provider.id()::equals);
            Edit add = plan -> plan.with(copy -> copy.providers(Lists.plus(plan.providers(), provider))
                    .prices(Lists.concat(plan.prices(), rates))
                    .discounts(merged(plan.discounts(), discountsOf(newer, provider.id()::equals))));
            moves.add(new Move("", "added", provider.title(), () -> "Added" + sketchOf(after, provider), add));
        } else if (!was.equals(provider)) {
            AddedProvider halfway = new AddedProvider(
                    provider.id(), provider.name(), Lists.concat(provider.machines(), machinesOnlyIn(was, provider)));
            Edit change = plan -> plan.with(copy -> copy.providers(Lists.put(plan.providers(), was::equals, halfway)));
            moves.add(new Move("", "changed", provider.title(), () -> changesTo(was, provider), change));
        }
    }

    private void removeProvider(AddedProvider provider) {
        List<OwnRate> rates = ratesOf(before, provider.id()::equals);
        Edit remove = plan -> plan.with(copy -> copy.providers(Lists.without(plan.providers(), provider::equals))
                .prices(Lists.without(plan.prices(), rates::contains))
                .discounts(discountsOf(plan, id -> !id.equals(provider.id()))));
        moves.add(new Move("", "removed", provider.title(), () -> "Removed" + sketchOf(before, provider), remove));
    }

    private void changePrices() {
        if (!older.catalog().equals(newer.catalog())) {
            moves.add(new Move(
                    "",
                    "repriced",
                    "List prices",
                    () -> "Imported, refreshed, or carried in the file",
                    new ChangePlan(copy -> copy.catalog(newer.catalog()))));
        }
        if (!ratesOf(before, this::isInBoth).equals(ratesOf(after, this::isInBoth))
                || !discountsOf(older, this::isInBoth).equals(discountsOf(newer, this::isInBoth))) {
            // A provider that leaves keeps its rates until its items have gone.
            Predicate<String> leaves = id -> !isIn(after, id);
            moves.add(new Move(
                    "",
                    "changed",
                    "Your rates and discounts",
                    this::ratesChanged,
                    new ChangePlan(copy -> copy.prices(Lists.concat(newer.prices(), ratesOf(before, leaves)))
                            .discounts(merged(newer.discounts(), discountsOf(older, leaves))))));
        }
    }

    private void changeItems() {
        Map<String, Item> was = older.items().collect(Collectors.toMap(Item::id, item -> item));
        Map<String, Item> is = newer.items().collect(Collectors.toMap(Item::id, item -> item));
        Stream.<List<? extends Item>>of(
                        newer.reservations(),
                        newer.inOrderOfWork(),
                        newer.commitments(),
                        newer.tokenWorkloads(),
                        newer.otherUsage(),
                        newer.otherCosts(),
                        newer.credits(),
                        newer.spendCommitments())
                .flatMap(List::stream)
                .filter(item -> !item.equals(was.get(item.id())))
                .forEach(item -> {
                    Item old = was.get(item.id());
                    boolean changed = old != null && old.getClass() == item.getClass();
                    moves.add(new Move(
                            item.id(),
                            changed ? "changed" : "added",
                            titleOf(after, item),
                            () -> old != null && changed ? words.between(old, item) : "Added" + sketchOf(after, item),
                            new PutItem(item)));
                });
        older.items()
                .filter(item -> !is.containsKey(item.id()))
                .sorted(Comparator.comparing(item -> item instanceof Reservation))
                .forEach(item -> moves.add(new Move(
                        item.id(),
                        "removed",
                        titleOf(before, item),
                        () -> "Removed" + sketchOf(before, item),
                        new RemoveItems(item.id()))));
    }

    private static boolean isIn(Schedule version, String providerId) {
        return version.inputs().rules().findProvider(providerId).isPresent();
    }

    private boolean isInBoth(String providerId) {
        return isIn(before, providerId) && isIn(after, providerId);
    }

    private static List<OwnRate> ratesOf(Schedule version, Predicate<String> providerId) {
        return version.plan().prices().stream()
                .filter(rate -> providerId.test(
                        version.inputs().option(rate.offering()).provider().id()))
                .toList();
    }

    private static Map<Provider, BigDecimal> discountsOf(Plan plan, Predicate<String> providerId) {
        Map<Provider, BigDecimal> discounts = new LinkedHashMap<>(plan.discounts());
        discounts.keySet().removeIf(provider -> !providerId.test(provider.id()));
        return discounts;
    }

    private static Map<Provider, BigDecimal> merged(Map<Provider, BigDecimal> some, Map<Provider, BigDecimal> more) {
        Map<Provider, BigDecimal> all = new LinkedHashMap<>(some);
        all.putAll(more);
        return all;
    }

    private static String titleOf(Schedule schedule, Item item) {
        return schedule.supply().find(item.id()).map(schedule::titleOf).orElse(item.title());
    }

    private static String sketchOf(Schedule schedule, Item item) {
        ZoneId zone = schedule.inputs().zone();
        if (item instanceof Workload workload) {
            return ": " + WorkloadLine.needOf(workload, zone);
        }
        if (item instanceof Credit credit) {
            return ": " + new Money(credit.amount()).exact() + " of credit with "
                    + credit.cloud().label() + ", until " + Dates.full(credit.expires());
        }
        if (item instanceof SpendCommitment promise) {
            return ": a commitment to spend " + new Money(promise.amount()).exact() + " with "
                    + promise.cloud().label() + " by " + Dates.full(promise.to());
        }
        return schedule.supply()
                .find(item.id())
                .map(reservation -> ": " + reservation.describe(zone))
                .orElse("");
    }

    /** Such as ": a provider of hgx (8 × H100); contract $18.80 a node-hour". */
    private static String sketchOf(Schedule version, AddedProvider provider) {
        List<String> machines =
                provider.machines().stream().map(Moves::sketchOf).toList();
        return ": a provider" + (machines.isEmpty() ? "" : " of " + Words.list(machines, "and"))
                + ratesOf(version, provider.id()::equals).stream()
                        .map(rate -> "; "
                                + Words.uncapitalized(
                                        version.inputs().option(rate.offering()).label())
                                + (machines.size() == 1
                                        ? " "
                                        : " " + rate.offering().machine() + " ")
                                + Money.rateText(rate.rate()) + " a node-hour")
                        .collect(Collectors.joining());
    }

    private static String sketchOf(AddedProvider.Node node) {
        return node.machine() + " (" + node.gpus() + " × " + node.accelerator() + ")";
    }

    private static List<AddedProvider.Node> machinesOnlyIn(AddedProvider provider, AddedProvider other) {
        return Lists.without(
                provider.machines(),
                node -> other.machines().stream().anyMatch(its -> its.machine().equals(node.machine())));
    }

    private String changesTo(AddedProvider was, AddedProvider is) {
        List<String> changes = new ArrayList<>();
        if (!was.title().equals(is.title())) {
            changes.add("name " + was.title() + " → " + is.title());
        }
        machinesOnlyIn(is, was).forEach(node -> changes.add("sells " + sketchOf(node)));
        machinesOnlyIn(was, is).forEach(node -> changes.add("no longer sells " + sketchOf(node)));
        for (AddedProvider.Node node : is.machines()) {
            was.machines().stream()
                    .filter(old -> old.machine().equals(node.machine()))
                    .forEach(old ->
                            changes.addAll(words.of("machine " + node.machine(), FieldWords.Unit.PLAIN, old, node)));
        }
        return changes.isEmpty() ? "Written another way" : Words.capitalized(String.join("; ", changes));
    }

    private String ratesChanged() {
        Function<Optional<Price>, String> text =
                price -> price.map(known -> Money.rateText(known.dollars())).orElse("none");
        Prices was = new Prices(before.inputs());
        Prices is = new Prices(after.inputs());
        List<String> changes = new ArrayList<>();
        Set<OwnRate> unchanged = new HashSet<>(older.prices());
        unchanged.retainAll(new HashSet<>(newer.prices()));
        Stream.concat(ratesOf(before, this::isInBoth).stream(), ratesOf(after, this::isInBoth).stream())
                .filter(rate -> !unchanged.contains(rate))
                .map(OwnRate::key)
                .distinct()
                .forEach(
                        key -> changes.add(after.inputs().option(key.offering()).title() + ", "
                                + key.offering().machineInRegion() + " " + text.apply(was.rate(key))
                                + " → " + text.apply(is.rate(key))));
        words.of(
                        "Discounts",
                        FieldWords.Unit.SHARE,
                        discountsOf(older, this::isInBoth),
                        discountsOf(newer, this::isInBoth))
                .forEach(changes::add);
        return String.join("; ", changes);
    }
}
