package gpuplan.ui.calendar.geometry;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.basics.Item;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.util.Optional;

/** A shape on a lane. Tops are in pixels from the top of the first cloud's heading. */
public sealed interface Bar {
    String id();

    Window window();

    double top();

    double height();

    /** When the previous bar in this row ends. A label to the left of this bar must not reach past that. */
    Instant roomFrom();

    default double bottom() {
        return top() + height();
    }

    default double middle() {
        return top() + height() / 2;
    }

    /** A reservation: a heading over the space for its runs. */
    record Block(ResolvedReservation reservation, double top, double height, Instant roomFrom) implements Bar {
        public static final double HEADING = 21;
        public static final double INSET = 3;

        @Override
        public String id() {
            return reservation.id();
        }

        @Override
        public Window window() {
            return reservation.life();
        }

        /** In the same place, with its reservation as a later schedule has it; empty if that is gone. */
        public Optional<Block> in(Schedule schedule) {
            return schedule.supply().find(id()).map(later -> new Block(later, top, height, roomFrom));
        }
    }

    /** A run, inside its reservation or by itself. It reaches only as far as it takes GPUs. */
    record Work(ResolvedRun run, Silhouette outline, Instant roomFrom) implements Bar {
        @Override
        public String id() {
            return run.workload().id();
        }

        @Override
        public Window window() {
            return outline.bounds().window();
        }

        @Override
        public double top() {
            return outline.bounds().top();
        }

        @Override
        public double height() {
            return outline.bounds().height();
        }

        /** In the same place, with its run as a later schedule has it; empty if that is gone. */
        public Optional<Work> in(Schedule schedule) {
            return schedule.find(id())
                    .flatMap(workload -> workload.run(run.index()))
                    .map(later -> new Work(later, outline, roomFrom));
        }
    }

    /** A commitment's term or a token workload's dates, in a row under its provider's lanes. It cannot be dragged. */
    record Band(Item item, Window window, double top) implements Bar {
        public static final double ROW_HEIGHT = 44;
        public static final double MARGIN = 8;

        @Override
        public String id() {
            return item.id();
        }

        @Override
        public double height() {
            return ROW_HEIGHT - 2 * MARGIN;
        }

        @Override
        public Instant roomFrom() {
            return Instant.EPOCH;
        }
    }
}
