package gpuplan.ui.inspector;

import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.billing.LedgerKey;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.ui.context.LedgerQuery;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.CostViews;
import gpuplan.ui.editors.ItemActions;
import gpuplan.ui.editors.PastActions;
import gpuplan.ui.editors.WorkloadFields;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A workload's demand, runs, cost and fallbacks. */
final class WorkloadPanel implements Inspector.Reusable {
    private final PlanContext context;

    private final Form<Workload> demand;
    private final Form<Workload> details;
    private final ItemFindings findings;
    private final RunList runs;
    private final FallbackList fallbacks;
    private final VBox cost = new Section();
    private final VBox view;
    private final Button place;
    private final Button compare;
    private final Button unplace;
    private String id = "";
    /** All but the cost rests on this alone, so a drag's previews need not draw it again. */
    private @Nullable Schedule drawn;

    WorkloadPanel(PlanContext context) {
        this.context = context;
        WorkloadFields fields = new WorkloadFields(context);
        ItemActions actions = new ItemActions(context);
        demand = form(Stream.of(List.of(fields.name()), fields.demand(), fields.pattern())
                .flatMap(List::stream)
                .toList());
        details = form(Stream.concat(fields.owner().stream(), fields.details().stream())
                .toList());
        findings = new ItemFindings(context);
        runs = new RunList(context, id);
        fallbacks = new FallbackList(context, id);
        place = Nodes.named("place", Nodes.button("Place…", actions::place));
        compare = Nodes.named("compare", Nodes.button("Compare", actions::compare));
        unplace = Nodes.button("Unplace", actions::unplace);
        view = new VBox(
                new Section(demand), findings, fallbacks, cost, runs, new Section(Nodes.heading("Details"), details));
    }

    private Form<Workload> form(List<Field<Workload>> fields) {
        return new Form<>(
                fields,
                Inspector.LABEL_WIDTH,
                () -> context.plan().workload(id),
                (field, changed) -> new PastActions(context)
                        .change("Change " + field.label().toLowerCase(Locale.ROOT), changed));
    }

    @Override
    public void turnTo(String other) {
        id = other;
        drawn = null;
        demand.reset();
        runs.turnTo(other);
        fallbacks.turnTo(other);
        Stream.of(cost, findings, fallbacks, runs, details).forEach(section -> section.setVisible(false));
    }

    @Override
    public List<Runnable> draw(Evaluation evaluation, Optional<Evaluation> preview) {
        ResolvedWorkload workload = evaluation.schedule().workload(id);
        unplace.setDisable(!workload.isPlaced() || workload.isFinished());
        place.setDisable(workload.isFinished());
        compare.setDisable(workload.isFinished());
        Runnable costing = () -> drawCost(
                preview.filter(other -> other.schedule().find(id).isPresent()).orElse(evaluation), preview.isPresent());
        if (evaluation.schedule().equals(drawn)) {
            return List.of(costing);
        }
        // The steps may be cut short, and leave sections of two schedules.
        drawn = null;
        demand.refresh();
        return List.of(
                costing,
                () -> findings.draw(evaluation, id),
                () -> fallbacks.draw(evaluation, workload),
                () -> runs.draw(evaluation.schedule(), workload),
                () -> {
                    drawDetails();
                    drawn = evaluation.schedule();
                });
    }

    private void drawDetails() {
        if (!details.isVisible()) {
            details.reset();
            details.setVisible(true);
        }
        details.refresh();
    }

    private void drawCost(Evaluation evaluation, boolean previewing) {
        ResolvedWorkload workload = evaluation.schedule().workload(id);
        List<Node> lines = new ArrayList<>();
        lines.add(Nodes.heading(
                "Cost",
                previewing
                        ? Nodes.label("Previewing", "small", "accent")
                        : Nodes.link(
                                "Ledger rows",
                                () -> context.go()
                                        .toLedger(LedgerQuery.expensedInAll(
                                                workload.stated().title(),
                                                key -> key.workload()
                                                        .equals(workload.stated()
                                                                .id()))))));
        workload.runs().stream()
                .map(ResolvedRun::reservation)
                .filter(Objects::nonNull)
                .flatMap(resolved -> evaluation.schedule().supply().pieces(resolved).stream())
                .map(ResolvedReservation::id)
                .distinct()
                .forEach(reservation -> lines.addAll(share(evaluation, reservation)));
        for (ItemCost.Line line : evaluation.ledger().item(id).lines()) {
            lines.add(new VBox(4, Nodes.paragraph(line.label(), "muted"), CostViews.arithmetic(line.formula())));
        }
        Offer cheapest = evaluation.cheapestForWorkLeft().get(id);
        if (cheapest != null) {
            lines.add(Nodes.paragraph(
                    "Unplaced work, estimated as " + evaluation.basisOfEstimate(cheapest) + ".", "muted"));
            cheapest.formulas().forEach(formula -> lines.add(CostViews.arithmetic(formula)));
        } else if (workload.hasWorkLeft()) {
            lines.add(Nodes.paragraph("Unknown: nothing on sale can finish the unplaced work in time.", "muted"));
        }
        if (workload.isPlaced()) {
            lines.add(Nodes.styled(
                    Nodes.fact("In all", evaluation.costOf(workload).exact()), "total"));
        }
        cost.getChildren().setAll(lines);
        cost.setVisible(true);
    }

    private List<Node> share(Evaluation evaluation, String reservation) {
        ItemCost item = evaluation.ledger().item(reservation);
        Predicate<LedgerKey> own = key -> key.workload().equals(id);
        if (item.rows().stream().map(LedgerRow::key).noneMatch(own)) {
            return List.of();
        }
        if (item.lines().get(0).formula() instanceof Formula.Metered) {
            List<Formula> formulas = item.rows().stream()
                    .filter(row -> own.test(row.key()))
                    .flatMap(row -> row.formulas().stream())
                    .toList();
            return Formula.Metered.merged(formulas).stream()
                    .<Node>map(formula -> new VBox(
                            4,
                            Nodes.paragraph("Its hours in " + evaluation.titleOf(reservation), "muted"),
                            CostViews.arithmetic(formula)))
                    .toList();
        }
        String working = Words.number(item.gpuHours(own), 2) + " ÷ " + Words.number(item.gpuHours(key -> true), 2)
                + " GPU-hours × " + item.total().exact();
        return List.of(new VBox(
                4,
                Nodes.paragraph("Its share of " + evaluation.titleOf(reservation), "muted"),
                CostViews.arithmetic(
                        working,
                        item.total().complete() ? item.expensed(own).known() : null,
                        item.lines().get(0).formula().price())));
    }

    @Override
    public VBox view() {
        return view;
    }

    @Override
    public Node mark() {
        return Nodes.icon(Feather.CPU);
    }

    @Override
    public List<Button> buttons() {
        return List.of(place, compare, unplace);
    }

    @Override
    public void focus() {
        demand.focusFirst();
    }
}
