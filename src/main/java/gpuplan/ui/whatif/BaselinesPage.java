package gpuplan.ui.whatif;

import static java.util.Objects.requireNonNull;

import gpuplan.app.scenarios.RestoreVersion;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.app.workspace.WorkspaceException;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.versions.Diff;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.edit.Edit;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.FreezeSheet;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import gpuplan.ui.whatif.BaselinesViewModel.Version;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The frozen baselines and the last saves, and what has changed since the one chosen. */
final class BaselinesPage extends SplitPage {

    private final PlanContext context;
    private final BaselinesViewModel model;
    private final LatestOnly background;
    private final FieldTable<Version> versions;
    private final VBox details = new VBox(8);
    private final Button restore = Nodes.named("restore", Nodes.button("Restore this version", this::restore));
    private final Button delete = Nodes.button("Delete baseline", this::delete);

    BaselinesPage(PlanContext context) {
        this.context = context;
        background = context.slowBackground();
        model = new BaselinesViewModel(context.openPlan());
        Field<Version> when = Field.derived(
                "When",
                150,
                version -> Dates.dayAndTime(version.at(), context.plan().timeZone()));
        List<Field<Version>> columns = List.of(
                Field.derived("Version", 164, Version::name), when.sortedBy(version -> Optional.of(version.at())));
        versions = FieldTable.readOnly(columns, Version::key).fitted();
        versions.setId("versions");
        versions.setPlaceholder(Nodes.label("No earlier version yet.", "muted"));
        versions.onSelection(any -> compare());
        Button freeze = Nodes.button(Feather.LOCK, FreezeSheet.LABEL, this::freeze, "accent");
        VBox left = new VBox(Nodes.section(Nodes.grow(Nodes.named("freeze", freeze))), versions);
        Label note = Nodes.caption("Restoring keeps whatever has been bought since, and can be undone.");
        layOut(left, details, note, Nodes.spacer(), delete, restore);
        context.draw(this, this::draw);
    }

    private void draw() {
        versions.setSubjects(model.versions(context.toasts()::warn));
        if (!context.plan().baselines().isEmpty()) {
            versions.selectFirstIfNone();
        }
        compare();
    }

    private void compare() {
        Version version = versions.selected().orElse(null);
        restore.setDisable(version == null);
        delete.setDisable(version == null || version.baseline() == null);
        if (version == null) {
            background.cancel();
            details.getChildren()
                    .setAll(
                            Nodes.emptyState(
                                    "Freeze the plan once it is approved",
                                    "From then on this page lists each change, and what it did to the cost. Earlier saves can be looked at too."));
            return;
        }
        if (details.getChildren().isEmpty()) {
            details.getChildren().add(Nodes.label("Comparing…", "muted"));
        }
        PlanningInputs now = context.inputs();
        background.run(() -> comparison(version, now), Runnable::run);
    }

    /** Reads and compares in the background, and gives what the foreground is to draw. */
    private Runnable comparison(Version version, PlanningInputs now) {
        try {
            Baseline frozen = version.frozen(now);
            Diff diff = Diff.since(frozen, now);
            return () -> show(frozen, diff, version.baseline() != null);
        } catch (WorkspaceException unreadable) {
            return () -> {
                restore.setDisable(true);
                details.getChildren().setAll(Nodes.emptyState(version.name() + " cannot be read", unreadable.reason()));
            };
        }
    }

    private void show(Baseline version, Diff diff, boolean keepsItsPrices) {
        RuledTable changes = Nodes.named("changes", new RuledTable(330, -120));
        changes.start("Change", "Expensed", "Billed", "Committed");
        line(changes, totalOf(version.name(), diff.before()), diff.before(), Total::exact, "strong");
        for (Diff.Change change : diff.changes()) {
            VBox words = new VBox(
                    Nodes.paragraph(change.title(), "medium"), Nodes.paragraph(change.details(), "small", "muted"));

            line(
                    changes,
                    words,
                    change.effect(),
                    amount -> amount.known().signum() == 0 ? "–" : amount.signed(),
                    "plain");
        }
        line(changes, totalOf("The plan now", diff.after()), diff.after(), Total::exact, "strong");
        RuledTable items = new RuledTable(170, 420, -120);
        items.start("Item", "Arithmetic", "Whole cost");
        version.lines().stream()
                .limit(Diff.MOST_CHANGES)
                .forEach(line -> items.add(
                        Nodes.paragraph(line.title()),
                        Nodes.paragraph(line.arithmetic(), "small", "muted"),
                        Nodes.label(line.cost().exact())));
        Label summary = Nodes.named("drift-total", Nodes.label(BaselinesViewModel.summaryOf(diff), "muted"));
        String prices = keepsItsPrices ? ", at the prices it was frozen with" : ", at today's prices";
        details.getChildren()
                .setAll(
                        Nodes.row(8, Nodes.label("Since " + version.name(), "heading"), summary),
                        Boxes.ruled(changes),
                        Nodes.note(
                                "The changes are made in this order, each on top of those above it, so they add up exactly. Billed follows the invoices, so a block that is paid for before the period moves only the expense."),
                        Nodes.label(version.name() + prices, "heading"),
                        Boxes.ruled(items));
    }

    private static Region totalOf(String name, Baseline.Figures figures) {
        VBox words = new VBox(Nodes.label(name, "strong"));
        BaselinesViewModel.beforeCredits(figures)
                .ifPresent(note -> words.getChildren().add(Nodes.paragraph(note, "small", "muted")));
        return words;
    }

    private static void line(
            RuledTable table, Region name, Baseline.Figures figures, Function<Total, String> text, String style) {
        table.add(
                name,
                Nodes.label(text.apply(figures.expensed()), style),
                Nodes.label(text.apply(figures.billed()), style),
                Nodes.label(text.apply(figures.committed()), style));
    }

    private void freeze() {
        FreezeSheet.open(context, () -> versions.getSelectionModel().clearSelection());
    }

    private void restore() {
        Version version = versions.selected().orElseThrow();
        try {
            RestoreVersion restoring =
                    new RestoreVersion(version.name(), version.plan().get());
            context.applyAndTell("Restore " + version.name(), restoring.edit(context.inputs()), restoring.news());
        } catch (WorkspaceException gone) {
            context.toasts().warn(gone.reason());
        }
    }

    private void delete() {
        Baseline baseline = requireNonNull(versions.selected().orElseThrow().baseline());
        Edit removal = new ChangePlan(plan -> plan.baselines(Lists.without(plan.baselines(), baseline::equals)));
        context.applyAndTell("Delete baseline", removal, "Deleted the baseline " + baseline.name() + ".");
    }
}
