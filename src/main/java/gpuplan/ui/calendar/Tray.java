package gpuplan.ui.calendar;

import static java.util.Objects.requireNonNullElseGet;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.ItemActions;
import java.time.Duration;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.collections.ObservableList;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The work that has no GPUs yet, as chips to drag onto a lane. Enter on a chip lists where it could go. */
final class Tray extends HBox {
    /** More chips than this would not be scrolled through; the Workloads table can filter the rest. */
    private static final int MOST_CHIPS = 40;

    private final PlanContext context;
    private final MouseInput mouse;
    private final Label count = Nodes.label("", "muted");
    private final Label hint = Nodes.rigid(Nodes.label("", "small", "muted"));
    private final HBox chips = Nodes.row(8);
    /** Building and styling a chip is slow, so one whose words have not changed is used again. */
    private Map<Wording, Node> chipsByWording = Map.of();

    private record Wording(String id, String title, String details) {}

    Tray(PlanContext context, MouseInput mouse) {
        super(8);
        this.context = context;
        this.mouse = mouse;
        setId("tray");
        setAlignment(Pos.CENTER_LEFT);
        HBox heading = Nodes.row(
                8,
                Nodes.label("Unplaced", "strong"),
                count,
                Nodes.spacer(),
                Nodes.iconButton(Feather.PLUS, "New workload", new ItemActions(context)::newWorkload));
        heading.setMinWidth(Frame.LABEL_WIDTH - 24);
        ScrollPane scroller = Nodes.grow(new ScrollPane(chips));
        scroller.setFitToHeight(true);
        scroller.setVbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        scroller.setPrefViewportWidth(100);
        getChildren().addAll(heading, scroller, hint);
        context.draw(this, this::draw);
        context.selection().addListener((selection, before, now) -> markSelection());
    }

    private void draw() {
        List<ResolvedWorkload> unplaced = context.evaluation().schedule().workloads().stream()
                .filter(ResolvedWorkload::hasWorkLeft)
                .toList();
        boolean hadFocus = Nodes.hasFocus(chips);
        count.setText(Words.number(unplaced.size()));
        showChips(unplaced.stream().limit(MOST_CHIPS).map(this::wordingOf).toList());
        if (unplaced.size() > MOST_CHIPS) {
            chips.getChildren()
                    .add(Nodes.rigid(Nodes.label(
                            Words.number(unplaced.size() - MOST_CHIPS) + " more under Workloads", "muted")));
        }
        boolean blank = context.plan().workloads().isEmpty();
        if (unplaced.isEmpty()) {
            chips.getChildren()
                    .add(Nodes.label(
                            blank
                                    ? "Paste requests from a spreadsheet, add one with +, or drag along a lane to draft a reservation."
                                    : placedText(),
                            "muted",
                            "small"));
        }
        hint.setText(unplaced.isEmpty() ? "" : "Drag onto a lane to place it");
        markSelection();
        if (hadFocus) {
            mouse.focusTimeline();
        }
    }

    /** Work that runs outside its reservation, as after a cancellation, is placed and still has no GPUs. */
    private String placedText() {
        List<ResolvedRun> stranded = context.evaluation().schedule().workloads().stream()
                .flatMap(workload -> workload.runs().stream())
                .filter(run -> !run.outside().isZero())
                .toList();
        if (stranded.isEmpty()) {
            return "All work is placed. Drop a run here to take it off.";
        }
        long workloads =
                stranded.stream().map(run -> run.workload().id()).distinct().count();
        return (workloads == 1
                        ? stranded.get(0).workload().title() + " has"
                        : Words.count(workloads, "workload") + " have")
                + " no GPUs for "
                + Hours.text(stranded.stream().map(ResolvedRun::outside).reduce(Duration.ZERO, Duration::plus))
                + " outside a reservation. See Problems, or drop the run here to place it again.";
    }

    /** A node that is taken out and put back would be styled afresh, so those that stay are left in place. */
    private void showChips(List<Wording> wordings) {
        Map<Wording, Node> wanted = new LinkedHashMap<>();
        wordings.forEach(wording ->
                wanted.put(wording, requireNonNullElseGet(chipsByWording.get(wording), () -> chip(wording))));
        chipsByWording = wanted;
        List<Node> inOrder = List.copyOf(wanted.values());
        ObservableList<Node> shown = chips.getChildren();
        shown.retainAll(inOrder);
        for (int index = 0; index < inOrder.size(); index++) {
            if (shown.indexOf(inOrder.get(index)) != index) {
                shown.remove(inOrder.get(index));
                shown.add(index, inOrder.get(index));
            }
        }
    }

    private void markSelection() {
        chips.getChildren()
                .forEach(chip -> Nodes.toggleStyle(
                        chip,
                        "chosen",
                        context.selected()
                                .filter(chosen -> chosen.id().equals(chip.getUserData()))
                                .isPresent()));
    }

    private Wording wordingOf(ResolvedWorkload resolved) {
        Workload workload = resolved.stated();
        ZoneId zone = context.plan().timeZone();
        Window dates = context.plan().datesOf(workload);
        String details = workload.gpus() + " × " + workload.accelerator() + " · " + Hours.text(resolved.workLeft())
                + (resolved.isPlaced() ? " left" : "") + " · " + Dates.day(dates.start(), zone) + " to "
                + Dates.lastDay(dates.end(), zone);
        return new Wording(workload.id(), workload.title(), details);
    }

    private Node chip(Wording wording) {
        HBox chip = Nodes.rigid(Nodes.styled(
                Nodes.row(
                        8,
                        Nodes.icon(Feather.MOVE),
                        Nodes.label(wording.title(), "medium"),
                        Nodes.label(wording.details(), "small", "muted")),
                "chip"));
        chip.setMaxHeight(USE_PREF_SIZE);
        chip.setUserData(wording.id());
        chip.setFocusTraversable(true);
        chip.setAccessibleRole(AccessibleRole.BUTTON);
        chip.setAccessibleText("Place " + wording.title() + ", " + wording.details());
        Runnable select = () -> context.select(Selection.of(wording.id()));
        chip.setOnDragDetected(event -> mouse.dragFromTray(wording.id()));
        chip.setOnMouseDragged(mouse::followTrayDrag);
        chip.setOnMouseReleased(event -> mouse.drop());
        chip.setOnMouseClicked(event -> {
            if (event.isStillSincePress()) {
                chip.requestFocus();
                select.run();
                if (event.getClickCount() == 2) {
                    new ItemActions(context).place();
                }
            }
        });
        chip.setOnKeyPressed(event -> {
            KeyCode key = event.getCode();
            if (key == KeyCode.ENTER || key == KeyCode.SPACE || key == KeyCode.DELETE) {
                event.consume();
                select.run();
                if (key == KeyCode.ENTER) {
                    new ItemActions(context).place();
                } else if (key == KeyCode.DELETE) {
                    new ItemActions(context).delete();
                }
            }
        });
        return chip;
    }
}
