package gpuplan.ui.editors;

import gpuplan.app.edits.AddItem;
import gpuplan.app.edits.ConvertDemand;
import gpuplan.app.edits.DemandType;
import gpuplan.app.edits.EditResult;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FormSheet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The dialogs that add an item to the plan. */
public record NewItemSheets(PlanContext context) {

    public void newReservation() {
        ReservationFields fields = new ReservationFields(context);
        FormSheet<Reservation> sheet = new FormSheet<>(AddItem.blankReservation(context.current()), fields.forNew())
                .summarizing(reservation -> new VBox(
                        8,
                        CostViews.arithmetic(context.inputs(), reservation),
                        CostViews.terms(context.inputs(), ResolvedReservation.alone(context.inputs(), reservation))));
        open(sheet, "New reservation", "Add reservation", AddItem::of);
    }

    public void newWorkload() {
        Workload blank = AddItem.blankWorkload(context.inputs());
        AtomicReference<Workload> before = new AtomicReference<>(blank);
        AtomicReference<Workload> untouched = new AtomicReference<>(blank);
        FormSheet<Workload> sheet = new FormSheet<>(blank, new WorkloadFields(context).forNew()).remarking(workload -> {
            Workload defaults = untouched.getAndUpdate(was -> converter(was).to(DemandType.of(workload)));
            return remarks(converter(before.getAndSet(workload)).lostBy(workload, defaults), workload);
        });
        open(sheet, "New workload", "Add workload", AddItem::of);
    }

    private ConvertDemand converter(Workload workload) {
        return new ConvertDemand(context.inputs(), workload);
    }

    /** What the last change of type dropped, and why the demand cannot be met as it is stated. */
    private Node remarks(String lost, Workload workload) {
        VBox remarks = new VBox(
                Nodes.note(lost),
                Nodes.hiddenIfEmpty(Nodes.paragraph(
                        new DemandSummary(context.evaluation().schedule(), workload).caution(), "small", "caution")));
        remarks.getChildren().forEach(line -> VBox.setMargin(line, new Insets(4, 0, 4, 0)));
        return remarks;
    }

    public void newCommitment() {
        String advice =
                "The size starts as a placeholder of about one node. How much to commit works out the best one.";
        FormSheet<Commitment> sheet = new FormSheet<>(
                        AddItem.blankCommitment(context.current()), new CommitmentFields(context).forNew())
                .summarizing(commitment ->
                        new VBox(8, Nodes.note(advice), CostViews.obligation(context.inputs(), commitment)));
        open(sheet, "New commitment", "Add commitment", AddItem::of);
    }

    public void newTokenWorkload() {
        FormSheet<TokenWorkload> sheet =
                new FormSheet<>(AddItem.blankTokenWorkload(context.inputs()), new TokenFields(context).forNew());
        open(sheet, "New Bedrock workload", "Add workload", AddItem::of);
    }

    public void newUsage() {
        UsageFields fields = new UsageFields(context);
        FormSheet<OtherUsage> sheet =
                new FormSheet<>(AddItem.blankUsage(), Field.join(fields.basics(), fields.committedRates()));
        open(sheet, "New steady usage", "Add usage", AddItem::of);
    }

    private <T> void open(
            FormSheet<T> sheet, String title, String confirm, BiFunction<PlanningInputs, T, EditResult> add) {
        sheet.open(
                context.dialogs(), title, confirm, filled -> context.runOrThrow(add.apply(context.inputs(), filled)));
    }
}
