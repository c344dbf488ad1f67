package gpuplan.ui.inspector;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.CommitmentFields;
import gpuplan.ui.editors.TokenFields;
import gpuplan.ui.editors.UsageFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.layout.VBox;

/** The inspector's panels, of which one shows. Those for workloads and reservations are kept, since building one takes the time of many frames. */
final class Panels extends VBox {
    private final PlanContext context;
    private final Parent inspector;
    private final Steps preparing;
    private final Map<Class<?>, Inspector.Reusable> kept = new HashMap<>();
    private boolean used;

    Panels(PlanContext context, Parent inspector) {
        this.context = context;
        this.inspector = inspector;
        preparing = new Steps(inspector, new Pace.InLulls());
        setId("panels");
        preparing.first(List.of(
                () -> prepare(Workload.class, () -> new WorkloadPanel(context)),
                () -> prepare(Reservation.class, () -> new ReservationPanel(context))));
    }

    private void prepare(Class<? extends Item> kind, Supplier<Inspector.Reusable> building) {
        if (!used) {
            Inspector.Reusable panel = building.get();
            kept.put(kind, panel);
            preparing.first(Lists.plus(refilling(panel.view()), () -> rehearse(kind, panel)));
            panel.view().setVisible(false);
            getChildren().add(panel.view());
            // A hidden inspector has no size, and rows of no width would have to be laid out again.
            inspector.autosize();
            // JavaFX repaints what lies under a node that changes, even a hidden one, so it waits outside the window.
            inspector.relocate(inspector.getScene().getWidth(), 0);
        }
    }

    /** Code is slow the first time that it runs, so the hidden panel draws some item before the user picks one. */
    private void rehearse(Class<? extends Item> kind, Inspector.Reusable panel) {
        Evaluation evaluation = context.evaluation();
        if (!used) {
            evaluation.plan().items().filter(kind::isInstance).findFirst().ifPresent(item -> {
                panel.turnTo(item.id());
                preparing.first(List.of(() -> preparing.first(panel.draw(evaluation, Optional.empty()))));
            });
        }
    }

    /** Empties a column and the forms within it, and gives the steps that fill them again from the top. */
    private static List<Runnable> refilling(VBox column) {
        List<Runnable> steps = new ArrayList<>();
        List<Node> children = List.copyOf(column.getChildren());
        column.getChildren().clear();
        for (Node child : children) {
            steps.add(() -> column.getChildren().add(child));
            if (child instanceof VBox inner && inner.lookup(".form") != null) {
                steps.addAll(refilling(inner));
            }
        }
        return steps;
    }

    /** A panel that has the keyboard is not turned: what is half typed there belongs to the item that it shows. */
    Inspector.Panel show(Item item) {
        used = true;
        preparing.finish();
        Inspector.Reusable spare = kept.get(item.getClass());
        Inspector.Panel panel;
        if (spare != null && !Nodes.hasFocus(spare.view())) {
            spare.turnTo(item.id());
            panel = spare;
        } else {
            panel = build(item);
            getChildren().add(panel.view());
            if (panel instanceof Inspector.Reusable reusable) {
                reusable.turnTo(item.id());
                kept.put(item.getClass(), reusable);
            }
        }
        getChildren()
                .removeIf(view -> !view.equals(panel.view())
                        && kept.values().stream()
                                .noneMatch(other -> other.view().equals(view)));
        getChildren().forEach(view -> Nodes.show(view, view.equals(panel.view())));
        return panel;
    }

    private Inspector.Panel build(Item item) {
        String id = item.id();
        if (item instanceof Commitment) {
            return new CommitmentPanel(context, id, new CommitmentFields(context));
        }
        if (item instanceof TokenWorkload) {
            return new TokenPanel(context, id, new TokenFields(context));
        }
        if (item instanceof OtherUsage) {
            return new UsagePanel(context, id, new UsageFields(context));
        }
        return item instanceof Reservation ? new ReservationPanel(context) : new WorkloadPanel(context);
    }
}
