package gpuplan.ui.shell;

import gpuplan.app.exports.ExportFormat;
import gpuplan.app.exports.ExportOptions;
import gpuplan.app.imports.Import;
import gpuplan.app.workspace.BackupService;
import gpuplan.app.workspace.OpenPlan;
import gpuplan.app.workspace.Sample;
import gpuplan.app.workspace.Workspace;
import gpuplan.app.workspace.WorkspaceException;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.WindowServices;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.PlanForm;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.imports.Importing;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Opening, creating, importing, renaming and deleting plans. No plan is left while it has unsaved changes, unless the user says so. */
final class PlanLibrary {
    private static final int PLANS_IN_THE_SWITCHER = 15;

    private final Workspace workspace;
    private final WindowServices services;
    private final PlanArea area;

    PlanLibrary(Workspace workspace, WindowServices services, PlanArea area) {
        this.workspace = workspace;
        this.services = services;
        this.area = area;
    }

    /** Runs something that needs the store or a file, and tells the user if they fail it. */
    void attempt(Runnable work) {
        try {
            work.run();
        } catch (WorkspaceException failure) {
            services.toasts().warn(failure.reason());
        }
    }

    /** Saves the open plan and goes on. If it cannot be saved, the user decides. */
    void leaving(Runnable next) {
        PlanView view = area.current().orElse(null);
        if (view != null) {
            // Leaving a field commits what was typed in it.
            view.requestFocus();
        }
        if (view == null || view.open().saveNow()) {
            attempt(next);
            return;
        }
        DialogHost dialogs = services.dialogs();
        Runnable goOn = () -> {
            dialogs.close();
            attempt(next);
        };
        dialogs.open(
                "This plan has unsaved changes",
                520,
                Nodes.paragraph(
                        "They could not be saved, and will be lost unless you export the plan to a file or stay and settle the problem."),
                dialogs.closeButton("Stay"),
                Nodes.button("Discard changes", goOn, "danger"),
                Nodes.button(
                        "Export plan file…",
                        () -> {
                            if (view.context().export(ExportFormat.PLAN, ExportOptions.USUAL)) {
                                goOn.run();
                            }
                        },
                        "accent"));
    }

    /** {@code plan} is read in the background, and {@code name} is shown meanwhile. */
    private void switchTo(String name, Supplier<OpenPlan> plan) {
        leaving(() -> area.open(name, plan, view -> {}));
    }

    void open(Workspace.Listed plan) {
        switchTo(plan.name(), () -> workspace.open(plan.id()));
    }

    void openSample(Sample sample) {
        switchTo(sample.label(), () -> workspace.openSample(sample));
    }

    void create() {
        create("New plan", view -> {});
    }

    private void create(String title, Consumer<PlanView> next) {
        leaving(() -> new FormSheet<>(
                        workspace.blankPlan(),
                        PlanForm.basics(workspace.environment().catalog().rules()))
                .open(
                        services.dialogs(),
                        title,
                        "Create plan",
                        plan -> area.open(plan.name(), () -> workspace.begin(plan), next)));
    }

    Importing importing(PlanView view) {
        return importing(view, workspace::create);
    }

    void startNextQuarter(PlanView view) {
        importing(view, workspace::begin).startNextQuarter();
    }

    private Importing importing(PlanView view, Function<Plan, OpenPlan> store) {
        return new Importing(
                view.context(), view.open()::reading, plan -> switchTo(plan.name(), () -> store.apply(plan)));
    }

    void chooseImport() {
        bringIn(services.files().toImport());
    }

    /** Into the open plan. With none open, a plan file is opened, and anything else gets a new plan to go into. */
    void bringIn(List<Path> files) {
        if (files.isEmpty()) {
            return;
        }
        if (area.current().isPresent()) {
            importing(area.current().get()).files(files);
        } else if (files.size() == 1 && Import.looksLikeAPlan(files.get(0))) {
            importFile(files.get(0));
        } else {
            create("New plan to import into", view -> importing(view).files(files));
        }
    }

    void importFile() {
        services.files().toOpen("Open a plan file", "json").ifPresent(this::importFile);
    }

    void importFile(Path file) {
        switchTo(String.valueOf(file.getFileName()), () -> workspace.importFile(file));
    }

    void duplicate(PlanView view) {
        leaving(() -> {
            Plan plan = view.context().plan();
            area.open("a copy of " + plan.name(), () -> workspace.duplicate(plan), copy -> {});
        });
    }

    void showEarlierVersions(PlanView view) {
        OpenPlan open = view.open();
        // Leaving a field commits what was typed in it, and the list should end with that edit.
        view.requestFocus();
        open.saveNow();
        attempt(() -> new EarlierVersionsSheet(
                        open,
                        view.context(),
                        save -> switchTo(
                                "a copy of " + open.plan().name(),
                                () -> workspace.duplicate(open.wholeVersionAt(save))))
                .show());
    }

    void rename(PlanView view) {
        PlanContext context = view.context();
        new FormSheet<>(context.plan(), List.of(PlanForm.name()))
                .open(
                        services.dialogs(),
                        "Rename plan",
                        "Rename",
                        renamed ->
                                context.applyOrThrow("Rename plan", new ChangePlan(plan -> plan.name(renamed.name()))));
    }

    void delete(PlanView view) {
        leaving(() -> {
            long id = view.open().id();
            workspace.setDeleted(id, true);
            area.showList();
            services.toasts()
                    .offer(
                            "Deleted " + Words.quoted(view.context().plan().name())
                                    + ". It stays under File, Deleted plans.",
                            "Undo",
                            () -> restore(id, view.context().plan().name()));
        });
    }

    private void restore(long id, String name) {
        switchTo(name, () -> {
            workspace.setDeleted(id, false);
            return workspace.open(id);
        });
    }

    void close() {
        leaving(area::showList);
    }

    void showDeleted() {
        attempt(() -> {
            VBox rows = new VBox(8);
            for (Workspace.Listed plan : workspace.deletedPlans()) {
                rows.getChildren()
                        .add(Nodes.row(
                                8,
                                Nodes.grow(new VBox(
                                        Nodes.label(plan.name(), "medium"),
                                        Nodes.label(describe(plan), "small", "muted"))),
                                Nodes.button("Restore", () -> {
                                    services.dialogs().close();
                                    restore(plan.id(), plan.name());
                                })));
            }
            services.dialogs()
                    .open(
                            "Deleted plans",
                            480,
                            rows.getChildren().isEmpty()
                                    ? Nodes.paragraph(
                                            "None. A plan that you delete waits here until you restore it.", "muted")
                                    : rows,
                            services.dialogs().closeButton("Close"));
        });
    }

    static String describe(Workspace.Listed plan) {
        return plan.period() + " · saved " + when(plan.savedAt());
    }

    /** On this computer's clock. */
    static String when(Instant moment) {
        ZoneId here = ZoneId.systemDefault();
        return Dates.full(LocalDate.ofInstant(moment, here)) + ", " + Dates.clock(moment, here);
    }

    void showBackups() {
        BackupsSheet.open(
                services.dialogs(),
                new BackupService(workspace.environment()),
                plan -> switchTo("the backup", () -> workspace.create(plan.get())));
    }

    List<Workspace.Listed> plans() {
        List<Workspace.Listed> plans = new ArrayList<>();
        attempt(() -> plans.addAll(workspace.plans()));
        return plans;
    }

    List<MenuItem> switcherItems() {
        List<MenuItem> items = new ArrayList<>();
        for (Workspace.Listed plan :
                plans().stream().limit(PLANS_IN_THE_SWITCHER).toList()) {
            boolean isOpen =
                    area.current().filter(view -> view.open().id() == plan.id()).isPresent();
            MenuItem item = Nodes.item(
                    plan.name().equals(plan.period()) ? plan.name() : plan.name() + " · " + plan.period(), () -> {
                        if (!isOpen) {
                            open(plan);
                        }
                    });
            item.setGraphic(isOpen ? Nodes.icon(Feather.CHECK) : null);
            items.add(item);
        }
        items.addAll(List.of(
                new SeparatorMenuItem(),
                Nodes.item("New plan…", this::create),
                Nodes.item("All plans and samples", this::close)));
        return items;
    }
}
