package gpuplan.ui.calendar.geometry;

import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
import java.time.Duration;
import java.time.Instant;

/** Maps the visible stretch of time onto the pixels from {@code left} to {@code right}. */
public record TimeAxis(Window visible, double left, double right) {
    private static final Duration MONTH = Duration.ofDays(33);
    private static final Duration WEEK = Duration.ofDays(8);
    private static final Duration NEAREST = Duration.ofDays(2);
    private static final Duration FURTHEST = Limits.LONGEST_WINDOW.plusDays(60);
    private static final double PIXELS_A_DAY_FOR_HOURLY_STEPS = 60;

    /** The whole period with a margin, and today too if it is shortly before. */
    public static Window wholePeriod(Window period, Instant now) {
        boolean soon =
                now.isBefore(period.start()) && now.isAfter(period.start().minus(Duration.ofDays(21)));
        return new Window(
                (soon ? now : period.start()).minus(Duration.ofDays(4)),
                period.end().plus(Duration.ofDays(8)));
    }

    public double x(Instant instant) {
        return left + (instant.getEpochSecond() - visible.start().getEpochSecond()) * pixelsPerSecond();
    }

    public Instant instantAt(double x) {
        return visible.start().plusSeconds(Math.round((x - left) / pixelsPerSecond()));
    }

    public Duration lengthOf(double pixels) {
        return Duration.ofSeconds(Math.round(pixels / pixelsPerSecond()));
    }

    public double widthOf(Window window) {
        return x(window.end()) - x(window.start());
    }

    public double pixelsPerDay() {
        return pixelsPerSecond() * Duration.ofDays(1).toSeconds();
    }

    private double pixelsPerSecond() {
        return Math.max(1, right - left)
                / (visible.end().getEpochSecond() - visible.start().getEpochSecond());
    }

    /** What a drag or an arrow key moves by, where the provider leaves a choice. */
    public Duration step() {
        return pixelsPerDay() >= PIXELS_A_DAY_FOR_HOURLY_STEPS ? Duration.ofHours(1) : Duration.ofDays(1);
    }

    public static Zoom zoomOf(Window visible) {
        long days = visible.length().toDays();
        return days <= 16 ? Zoom.WEEK : days <= 55 ? Zoom.MONTH : Zoom.QUARTER;
    }

    /** How much time the Month or the Week zoom shows. */
    public static Duration lengthAt(Zoom zoom) {
        return zoom == Zoom.WEEK ? WEEK : MONTH;
    }

    /** A stretch of time that begins just before {@code start}. */
    public static Window from(Instant start, Duration length) {
        return Window.of(start.minus(length.dividedBy(16)), length);
    }

    /** Keeps the instant at {@code x} where it is. A factor above 1 shows more time. */
    public Window scaled(double factor, double x) {
        long seconds = Math.max(
                NEAREST.toSeconds(),
                Math.min(FURTHEST.toSeconds(), Math.round(visible.length().toSeconds() * factor)));
        return Window.of(
                instantAt(x).minusSeconds(Math.round(seconds * (x - left) / Math.max(1, right - left))),
                Duration.ofSeconds(seconds));
    }
}
