package gpuplan.ui.whatif.budget;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.frontier.Frontier;
import gpuplan.engine.frontier.Point;
import gpuplan.engine.frontier.TypedBudget;
import gpuplan.model.demand.Priority;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The points that have been worked out so far, and the answer for the budget that the user asked about. One point is
 * worked out at a time: the asked one first, and then the usual ones from the top down.
 */
final class BudgetsViewModel {
    private final LatestOnly work;
    private final Runnable onChange;
    private final NavigableMap<Money, Point> points = new TreeMap<>(Comparator.reverseOrder());
    private @Nullable Evaluation plan;
    private @Nullable Range range;
    private @Nullable String thresholds;
    private String typed = "";
    private String refusal = "";
    private boolean onlyTheClockMoved;

    /** What is known before any point is. */
    record Range(
            Total floor,
            Total everything,
            BigDecimal gpuHours,
            List<Money> budgets,
            String sentence,
            List<String> notes) {}

    /** One line of the list. {@code tag} is such as "Floor", or "". */
    record Step(Point point, String tag, String givesUp, Optional<Priority> highestLoss, boolean asked) {}

    BudgetsViewModel(LatestOnly work, Runnable onChange) {
        this.work = work;
        this.onChange = onChange;
    }

    /** Starts on a plan, or goes on with it after {@link #stop}. */
    void show(Evaluation latest) {
        if (!latest.equals(plan)) {
            onlyTheClockMoved = plan != null && plan.plan().equals(latest.plan()) && (onlyTheClockMoved || !isBusy());
            plan = latest;
            points.clear();
            range = null;
            thresholds = null;
            refusal = "";
        }
        next();
    }

    void stop() {
        work.cancel();
    }

    /** Asks about a budget or a change to today's, or with "" about today's. Returns why it cannot be read. */
    Optional<String> ask(String text) {
        try {
            if (plan != null && !text.isBlank()) {
                TypedBudget.read(text, plan);
            }
        } catch (InvalidValueException unread) {
            return Optional.of(unread.reason());
        }
        typed = text.strip();
        onlyTheClockMoved = false;
        next();
        return Optional.empty();
    }

    /** The typed budget, which follows today's if it is a change, or else the plan's own. */
    private Optional<Money> asked() {
        if (plan == null) {
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(typed.isEmpty() ? plan.totals().budget() : TypedBudget.read(typed, plan));
        } catch (InvalidValueException noLongerValid) {
            return Optional.ofNullable(plan.totals().budget());
        }
    }

    private Optional<Money> firstMissing(Range known) {
        return Stream.concat(asked().stream(), known.budgets().stream().sorted(Comparator.reverseOrder()))
                .filter(budget -> !points.containsKey(budget))
                .findFirst();
    }

    private void next() {
        onChange.run();
        if (!isBusy()) {
            return;
        }
        if (range == null) {
            find(BudgetsViewModel::rangeOf, found -> range = found);
        } else {
            firstMissing(range)
                    .ifPresentOrElse(
                            budget -> find(frontier -> frontier.at(budget), point -> points.put(budget, point)),
                            () -> find(Frontier::thresholds, found -> thresholds = found));
        }
    }

    private static Range rangeOf(Frontier frontier) {
        return new Range(
                frontier.floor(),
                frontier.everything(),
                frontier.mostGpuHours(),
                frontier.usualBudgets(),
                frontier.range(),
                frontier.notes());
    }

    private <T> void find(Function<Frontier, T> question, Consumer<T> receiver) {
        Evaluation start = Objects.requireNonNull(plan);
        work.<Runnable>runWhile(
                wanted -> {
                    try {
                        T answer = question.apply(Frontier.of(start, () -> !wanted.getAsBoolean()));
                        return () -> {
                            receiver.accept(answer);
                            next();
                        };
                    } catch (InvalidValueException tooLarge) {
                        return () -> {
                            refusal = tooLarge.reason();
                            onChange.run();
                        };
                    } catch (CancellationException stopped) {
                        return () -> {};
                    }
                },
                Runnable::run);
    }

    boolean hasWork() {
        return plan != null && !plan.plan().workloads().isEmpty();
    }

    boolean isBusy() {
        return hasWork()
                && refusal.isEmpty()
                && (range == null || thresholds == null || firstMissing(range).isPresent());
    }

    /** Whether the same plan is being worked out for a later minute, so that the last figures can stay on show. */
    boolean isCatchingUp() {
        return onlyTheClockMoved && isBusy();
    }

    Optional<Range> range() {
        return Optional.ofNullable(range);
    }

    Optional<Money> todaysBudget() {
        return Optional.ofNullable(plan).map(known -> known.totals().budget());
    }

    /** The point of the typed budget, or of today's if that gives anything up. */
    Optional<Point> answered() {
        return asked().filter(budget -> !typed.isEmpty()
                        || (range != null && range.everything().known().exceeds(budget)))
                .map(points::get);
    }

    /** The page's first sentence. */
    String answer() {
        if (!refusal.isEmpty()) {
            return refusal;
        }
        Money budget = asked().orElse(null);
        Point point = budget == null ? null : points.get(budget);
        if (range == null || (budget != null && point == null)) {
            return budget == null
                    ? "Working out what each budget buys…"
                    : "Working out what " + budget.whole() + " buys…";
        }
        if (point == null) {
            return range.sentence();
        }
        String subject = typed.isEmpty()
                ? "Today's budget of " + point.budget().whole()
                : point.budget().whole() + change(point.budget());
        if (point.isBelowFloor()) {
            return subject + " cannot be met: " + point.expensed().whole() + " is owed even if nothing more is bought.";
        }
        if (!range.everything().known().exceeds(point.budget())) {
            return subject + " pays for all the work" + (point.lacksNothing() ? "" : " that can be placed") + ", with "
                    + point.evaluation().totals().hedgeOfLeft()
                    + point.budget().minus(point.expensed().known()).whole() + " to spare.";
        }
        String part =
                point.gpuHours().compareTo(range.gpuHours()) < 0 ? Words.number(point.gpuHours(), 0) + " of " : "all ";
        return subject + " spends " + point.expensed().whole() + " on " + part + Words.number(range.gpuHours(), 0)
                + " GPU-hours.";
    }

    /** Such as ", 20% below today's $3,000,000,". */
    private String change(Money budget) {
        Evaluation known = Objects.requireNonNull(plan);
        Money today = TypedBudget.today(known);
        return today.signum() <= 0 || today.equals(budget)
                ? ""
                : ", " + Words.percent(budget.minus(today).shareOf(today).abs())
                        + (budget.exceeds(today) ? " above" : " below")
                        + (known.totals().budget() == null ? " the planned " : " today's ") + today.whole() + ",";
    }

    /** What the asked budget gives up in all, or else how far a cut can go. */
    String explanation() {
        if (range == null) {
            return "";
        }
        String costs = asked().isEmpty() ? "" : range.sentence();
        return answered()
                .filter(point -> !point.lacksNothing() || !point.moved().isEmpty())
                .map(point -> String.join(" ", point.givesUp(null)))
                .orElseGet(() -> (costs + " " + Objects.requireNonNullElse(thresholds, "")).strip());
    }

    /** The largest budget first. Today's is among them only if it gives anything up. */
    List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        Point asked = answered().orElse(null);
        Point above = null;
        for (Point point : points.values()) {
            if (range != null && (point.equals(asked) || range.budgets().contains(point.budget()))) {
                // A step is told only once the one above it is known, so that its words never change.
                boolean follows = range.budgets().stream()
                        .allMatch(budget -> !budget.exceeds(point.budget()) || points.containsKey(budget));
                if (follows) {
                    steps.add(new Step(
                            point,
                            tagOf(point.budget(), range),
                            String.join(" ", point.against(above)),
                            Optional.ofNullable(above).flatMap(point::highestLossAgainst),
                            point.equals(asked)));
                    above = point;
                }
            }
        }
        return steps;
    }

    private String tagOf(Money budget, Range known) {
        if (todaysBudget().equals(Optional.of(budget))) {
            return "Today";
        }
        if (budget.equals(known.floor().known())) {
            return "Floor";
        }
        return budget.equals(known.everything().known())
                ? "Everything"
                : known.budgets().contains(budget) ? "" : "Yours";
    }
}
