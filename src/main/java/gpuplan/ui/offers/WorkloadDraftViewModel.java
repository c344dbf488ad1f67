package gpuplan.ui.offers;

import gpuplan.app.edits.AddItem;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.schedule.Amendment;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The workload that a screen is weighing up: one of the plan's, or a new one. Changes to it stay here, and reach the
 * plan only together with an offer.
 */
public abstract sealed class WorkloadDraftViewModel<T extends Item> {
    private final Supplier<PlanningInputs> inputs;
    private final Function<Plan, List<T>> workloadsOf;
    private final Choice newDemand;
    private final Supplier<T> blank;
    private final Runnable onChange;
    private final List<Runnable> onSwitch = new ArrayList<>();
    private T draft;

    /** The plan's own version when the draft was taken from it; null for a new demand. */
    private @Nullable T original;

    /** The id under which the workload was last in the plan, so that a redo finds it again; "" if it never was. */
    private String formerId = "";

    /** A workload that can be taken up. The id is "" for a new demand. */
    public record Choice(String id, String label) {}

    private WorkloadDraftViewModel(
            Supplier<PlanningInputs> inputs,
            Function<Plan, List<T>> workloadsOf,
            String newLabel,
            Supplier<T> blank,
            Runnable onChange) {
        this.inputs = inputs;
        this.workloadsOf = workloadsOf;
        this.newDemand = new Choice("", newLabel);
        this.blank = blank;
        this.onChange = onChange;
        draft = blank.get();
    }

    /** A draft under an id, without references to anything that the plan lacks. */
    abstract T entering(T workload, String id);

    /** What the plan would hold after a change to a workload. */
    T amended(T changed) {
        return changed;
    }

    /** A workload with the runs and fallbacks of another, if it is of a kind that has them. */
    T placedLike(T workload, T model) {
        return workload;
    }

    public PlanningInputs inputs() {
        return inputs.get();
    }

    /** The draft as it would enter the plan now. */
    public T workload() {
        return entering(draft, isNew() ? new FreshIds(inputs().plan()).from(draft.title()) : draft.id());
    }

    public boolean isNew() {
        return original == null;
    }

    /** Whether the draft differs from the plan's version of it. */
    public boolean isChanged() {
        return original != null && !original.equals(draft);
    }

    /** Throws {@link InvalidValueException} if the plan could not hold the change, or it rewrites the past. */
    public void change(T changed) {
        new PutItem(amended(changed)).applyTo(inputs().plan());
        draft = changed;
        onChange.run();
    }

    /** A new demand, and then the plan's workloads, each with its id where its name alone is ambiguous. */
    public List<Choice> choices() {
        List<T> workloads = workloadsOf.apply(inputs().plan());
        Map<String, Integer> uses = new HashMap<>(Map.of(newDemand.label(), 1));
        workloads.forEach(each -> uses.merge(each.title(), 1, Integer::sum));
        List<Choice> choices = new ArrayList<>(List.of(newDemand));
        for (T each : workloads) {
            String aside = uses.getOrDefault(each.title(), 0) > 1 ? " (" + each.id() + ")" : "";
            choices.add(new Choice(each.id(), each.title() + aside));
        }
        return choices;
    }

    public Choice chosen() {
        return choices().stream()
                .filter(choice -> !isNew() && choice.id().equals(draft.id()))
                .findFirst()
                .orElse(newDemand);
    }

    /** Takes up one of the plan's workloads, or a new demand for an id that the plan lacks. */
    public void choose(String id) {
        takeUp(id);
        onSwitch.forEach(Runnable::run);
        onChange.run();
    }

    final void takeUp(String id) {
        original = find(id).orElse(null);
        draft = original == null ? blank.get() : original;
        formerId = "";
    }

    /** Takes up a workload that was selected elsewhere, unless that would drop changes made here. */
    public void suggest(String id) {
        if (draft.equals(original == null ? blank.get() : original) && find(id).isPresent()) {
            choose(id);
        }
    }

    /** Drops the changes made here. */
    public void revert() {
        choose(draft.id());
    }

    /** The listener is called when another workload takes the draft's place. */
    public void onSwitch(Runnable listener) {
        onSwitch.add(listener);
    }

    /**
     * Catches up with the plan. A workload that was edited there replaces the draft, and one that is gone lives on as a
     * new demand. Gives a warning if changes made here had to be dropped.
     */
    public Optional<String> follow() {
        T before = original;
        formerId = before == null ? formerId : before.id();
        T now = find(formerId).orElse(null);
        original = now;
        if (now != null) {
            boolean sameDemand = before != null && now.equals(placedLike(before, now));
            draft = sameDemand ? placedLike(draft, now) : now;
        }
        try {
            new PutItem(workload()).applyTo(inputs().plan());
            return Optional.empty();
        } catch (InvalidValueException outdated) {
            String title = draft.title();
            draft = now == null ? blank.get() : now;
            return Optional.of(
                    "Your changes to " + title + " no longer fit the plan, and were dropped. " + outdated.reason());
        }
    }

    /** {@code addition} puts the draft in the plan, and says whether it did. The plan's version then takes over. */
    public void add(Predicate<T> addition) {
        T added = workload();
        if (addition.test(added)) {
            takeUp(added.id());
        }
        onChange.run();
    }

    private Optional<T> find(String id) {
        return workloadsOf.apply(inputs().plan()).stream()
                .filter(each -> each.id().equals(id))
                .findFirst();
    }

    /** Work that needs GPUs. It starts as the selected workload, else the first that has no runs, else a new demand. */
    public static final class Gpus extends WorkloadDraftViewModel<Workload> {
        private static final Workload BLANK = Workload.builder("workload", "H100", 8, BigDecimal.valueOf(100))
                .name("New workload")
                .build();

        public Gpus(Supplier<PlanningInputs> inputs, Optional<String> selectedId, Runnable onChange) {
            super(inputs, Plan::workloads, "New demand", () -> BLANK, onChange);
            Plan plan = inputs().plan();
            selectedId
                    .flatMap(plan::workload)
                    .or(plan.workloads().stream().filter(each -> each.runs().isEmpty())::findFirst)
                    .ifPresent(first -> takeUp(first.id()));
        }

        @Override
        Workload entering(Workload workload, String id) {
            Plan plan = inputs().plan();
            List<String> after = Lists.without(
                    workload.after(), other -> plan.workload(other).isEmpty());
            return workload.with(copy -> copy.id(id).after(after).runs(isNew() ? List.of() : workload.runs()));
        }

        @Override
        Workload amended(Workload changed) {
            return Amendment.of(new Schedule(inputs()), changed).workload();
        }

        @Override
        Workload placedLike(Workload workload, Workload model) {
            return workload.with(
                    copy -> copy.runs(workload.adopted(model.runs())).fallbacks(model.fallbacks()));
        }

        /** The work of comparing the draft as it is now, which may be done on another thread. */
        public Supplier<Comparison> comparing() {
            PlanningInputs now = inputs();
            Workload workload = workload();
            return () -> Comparison.of(now, workload);
        }
    }

    /** Work on a hosted model. It starts as a new demand. */
    public static final class Tokens extends WorkloadDraftViewModel<TokenWorkload> {
        public Tokens(Supplier<PlanningInputs> inputs, Runnable onChange) {
            super(
                    inputs,
                    Plan::tokenWorkloads,
                    "New Bedrock demand",
                    () -> AddItem.blankTokenWorkload(inputs.get()),
                    onChange);
        }

        @Override
        TokenWorkload entering(TokenWorkload workload, String id) {
            return workload.with(copy -> copy.id(id));
        }
    }
}
