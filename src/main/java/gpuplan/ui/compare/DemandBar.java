package gpuplan.ui.compare;

import gpuplan.engine.schedule.WholeWork;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.WorkloadFields;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.offers.DraftForms;
import gpuplan.ui.offers.WorkloadDraftViewModel;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The workload being compared, editable on the spot. */
final class DemandBar extends VBox {
    /** The fields by label, in order, with their widths in pixels. Each shows only for the types of demand that have it. */
    private static final List<Map.Entry<String, Integer>> FIELDS = List.of(
            Map.entry("Demand", 124),
            Map.entry("GPU-hours", 80),
            Map.entry("Fewest GPUs", 76),
            Map.entry("GPUs", 60),
            Map.entry("Accelerator", 104),
            Map.entry("Hours", 60),
            Map.entry("Standing", 56),
            Map.entry("Steps", 240),
            Map.entry("Repeats", 128),
            Map.entry("On", 112),
            Map.entry("Every", 48),
            Map.entry("Starts at", 64),
            Map.entry("Ends within", 112),
            Map.entry("Earliest start", 120),
            Map.entry("Deadline", 120),
            Map.entry("Checkpoints", 72),
            Map.entry("Assurance", 124),
            Map.entry("Also runs on", 96));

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
                .only(FIELDS.stream().map(Map.Entry::getKey).toArray(String[]::new));
        IntStream.range(0, fields.size())
                .forEach(index -> fields.get(index).width(FIELDS.get(index).getValue()));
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
        gpuHours.setText(Words.number(new WholeWork(context.evaluation().schedule(), draft.workload()).gpuHours(), 0)
                + " GPU-h");
        Nodes.show(changed, draft.isChanged());
    }

    void focus() {
        form.focusFirst();
    }
}
