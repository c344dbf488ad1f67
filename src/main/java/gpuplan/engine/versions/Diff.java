package gpuplan.engine.versions;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveItem;
import gpuplan.model.edit.RemoveReservation;
import gpuplan.model.edit.RemoveWorkloads;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.PlanBuilder;
import gpuplan.model.progress.ProgressListener;
import gpuplan.model.supply.OwnRate;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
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
 * What has changed between two versions of a plan. The changes are made one after another, and each has the difference that it then makes, so they add up
 * to the whole exactly.
 */
public record Diff(Baseline.Figures before, Baseline.Figures after, List<Change> changes) {
    /** Each change is costed on its own, so past this many the rest are taken together. */
    public static final int MOST_CHANGES = 200;

    /**
     * A change to an item that shares a reservation or a commitment has all that share it costed again. Once this many items have been, besides the
     * plan once over, the rest are taken together too. That takes a few seconds.
     */
    private static final int MOST_ITEMS_COSTED = 100_000;

    /** Changes that give no valid plan are tried again with each later one. This bounds the edits made in all those tries. */
    private static final int MOST_EDITS_TRIED = 5 * MOST_CHANGES;

    private static final String STEP = "Costing each change";

    /**
     * One difference.
     *
     * @param subject an item's id, or "" for the plan as a whole
     * @param kind "added", "removed", "changed" or "repriced"
     */
    public record Change(String subject, String kind, String title, String details, Baseline.Figures effect) {}

    /** A change that is yet to be costed. Its details are put into words only if it is listed, which most of a large plan's are not. */
    private record Move(String subject, String kind, String title, Supplier<String> details, Edit edit) {}

    /** Against the figures that were frozen. The first change is what today's prices and date alone would make of that version. */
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
        return of(figuresOf(older), newer.with(withPastPricesOf(newer.plan(), older.plan())), newer, progress);
    }

    /** The prices that a plan keeps for its past are no edit of their own. With them in place first, a later price shows only its effect on the hours to come. */
    private static Plan withPastPricesOf(Plan newer, Plan older) {
        return older.with(copy -> copy.keptPrices(newer.keptPrices()));
    }

    private static Baseline.Figures figuresOf(PlanningInputs inputs) {
        return new Ledger(new Schedule(inputs), new Prices(inputs)).figures();
    }

    private static Diff of(
            Baseline.Figures frozen, PlanningInputs older, PlanningInputs newer, ProgressListener progress) {
        progress.report(STEP, 0);
        List<Change> changes = new ArrayList<>();
        Baseline.Figures figures = figuresOf(older);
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
        Baseline.Figures last = figuresOf(newer);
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
                changes.add(new Change(
                        first.subject(),
                        first.kind(),
                        first.title(),
                        first.details().get()
                                + (pending.size() == 1
                                        ? ""
                                        : "; with " + Words.count(pending.size() - 1L, "other change")),
                        then.minus(figures)));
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

    /** A block that has moved ahead of its runs leaves them uncovered only halfway through the list, in a plan that never existed. */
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

    /** Supply comes before the work that goes on it, and goes after that has left. */
    private static List<Move> moves(Schedule before, Schedule after) {
        Plan older = before.plan();
        Plan newer = after.plan();
        List<Move> moves = new ArrayList<>();
        Plan settled = newer.with(copy -> {
            copyItems(older, copy);
            copy.id(older.id());
            copy.prices(older.prices());
            copy.discounts(older.discounts());
            copy.scenarios(older.scenarios());
            copy.baselines(older.baselines());
            copy.catalog(older.catalog());
            copy.actionsDone(older.actionsDone());
        });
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
                    new ChangePlan(copy -> {
                        copy.prices(newer.prices());
                        copy.discounts(newer.discounts());
                    })));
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
                        item instanceof Workload
                                ? new RemoveWorkloads(Set.of(item.id()))
                                : item instanceof Reservation
                                        ? new RemoveReservation(item.id())
                                        : new RemoveItem(item.id()))));
        return moves;
    }

    private static String titleOf(Schedule schedule, Item item) {
        return schedule.supply().find(item.id()).map(schedule::titleOf).orElse(item.title());
    }

    private static String sketchOf(Schedule schedule, Item item) {
        return schedule.supply()
                .find(item.id())
                .map(reservation ->
                        ": " + reservation.describe(schedule.inputs().zone()))
                .orElse(
                        item instanceof Workload workload
                                ? ": " + workload.gpus() + " × " + workload.accelerator()
                                        + workload.requirement()
                                                .hours()
                                                .map(hours -> " for " + Words.number(hours.expected(), 2) + " h")
                                                .orElse("")
                                : "");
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
                        + key.offering().machine() + " in " + key.offering().region() + " " + text.apply(was.rate(key))
                        + " → " + text.apply(is.rate(key))));
        if (!older.plan().discounts().equals(newer.plan().discounts())) {
            changes.add(RecordDiff.between(
                    older.plan(),
                    older.plan().with(copy -> copy.discounts(newer.plan().discounts()))));
        }
        return String.join("; ", changes);
    }

    private static void copyItems(Plan from, PlanBuilder to) {
        to.reservations(from.reservations());
        to.workloads(from.workloads());
        to.commitments(from.commitments());
        to.tokenWorkloads(from.tokenWorkloads());
        to.otherUsage(from.otherUsage());
        to.otherCosts(from.otherCosts());
    }

    public Baseline.Figures whole() {
        return after.minus(before);
    }
}
