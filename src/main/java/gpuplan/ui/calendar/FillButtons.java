package gpuplan.ui.calendar;

import gpuplan.model.time.Dates;
import gpuplan.ui.calendar.geometry.Container;
import gpuplan.ui.calendar.geometry.Container.IdleStretch;
import gpuplan.ui.calendar.geometry.Patch;
import gpuplan.ui.calendar.geometry.TimeAxis;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.controls.Nodes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/**
 * A "Fill it" button on the idle stretch under the pointer, and on each one of the selected reservation. The buttons are
 * nodes, so showing one repaints no canvas.
 */
final class FillButtons extends Group {

    private static final double WIDTH = 48;
    private static final double HEIGHT = 20;
    private static final double INSET = 6;
    private static final int MOST_BUTTONS = 12;

    private final List<Button> buttons = new ArrayList<>();
    private final List<IdleStretch> shown = new ArrayList<>();

    /** Null in a calendar that takes no edits, which shows no buttons. */
    private @Nullable Consumer<IdleStretch> fill;

    private List<IdleStretch> ofSelection = List.of();

    /** The idle stretch that the pointer was last over, until the pointer leaves its reservation. */
    private @Nullable IdleStretch pointedAt;

    void setOnFill(Consumer<IdleStretch> action) {
        fill = action;
    }

    /** Called for each frame. What the pointer was over may have moved since. */
    void show(Frame frame, List<IdleStretch> inSelection) {
        ofSelection = inSelection;
        pointedAt = null;
        place(frame);
    }

    /** Follows the pointer, given on the canvas, and gives the idle stretch that it is right over. */
    Optional<IdleStretch> point(Frame frame, double x, double y) {
        Optional<Container> container = frame.containerAt(x, y);
        Optional<IdleStretch> under = container.stream()
                .flatMap(around -> frame.idleIn(around).stream())
                .filter(stretch -> stretch.isAt(frame.axis(), x, frame.layoutY(y)))
                .findFirst();
        IdleStretch before = pointedAt;
        // The way to a button that hangs from the lower edge may lead over work.
        boolean stillInside = before != null
                && container
                        .filter(around ->
                                around.first().id().equals(before.reservation().id()))
                        .isPresent();
        pointedAt = under.orElse(stillInside ? before : null);
        if (!Objects.equals(before, pointedAt)) {
            place(frame);
        }
        return under;
    }

    void pointAway(Frame frame) {
        pointedAt = null;
        place(frame);
    }

    /** Where two buttons would overlap, the one under the pointer, or else the earlier, is kept. */
    private void place(Frame frame) {
        List<IdleStretch> stretches = fill == null || !frame.data().marks().isEmpty()
                ? List.of()
                : Stream.concat(Stream.ofNullable(pointedAt), ofSelection.stream())
                        .toList();
        shown.clear();
        List<Rectangle2D> places = new ArrayList<>();
        for (IdleStretch stretch : stretches) {
            Rectangle2D place = placeOf(frame, stretch);
            if (shown.size() < MOST_BUTTONS
                    && frame.isOverLanes(place.getMinY())
                    && frame.isOverLanes(place.getMaxY() - 1)
                    && places.stream().noneMatch(place::intersects)) {
                Button button = button(shown.size());
                button.resizeRelocate(place.getMinX(), place.getMinY(), WIDTH, HEIGHT);
                button.setAccessibleText("Fill the idle time of "
                        + Dates.range(stretch.window(), frame.evaluation().zone()));
                places.add(place);
                shown.add(stretch);
            }
        }
        for (int index = 0; index < buttons.size(); index++) {
            buttons.get(index).setVisible(index < shown.size());
        }
    }

    /** On the hatching if that has room. Otherwise it hangs from the reservation's lower edge, and so hides no label. */
    private static Rectangle2D placeOf(Frame frame, IdleStretch stretch) {
        TimeAxis axis = frame.axis();
        Patch room = stretch.rooms(HEIGHT).stream()
                .filter(patch -> axis.widthOf(patch.window().intersect(axis.visible())) >= WIDTH + 2 * INSET)
                .max(Comparator.comparingDouble(Patch::height))
                .orElse(null);
        if (room != null) {
            double left = Math.max(axis.left(), axis.x(room.window().start())) + INSET;
            return at(left, frame.y(room.top()) + Math.min(INSET, (room.height() - HEIGHT) / 2));
        }
        double from = Math.max(axis.left(), axis.x(stretch.window().start()));
        double to = Math.min(axis.right(), axis.x(stretch.window().end()));
        double bottom = frame.layout().barsOf(stretch.reservation().id()).get(0).bottom();
        double left = Math.max(axis.left(), Math.min(axis.right() - WIDTH - 12, (from + to - WIDTH) / 2));
        return at(left, Math.min(frame.y(bottom) - INSET, frame.lanesBottom() - HEIGHT));
    }

    private static Rectangle2D at(double left, double top) {
        return new Rectangle2D(Math.rint(left), Math.rint(top), WIDTH, HEIGHT);
    }

    private Button button(int index) {
        if (index == buttons.size()) {
            Button button = Nodes.button(
                    "Fill it", () -> Objects.requireNonNull(fill).accept(shown.get(index)), "accent", "fill-it");
            button.setManaged(false);
            button.setTooltip(Nodes.tooltip("Run a pool on these idle GPUs (F)"));
            button.setOnKeyPressed(event -> {
                if (event.getCode() == KeyCode.ENTER) {
                    event.consume();
                    button.fire();
                }
            });
            // The timeline would take a press here for the start of a drag.
            button.addEventHandler(MouseEvent.ANY, event -> {
                if (event.getEventType() != MouseEvent.MOUSE_EXITED_TARGET) {
                    event.consume();
                }
            });
            buttons.add(button);
            getChildren().add(button);
            button.applyCss();
        }
        return buttons.get(index);
    }
}
