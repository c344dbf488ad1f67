package gpuplan.benchmark;

import gpuplan.model.plan.Plan;
import gpuplan.ui.calendar.geometry.Lane;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import javafx.geometry.Point2D;
import javafx.scene.input.MouseEvent;
import org.openjdk.jmh.annotations.Benchmark;

/** Scrolls, pans, drags and drops on the calendar of a large plan. It does so twice: just after opening, and warm. */
public class CalendarBenchmark extends InstalledAppBenchmark {
    private static final int FRAMES = 200;
    private static final int DRAGS = 10;
    private static final int FRAMES_TO_SETTLE = 8;
    private static final int MOVES_IN_A_DRAG = 18;
    /** More than a day, so that every move proposes another edit. */
    private static final double PIXELS_A_MOVE = 12;

    /** The longest that the JavaFX thread has kept a task waiting, in nanoseconds. */
    private final AtomicLong longestWait = new AtomicLong();

    private final List<Long> frames = new ArrayList<>();

    /** For each drop, the slowest of the frames that follow it, and the time until the calendar shows its result. */
    private final List<Long> slowestAfterDrop = new ArrayList<>();

    private final List<Long> untilShown = new ArrayList<>();

    @Benchmark
    public void scrollAndDrag() throws IOException, TimeoutException {
        ScheduledExecutorService probe = Executors.newSingleThreadScheduledExecutor();
        try (DrivenWindow window = new DrivenWindow(LargeQuarters.planned(LargeQuarters.WORKLOADS))) {
            var unused = probe.scheduleWithFixedDelay(
                    () -> {
                        long asked = System.nanoTime();
                        longestWait.accumulateAndGet(window.ask(System::nanoTime) - asked, Math::max);
                    },
                    0,
                    2,
                    TimeUnit.MILLISECONDS);
            System.out.printf(
                    "%n| Gesture | Frames | Median | 95th percentile | Longest | Longest wait for the JavaFX thread |%n|---|---|---|---|---|---|%n");
            List<String> movable = window.ask(window::movableWorkloads);
            Random random = new Random(1);
            measure("At rest, just opened", () -> rest(window));
            for (String pass : List.of("just opened", "warm")) {
                measure("Scroll, " + pass, () -> scroll(window));
                measure("Pan, " + pass, () -> pan(window));
                measure(
                        "Drag and drop, " + pass,
                        () -> random.ints(DRAGS, 0, movable.size()).forEach(index -> drag(window, movable.get(index))));
            }
            probe.shutdownNow();
            print("Slowest frame after each drop", slowestAfterDrop, "");
            print("From a drop until its bar has moved", untilShown, "");
        }
    }

    private void measure(String gesture, Runnable doing) {
        frames.clear();
        longestWait.set(0);
        doing.run();
        print(gesture, frames, Math.round(longestWait.get() / 1e6) + " ms");
    }

    private static void print(String name, List<Long> nanos, String wait) {
        Collections.sort(nanos);
        System.out.printf(
                Locale.ROOT,
                "| %s | %d | %.1f ms | %.1f ms | %.0f ms | %s |%n",
                name,
                nanos.size(),
                percentile(nanos, 50) / 1e6,
                percentile(nanos, 95) / 1e6,
                percentile(nanos, 100) / 1e6,
                wait);
    }

    private static long percentile(List<Long> sorted, int percent) {
        return sorted.get((sorted.size() * percent + 99) / 100 - 1);
    }

    /** The first seconds, in which the user reads the screen and the inspector is built. */
    private void rest(DrivenWindow window) {
        for (int frame = 0; frame < FRAMES; frame++) {
            frames.add(window.frame(() -> {}));
        }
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

    /** The frames that show the preview's cost and the plan after the drop count too. The inspector is open from the first drop on. */
    private void drag(DrivenWindow window, String id) {
        Point2D grip = window.ask(() -> window.bringIntoView(id));
        Plan before = window.ask(() -> window.calendar().evaluation().plan());
        frames.add(window.frame(() -> window.mouse(MouseEvent.MOUSE_PRESSED, grip)));
        for (int move = 1; move <= MOVES_IN_A_DRAG; move++) {
            Point2D pointer = grip.add(move * PIXELS_A_MOVE, 0);
            frames.add(window.frame(() -> window.mouse(MouseEvent.MOUSE_DRAGGED, pointer)));
        }
        frames.add(window.frameWhen(() -> window.textOf("drag-note").matches("(?s).*(\\$|in cost).*")));
        long dropped = System.nanoTime();
        frames.add(window.frame(
                () -> window.mouse(MouseEvent.MOUSE_RELEASED, grip.add(MOVES_IN_A_DRAG * PIXELS_A_MOVE, 0))));
        frames.add(slowestUntilSettled(window, before, dropped));
    }

    /** What follows a drop is spread over several frames. Counting the idle ones among them would flatter the percentiles. */
    private long slowestUntilSettled(DrivenWindow window, Plan before, long dropped) {
        long slowest = 0;
        boolean[] shown = {false};
        while (!shown[0]) {
            slowest = Math.max(
                    slowest,
                    window.frame(() ->
                            shown[0] = !window.calendar().evaluation().plan().equals(before)));
        }
        untilShown.add(System.nanoTime() - dropped);
        for (int frame = 0; frame < FRAMES_TO_SETTLE; frame++) {
            slowest = Math.max(slowest, window.frame(() -> {}));
        }
        slowestAfterDrop.add(slowest);
        return slowest;
    }
}
