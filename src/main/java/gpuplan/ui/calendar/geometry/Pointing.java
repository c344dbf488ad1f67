package gpuplan.ui.calendar.geometry;

import gpuplan.model.time.Window;
import gpuplan.ui.calendar.geometry.CalendarLayout.Grip;
import gpuplan.ui.calendar.geometry.CalendarLayout.Hit;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what is at a point. {@code x} is on the canvas, and {@code y} in the layout's pixels. */
record Pointing(TimeAxis axis, double x, double y) {

    private static final double REACH = 5;

    /** Where several things are within reach, the first of these wins. */
    private enum Claim {
        RESERVATION_END,
        RESERVATION_START,
        RUN_END,
        ON_A_RUN,
        NEAR_A_RUN,
        RESERVATION_BODY
    }

    private record Candidate(Hit hit, Claim claim) {}

    Optional<Hit> in(Lane lane) {
        Stream<Figure> figures = Stream.concat(
                lane.lone().stream(), lane.containers().stream().flatMap(container -> container.figures().stream()));
        return Stream.concat(
                        lane.bars().stream().filter(this::isLevelWith).flatMap(bar -> candidate(bar).stream()),
                        figures.flatMap(figure -> onCaption(figure).stream()))
                .min(Comparator.comparing(Candidate::claim))
                .map(Candidate::hit);
    }

    boolean isOn(Bar bar) {
        return isLevelWith(bar) && grip(bar).isPresent();
    }

    private boolean isLevelWith(Bar bar) {
        return y >= bar.top() && y < bar.bottom();
    }

    private Optional<Candidate> candidate(Bar bar) {
        return grip(bar).flatMap(grip -> claim(bar, grip).map(claim -> new Candidate(new Hit(bar, grip), claim)));
    }

    private Optional<Claim> claim(Bar bar, Grip grip) {
        if (!(bar instanceof Bar.Work work)) {
            return Optional.of(
                    switch (grip) {
                        case END -> Claim.RESERVATION_END;
                        case START -> Claim.RESERVATION_START;
                        case BODY -> Claim.RESERVATION_BODY;
                    });
        }
        // The whole row of a series can be picked up, and not only its ticks.
        boolean wholeRow = work.run().reservation() == null || work.run().repeats();
        if (!wholeRow && !touches(work, 2 * REACH)) {
            return Optional.empty();
        }
        return Optional.of(grip == Grip.END ? Claim.RUN_END : touches(work, 1) ? Claim.ON_A_RUN : Claim.NEAR_A_RUN);
    }

    private boolean touches(Bar.Work work, double pixels) {
        return work.outline().patchesIn(new Window(axis.instantAt(x - pixels), axis.instantAt(x + pixels))).stream()
                .anyMatch(patch -> y >= patch.top() && y < patch.bottom());
    }

    /** A caption stands for the run above or below the pointer. */
    private Optional<Candidate> onCaption(Figure figure) {
        Patch caption = figure.caption();
        Instant time = axis.instantAt(x);
        if (caption == null || y < caption.top() || y >= caption.bottom()) {
            return Optional.empty();
        }
        List<Bar.Work> begun = figure.bars().stream()
                .filter(bar ->
                        caption.window().contains(time) && !bar.window().start().isAfter(time))
                .toList();
        return begun.stream()
                .reduce((earlier, later) -> later)
                .map(bar -> new Candidate(new Hit(bar, Grip.BODY), Claim.NEAR_A_RUN));
    }

    private Optional<Grip> grip(Bar bar) {
        double left = axis.x(bar.window().start());
        double right = Math.max(left + REACH, axis.x(bar.window().end()));
        double inside = right - left < 4 * REACH ? 0 : REACH;
        if (x < left - REACH || x > right + REACH) {
            return Optional.empty();
        }
        if (x >= right - inside && !(bar instanceof Bar.Band)) {
            return Optional.of(Grip.END);
        }
        return Optional.of(x <= left + inside && bar instanceof Bar.Block ? Grip.START : Grip.BODY);
    }
}
