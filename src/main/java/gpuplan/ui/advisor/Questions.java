package gpuplan.ui.advisor;

import static gpuplan.ui.advisor.AdvisorViewModel.DailyPattern.FLAT;
import static gpuplan.ui.advisor.AdvisorViewModel.DailyPattern.MANY_MODELS;
import static gpuplan.ui.advisor.AdvisorViewModel.DailyPattern.PEAKED;
import static gpuplan.ui.advisor.Question.LABEL_WIDTH;
import static java.util.Objects.requireNonNull;

import gpuplan.app.edits.DemandType;
import gpuplan.engine.advice.SharedEndpoint;
import gpuplan.engine.advice.SharedEndpointBuilder;
import gpuplan.engine.advice.WeightPreset;
import gpuplan.engine.offers.Demand;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.Assurance;
import gpuplan.model.time.Hours;
import gpuplan.ui.advisor.AdvisorViewModel.Use;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.DemandSummary;
import gpuplan.ui.editors.TokenFields;
import gpuplan.ui.editors.WorkloadFields;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import gpuplan.ui.forms.RecordFields;
import gpuplan.ui.forms.Typed;
import gpuplan.ui.offers.DraftForms;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Builds the advisor's questions, other than that of size. */
record Questions(
        PlanContext context, AdvisorViewModel model, DraftForms<Workload> forms, DraftForms<TokenWorkload> tokenForms) {
    private List<Field<Workload>> fields(String... labels) {
        return new WorkloadFields(context).only(labels);
    }

    private Form<Workload> form(List<Field<Workload>> shown) {
        return forms.form(shown, LABEL_WIDTH);
    }

    Question work() {
        List<Field<Workload>> gpus = forms.withPicker("Workload", fields("Name", "Cost center", "Priority"));
        TokenFields tokenFields = new TokenFields(context);
        List<Field<TokenWorkload>> tokens =
                tokenForms.withPicker("Workload", Field.join(List.of(tokenFields.name()), tokenFields.owner()));
        Node kinds = new Answers<>(model::kind, model::chooseKind)
                .or(Optional.of(WorkKind.TRAINING), "Training", "One model from scratch, on GPUs that work together.")
                .or(Optional.of(WorkKind.FINE_TUNING), "Fine-tuning", "Further training of a model that exists.")
                .or(Optional.of(WorkKind.BATCH), "Batch", "Evaluation, embedding or other work in independent pieces.")
                .or(Optional.of(WorkKind.SERVING), "Serving", "An endpoint that takes traffic and must stay up.")
                .or(
                        Optional.of(WorkKind.DEVELOPMENT),
                        "Development",
                        "Experiments and notebooks, in bursts or as a standing allocation.")
                .or(Optional.empty(), "Bedrock", "Calls to a hosted model, paid by the token or by provisioned units.");
        return new Question(
                        "What is the work?",
                        "Choose one of the plan's workloads, or describe a new one. The plan changes only when you add the result to it.")
                .with(form(gpus), () -> model.kind().isPresent())
                .with(tokenForms.form(tokens, LABEL_WIDTH), () -> model.kind().isEmpty())
                .with(kinds);
    }

    Question timing() {
        Label slack = Nodes.paragraph("", "muted");
        Node firmness = new Answers<>(model::datesMaySlip, model::letDatesSlip)
                .or(
                        false,
                        "The dates are firm",
                        "A multi-node run that must happen, with little slack, is steered to reserved capacity.")
                .or(true, "The dates may slip", "Weigh cost above a guaranteed start.");
        Node serving = new Answers<>(
                        () -> model.gpus.workload().assurance() == Assurance.RESERVED,
                        always -> model.require(always ? Assurance.RESERVED : Assurance.UNINTERRUPTED))
                .or(true, "It must never be without GPUs", "Only reserved capacity will do.")
                .or(false, "It can ask for GPUs on the day", "On demand will do, though a request can be refused.");
        return new Question(
                        "When must it run?",
                        "A date left empty is the plan's own first or last day. Serving or a base load with no deadline is taken to go on after the plan.")
                .with(form(fields(
                        "Earliest start", "Deadline", "After", "Repeats", "On", "Every", "Starts at", "Ends within")))
                .with(slack, () -> !demand().spansItsDates() && !model.isBaseLoad())
                .with(firmness, () -> WeightPreset.isFixedDateRun(context.inputs(), demand()))
                .with(serving, model::isAlwaysOn)
                .onRefresh(() -> showSlack(slack, demand()));
    }

    private Demand demand() {
        return Demand.wholeOf(context.current().schedule(), model.gpus.workload());
    }

    private void showSlack(Label label, Demand demand) {
        Workload workload = demand.workload();
        if (workload.repeats() != null) {
            DemandSummary summary = new DemandSummary(context.current().schedule(), workload);
            label.setText(summary.caution().isEmpty() ? "These dates hold " + summary.line() + "." : summary.caution());
            Nodes.toggleStyle(label, "caution", !summary.caution().isEmpty());
            return;
        }
        Duration slack = demand.slack(context.plan());
        boolean pool = DemandType.POOL.includes(workload);
        String gpus = pool ? workload.gpus() + " × " + workload.accelerator() : workload.accelerator();
        label.setText(
                slack.isNegative()
                        ? "On " + gpus + " it needs " + Hours.inDays(slack.negated()) + " more than these dates give."
                        : (pool ? "At its widest, these" : "These") + " dates leave " + Hours.inDays(slack)
                                + " of slack.");
        Nodes.toggleStyle(label, "caution", slack.isNegative());
    }

    /** How serving varies over a day, whether development stands, and how long any work but a job goes on, which decide how much to commit. */
    Question pattern() {
        List<Field<Workload>> future = fields("Lasts", "May change");
        future.get(1).aside(any -> "family or region, or move to Fargate or Lambda");
        Node patterns = new Answers<>(model::pattern, model::choosePattern)
                .or(FLAT, "The same all day", "It needs all of its GPUs all the time.")
                .or(PEAKED, "Busy by day and quiet at night", "Its GPUs are the peak, and it scales down to a floor.")
                .or(MANY_MODELS, "Many small models, each called now and then", "Size one endpoint that they share.");
        Node uses = new Answers<>(model::use, model::chooseUse)
                .or(Use.IN_BURSTS, "In bursts", "So many hours, with nothing needed between them.")
                .or(
                        Use.ALL_THE_TIME,
                        "A standing allocation",
                        "A base load: all of its GPUs, in every hour of its dates.")
                .or(
                        Use.FLOOR_AND_MORE,
                        "A floor, and more as it comes",
                        "Some GPUs in every hour, and up to all of them at times.");
        VBox estimate = Nodes.named("shared-endpoint", new VBox());
        BooleanSupplier shared = () -> model.endpoint().isPresent();
        return new Question(
                        "How steady is it?",
                        "A commitment pays off only on the use that is there every hour, and only if that lasts. Say for how many months to have commitments weighed.")
                .with(uses, model::isDevelopment)
                .with(
                        form(fields("Fewest GPUs", "GPU-hours")),
                        () -> model.gpus.workload().standing())
                .with(form(future))
                .with(patterns, model::mayHaveAShape)
                .with(forms.form(endpointFields(), LABEL_WIDTH, model::endpoint, model::share), shared)
                .with(estimate, shared)
                .with(
                        form(fields("Floor", "Peak from", "Peak to", "Peak days")),
                        () -> model.gpus.workload().shape() != null)
                .onRefresh(() -> model.endpoint()
                        .map(endpoint -> Nodes.callout(Feather.LAYERS, endpoint.headline(), endpoint.basis()))
                        .ifPresent(estimate.getChildren()::setAll));
    }

    private List<Field<SharedEndpoint>> endpointFields() {
        RecordFields<SharedEndpoint, SharedEndpointBuilder> field =
                new RecordFields<>(SharedEndpointBuilder::builder, SharedEndpointBuilder::build, context::plan);
        return List.of(
                field.count("Models", SharedEndpoint::models, SharedEndpointBuilder::models),
                field.count("Fit in one GPU", SharedEndpoint::modelsPerGpu, SharedEndpointBuilder::modelsPerGpu)
                        .unit("models"),
                field.number(
                                "Each is busy",
                                old -> BigDecimal.valueOf(old.busyShare()).movePointRight(2),
                                Questions::busy)
                        .required()
                        .unit("% of peak hours"));
    }

    private static void busy(SharedEndpointBuilder endpoint, @Nullable BigDecimal percent) {
        endpoint.busyShare(Typed.share(requireNonNull(percent)).doubleValue());
    }

    Question interruptions() {
        Node answers = new Answers<>(() -> model.gpus.workload().assurance(), model::require)
                .or(Assurance.RESERVED, "None: it needs a guaranteed start", "Reserved capacity only.")
                .or(Assurance.UNINTERRUPTED, "It can wait for GPUs, but must keep them", "On demand and queues too.")
                .or(Assurance.ANY, "It can be stopped at any moment", "Spot too. It needs checkpoints to resume from.");
        List<Field<Workload>> checkpoints = fields("Checkpoints");
        checkpoints.get(0).aside(any -> "It can resume, so it may be bought in parts");
        return new Question(
                        "What interruptions can it take?",
                        "This is a hard limit: anything less sure is ruled out, however cheap.")
                .with(answers)
                .with(form(checkpoints));
    }

    Question place() {
        String guidance =
                "The platform decides which options can serve it. If it runs in another region than its data, moving the data is part of the cost.";
        return new Question("Where may it run?", guidance) {
            @Override
            public void focus() {
                view().lookupAll("#field-platform").forEach(Node::requestFocus);
            }
        }.with(form(fields("Platform", "Clouds", "Regions", "Data in", "Data region", "Data, GB")));
    }

    Question tokens() {
        return new Question(
                        "How many tokens, and how soon?",
                        "Volumes are over all of its dates. Provisioned Throughput is weighed only once you give what one unit handles, which AWS does not publish.")
                .with(tokenForms.form(new TokenFields(context).demand(), LABEL_WIDTH));
    }
}
