package gpuplan.engine.versions;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.evaluation.WorkloadLine;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveItems;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.progress.ProgressListener;
import gpuplan.model.supply.OwnRate;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What has changed between two versions of a plan. The changes are made one after another, and each is charged with the
 * difference that it then makes, so that they add up to the whole exactly.
 */
public record Diff(Baseline.Figures before, Baseline.Figures after, List<Change> changes) {
    /** Each change is costed on its own, so past this many the rest are taken together. */
    public static final int MOST_CHANGES = 200;

    /**
     * Bounds the work to a few seconds. Costing a change costs again every item that shares a reservation or a
     * commitment with it. After this many items, beyond one pass over the plan, the remaining changes are taken
     * together.
     */
    private static final int MOST_ITEMS_COSTED = 100_000;

    /** Bounds the retries: a change that gives no valid plan is tried again together with each later change. */
    private static final int MOST_EDITS_TRIED = 5 * MOST_CHANGES;

    private static final String STEP = "Costing each change";

    /**
     * One difference.
     *
     * @param subject an item's id, or "" for the plan as a whole
     * @param kind "added", "removed", "changed" or "repriced"
     */
    public record Change(String subject, String kind, String title, String details, Baseline.Figures effect) {}

    /** A change that is yet to be costed. Its details are put into words only if it gets a line of its own. */
    private record Move(String subject, String kind, String title, Supplier<String> details, Edit edit) {}

    /** Against the frozen figures. The first change is what today's prices and date alone do to the baseline. */
    public static Diff since(Baseline baseline, PlanningInputs now) {
        return since(baseline, now, ProgressListener.NONE);
    }

    public static Diff since(Baseline baseline, PlanningInputs now, ProgressListener progress) {
        return of(baseline.figures(), now.with(withPastPricesOf(now.plan(), baseline.plan())), now, progress);
    }

    public static Diff between(PlanningInputs older, PlanningInputs newer) {
        return between(older, newer, ProgressListener.NONE);
    }

    public static Diff between(PlanningInputs older, PlanningInputs newer, ProgressListener progress) {
        return of(
                Ledger.of(older).figures(), newer.with(withPastPricesOf(newer.plan(), older.plan())), newer, progress);
    }

    /**
     * The older plan with the newer one's past prices, so that a price change is charged only for the hours to come.
     */
    private static Plan withPastPricesOf(Plan newer, Plan older) {
        return older.with(copy -> copy.keptPrices(newer.keptPrices()));
    }

    private static Diff of(
            Baseline.Figures frozen, PlanningInputs older, PlanningInputs newer, ProgressListener progress) {
        progress.report(STEP, 0);
        List<Change> changes = new ArrayList<>();
        Baseline.Figures figures = Ledger.of(older).figures();
        if (!figures.equals(frozen)) {
            changes.add(new Change(
                    "",
                    "repriced",
                    "Prices and the date",
                    "The same plan at today's list prices, as of today",
                    figures.minus(frozen)));
        }
        Schedule before = new Schedule(older);
        Schedule after = new Schedule(newer);
        List<Move> moves = moves(before, after);
        FiguresByPart parts =
                new FiguresByPart(before, after, subjectsOf(moves.subList(0, Math.min(moves.size(), MOST_CHANGES))));
        long mostItems = MOST_ITEMS_COSTED + older.plan().items().count();
        Baseline.Figures last = Ledger.of(newer).figures();
        boolean endsAreComplete =
                figures.expensed().complete() && last.expensed().complete();
        List<Move> pending = new ArrayList<>();
        Plan plan = older.plan();
        int editsTried = 0;
        for (int index = 0; index < moves.size(); index++) {
            pending.add(moves.get(index));
            boolean isLast = index == moves.size() - 1;
            Plan next = isLast ? newer.plan() : null;
            if (!isLast
                    && changes.size() < MOST_CHANGES
                    && parts.itemsCosted() < mostItems
                    && editsTried < MOST_EDITS_TRIED) {
                progress.report(
                        STEP,
                        Math.max(
                                (double) changes.size() / Math.min(moves.size(), MOST_CHANGES),
                                (double) parts.itemsCosted() / mostItems));
                editsTried += pending.size();
                next = tried(plan, pending);
            }
            if (next != null) {
                Baseline.Figures then = isLast ? last : parts.of(next, subjectsOf(pending));
                if (endsAreComplete && !isLast) {
                    then = knownOf(then);
                }
                Move first = pending.get(0);
                String others = pending.size() == 1 ? "" : "; with " + Words.count(pending.size() - 1L, "other change");
                String details = first.details().get() + others;
                changes.add(new Change(first.subject(), first.kind(), first.title(), details, then.minus(figures)));
                pending.clear();
                plan = next;
                figures = then;
            }
        }
        progress.begin("Writing the result");
        return new Diff(frozen, figures, List.copyOf(changes));
    }

    private static List<String> subjectsOf(List<Move> moves) {
        return moves.stream().map(Move::subject).toList();
    }

    /**
     * Drops the mark of an incomplete total. A block that has moved before its runs have leaves them without a price
     * halfway through the list, in a plan that never existed.
     */
    private static Baseline.Figures knownOf(Baseline.Figures figures) {
        return new Baseline.Figures(
                Total.of(figures.expensed().known()),
                Total.of(figures.billed().known()),
                Total.of(figures.committed().known()));
    }

    /** Null if these changes make sense only together with later ones. */
    private static @Nullable Plan tried(Plan plan, List<Move> moves) {
        try {
            return Edit.all(moves.stream().map(Move::edit).toList()).applyTo(plan);
        } catch (InvalidValueException halfDone) {
            return null;
        }
    }

    /**
     * The changes in order: settings and prices, then what is added or changed, with reservations first, and then what
     * is removed, with reservations last.
     */
    private static List<Move> moves(Schedule before, Schedule after) {
        Plan older = before.plan();
        Plan newer = after.plan();
        List<Move> moves = new ArrayList<>();
        // The older plan with only the newer one's settings.
        Plan settled = newer.with(copy -> copy.id(older.id())
                .reservations(older.reservations())
                .workloads(older.workloads())
                .commitments(older.commitments())
                .tokenWorkloads(older.tokenWorkloads())
                .otherUsage(older.otherUsage())
                .otherCosts(older.otherCosts())
                .prices(older.prices())
                .discounts(older.discounts())
                .scenarios(older.scenarios())
                .baselines(older.baselines())
                .catalog(older.catalog())
                .actionsDone(older.actionsDone()));
        if (!settled.equals(older)) {
            moves.add(new Move("", "changed", "Settings", () -> RecordDiff.between(older, settled), any -> settled));
        }
        if (!older.catalog().equals(newer.catalog())) {
            moves.add(new Move(
                    "",
                    "repriced",
                    "List prices",
                    () -> "Imported, refreshed, or carried in the file",
                    new ChangePlan(copy -> copy.catalog(newer.catalog()))));
        }
        if (!older.prices().equals(newer.prices()) || !older.discounts().equals(newer.discounts())) {
            moves.add(new Move(
                    "",
                    "changed",
                    "Your rates and discounts",
                    () -> ratesChanged(before.inputs(), after.inputs()),
                    new ChangePlan(copy -> copy.prices(newer.prices()).discounts(newer.discounts()))));
        }
        Map<String, Item> was = older.items().collect(Collectors.toMap(Item::id, item -> item));
        Map<String, Item> is = newer.items().collect(Collectors.toMap(Item::id, item -> item));
        Stream.<List<? extends Item>>of(
                        newer.reservations(),
                        newer.inOrderOfWork(),
                        newer.commitments(),
                        newer.tokenWorkloads(),
                        newer.otherUsage(),
                        newer.otherCosts())
                .flatMap(List::stream)
                .filter(item -> !item.equals(was.get(item.id())))
                .forEach(item -> {
                    Item old = was.get(item.id());
                    boolean changed = old != null && old.getClass() == item.getClass();
                    moves.add(new Move(
                            item.id(),
                            changed ? "changed" : "added",
                            titleOf(after, item),
                            () -> old != null && changed
                                    ? RecordDiff.between(old, item)
                                    : "Added" + sketchOf(after, item),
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
        return moves;
    }

    private static String titleOf(Schedule schedule, Item item) {
        return schedule.supply().find(item.id()).map(schedule::titleOf).orElse(item.title());
    }

    private static String sketchOf(Schedule schedule, Item item) {
        if (item instanceof Workload workload) {
            return ": " + WorkloadLine.needOf(workload, schedule.inputs().zone());
        }
        ZoneId zone = schedule.inputs().zone();
        return schedule.supply()
                .find(item.id())
                .map(reservation -> ": " + reservation.describe(zone))
                .orElse("");
    }

    private static String ratesChanged(PlanningInputs older, PlanningInputs newer) {
        Function<Optional<Price>, String> text =
                price -> price.map(known -> Money.rateText(known.dollars())).orElse("none");
        Prices was = new Prices(older);
        Prices is = new Prices(newer);
        List<String> changes = new ArrayList<>();
        Set<OwnRate> unchanged = new HashSet<>(older.plan().prices());
        unchanged.retainAll(new HashSet<>(newer.plan().prices()));
        Stream.concat(older.plan().prices().stream(), newer.plan().prices().stream())
                .filter(rate -> !unchanged.contains(rate))
                .map(OwnRate::key)
                .distinct()
                .forEach(key -> changes.add(newer.option(key.offering()).title() + ", "
                        + key.offering().machineInRegion() + " " + text.apply(was.rate(key))
                        + " → " + text.apply(is.rate(key))));
        if (!older.plan().discounts().equals(newer.plan().discounts())) {
            changes.add(RecordDiff.between(
                    older.plan(),
                    older.plan().with(copy -> copy.discounts(newer.plan().discounts()))));
        }
        return String.join("; ", changes);
    }

    public Baseline.Figures whole() {
        return after.minus(before);
    }
}
