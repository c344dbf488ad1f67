package gpuplan.ui.calendar.geometry;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * A reservation with its extensions, and the work that is stacked inside.
 *
 * @param idle what is paid for and not used, in order of time
 * @param excess the work that rises above the reservation's GPUs
 * @param brim the height that work reaches when it takes every GPU
 * @param gpusOver the most GPUs by which the work passes the reservation's; 0 unless it is overfull
 */
public record Container(
        List<Bar.Block> pieces,
        List<Figure> figures,
        List<Patch> idle,
        List<Patch> excess,
        double brim,
        long gpusOver) {

    /** Idle time that is broken for less than this, as by a nightly job or a daily peak, is still one stretch. */
    private static final Duration BREAK = Duration.ofDays(1);

    /** Less than this is not worth filling. A block's last half hour, which the provider takes back, is less. */
    private static final Duration WORTH_FILLING = Duration.ofHours(1);

    /**
     * A stretch of idle time that is still to come.
     *
     * @param patches its idle GPUs, in order of time
     */
    public record IdleStretch(ResolvedReservation reservation, Window window, List<Patch> patches) {

        /** In pixels. A sliver of idle time can be pointed at from this far beside it. */
        private static final double REACH = 2;

        /** The widest rectangles of at least some height, in pixels, that are idle throughout. */
        public List<Patch> rooms(double lowest) {
            return new Silhouette(patches).rooms(lowest, Duration.ZERO);
        }

        /** {@code x} is on the canvas, and {@code y} in the layout's pixels. */
        public boolean isAt(TimeAxis axis, double x, double y) {
            Window near = new Window(axis.instantAt(x - REACH), axis.instantAt(x + REACH));
            return patches.stream()
                    .anyMatch(patch -> y >= patch.top()
                            && y < patch.bottom()
                            && patch.window().overlaps(near));
        }
    }

    public Bar.Block first() {
        return pieces.get(0);
    }

    /** From the start of the reservation to the end of its last extension. */
    public Window window() {
        return first().window().span(Lists.last(pieces).window());
    }

    /** The stretches within some dates that work could fill, in order. There are none if it is cancelled, or its GPUs are unknown. */
    public List<IdleStretch> idleIn(Window dates) {
        ResolvedReservation reservation = first().reservation();
        if (reservation.stated().isCancelled() || reservation.gpus() == 0) {
            return List.of();
        }
        Window usable = dates.intersect(Window.between(reservation.start(), window().end()));
        List<IdleStretch> stretches = new ArrayList<>();
        List<Patch> patches = new ArrayList<>();
        Instant end = usable.start();
        for (Patch patch : idle) {
            Window ahead = patch.window().intersect(usable);
            if (ahead.isEmpty()) {
                continue;
            }
            if (!ahead.start().isBefore(end.plus(BREAK))) {
                close(patches, stretches);
            }
            patches.add(new Patch(ahead, patch.top(), patch.bottom()));
            end = Instants.later(end, ahead.end());
        }
        close(patches, stretches);
        return stretches;
    }

    private void close(List<Patch> patches, List<IdleStretch> stretches) {
        patches.stream()
                .map(Patch::window)
                .reduce(Window::span)
                .filter(window -> window.length().compareTo(WORTH_FILLING) >= 0)
                .ifPresent(
                        window -> stretches.add(new IdleStretch(first().reservation(), window, List.copyOf(patches))));
        patches.clear();
    }
}
