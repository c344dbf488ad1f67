package gpuplan.engine.scenario;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.DealFigures;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.odds.RunShare;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.scenario.Lever;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * A plan beside what some levers make of it, exactly.
 *
 * @param refusal why the levers lead to no valid plan, in which case the scenario is the plan; otherwise ""
 * @param notes sentences on what the levers assume
 */
public record ScenarioResult(
        Evaluation plan, List<Lever> levers, Evaluation scenario, String refusal, List<String> notes) {

    /** Takes up to a few seconds if a lever {@link Lever#searches}. */
    public static ScenarioResult of(Evaluation plan, List<Lever> levers) {
        return of(plan, levers, () -> false);
    }

    /** The result is of no use once {@code stopped} is true. */
    public static ScenarioResult of(Evaluation plan, List<Lever> levers, BooleanSupplier stopped) {
        try {
            Levers.Outcome outcome = Levers.outcome(plan.inputs(), levers, stopped);
            Evaluation scenario = outcome.plan().equals(plan.plan())
                    ? plan
                    : Evaluation.of(plan.inputs().with(outcome.plan()));
            return new ScenarioResult(
                    plan, levers, scenario, "", Lists.concat(outcome.notes(), onTheBudget(plan, levers, scenario)));
        } catch (InvalidValueException beyondLimits) {
            return new ScenarioResult(plan, levers, plan, beyondLimits.reason(), List.of());
        }
    }

    /** Says where a cut cannot be met, or where the budget may be why planning again has left out work. */
    private static List<String> onTheBudget(Evaluation plan, List<Lever> levers, Evaluation scenario) {
        List<Lever> again =
                levers.stream().filter(lever -> lever.on() && lever.planAgain()).toList();
        Money left = scenario.totals().budgetLeft().orElse(null);
        if (left == null || again.isEmpty()) {
            return List.of();
        }
        if (again.stream().anyMatch(lever -> lever.kind() == Lever.Kind.BUDGET)) {
            return left.signum() < 0
                    ? List.of("No plan meets this budget: "
                            + scenario.totals().expensed().whole() + " is owed even if nothing more is bought.")
                    : List.of();
        }
        Money unplaced = scenario.totals().unplaced().known();
        return unplaced.exceeds(left)
                        && unplaced.exceeds(plan.totals().unplaced().known())
                ? List.of("Planning again buys nothing beyond the budget of "
                        + new Money(requireNonNull(scenario.plan().budget())).whole()
                        + ". The work that has no GPUs would cost about " + unplaced.whole() + " more.")
                : List.of();
    }

    /** The workloads whose dates or GPUs the levers change, the gravest first. */
    public List<MovedWork> moves() {
        return scenario.equals(plan) ? List.of() : MovedWork.between(plan, scenario, levers);
    }

    public Simulation simulation() {
        return new Simulation(scenario, plan.plan());
    }

    public boolean changesAnything() {
        return !scenario.plan().equals(plan.plan());
    }

    public List<Finding> newErrors() {
        return scenario.newErrorsSince(plan);
    }

    /** For each lever, a sentence on what it adds to those above it. The amounts add up to the whole difference. */
    public List<String> effects() {
        return effects(() -> false);
    }

    /** The sentences are of no use once {@code stopped} is true. */
    public List<String> effects(BooleanSupplier stopped) {
        List<String> effects = new ArrayList<>();
        Evaluation before = plan;
        for (int index = 0; index < levers.size(); index++) {
            Lever lever = levers.get(index);
            if (!lever.on()) {
                effects.add("");
                continue;
            }
            List<Lever> soFar = levers.subList(0, index + 1);
            boolean isLast = levers.stream().skip(index + 1L).noneMatch(Lever::on);
            Evaluation after = isLast ? scenario : of(plan, soFar, stopped).scenario();
            boolean searched = soFar.stream().anyMatch(each -> each.on() && each.planAgain()) || lever.searches();
            effects.add(Levers.whyIdle(before.inputs(), lever).orElse(effect(lever, searched, before, after)));
            before = after;
        }
        return effects;
    }

    private static String effect(Lever lever, boolean searched, Evaluation before, Evaluation after) {
        if (lever.kind() != Lever.Kind.BUDGET) {
            return change(lever, searched, before, after);
        }
        String left = after.totals()
                .budgetLeft()
                .map(rest -> sizeOf(rest) + (rest.signum() < 0 ? " over" : " left"))
                .orElse("");
        boolean onlyTheBudget =
                after.plan().with(copy -> copy.budget(before.plan().budget())).equals(before.plan());
        return onlyTheBudget ? left : change(lever, searched, before, after) + (left.isEmpty() ? "" : " · " + left);
    }

    /** A search buys whatever is best, so the work that it moves is not said to be on a fallback. */
    private static String change(Lever lever, boolean searched, Evaluation before, Evaluation after) {
        if (after.plan().equals(before.plan())) {
            return "Nothing in the plan is affected.";
        }
        List<String> parts = new ArrayList<>();
        parts.add(
                searched
                        ? MovedWork.counted(MovedWork.between(before, after, List.of(lever)))
                        : outcomes(before, after));
        parts.remove("");
        long extended = after.schedule().reservations().stream()
                .filter(piece -> !piece.isFirstPiece()
                        && before.plan().reservation(piece.id()).isEmpty())
                .map(ResolvedReservation::firstPieceId)
                .distinct()
                .count();
        if (extended > 0) {
            parts.add(extended == 1 ? "a block is extended" : extended + " blocks are extended");
        }
        if (lever.kind() == Lever.Kind.PRICE) {
            parts.add("booked prices stay");
        }
        Money idle = after.totals().idle().known().minus(before.totals().idle().known());
        if (idle.signum() > 0 && (searched || lever.kind() == Lever.Kind.DEMAND)) {
            parts.add(idle.whole() + " more paid idle");
        }
        return difference(before.totals().expensed(), after.totals().expensed())
                + dealsEffect(before, after)
                + (parts.isEmpty() ? "" : " · " + String.join(", ", parts));
    }

    /** Such as "2 on a fallback, 1 finishing later". */
    private static String outcomes(Evaluation before, Evaluation after) {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (ResolvedWorkload then : after.schedule().workloads()) {
            before.schedule()
                    .find(then.id())
                    .flatMap(was -> outcome(was, then))
                    .ifPresent(outcome -> counts.merge(outcome, 1L, Long::sum));
        }
        return counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(Collectors.joining(", "));
    }

    /** Such as " after credits, -$9,000 before · $9,000 more credit expires unused"; "" if no deal is affected. */
    private static String dealsEffect(Evaluation before, Evaluation after) {
        Money expiring = creditExpiring(after).minus(creditExpiring(before));
        Money shortfall = after.totals().shortfall().minus(before.totals().shortfall());
        String beforeCredits =
                difference(before.totals().beforeCredits(), after.totals().beforeCredits());
        return (after.totals().credits().equals(before.totals().credits())
                        ? ""
                        : " after credits, " + beforeCredits + " before")
                + (expiring.signum() == 0
                        ? ""
                        : " · " + sizeOf(expiring) + (expiring.signum() > 0 ? " more" : " less")
                                + " credit expires unused")
                + (shortfall.signum() == 0
                        ? ""
                        : " · the shortfall " + (shortfall.signum() > 0 ? "grows" : "falls") + " by "
                                + sizeOf(shortfall));
    }

    /** Two incomplete totals can be level as far as they are known, which says more than "Unknown". */
    private static String difference(Total before, Total after) {
        Total change = after.minus(before);
        return change.isUnknown() && !after.isUnknown() ? "$0 + ?" : signed(change);
    }

    private static String sizeOf(Money change) {
        return new Money(change.dollars().abs()).whole();
    }

    /** What a plan leaves of the credits that expire in its period. */
    public static Money creditExpiring(Evaluation evaluation) {
        return DealFigures.creditsOf(evaluation).stream()
                .map(DealFigures::expiringUnused)
                .reduce(Money.ZERO, Money::plus);
    }

    /** A change in cost in whole dollars, such as "+$9,628", "+$9,628 + ?" or "Unknown". */
    public static String signed(Total change) {
        return change.isUnknown() ? "Unknown" : change.known().signed() + (change.complete() ? "" : " + ?");
    }

    /** Whether a pool lacks a larger share of its GPU-hours than it did, by more than rounding. */
    private static boolean isShorter(ResolvedWorkload was, ResolvedWorkload then) {
        ToDoubleFunction<ResolvedWorkload> lacking = pool -> pool.gpuHoursLeft().doubleValue()
                / requireNonNull(pool.stated().gpuHours()).doubleValue();
        return lacking.applyAsDouble(then) > lacking.applyAsDouble(was) + 1e-4;
    }

    /** What became of a workload, in words that follow a count: "2 on a fallback". */
    private static Optional<String> outcome(ResolvedWorkload was, ResolvedWorkload then) {
        Set<Offering> used = was.runs().stream().map(ResolvedRun::offering).collect(Collectors.toSet());
        if (then.stated().gpuHours() != null && then.isPlaced() && isShorter(was, then)) {
            return Optional.of("short of GPU-hours");
        }
        if (then.hasWorkLeft() && !was.hasWorkLeft()) {
            return Optional.of("left without GPUs");
        }
        Set<Offering> added = then.runs().stream()
                .map(ResolvedRun::offering)
                .filter(offering -> !used.contains(offering))
                .collect(Collectors.toSet());
        if (!added.isEmpty()) {
            boolean fellBack = !RunShare.divides(then)
                    || was.stated().fallbacks().stream().anyMatch(step -> added.contains(step.offering()));
            return Optional.of(fellBack ? "on a fallback" : "moved into a reservation's idle time");
        }
        return then.window()
                .flatMap(now -> was.window().filter(earlier -> now.end().isAfter(earlier.end())))
                .map(any -> then.stated().repeats() == null ? "finishing later" : "running longer");
    }
}
