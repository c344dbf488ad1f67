package gpuplan.engine.scenario;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.eligibility.OfferingIndex;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fit.Fit;
import gpuplan.engine.fit.Way;
import gpuplan.engine.frontier.Frontier;
import gpuplan.engine.frontier.RecentAnswers;
import gpuplan.engine.optimize.AutoPlanner;
import gpuplan.engine.optimize.problem.SizeLimit;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Quota;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The steps of a scenario that look through all that is on sale. Each is deterministic, and the latest results are
 * remembered, because the effects of levers, the calendar and the scenarios side by side all ask for the same ones.
 *
 * @param closed the offerings of which no more can be bought
 * @param stopped once it is true, a search ends early with a plan that is of no use, and that is not remembered
 */
record Searches(Predicate<Offering> closed, BooleanSupplier stopped) {
    private static final long SEED = 1;

    /** As a share of auto-plan's usual effort. Work that stays where it is leaves little to search. */
    private static final double EFFORT = 0.1;

    private static final RecentAnswers<Plan> ANSWERS = new RecentAnswers<>(24);

    /** The plan with a workload that it has placed by the best way to fit it; unchanged if there is none. */
    Plan fitting(PlanningInputs inputs, String id) {
        return answer(
                "fit " + id,
                inputs,
                start -> Fit.of(start, id).best().map(Way::plan).orElse(start.plan()));
    }

    /** Places some workloads, whatever the budgets. Of the others, only those that follow them may move. */
    Plan placing(PlanningInputs inputs, Set<String> ids) {
        Plan plan = inputs.plan();
        Set<String> free = new HashSet<>(ids);
        Set<String> held = new HashSet<>();
        for (Workload workload : plan.inOrderOfWork()) {
            if (!workload.runs().isEmpty() && workload.after().stream().anyMatch(free::contains)) {
                free.add(workload.id());
            } else if (!free.contains(workload.id()) && !workload.pinned()) {
                held.add(workload.id());
            }
        }
        Plan narrowed = pinning(plan, held, true).with(copy -> copy.budget(null).budgets(Map.of()));
        return pinning(again(inputs.with(narrowed)), held, false)
                .with(copy -> copy.budget(plan.budget()).budgets(plan.budgets()));
    }

    private static Plan pinning(Plan plan, Set<String> ids, boolean pinned) {
        return plan.withEachWorkload(workload -> ids.contains(workload.id()) ? workload.withPinned(pinned) : workload);
    }

    /** Auto-plan's cheapest plan within the budgets, with moving little ranked above saving money. */
    Plan again(PlanningInputs inputs) {
        return answer("again", inputs, start -> {
            SizeLimit.exceededBy(start).ifPresent(why -> {
                throw new InvalidValueException(why);
            });
            return new AutoPlanner(start, SEED)
                    .cheapestPlan(true, EFFORT, stopped)
                    .plan();
        });
    }

    /**
     * Makes a search, and makes it again if it leaves out work that was only late: a slip past a deadline is no reason to
     * give up the work. That work may then finish as late as it did. The result has the deadlines as they were.
     */
    static Plan keepingLateWork(PlanningInputs inputs, Function<PlanningInputs, Plan> search) {
        Plan plan = inputs.plan();
        Plan found = search.apply(inputs);
        Set<String> leftOut = found.workloads().stream()
                .filter(workload -> workload.runs().isEmpty() && workload.repeats() == null)
                .map(Workload::id)
                .collect(Collectors.toSet());
        Map<String, Workload> relaxed = new HashMap<>();
        for (ResolvedWorkload workload : new Schedule(inputs).workloads()) {
            workload.window()
                    .map(Window::end)
                    .filter(end -> leftOut.contains(workload.id()) && end.isAfter(plan.deadlineOf(workload.stated())))
                    .map(end -> Moment.of(Instants.roundUp(end, ChronoUnit.HOURS)))
                    .ifPresent(
                            end -> relaxed.put(workload.id(), workload.stated().withDeadline(end)));
        }
        if (relaxed.isEmpty()) {
            return found;
        }
        return search.apply(inputs.with(plan.withEachWorkload(each -> relaxed.getOrDefault(each.id(), each))))
                .withEachWorkload(each -> relaxed.containsKey(each.id())
                        ? each.withDeadline(
                                plan.workload(each.id()).orElseThrow().deadline())
                        : each);
    }

    /** The point of "what each budget buys" that is at the plan's own budget. */
    Plan withinBudget(PlanningInputs inputs) {
        Money budget = new Money(requireNonNull(inputs.plan().budget()));
        return answer(
                "budget",
                inputs,
                start -> Frontier.of(start, stopped).at(budget).evaluation().plan());
    }

    private Plan answer(String what, PlanningInputs inputs, Function<Evaluation, Plan> search) {
        Plan plan = inputs.plan();
        if (stopped.getAsBoolean()) {
            return plan;
        }
        // Saving a scenario or freezing a baseline changes no answer.
        PlanningInputs asked = inputs.with(
                plan.with(copy -> copy.scenarios(List.of()).baselines(List.of()).quotas(quotasIn(inputs))));
        Plan found = ANSWERS.recall(what, asked).orElse(null);
        if (found == null) {
            try {
                found = search.apply(Evaluation.of(asked));
            } catch (CancellationException cancelled) {
                if (!stopped.getAsBoolean()) {
                    throw cancelled;
                }
                return plan;
            }
            if (!stopped.getAsBoolean()) {
                ANSWERS.remember(what, asked, found);
            }
        }
        return found.with(copy ->
                copy.scenarios(plan.scenarios()).baselines(plan.baselines()).quotas(plan.quotas()));
    }

    /** The plan's quotas, with one of no GPUs in each closed market. Every search keeps within quotas. */
    private List<Quota> quotasIn(PlanningInputs inputs) {
        Set<Quota> none = onSale(inputs)
                .filter(closed)
                .flatMap(offering -> inputs.catalog().machine(offering).stream()
                        .map(machine -> new Quota(offering.option(), offering.region(), machine.accelerator(), 0)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        return Lists.concat(
                Lists.without(
                        inputs.plan().quotas(),
                        own -> none.contains(new Quota(own.option(), own.region(), own.accelerator(), 0))),
                none);
    }

    /** Every offering that a search might buy. */
    static Stream<Offering> onSale(PlanningInputs inputs) {
        OfferingIndex index = new OfferingIndex(inputs, new Prices(inputs));
        return inputs.rules().options().stream()
                .filter(option -> option.purchaseModel().sellsGpus())
                .flatMap(option -> index.offerings(option).stream());
    }
}
