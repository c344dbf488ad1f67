package gpuplan.ui.advisor;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.advice.SharedEndpoint;
import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.validation.Require;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.WorkloadFields;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import gpuplan.ui.forms.Typed;
import gpuplan.ui.offers.Job;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** How serving or development varies over a day, and how long it goes on. These decide whether to commit, and to how much. */
final class PatternQuestion extends Question {
    private static final int MOST_MODELS = 100_000;

    private final Answers<Pattern> patterns;
    private final Form<Workload> shape;
    private final Form<SharedEndpoint> models;
    private final VBox estimate = Nodes.named("shared-endpoint", new VBox());
    private @Nullable SharedEndpoint shared;

    private enum Pattern {
        FLAT,
        PEAKED,
        MANY_MODELS
    }

    PatternQuestion(PlanContext context, Job job) {
        super(
                job,
                "How steady is it?",
                "A commitment pays off only on the use that is there every hour, and only if that lasts. Say for how many months to have commitments weighed.");
        WorkloadFields fields = new WorkloadFields(context);
        patterns = new Answers<>(this::choose)
                .or(Pattern.FLAT, "The same all day", "It needs all of its GPUs all the time.")
                .or(
                        Pattern.PEAKED,
                        "Busy by day and quiet at night",
                        "Its GPUs are the peak, and it scales down to a floor.")
                .or(
                        Pattern.MANY_MODELS,
                        "Many small models, each called now and then",
                        "Size one endpoint that they share.");
        shape = job.form(fields.only("Floor", "Peak from", "Peak to", "Peak days"), LABEL_WIDTH);
        models = job.watch(new Form<>(
                modelFields(), LABEL_WIDTH, () -> Optional.ofNullable(shared), (field, changed) -> share(changed)));
        Form<Workload> outlook = job.form(
                List.of(
                        fields.only("Lasts").get(0),
                        fields.only("May change")
                                .get(0)
                                .aside(any -> "family or region, or move to Fargate or Lambda")),
                LABEL_WIDTH);
        Stream.of(outlook, patterns, models, estimate, shape).forEach(this::add);
        job.onSwitch(() -> shared = null);
    }

    private static List<Field<SharedEndpoint>> modelFields() {
        return List.of(
                Field.count(
                        "Models",
                        SharedEndpoint::models,
                        (old, count) -> new SharedEndpoint(between(count), old.modelsPerGpu(), old.busyShare())),
                Field.<SharedEndpoint>count(
                                "Fit in one GPU",
                                SharedEndpoint::modelsPerGpu,
                                (old, count) -> new SharedEndpoint(old.models(), between(count), old.busyShare()))
                        .aside(any -> "models"),
                Field.<SharedEndpoint>number(
                                "Each is busy",
                                old -> Optional.of(
                                        BigDecimal.valueOf(old.busyShare()).movePointRight(2)),
                                (old, percent) -> new SharedEndpoint(
                                        old.models(),
                                        old.modelsPerGpu(),
                                        Require.between(
                                                        "",
                                                        Typed.required(percent),
                                                        BigDecimal.ZERO,
                                                        BigDecimal.valueOf(100))
                                                .movePointLeft(2)
                                                .doubleValue()))
                        .aside(any -> "% of peak hours"));
    }

    private static int between(int count) {
        return Require.between("", BigDecimal.valueOf(count), BigDecimal.ONE, BigDecimal.valueOf(MOST_MODELS))
                .intValue();
    }

    private void choose(Pattern pattern) {
        Workload workload = job.workload();
        shared = null;
        if (pattern == Pattern.MANY_MODELS) {
            share(new SharedEndpoint(40, 5, 0.2));
        } else {
            job.change(workload.with(copy -> copy.shape(
                    pattern == Pattern.FLAT
                            ? null
                            : requireNonNullElse(workload.shape(), DailyShape.daytime((workload.gpus() + 1) / 2)))));
        }
    }

    private void share(SharedEndpoint endpoint) {
        shared = endpoint;
        job.change(endpoint.applyTo(job.workload()));
    }

    @Override
    public boolean applies() {
        return !job.workload().kind().isAmountOfWork();
    }

    @Override
    public String title() {
        return "Pattern";
    }

    @Override
    public String summary() {
        Workload workload = job.workload();
        return (workload.shape() == null
                        ? "Flat"
                        : "Floor of " + workload.shape().floorGpus())
                + (workload.lastsMonths() == null ? "" : ", " + Words.count(workload.lastsMonths(), "month"));
    }

    @Override
    public void refresh() {
        Workload workload = job.workload();
        boolean serving = workload.kind() == WorkKind.SERVING;
        // An estimate stands only while the workload is as it left it.
        SharedEndpoint endpoint =
                serving && shared != null && shared.applyTo(workload).equals(workload) ? shared : null;
        shared = endpoint;
        super.refresh();
        patterns.show(
                endpoint != null ? Pattern.MANY_MODELS : workload.shape() == null ? Pattern.FLAT : Pattern.PEAKED);
        Nodes.show(patterns, serving);
        Nodes.show(shape, workload.shape() != null);
        Nodes.show(models, endpoint != null);
        Nodes.show(estimate, endpoint != null);
        if (endpoint != null) {
            estimate.getChildren().setAll(Nodes.callout(Feather.LAYERS, endpoint.headline(), endpoint.basis()));
        }
    }
}
