package gpuplan.ui.editors;

import gpuplan.app.edits.ChangePeriod;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.PlanBuilder;
import gpuplan.model.rules.Rulebook;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import gpuplan.ui.forms.RecordFields;
import java.util.List;
import java.util.Optional;

/** Forms whose subject is the whole plan. */
public final class PlanForm {
    private PlanForm() {}

    /** A form that edits the open plan, and follows it. */
    public static Form<Plan> of(PlanContext context, List<Field<Plan>> fields, double labelWidth) {
        Form<Plan> form = new Form<>(
                fields,
                labelWidth,
                () -> Optional.of(context.plan()),
                (field, changed) ->
                        context.runOrThrow(ChangePeriod.of(context.current().schedule(), field.undoLabel(), changed)));
        context.draw(form, form::refresh);
        return form;
    }

    public static Field<Plan> name() {
        return Field.text("Name", Plan::name, (plan, name) -> plan.with(copy -> copy.name(name)));
    }

    /** What a new plan is asked for. */
    public static List<Field<Plan>> forNew(Rulebook rules) {
        Field<Plan> clouds = Field.<Plan>several(
                        "Clouds",
                        any -> Choices.labels(rules.clouds()),
                        plan -> Choices.labels(plan.clouds()),
                        (plan, names) -> plan.with(copy -> copy.clouds(Choices.providers(rules, names))))
                .prompt("AWS, GCP and Azure");
        return Field.join(basics(), List.of(clouds));
    }

    /** A plan's name, period and budget. */
    public static List<Field<Plan>> basics() {
        return List.of(
                name(),
                Field.day("First day", plan -> plan.period().from().date(plan.timeZone()), ChangePeriod::startingOn),
                Field.day("Last day", plan -> plan.period().to().date(plan.timeZone()), ChangePeriod::endingOn),
                budget());
    }

    public static Field<Plan> budget() {
        return Field.<Plan>dollars(
                        "Budget",
                        plan -> Optional.ofNullable(plan.budget()),
                        (plan, budget) -> plan.with(copy -> copy.budget(budget.orElse(null))))
                .prompt("None")
                .help("Compared with what is expensed in the period.");
    }

    /** Makes fields from the plan's accessors and its builder's setters. */
    public static RecordFields<Plan, PlanBuilder> fields(PlanContext context) {
        return new RecordFields<>(PlanBuilder::builder, PlanBuilder::build, context::plan);
    }
}
