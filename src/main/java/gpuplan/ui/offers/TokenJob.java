package gpuplan.ui.offers;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.advice.TokenAdvice;
import gpuplan.engine.offers.TokenOffer;
import gpuplan.engine.schedule.TokenSwitch;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.money.Total;
import gpuplan.model.plan.FreshIds;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.editors.TokenFields;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The token workload that a screen is weighing up: one of the plan's, or a new one. Changes reach the plan only together with a way of paying. */
public final class TokenJob {
    private static final String NEW = "New Bedrock demand";

    private final PlanContext context;
    private final Runnable onChange;
    private final List<Form<?>> forms = new ArrayList<>();
    private TokenWorkload draft;

    /** The plan's own version when the draft was taken from it; null for a new demand. */
    private @Nullable TokenWorkload original;

    public TokenJob(PlanContext context, Runnable onChange) {
        this.context = context;
        this.onChange = onChange;
        draft = new TokenFields(context).blank();
    }

    public TokenWorkload work() {
        return draft;
    }

    public void change(TokenWorkload changed) {
        draft = changed;
        onChange.run();
    }

    /** Takes up one of the plan's token workloads, or a new demand for an id that it lacks. */
    public void choose(String id) {
        original = context.plan().item(id, TokenWorkload.class).orElse(null);
        draft = original == null ? new TokenFields(context).blank() : original;
        forms.forEach(Form::reset);
        onChange.run();
    }

    /** Catches up with the plan. A workload that was edited there replaces the draft, and one that is gone lives on as a new demand. */
    public void follow() {
        TokenWorkload now = context.plan().item(draft.id(), TokenWorkload.class).orElse(null);
        if (now != null && !now.equals(original)) {
            draft = now;
        }
        original = now;
    }

    public Field<TokenWorkload> picker(String label) {
        return Field.<TokenWorkload, String>choice(
                label,
                any -> Stream.concat(
                                Stream.of(""),
                                context.plan().tokenWorkloads().stream().map(Item::id))
                        .toList(),
                this::labelOf,
                any -> original == null ? "" : draft.id(),
                (any, id) -> {
                    choose(id);
                    return draft;
                });
    }

    private String labelOf(String id) {
        String title = context.plan().item(id).map(Item::title).orElse(NEW);
        boolean shared = context.plan().tokenWorkloads().stream()
                .anyMatch(other -> other.title().equals(title) && !other.id().equals(id));
        return !id.isEmpty() && (shared || title.equals(NEW)) ? title + " (" + id + ")" : title;
    }

    /** Makes a form one of the job's own: it follows typing, is cleared on a switch, and holds back adding while it has an error. */
    public Form<TokenWorkload> watch(Form<TokenWorkload> form) {
        forms.add(form);
        return form.asTyped();
    }

    public void addToPlan(TokenOffer shown) {
        String refusal = forms.stream()
                .flatMap(form -> form.refusal().stream())
                .findFirst()
                .orElse(null);
        TokenOffer offer = TokenAdvice.of(context.inputs(), draft).ranking().stream()
                .filter(shown::equals)
                .findFirst()
                .orElse(null);
        if (refusal != null || offer == null) {
            context.services()
                    .toasts()
                    .warn("Nothing was added. "
                            + requireNonNullElse(
                                    refusal, "The figures have just changed. Look them over, and add again."));
            return;
        }
        TokenWorkload added = original != null
                ? offer.work()
                : offer.work().with(copy -> copy.id(new FreshIds(context.plan()).from(draft.title())));
        context.applyAndTell(
                "Add " + added.title() + " to the plan",
                plan -> TokenSwitch.to(context.inputs(), added).applyTo(plan),
                added.title() + " is in the plan: " + offer.title() + ", "
                        + (original != null && TokenSwitch.hasBegun(context.inputs(), original)
                                ? "from now on."
                                : Total.of(offer.cost()).whole() + "."));
        choose(added.id());
    }
}
