package gpuplan.ui.whatif;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.app.workspace.OpenPlan;
import gpuplan.app.workspace.SavedDay;
import gpuplan.app.workspace.WorkspaceException;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.versions.Diff;
import gpuplan.engine.versions.Versions;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.offers.OfferViews;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The frozen baselines and the last saves, and what has changed since the one chosen. */
final class BaselinesPage extends HBox {
    /** The last save of each earlier day is listed too. File, Earlier versions has them all. */
    private static final int LATEST_SAVES_LISTED = 50;

    private final PlanContext context;
    private final LatestOnly background;
    private final FieldTable<Version> versions;
    private final VBox details = Nodes.styled(new VBox(8), "page");
    private final Button restore = Nodes.named("restore", Nodes.button("Restore this version", this::restore));
    private final Button delete = Nodes.button("Delete baseline", this::delete);

    /** {@code baseline} is null for a save, which keeps no prices. */
    private record Version(
            String key, String name, Instant at, @Nullable Baseline baseline, Supplier<Plan> plan) {}

    BaselinesPage(PlanContext context) {
        this.context = context;
        background = context.slowBackground();
        versions = Nodes.named(
                "versions",
                FieldTable.readOnly(
                                List.of(
                                        Field.derived("Version", Version::name).width(164),
                                        Field.<Version>derived(
                                                        "When",
                                                        version -> Dates.dayAndTime(
                                                                version.at(),
                                                                context.plan().timeZone()))
                                                .sortedBy(version -> Optional.of(version.at()))
                                                .width(150)),
                                Version::key,
                                context.services().toasts())
                        .fitted());
        versions.setPlaceholder(Nodes.label("No earlier version yet.", "muted"));
        versions.onSelection(any -> compare());
        VBox left = Nodes.named(
                "levers",
                new VBox(
                        Nodes.section(Nodes.grow(Nodes.named(
                                "freeze", Nodes.button(Feather.LOCK, "Freeze as approved…", this::freeze, "accent")))),
                        versions));
        VBox right = Nodes.grow(new VBox(
                Nodes.grow(Nodes.scroller(details)),
                Nodes.styled(
                        Nodes.row(
                                8,
                                Nodes.label(
                                        "Restoring keeps whatever has been bought since, and can be undone.",
                                        "small",
                                        "muted"),
                                Nodes.spacer(),
                                delete,
                                restore),
                        "inspector-foot")));
        right.setMinWidth(0);
        right.setPrefWidth(0);
        getChildren().addAll(left, right);
        context.draw(this, this::draw);
    }

    private void draw() {
        List<Version> all = new ArrayList<>();
        context.plan()
                .baselines()
                .forEach(baseline -> all.add(
                        0,
                        new Version(
                                "baseline " + baseline.name(),
                                baseline.name(),
                                baseline.frozenAt(),
                                baseline,
                                baseline::plan)));
        try {
            all.addAll(saves());
        } catch (WorkspaceException unreadable) {
            context.services().toasts().warn("The earlier saves cannot be listed. " + unreadable.reason());
        }
        versions.setSubjects(all);
        if (versions.selected().isEmpty() && !context.plan().baselines().isEmpty()) {
            versions.getSelectionModel().selectFirst();
        }
        compare();
    }

    /** The ends of earlier days come first, so that a day's many edits do not bury them. */
    private List<Version> saves() {
        Clock clock = context.services().clock();
        LocalDate today = LocalDate.ofInstant(clock.instant(), clock.getZone());
        List<OpenPlan.Saved> saves = context.earlierSaves();
        Map<OpenPlan.Saved, String> names = new LinkedHashMap<>();
        SavedDay.of(saves, clock.getZone()).stream()
                .filter(day -> day.date().isBefore(today))
                .forEach(day -> names.put(day.last(), "Save of " + Dates.full(day.date())));
        saves.stream().limit(LATEST_SAVES_LISTED).forEach(save -> names.putIfAbsent(save, "Save " + save.number()));
        return names.entrySet().stream()
                .map(save -> new Version(
                        "save " + save.getKey().number(),
                        save.getValue(),
                        save.getKey().at(),
                        null,
                        () -> context.versionAt(save.getKey())))
                .toList();
    }

    private Optional<Plan> planOf(Version version) {
        try {
            return Optional.of(version.plan().get());
        } catch (WorkspaceException gone) {
            context.services().toasts().warn(gone.reason());
            return Optional.empty();
        }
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
        PlanningInputs now = context.inputs();
        background.run(() -> comparison(version, now), Runnable::run);
    }

    /** Reads and compares in the background, and gives what the foreground is to draw. */
    private Runnable comparison(Version version, PlanningInputs now) {
        try {
            Baseline frozen = version.baseline() != null
                    ? version.baseline()
                    : Versions.freeze(Evaluation.of(now.with(version.plan().get())), version.name());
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
        line(changes, Nodes.label(version.name(), "strong"), diff.before(), Total::exact, "strong");
        diff.changes()
                .forEach(change -> line(
                        changes,
                        new VBox(
                                Nodes.paragraph(change.title(), "medium"),
                                Nodes.paragraph(change.details(), "small", "muted")),
                        change.effect(),
                        amount -> amount.known().signum() == 0 ? "–" : amount.signed(),
                        "plain"));
        line(changes, Nodes.label("The plan now", "strong"), diff.after(), Total::exact, "strong");
        RuledTable items = new RuledTable(170, 420, -120);
        items.start("Item", "Arithmetic", "Whole cost");
        version.lines().stream()
                .limit(Diff.MOST_CHANGES)
                .forEach(line -> items.add(
                        Nodes.paragraph(line.title()),
                        Nodes.paragraph(line.arithmetic(), "small", "muted"),
                        Nodes.label(line.cost().exact())));
        details.getChildren()
                .setAll(
                        Nodes.row(
                                8,
                                Nodes.label("Since " + version.name(), "heading"),
                                Nodes.named(
                                        "drift-total",
                                        Nodes.label(
                                                diff.changes().isEmpty()
                                                        ? "Nothing has changed."
                                                        : diff.whole()
                                                                        .expensed()
                                                                        .signed() + " expensed, in "
                                                                + Words.count(
                                                                        diff.changes()
                                                                                .size(),
                                                                        "change"),
                                                "muted"))),
                        Boxes.ruled(changes),
                        Nodes.paragraph(
                                "The changes are made in this order, each on top of those above it, so they add up exactly. Billed follows the invoices, so a block that is paid for before the period moves only the expense.",
                                "small",
                                "muted"),
                        Nodes.label(
                                version.name()
                                        + (keepsItsPrices
                                                ? ", at the prices it was frozen with"
                                                : ", at today's prices"),
                                "heading"),
                        Boxes.ruled(items));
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
        new FormSheet<>(
                        "Approved " + Dates.full(context.inputs().today()),
                        List.of(Field.<String>text("Name", typed -> typed, (old, typed) -> typed)))
                .summarizing(any -> whatIsFrozen(context.current()))
                .open(context.services().dialogs(), "Freeze this version as approved", "Freeze", name -> {
                    Baseline baseline = Versions.freeze(context.current(), name);
                    context.applyOrThrow(
                            "Freeze a baseline",
                            new ChangePlan(plan -> plan.baselines(Lists.plus(plan.baselines(), baseline))));
                    versions.getSelectionModel().clearSelection();
                });
    }

    private static Node whatIsFrozen(Evaluation evaluation) {
        Totals totals = evaluation.totals();
        VBox words = new VBox(
                4,
                Nodes.paragraph(
                        "It expenses " + totals.expensed().exact()
                                + (totals.complete()
                                        ? "."
                                        : ". That is incomplete: " + Words.list(totals.gaps(), "and") + "."),
                        "muted"));
        long errors = evaluation.count(Severity.ERROR);
        if (errors > 0) {
            words.getChildren().add(OfferViews.caution("The plan has " + Words.count(errors, "error") + "."));
        }
        if (!totals.unplaced().equals(Total.ZERO)) {
            words.getChildren()
                    .add(OfferViews.caution("Unplaced work is not in that figure"
                            + (totals.unplaced().isUnknown()
                                    ? "."
                                    : ", and would add about "
                                            + totals.unplaced().whole() + ".")));
        }
        return words;
    }

    private void restore() {
        versions.selected()
                .ifPresent(version -> planOf(version)
                        .ifPresent(older -> context.applyAndTell(
                                "Restore " + version.name(),
                                plan -> Versions.restored(context.inputs(), older),
                                "The plan is back to " + version.name() + ", with whatever has been bought since.")));
    }

    private void delete() {
        versions.selected()
                .ifPresent(version -> context.applyAndTell(
                        "Delete baseline",
                        new ChangePlan(plan ->
                                plan.baselines(Lists.without(plan.baselines(), old -> old.equals(version.baseline())))),
                        "Deleted the baseline " + version.name() + "."));
    }
}
