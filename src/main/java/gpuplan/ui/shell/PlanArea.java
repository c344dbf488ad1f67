package gpuplan.ui.shell;

import gpuplan.app.workspace.OpenPlan;
import gpuplan.app.workspace.Opening;
import gpuplan.app.workspace.Workspace;
import gpuplan.app.workspace.WorkspaceException;
import gpuplan.ui.context.WindowServices;
import gpuplan.ui.controls.Nodes;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** What the window shows under its menus: the list of plans, the progress of one that is opening, or the open one. */
final class PlanArea extends BorderPane {
    private final Workspace workspace;
    private final WindowServices services;
    private final PlanLibrary library;
    private final BorderPane besideMenus = new BorderPane();

    /** While another plan is opening, this is the one to go back to. */
    private @Nullable PlanView view;

    private @Nullable Opening opening;

    PlanArea(Workspace workspace, WindowServices services) {
        this.workspace = workspace;
        this.services = services;
        this.library = new PlanLibrary(workspace, services, this);
        setId("plan-area");
        setMinSize(0, 0);
    }

    PlanLibrary library() {
        return library;
    }

    /** What the open plan shows at the far end of the menu bar. */
    Node besideMenus() {
        return besideMenus;
    }

    /** Empty while a plan is opening, so that nothing edits the one being left. */
    Optional<PlanView> current() {
        return Optional.ofNullable(view).filter(shown -> shown.equals(getCenter()));
    }

    /** Shows progress until the plan is ready, then shows it and hands its view to {@code next}. */
    void open(String name, Supplier<OpenPlan> source, Consumer<PlanView> next) {
        stopOpening();
        services.toasts().dismiss();
        OpeningView progress = new OpeningView(name, this::cancel, this::showList);
        put(progress, null);
        Opening.Listener listener =
                new Opening.Listener(progress::showEvaluating, plan -> opened(plan, next), this::failed);
        opening = workspace.inBackground(source, listener);
    }

    private void opened(OpenPlan plan, Consumer<PlanView> next) {
        PlanView opened;
        try {
            opened = new PlanView(plan, services, library, workspace);
        } catch (RuntimeException fault) {
            failed(fault);
            return;
        }
        leaveView();
        view = opened;
        workspace.setLastOpened(Optional.of(plan));
        show(opened);
        Nodes.later(() -> next.accept(opened));
    }

    private void failed(Throwable failure) {
        goBack();
        if (!(failure instanceof WorkspaceException refusal)) {
            throw new IllegalStateException("A plan could not be opened.", failure);
        }
        services.toasts().warn(refusal.reason());
    }

    private void cancel() {
        if (view == null) {
            // The user would not wait for it, so the next start does not open it either.
            workspace.setLastOpened(Optional.empty());
        }
        goBack();
    }

    private void goBack() {
        stopOpening();
        if (view == null) {
            showList();
        } else {
            show(view);
        }
    }

    private void show(PlanView plan) {
        put(plan, plan.pinnedToday());
        Nodes.later(plan::focus);
    }

    void showList() {
        stopOpening();
        leaveView();
        services.toasts().dismiss();
        Welcome welcome = new Welcome(library, workspace.blankPlan().name());
        put(welcome, null);
        Nodes.later(welcome::focus);
    }

    void stopOpening() {
        if (opening != null) {
            opening.cancel();
            opening = null;
        }
    }

    private void leaveView() {
        if (view != null) {
            view.open().close();
            view = null;
        }
    }

    private void put(Node content, @Nullable Node notice) {
        setCenter(content);
        besideMenus.setCenter(notice);
    }
}
