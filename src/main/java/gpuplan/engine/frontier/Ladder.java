package gpuplan.engine.frontier;

import static gpuplan.engine.frontier.Purchases.expenseOf;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.frontier.Steps.Step;
import gpuplan.model.demand.Priority;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A sequence of plans from all of the work down to the floor. Each rung is made from the one above, costs less, and
 * never {@linkplain Bought#exceeds buys more}. No budget takes part in making them, so a budget only chooses the first
 * rung that it can pay for, and a larger one cannot choose a lower rung. {@link Leftover} spends the rest. Rungs are
 * made as they are asked for.
 */
final class Ladder {
    private final Evaluation start;
    private final Purchases purchases;
    private final Total floor;
    private final List<Rung> rungs = new ArrayList<>();
    private @Nullable Descent descent;

    /** See {@link Step}. It holds no evaluation, which is large. */
    record Rung(Plan plan, Total expense, Bought bought, String trimmed) {}

    /**
     * How far the ladder has been made.
     *
     * @param level the priority that is giving up work; null once the floor is reached
     * @param entered whether that priority has had its choice of the paid time of lower ones
     */
    private record Descent(
            Evaluation top, Evaluation last, @Nullable Priority level, boolean entered) {}

    /** {@code start} has no budget of its own. */
    Ladder(Evaluation start) {
        this.start = start;
        this.purchases = Purchases.of(start);
        this.floor = new Cuts(purchases, start).buyingNothing().totals().expensed();
    }

    Total floor() {
        return floor;
    }

    Rung top(BooleanSupplier stopped) {
        return rung(0, new Replanning(start, purchases, stopped)).orElseThrow();
    }

    /** The least expense at which the work of a priority, and of those above it, has all that it has at the top. */
    Total keeping(Priority lowest, BooleanSupplier stopped) {
        Replanning replanning = new Replanning(start, purchases, stopped);
        Rung top = rung(0, replanning).orElseThrow();
        Rung last = top;
        for (int index = 1; ; index++) {
            Optional<Rung> next = rung(index, replanning)
                    .filter(each ->
                            each.bought().downTo(lowest).equals(top.bought().downTo(lowest)));
            if (next.isEmpty()) {
                return last.expense();
            }
            last = next.get();
        }
    }

    /** The highest rung that a budget pays for, with what the rest of it buys; or the lowest if it pays for none. */
    Plan within(Money budget, BooleanSupplier stopped) {
        Replanning replanning = new Replanning(start, purchases, stopped);
        Rung above = rung(0, replanning).orElseThrow();
        for (int index = 1; above.expense().known().exceeds(budget); index++) {
            Rung next = rung(index, replanning).orElse(null);
            if (next == null) {
                break;
            }
            if (!next.expense().known().exceeds(budget)) {
                return between(above, next, budget, replanning).plan();
            }
            above = next;
        }
        return above.plan();
    }

    private Evaluation between(Rung above, Rung below, Money budget, Replanning replanning) {
        Leftover leftover = new Leftover(replanning, budget, evaluationOf(below), above);
        if (!below.trimmed().isEmpty()) {
            return leftover.spentOnPartOf(below.trimmed(), evaluationOf(above));
        }
        Evaluation top = withAllWork();
        return leftover.spentOnLostWork(top, new Steps(replanning, top, floor.known()).worthAMove());
    }

    private Evaluation evaluationOf(Rung rung) {
        return Evaluation.of(start.inputs().with(rung.plan()));
    }

    private synchronized Evaluation withAllWork() {
        return Objects.requireNonNull(descent).top();
    }

    /** Stopping leaves the ladder as it was before the rung in hand, so that another thread can go on. */
    private synchronized Optional<Rung> rung(int index, Replanning replanning) {
        if (descent == null) {
            Evaluation top = replanning.withAllWork();
            add(new Step(top, ""));
            descent = new Descent(top, top, Priority.COULD, false);
        }
        while (index >= rungs.size() && descent.level() != null) {
            descent = descend(descent, descent.level(), replanning);
        }
        return index < rungs.size() ? Optional.of(rungs.get(index)) : Optional.empty();
    }

    private Descent descend(Descent from, Priority level, Replanning replanning) {
        replanning.goOn();
        Evaluation top = from.top();
        Evaluation last = from.last();
        if (!expenseOf(last).exceeds(floor.known())) {
            return new Descent(top, last, null, true);
        }
        Steps steps = new Steps(replanning, top, floor.known());
        List<Step> down = from.entered() ? steps.cut(last, level).stream().toList() : steps.entering(last, level);
        down.forEach(this::add);
        if (!down.isEmpty() || !from.entered()) {
            return new Descent(top, down.isEmpty() ? last : Lists.last(down).plan(), level, true);
        }
        if (level != Priority.MUST) {
            return new Descent(top, last, level == Priority.COULD ? Priority.SHOULD : Priority.MUST, false);
        }
        return new Descent(top, steps.toTheFloor(last).map(this::add).orElse(last), null, true);
    }

    private Evaluation add(Step step) {
        rungs.add(new Rung(
                step.plan().plan(),
                step.plan().totals().expensed(),
                Bought.in(step.plan().schedule()),
                step.trimmed()));
        return step.plan();
    }
}
