package gpuplan.engine.evaluation;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Window;
import java.time.ZoneId;
import java.util.List;

/**
 * Runs stacked by their GPUs, for a picture with time across and GPUs upwards. No two tiles overlap, and a run's area is
 * its GPU-hours. A tile lies above {@code capacity} only while every GPU below that is taken.
 *
 * @param capacity the GPUs held; for runs outside a reservation, or on an unknown machine, the most that they take
 * @param height the GPUs from the bottom to the top of the highest tile, and at least the capacity
 * @param idle what is paid for and not used, in order of time
 */
public record GpuStack(long capacity, long height, List<Layer> layers, List<Tile> idle) {

    /** The GPUs numbered from {@code from} up to {@code to}, counting from 0 at the bottom, over a stretch of time. */
    public record Tile(Window window, long from, long to) {

        public long gpus() {
            return to - from;
        }
    }

    /**
     * One run's tiles, in order of time.
     *
     * @param stranded where it would run before or after its reservation, and so has no GPUs
     */
    public record Layer(ResolvedRun run, List<Tile> tiles, List<Tile> stranded) {}

    /** The work on a reservation and its extensions. */
    public static GpuStack in(Schedule schedule, ResolvedReservation reservation) {
        List<Window> paid = schedule.supply().pieces(reservation).stream()
                .flatMap(piece -> paidTime(piece).stream())
                .toList();
        return new Stacker(
                        schedule.runsOn(reservation),
                        reservation.gpus(),
                        schedule.inputs().zone())
                .stack(paid);
    }

    /** One or more pay-as-you-go runs, one on top of another. */
    public static GpuStack of(List<ResolvedRun> runs, ZoneId zone) {
        ResolvedRun first = runs.get(0);
        if (runs.size() == 1
                && first.isSteady()
                && first.gpus() > 0
                && !first.window().isEmpty()) {
            // Most of a large plan's runs are like this, and the calendar stacks them all after each edit.
            Layer box = new Layer(first, List.of(new Tile(first.window(), 0, first.gpus())), List.of());
            return new GpuStack(first.gpus(), first.gpus(), List.of(box), List.of());
        }
        return new Stacker(runs, 0, zone).stack(List.of());
    }

    /** The stretches in which a reservation's GPUs are held. A cancelled one holds them until it was cancelled. */
    public static List<Window> paidTime(ResolvedReservation reservation) {
        return reservation.status() == Status.CANCELLED ? reservation.usable() : reservation.held();
    }

    /** The parts of the runs that the reservation has no GPUs for. */
    public List<Tile> excess() {
        if (height == capacity) {
            return List.of();
        }
        return layers.stream()
                .flatMap(layer -> layer.tiles().stream())
                .filter(tile -> tile.to() > capacity)
                .map(tile -> new Tile(tile.window(), Math.max(capacity, tile.from()), tile.to()))
                .toList();
    }
}
