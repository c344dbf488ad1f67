package gpuplan.ui.offers;

import static java.util.Objects.requireNonNull;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.Amendment;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.editors.WorkloadFields;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/**
 * The work that a screen is weighing up: one of the plan's workloads, or a new one. Changes to it stay here, and reach the plan only
 * together with an offer.
 */
public final class Job {
    private static final String NEW = "New demand";

    private final PlanContext context;
    private final LatestOnly comparing;
    private final Runnable onChange;
    private final List<Runnable> onSwitch = new ArrayList<>();
    private final List<Form<?>> forms = new ArrayList<>();

    /** The id under which the job was last in the plan, so that a redo finds it again; "" if it never was. */
    private String formerId = "";

    private Workload draft;

    /** The selection when its screen was last entered. */
    private Optional<String> selected;

    /** The plan's own version when the draft was taken from it; null for a new demand. */
    private @Nullable Workload original;

    /** It starts as the selected workload, else the first that lacks GPUs, else a new demand. */
    public Job(PlanContext context, Runnable onChange) {
        this.context = context;
        this.comparing = context.background();
        this.onChange = onChange;
        selected = context.selected().map(Selection::id);
        original = context.selected()
                .flatMap(selection -> context.plan().workload(selection.id()))
                .or(() -> context.plan().workloads().stream()
                        .filter(workload -> workload.runs().isEmpty())
                        .findFirst())
                .orElse(null);
        draft = original == null ? blank() : original;
    }

    private static Workload blank() {
        return Workload.builder("workload", "H100", 8, BigDecimal.valueOf(100))
                .build()
                .with(copy -> copy.name("New workload"));
    }

    /** As it would enter the plan now. */
    public Workload workload() {
        Plan plan = context.plan();
        return draft.with(copy -> {
            copy.id(original == null ? new FreshIds(plan).from(draft.title()) : draft.id());
            copy.after(Lists.without(draft.after(), id -> plan.workload(id).isEmpty()));
        });
    }

    public boolean isNew() {
        return original == null;
    }

    /** Whether it differs from the plan's version of it. */
    public boolean isChanged() {
        return original != null && !original.equals(draft);
    }

    /** Throws {@link InvalidValueException} if the plan could not hold it, or not without changing hours that have run. */
    public void change(Workload changed) {
        new PutItem(Amendment.of(context.current().schedule(), changed).workload()).applyTo(context.plan());
        draft = changed;
        onChange.run();
    }

    /** Takes up one of the plan's workloads, or a new demand for an id that it lacks. */
    public void choose(String id) {
        original = context.plan().workload(id).orElse(null);
        draft = original == null ? blank() : original;
        formerId = "";
        onSwitch.forEach(Runnable::run);
        forms.forEach(Form::reset);
        onChange.run();
    }

    /** Takes up a workload that was selected elsewhere each time its screen is entered, unless that would drop changes made here. */
    public void followSelection(Node screen) {
        screen.sceneProperty().addListener((scene, before, now) -> {
            if (now == null) {
                return;
            }
            Optional<String> last = selected;
            selected = context.selected().map(Selection::id);
            if (!selected.equals(last) && draft.equals(original == null ? blank() : original)) {
                selected.filter(id -> context.plan().workload(id).isPresent()).ifPresent(this::choose);
            }
        });
    }

    /** Called when another workload takes its place. */
    public void onSwitch(Runnable listener) {
        onSwitch.add(listener);
    }

    /** Drops the changes made here. */
    public void revert() {
        choose(draft.id());
    }

    /** Catches up with the plan. A workload that was edited there replaces the draft, and one that is gone lives on as a new demand. */
    public void follow() {
        Workload before = original;
        Workload now =
                context.plan().workload(before == null ? formerId : before.id()).orElse(null);
        original = now;
        if (now == null) {
            formerId = before == null ? formerId : before.id();
            draft = draft.withRuns(List.of());
        } else {
            boolean sameDemand = before != null && now.equals(placedLike(before, now));
            draft = sameDemand ? placedLike(draft, now) : now;
        }
        try {
            new PutItem(workload()).applyTo(context.plan());
        } catch (InvalidValueException outdated) {
            context.services()
                    .toasts()
                    .warn("Your changes to " + draft.title() + " no longer fit the plan, and were dropped. "
                            + outdated.reason());
            draft = now == null ? blank() : now;
        }
    }

    private static Workload placedLike(Workload workload, Workload model) {
        return workload.with(copy -> {
            copy.runs(model.runs());
            copy.fallbacks(model.fallbacks());
        });
    }

    /** A field whose choice switches the job. */
    public Field<Workload> picker(String label) {
        WorkloadFields names = new WorkloadFields(context);
        return Field.<Workload, String>choice(
                label,
                any -> Stream.concat(
                                Stream.of(""),
                                context.plan().workloads().stream().map(Workload::id))
                        .toList(),
                id -> id.isEmpty() ? NEW : names.labelOf(id).equals(NEW) ? NEW + " (" + id + ")" : names.labelOf(id),
                any -> isNew() ? "" : draft.id(),
                (any, id) -> {
                    choose(id);
                    return workload();
                });
    }

    public Form<Workload> form(List<Field<Workload>> fields, double labelWidth) {
        return watch(
                new Form<>(fields, labelWidth, () -> Optional.of(workload()), (field, changed) -> change(changed)));
    }

    /** Makes a form one of the job's own: it follows typing, is cleared on a switch, and holds back Add to plan while it has an error. */
    public <S> Form<S> watch(Form<S> form) {
        forms.add(form);
        return form.asTyped();
    }

    /** Compares in the background. Only the latest request is answered. */
    public void compare(Consumer<Comparison> receiver) {
        PlanningInputs inputs = context.inputs();
        Workload workload = workload();
        comparing.run(() -> Comparison.of(inputs, workload), receiver);
    }

    /** Puts the job in the plan on an offer, as one step, unless the offer has changed since it was shown. */
    public void addToPlan(Offer shown, List<Fallback> fallbacks) {
        String refusal = forms.stream()
                .flatMap(form -> form.refusal().stream())
                .findFirst()
                .orElse(null);
        if (refusal != null) {
            context.services().toasts().warn("Nothing was added. " + refusal);
            return;
        }
        follow();
        Comparison comparison = Comparison.of(context.inputs(), workload());
        Offer row = comparison
                .row(shown.key())
                .filter(fresh -> fresh.isEligible() && isAsShown(fresh, shown))
                .orElse(null);
        if (row == null) {
            context.services()
                    .toasts()
                    .warn("Nothing was added: the figures have just changed. Look them over, and add again.");
            onChange.run();
            return;
        }
        Workload added = comparison.workload();
        boolean drafts = row.commitment() != null
                || (row.idleIn() == null && row.purchaseModel().reserves());
        context.applyAndTell(
                "Add " + added.title() + " to the plan",
                fallbacks.isEmpty()
                        ? comparison.take(row)
                        : Edit.all(
                                comparison.take(row),
                                plan -> new PutItem(plan.workload(added.id())
                                                .orElseThrow()
                                                .with(copy -> copy.fallbacks(fallbacks)))
                                        .applyTo(plan)),
                added.title() + " is in the plan: " + comparison.titleOf(row) + ", "
                        + requireNonNull(row.cost()).whole() + "."
                        + (drafts ? " It is a draft; nothing is booked." : ""));
        context.plan().workload(added.id()).ifPresent(placed -> {
            original = placed;
            draft = placed;
        });
        onChange.run();
    }

    private static boolean isAsShown(Offer fresh, Offer shown) {
        return Objects.equals(fresh.cost(), shown.cost()) && fresh.legs().equals(shown.legs());
    }
}
