package gpuplan.engine.sizing;

import gpuplan.model.catalog.Machine;
import gpuplan.model.rules.AllowedValues;
import gpuplan.model.rules.Terms;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Fits wishes to the windows and node counts that a provider sells. Lengths always round up. */
public final class SaleableShapes {
    private SaleableShapes() {}

    /** The shortest window whose usable hours hold {@code work}; empty if none is long enough. */
    public static Optional<Window> shortestFor(Terms terms, Instant start, Duration work) {
        AllowedValues hours = terms.hours();
        Duration needed = work.plus(terms.closing());
        if (hours == null) {
            return Optional.of(Window.of(start, needed));
        }
        OptionalLong sold = hours.atLeast(hoursUp(needed.plus(terms.shortfall())));
        return sold.isPresent() ? Optional.of(window(terms, start, sold.getAsLong())) : Optional.empty();
    }

    /** The shortest window on sale that lasts {@code wanted}, or the longest of all. */
    public static Window atLeast(Terms terms, Instant start, Duration wanted) {
        AllowedValues hours = terms.hours();
        if (hours == null) {
            return Window.of(start, wanted.compareTo(Duration.ZERO) > 0 ? wanted : Duration.ofHours(1));
        }
        return window(
                terms,
                start,
                hours.atLeast(hoursUp(wanted.plus(terms.shortfall()))).orElse(hours.most()));
    }

    /** The longest window on sale that lasts no more than {@code wanted}, or the shortest of all. */
    public static Window atMost(Terms terms, Instant start, Duration wanted) {
        AllowedValues hours = terms.hours();
        if (hours == null) {
            return atLeast(terms, start, wanted);
        }
        return window(
                terms,
                start,
                hours.atMost(wanted.plus(terms.shortfall()).toHours()).orElse(hours.least()));
    }

    /** The window of a nominal length. */
    public static Window window(Terms terms, Instant start, long nominalHours) {
        return Window.of(start, Duration.ofHours(nominalHours).minus(terms.shortfall()));
    }

    /** The length by which the provider names a window. */
    public static Duration nominalLength(Terms terms, Window window) {
        return window.length().plus(terms.shortfall());
    }

    /** Such as {@code 21 days}. */
    public static String lengthText(Terms terms, Window window) {
        return Hours.inDays(nominalLength(terms, window));
    }

    /** Lengths sold by the hour stand for "no step is stated", so anything between two of them passes. */
    public static boolean sellsLength(Terms terms, Window window) {
        AllowedValues hours = terms.hours();
        Duration nominal = nominalLength(terms, window);
        return hours == null || (hours.has(nominal.toHours()) && hours.has(hoursUp(nominal)));
    }

    public static boolean keepsClock(Terms terms, Window window) {
        return isAt(terms.startTime(), window.start()) && isAt(terms.endTime(), window.end());
    }

    private static boolean isAt(@Nullable LocalTime clock, Instant instant) {
        return clock == null || LocalTime.ofInstant(instant, ZoneOffset.UTC).equals(clock);
    }

    /** The smallest count on sale that holds {@code wanted} nodes, or the largest of all. */
    public static int nodes(Terms terms, @Nullable Machine machine, int wanted) {
        Integer vcpus = machine == null ? null : machine.vcpus();
        int leastForVcpus = vcpus == null ? 1 : (terms.leastVcpus() + vcpus - 1) / vcpus;
        return (int) terms.nodes()
                .atLeast(Math.max(wanted, leastForVcpus))
                .orElse(terms.nodes().most());
    }

    static long hoursUp(Duration length) {
        return length.plusHours(1).minusNanos(1).toHours();
    }
}
