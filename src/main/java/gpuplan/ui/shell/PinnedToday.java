package gpuplan.ui.shell;

import gpuplan.app.workspace.OpenPlan;
import gpuplan.app.workspace.Workspace;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import java.time.LocalDate;
import javafx.geometry.Pos;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Says, above every screen, that today is pinned by the plan or by {@code --now}, and ends that in one click. */
final class PinnedToday extends HBox {
    private final OpenPlan open;
    private final PlanContext context;
    private final Workspace workspace;
    private final Label date = Nodes.rigid(Nodes.label("", "small", "strong"));

    PinnedToday(OpenPlan open, PlanContext context, Workspace workspace) {
        super(8);
        this.open = open;
        this.context = context;
        this.workspace = workspace;
        setId("pinned");
        setAlignment(Pos.CENTER_LEFT);
        Hyperlink follow = Nodes.named("follow-clock", Nodes.link("Follow the clock", this::followTheClock));
        getChildren().addAll(Nodes.icon(Feather.CLOCK, "severity-warning"), date, Nodes.rigid(follow));
    }

    void refresh() {
        boolean byOption = workspace.environment().now() != null;
        Nodes.show(this, byOption || open.plan().asOf() != null);
        date.setText("Today is pinned to " + today() + (byOption ? " by --now." : "."));
    }

    private String today() {
        return Dates.full(open.inputs().today());
    }

    private void followTheClock() {
        workspace.dropNow();
        LocalDate today =
                LocalDate.ofInstant(open.clock().instant(), open.plan().timeZone());
        String news = "Today is now " + Dates.full(today) + ", and follows the clock.";
        if (open.plan().asOf() == null) {
            open.followNow();
            context.toasts().say(news);
        } else {
            context.applyAndTell("Follow the clock", new ChangePlan(plan -> plan.asOf(null)), news);
        }
        refresh();
    }
}
