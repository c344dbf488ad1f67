package gpuplan.benchmark;

import gpuplan.model.plan.Plan;
import gpuplan.ui.calendar.geometry.Lane;
import gpuplan.ui.calendar.geometry.TimeAxis;
import gpuplan.ui.calendar.paint.Frame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import javafx.geometry.Point2D;
import javafx.scene.input.MouseEvent;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** Times the frames of scrolling, panning, and dragging and dropping on the calendar: just after opening, and warm. */
public class CalendarBenchmark extends InstalledAppBenchmark {
    private static final int FRAMES = 200;
    private static final int DRAGS = 10;
    private static final int FRAMES_TO_SETTLE = 8;
    private static final int MOST_FRAMES_AWAITED = 60;
    private static final int MOVES_IN_A_DRAG = 18;
    /** More than a day, so that every move proposes another edit. */
    private static final double PIXELS_A_MOVE = 12;

    @Param("300")
    public int workloads;

    /** The length of each frame of the current gesture, in nanoseconds. */
    private final List<Long> frames = new ArrayList<>();

    @Benchmark
    public void scrollAndDrag() throws IOException, TimeoutException {
        try (DrivenWindow window = new DrivenWindow(LargeQuarters.planned(workloads))) {
            System.out.printf("%n| Gesture | Frames | Median | 95th percentile | Longest |%n|---|---|---|---|---|%n");

            Random random = new Random(1);
            for (String pass : List.of("just opened", "warm")) {
                scroll(window);
                report("Scroll, " + pass);
                pan(window);
                report("Pan, " + pass);
                int moved = 0;
                for (int drag = 0; drag < DRAGS; drag++) {
                    List<String> movable = window.ask(() -> movableWorkloads(window.calendar()));
                    moved += drag(window, movable.get(random.nextInt(movable.size()))) ? 1 : 0;
                }
                report("Drag and drop, " + pass + " (" + moved + " of " + DRAGS + " accepted)");
            }
        }
    }

    /** Workloads whose one run is wide enough to be picked up by its middle, and leaves room to move. */
    private static List<String> movableWorkloads(Frame frame) {
        TimeAxis axis = frame.axis();
        return frame.evaluation().schedule().workloads().stream()
                .filter(workload -> workload.runs().size() == 1)
                .map(workload -> workload.runs().get(0))
                .filter(run -> axis.widthOf(run.window()) > 20 && axis.x(run.end()) < 0.7 * axis.right())
                .map(run -> run.workload().id())
                .toList();
    }

    private void report(String gesture) {
        Collections.sort(frames);
        System.out.printf(
                Locale.ROOT,
                "| %s | %d | %.1f ms | %.1f ms | %.0f ms |%n",
                gesture,
                frames.size(),
                percentile(frames, 50) / 1e6,
                percentile(frames, 95) / 1e6,
                percentile(frames, 100) / 1e6);
        frames.clear();
    }

    private static long percentile(List<Long> sorted, int percent) {
        return sorted.get((sorted.size() * percent + 99) / 100 - 1);
    }

    /** From the top to the bottom, so that every lane is seen. */
    private void scroll(DrivenWindow window) {
        double height = window.ask(() -> window.calendar().layout().height());
        window.frame(() -> window.wheel(0, -height));
        for (int frame = 0; frame < FRAMES; frame++) {
            frames.add(window.frame(() -> window.wheel(0, height / FRAMES)));
        }
    }

    /** To and fro, in the fullest lane. */
    private void pan(DrivenWindow window) {
        window.frame(() -> {
            Lane fullest = Collections.max(
                    window.calendar().layout().lanes(),
                    Comparator.comparing(lane -> lane.bars().size()));
            window.wheel(0, fullest.top() - window.calendar().scroll());
        });
        for (int frame = 0; frame < FRAMES; frame++) {
            double across = (frame + 10) / 20 % 2 == 0 ? PIXELS_A_MOVE : -PIXELS_A_MOVE;
            frames.add(window.frame(() -> window.wheel(across, 0)));
        }
    }

    /**
     * Counts the press, each move, the drop, and the slowest frame both while the cost is awaited and after the drop.
     *
     * @return whether the drop changed the plan
     */
    private boolean drag(DrivenWindow window, String id) {
        Point2D grip = window.ask(() -> window.bringIntoView(id));
        Plan before = window.ask(() -> window.calendar().evaluation().plan());
        frames.add(window.frame(() -> window.mouse(MouseEvent.MOUSE_PRESSED, grip)));
        for (int move = 1; move <= MOVES_IN_A_DRAG; move++) {
            Point2D pointer = grip.add(move * PIXELS_A_MOVE, 0);
            frames.add(window.frame(() -> window.mouse(MouseEvent.MOUSE_DRAGGED, pointer)));
        }
        frames.add(slowestUntil(window, () -> window.textOf("drag-note").matches("(?s).*(\\$|in cost).*")));

        frames.add(window.frame(
                () -> window.mouse(MouseEvent.MOUSE_RELEASED, grip.add(MOVES_IN_A_DRAG * PIXELS_A_MOVE, 0))));
        BooleanSupplier changed = () -> !window.calendar().evaluation().plan().equals(before);
        frames.add(slowestUntil(window, changed));
        return window.ask(changed::getAsBoolean);
    }

    /** The slowest frame until a result arrives, or just after. Counting idle frames would flatter the percentiles. */
    private static long slowestUntil(DrivenWindow window, BooleanSupplier arrived) {
        long slowest = 0;
        AtomicBoolean seen = new AtomicBoolean();
        for (int frame = 0; frame < MOST_FRAMES_AWAITED && !seen.get(); frame++) {
            slowest = Math.max(slowest, window.frame(() -> seen.set(arrived.getAsBoolean())));
        }
        for (int frame = 0; frame < FRAMES_TO_SETTLE; frame++) {
            slowest = Math.max(slowest, window.frame(() -> {}));
        }
        return slowest;
    }
}
