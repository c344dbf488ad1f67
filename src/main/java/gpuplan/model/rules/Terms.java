package gpuplan.model.rules;

import gpuplan.model.time.Instants;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * The shapes in which an option sells one kind of machine.
 *
 * @param hours the nominal lengths on sale; null where any length goes
 * @param startTime the UTC time of day at which every window starts, if there is one
 * @param endTime the UTC time of day at which every window ends, if there is one
 * @param leastVcpus the smallest order, in vCPUs
 * @param longestLead null where booking is always open
 * @param closing paid time at the end in which the provider shuts the machines down
 * @param shareable whether other accounts may use the reservation
 */
public record Terms(
        @Nullable AllowedValues hours,
        @Nullable LocalTime startTime,
        @Nullable LocalTime endTime,
        AllowedValues nodes,
        int leastVcpus,
        Duration shortestLead,
        @Nullable Duration longestLead,
        Duration closing,
        boolean shareable) {

    /** How much less than its nominal length a window lasts: a day from 12:00 to 11:30 is 30 minutes short. */
    public Duration shortfall() {
        return startTime == null || endTime == null
                ? Duration.ZERO
                : Duration.ofSeconds(startTime.toSecondOfDay() - endTime.toSecondOfDay());
    }

    /** The first start on sale that is not before {@code notBefore}. */
    public Instant nextStart(Instant notBefore) {
        if (startTime == null) {
            return Instants.roundUp(notBefore, ChronoUnit.HOURS);
        }
        Instant sameDay = notBefore.atOffset(ZoneOffset.UTC).with(startTime).toInstant();
        return sameDay.isBefore(notBefore) ? sameDay.plus(Duration.ofDays(1)) : sameDay;
    }

    /** The last start on sale that is not after {@code notAfter}. */
    public Instant previousStart(Instant notAfter) {
        return nextStart(notAfter.minus(startStep()).plusNanos(1));
    }

    public Instant nearestStart(Instant wanted) {
        return nextStart(wanted.minus(startStep().dividedBy(2)));
    }

    /** The first start that can still be booked. */
    public Instant firstBookableStart(Instant now) {
        return nextStart(now.plus(shortestLead));
    }

    private Duration startStep() {
        return startTime == null ? Duration.ofHours(1) : Duration.ofDays(1);
    }

    /** These terms with the notice that an extension needs in place of a new booking's. */
    public Terms extending(ExtensionTerms extension) {
        return new Terms(
                extension.hours(),
                startTime,
                endTime,
                nodes,
                leastVcpus,
                extension.shortestLead(),
                extension.longestLead(),
                closing,
                shareable);
    }
}
