package gpuplan.benchmark;

import gpuplan.model.plan.Plan;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeoutException;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import org.openjdk.jmh.annotations.Benchmark;

/** Opens a large plan and makes 1,000 edits on its calendar, each of them evaluated and drawn before the next. */
public class MemoryBenchmark extends InstalledAppBenchmark {
    private static final int EDITS = 1000;
    private static final int EDITS_TO_A_WORKLOAD = 10;
    private static final Path STATUS = Path.of("/proc/self/status");

    @Benchmark
    public void editOneThousandTimes() throws IOException, TimeoutException {
        try (DrivenWindow window = new DrivenWindow(LargeQuarters.planned(LargeQuarters.WORKLOADS))) {
            System.out.printf("%n| Edits | Resident | Most resident so far | Live heap |%n|---|---|---|---|%n");
            print(0);
            List<String> movable = window.ask(window::movableWorkloads);
            for (int edit = 0; edit < EDITS; edit++) {
                if (edit % EDITS_TO_A_WORKLOAD == 0) {
                    select(window, movable.get(edit / EDITS_TO_A_WORKLOAD % movable.size()));
                }
                nudge(window, edit % 2 == 0 ? KeyCode.RIGHT : KeyCode.LEFT);
                if ((edit + 1) % (EDITS / 4) == 0) {
                    print(edit + 1);
                }
            }
        }
    }

    private static void select(DrivenWindow window, String id) {
        window.frame(() -> {
            Point2D grip = window.bringIntoView(id);
            window.mouse(MouseEvent.MOUSE_PRESSED, grip);
            window.mouse(MouseEvent.MOUSE_RELEASED, grip);
        });
    }

    private static void nudge(DrivenWindow window, KeyCode arrow) {
        Plan before = window.ask(() -> {
            Plan shown = window.calendar().evaluation().plan();
            window.shortcut(arrow);
            return shown;
        });
        window.frameWhen(() -> !window.calendar().evaluation().plan().equals(before));
    }

    /** The resident size is read first, so that the collection which finds the live heap does not flatter it. */
    private static void print(int edits) throws IOException {
        String resident = status("VmRSS") + " | " + status("VmHWM");
        // A request is ignored while native code holds an array, as the rasteriser and the store do.
        long before = fullCollections();
        while (fullCollections() == before) {
            System.gc();
        }
        System.out.printf(
                Locale.ROOT,
                "| %d | %s | %.1f MB |%n",
                edits,
                resident,
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6);
    }

    /** By the serial collector, which the fork's flags choose. */
    private static long fullCollections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> collector.getName().equals("MarkSweepCompact"))
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .findFirst()
                .orElseThrow();
    }

    private static String status(String field) throws IOException {
        if (!Files.exists(STATUS)) {
            return "known only on Linux";
        }
        String line = Files.readAllLines(STATUS).stream()
                .filter(any -> any.startsWith(field))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1_000_000 + " MB";
    }
}
