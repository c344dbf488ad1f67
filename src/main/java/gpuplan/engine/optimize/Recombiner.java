package gpuplan.engine.optimize;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Improves a layout by making many columns for some related jobs, and letting CP-SAT pick the best that go together. */
final class Recombiner {
    private static final int FEWEST_JOBS = 10;
    private static final int MOST_JOBS = 20;
    private static final int TRIES = 60;
    private static final double NOISE = 0.1;

    private final Layout layout;
    private final Random random;
    private final Neighbours neighbours;
    private final Sequencer sequencer;

    Recombiner(Layout layout, Random random) {
        this.layout = layout;
        this.random = random;
        this.neighbours = new Neighbours(layout, layout.problem.jobs(), random);
        this.sequencer = new Sequencer(layout, random);
    }

    void step(Timer timer) {
        if (neighbours.jobCount() == 0) {
            return;
        }
        Layout.Score before = layout.score();
        Set<Job> jobs = neighbours.pick(FEWEST_JOBS + random.nextInt(MOST_JOBS - FEWEST_JOBS + 1));
        List<Column> present = columnsOf(jobs);
        present.forEach(column -> {
            jobs.addAll(column.jobs());
            column.lots().forEach(layout::remove);
        });
        Map<Set<List<Long>>, Column> columns = new LinkedHashMap<>();
        present.forEach(column -> columns.put(column.key(), column));
        int emptied = layout.mark();
        for (int attempt = 0; attempt < TRIES && !timer.isUp(); attempt++) {
            // A few at a time meet less of each other, and so show where each would rather be.
            List<Job> order = neighbours.inSomeOrder(jobs);
            sequencer.placeAll(
                    order.subList(0, attempt % 2 == 0 ? order.size() : 1 + random.nextInt(order.size())),
                    NOISE * random.nextDouble());
            columnsOf(jobs).stream()
                    .filter(column -> jobs.containsAll(column.jobs()))
                    .forEach(column -> columns.putIfAbsent(column.key(), column));
            layout.rollBack(emptied);
        }
        List<Column> picked = new ColumnModel(layout, jobs, List.copyOf(columns.values()), present).solve(timer);
        boolean fits = picked.stream().flatMap(column -> column.lots().stream()).allMatch(layout::addAndCheck);
        if (!fits || !layout.isWithinBudgets() || !layout.score().beats(before)) {
            layout.rollBack(0);
        }
        layout.commit();
    }

    private List<Column> columnsOf(Set<Job> jobs) {
        List<Column> columns = new ArrayList<>();
        Set<Job> seen = new HashSet<>();
        for (Job job : jobs) {
            if (layout.isPlaced(job) && !seen.contains(job)) {
                Column column = Column.around(job, layout);
                seen.addAll(column.jobs());
                columns.add(column);
            }
        }
        return columns;
    }
}
