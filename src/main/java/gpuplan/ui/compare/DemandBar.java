package gpuplan.ui.compare;

import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.WorkloadFields;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.offers.DraftForms;
import gpuplan.ui.offers.WorkloadDraftViewModel;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The workload being compared, editable on the spot. */
final class DemandBar extends VBox {
    private static final List<Integer> WIDTHS = List.of(56, 104, 64, 120, 120, 72, 124, 96);

    private final PlanContext context;
    private final WorkloadDraftViewModel.Gpus draft;
    private final Form<Workload> form;
    private final HBox changed;
    private final Label gpuHours = Nodes.caption("");

    DemandBar(PlanContext context, WorkloadDraftViewModel.Gpus draft, DraftForms<Workload> forms) {
        super(4);
        this.context = context;
        this.draft = draft;
        setId("demand");
        setMinHeight(USE_PREF_SIZE);
        List<Field<Workload>> fields = new WorkloadFields(context)
                .only(
                        "GPUs",
                        "Accelerator",
                        "Hours",
                        "Earliest start",
                        "Deadline",
                        "Checkpoints",
                        "Assurance",
                        "Also runs on");
        IntStream.range(0, fields.size()).forEach(index -> fields.get(index).width(WIDTHS.get(index)));
        form = forms.bar(fields, new VBox(2, gpuHours, Nodes.named("more", Nodes.button("More…", this::editTheRest))));
        changed = Nodes.row(
                8,
                Nodes.label("Changed here only. Add to plan saves these changes with the offer.", "small", "accent"),
                Nodes.link("Revert", draft::revert));
        getChildren().addAll(form, changed);
    }

    private void editTheRest() {
        new FormSheet<>(
                        draft.workload(),
                        new WorkloadFields(context)
                                .only(
                                        "Name",
                                        "Team",
                                        "Cost center",
                                        "Kind",
                                        "Floor",
                                        "Peak from",
                                        "Peak to",
                                        "Peak days",
                                        "Lasts",
                                        "May change",
                                        "Priority",
                                        "After",
                                        "Speeds",
                                        "Platform",
                                        "Clouds",
                                        "Regions",
                                        "Data in",
                                        "Data region",
                                        "Data, GB"))
                .open(context.dialogs(), "More about this demand", "Compare", draft::change);
    }

    void refresh() {
        form.refresh();
        Workload workload = draft.workload();
        BigDecimal hours = Hours.of(Schedule.workOf(context.inputs(), workload));
        gpuHours.setText(Words.number(hours.multiply(workload.requirement().averageGpus()), 0) + " GPU-h");
        Nodes.show(changed, draft.isChanged());
    }

    void focus() {
        form.focusFirst();
    }
}
