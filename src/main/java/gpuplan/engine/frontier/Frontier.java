package gpuplan.engine.frontier;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.demand.Priority;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * What each budget buys. A point depends only on the plan, the catalog, now, the bills and its own budget, so the
 * curve, the command and a saved scenario agree. More budget never buys less: see {@link Ladder}.
 *
 * <p>A method may search for seconds. Once it is stopped, or its thread interrupted, it throws {@link CancellationException}.
 */
public final class Frontier {
    public static final int USUAL_POINTS = 7;

    /** The page asks for one point at a time, and a scenario for the same ladder each time that it is worked out. */
    private static final RecentAnswers<Ladder> LADDERS = new RecentAnswers<>(3);

    private final Evaluation start;
    private final Ladder ladder;
    private final BooleanSupplier stopped;

    Frontier(Evaluation start, Ladder ladder, BooleanSupplier stopped) {
        this.stopped = stopped;
        this.start = start;
        this.ladder = ladder;
    }

    public static Frontier of(Evaluation start) {
        return of(start, () -> false);
    }

    public static Frontier of(Evaluation start, BooleanSupplier stopped) {
        PlanningInputs inputs = bare(start);
        Ladder ladder = LADDERS.recall("ladder", inputs)
                .orElseGet(() -> LADDERS.remember("ladder", inputs, new Ladder(Evaluation.of(inputs))));
        return new Frontier(start, ladder, stopped);
    }

    /** Without what has no bearing on any point, so that saving a scenario or changing the budget changes none. */
    static PlanningInputs bare(Evaluation start) {
        return start.inputs()
                .with(start.plan()
                        .with(copy -> copy.budget(null)
                                .scenarios(List.of())
                                .baselines(List.of())
                                .actionsDone(List.of())));
    }

    /** The plan as it stands. */
    public Evaluation start() {
        return start;
    }

    /** What the period expenses if nothing more is bought, except for pinned work. */
    public Total floor() {
        // Work that overruns its reservation leaves a gap in the user's plan, but none once it is placed or stopped.
        return new Total(
                ladder.floor().known(),
                ladder.floor().complete() || everything().complete());
    }

    /**
     * What the period expenses with all the work that can be placed, and with what is placed left where it is.
     *
     * @throws InvalidValueException if the plan is too large to plan
     */
    public Total everything() {
        return ladder.top(stopped).expense();
    }

    /** Those that {@link #everything} pays for. */
    public BigDecimal mostGpuHours() {
        return ladder.top(stopped).bought().total();
    }

    /** Seven from the floor up to the cost of everything, at round amounts in between; fewer if those two meet. */
    public List<Money> usualBudgets() {
        BigDecimal least = floor().known().dollars().max(BigDecimal.ZERO);
        BigDecimal most = everything().known().dollars().max(least);
        BigDecimal step = most.subtract(least).divide(BigDecimal.valueOf(USUAL_POINTS - 1), MathContext.DECIMAL64);
        // A tenth of the step's leading digit: steps of $183,000 end on multiples of $10,000.
        int decimals = 2 - (step.precision() - step.scale());
        return IntStream.range(0, USUAL_POINTS)
                .mapToObj(index -> index == 0
                        ? least
                        : index == USUAL_POINTS - 1 || step.signum() == 0
                                ? most
                                : least.add(step.multiply(BigDecimal.valueOf(index)))
                                        .setScale(decimals, RoundingMode.HALF_UP))
                .map(dollars -> new Money(dollars.min(Limits.AMOUNT)))
                .distinct()
                .toList();
    }

    /** The plan that a budget buys, with that budget as its own. A budget below the floor gets the floor's plan. */
    public Point at(Money budget) {
        Plan bought = ladder.within(budget, stopped);
        Plan plan = start.plan()
                .with(copy -> copy.budget(budget.dollars())
                        .workloads(bought.workloads())
                        .reservations(bought.reservations())
                        .commitments(bought.commitments()));
        return new Point(budget, Evaluation.of(start.inputs().with(plan)), start);
    }

    /** The floor and the cost of everything, in a sentence. */
    public String range() {
        return everything().known().exceeds(floor().known())
                ? "It takes " + everything().whole() + " to place everything with little moved, and " + floor().whole()
                        + " is owed if nothing more is bought."
                : "No cut saves money: " + floor().whole() + " is owed even if nothing more is bought.";
    }

    /** How far a cut can go before it reaches each priority, in a sentence; "" if any cut does, or none. */
    public String thresholds() {
        List<String> limits = new ArrayList<>();
        Money above = everything().known();
        for (Priority priority : List.of(Priority.COULD, Priority.SHOULD, Priority.MUST)) {
            Total least = ladder.keeping(priority, stopped);
            boolean hasAny = priority == Priority.COULD
                    || start.plan().workloads().stream().anyMatch(each -> each.priority() == priority);
            if (hasAny && above.exceeds(least.known())) {
                above = least.known();
                String work = switch (priority) {
                    case COULD -> " all the work with more moved";
                    case SHOULD -> " every should and must";
                    case MUST -> " every must";
                };
                String verb = limits.isEmpty() ? " pays for" : " for";
                if (!least.known().exceeds(floor().known())) {
                    limits.add("even the floor" + verb + work);
                    break;
                }
                Money roundedUp = new Money(least.known().dollars().setScale(0, RoundingMode.CEILING));
                limits.add(new Total(roundedUp, least.complete()).whole() + verb + work);
            }
        }
        return limits.isEmpty() ? "" : Words.capitalized(String.join("; ", limits)) + ".";
    }

    /** What the floor of this plan counts, what it does not, and why a budget may not be spent, as sentences. */
    public List<String> notes() {
        Schedule schedule = start.schedule();
        Plan plan = start.plan();
        Set<String> untouched = Purchases.of(start).untouched();
        Purchases any = new Purchases(Set.of(), Set.of());
        List<String> pinned = titles(each -> untouched.contains(each.id()) && any.buys(schedule, each));
        List<String> running = titles(each -> !untouched.contains(each.id())
                && each.runs().stream()
                        .anyMatch(run -> run.reservation() == null
                                && run.hasStarted(start.now())
                                && any.paidUntil(schedule, run).isBefore(Instant.MAX)));
        List<String> sentences = new ArrayList<>(List.of("The floor is this "
                + plan.period().noun(plan.timeZone()) + "'s part of what is booked, elapsed or billed"
                + (start.hasCredits() ? ", after credits" : "")
                + (plan.spendCommitments().isEmpty() ? "." : ", with any shortfall.")));
        List<String> begun = Unconfirmed.in(start.inputs()).stream()
                .map(item -> start.titleOf(item.id()))
                .toList();
        if (!begun.isEmpty()) {
            sentences.add(
                    "It counts as bought each draft or quote whose start has passed: " + Words.someOf(begun, 3) + ".");
        }
        if (!pinned.isEmpty()) {
            sentences.add("It includes what is still to be bought for pinned work and its forerunners: "
                    + Words.someOf(pinned, 3) + ".");
        }
        if (!running.isEmpty()) {
            boolean mayBePaid = start.hasCredits()
                    || !plan.spendCommitments().isEmpty()
                    || !plan.commitments().isEmpty();
            sentences.add("At the floor, pay-as-you-go work that is running would stop"
                    + (mayBePaid ? ", unless a credit or a commitment pays for it: " : ": ") + Words.someOf(running, 3)
                    + ".");
        }
        if (!plan.tokenWorkloads().isEmpty()
                || !plan.otherUsage().isEmpty()
                || !plan.otherCosts().isEmpty()) {
            sentences.add(
                    "The floor includes tokens, other usage and other costs, which stay as planned at every budget.");
        }
        if (everything().known().exceeds(floor().known())) {
            sentences.add("A budget can leave money unspent, since a job is bought whole or not at all.");
        }
        if (!everything().complete() && !start.totals().complete()) {
            sentences.add("The amounts are incomplete, because "
                    + Words.list(start.totals().gaps(), "and") + ".");
        }
        return sentences;
    }

    private List<String> titles(Predicate<ResolvedWorkload> wanted) {
        return start.schedule().workloads().stream()
                .filter(wanted)
                .map(ResolvedWorkload::title)
                .toList();
    }
}
