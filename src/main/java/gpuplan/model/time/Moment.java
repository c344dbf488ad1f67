package gpuplan.model.time;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Optional;

/** A time as the user gave it: a whole day, whose zone is supplied later, or an exact instant. */
public sealed interface Moment {
    Instant start(ZoneId zone);

    /** For limits that include the whole day, such as a deadline. */
    Instant end(ZoneId zone);

    default LocalDate date(ZoneId zone) {
        return LocalDate.ofInstant(start(zone), zone);
    }

    /** The ISO 8601 spelling, which {@link #parse} reads back. */
    String iso();

    static Moment of(LocalDate date) {
        return new Day(date);
    }

    static Moment of(Instant instant) {
        return new Exact(instant);
    }

    /** Reads an ISO date, or an ISO instant with an offset. */
    static Optional<Moment> parse(String text) {
        try {
            String iso = text.strip().replace(' ', 'T').replaceFirst("([+-]\\d{2})(\\d{2})$", "$1:$2");
            return Optional.of(
                    iso.length() <= 10
                            ? of(LocalDate.parse(iso))
                            : of(OffsetDateTime.parse(iso).toInstant()));
        } catch (DateTimeException notATime) {
            return Optional.empty();
        }
    }

    /** A calendar day. */
    record Day(LocalDate day) implements Moment {
        @Override
        public Instant start(ZoneId zone) {
            return day.atStartOfDay(zone).toInstant();
        }

        @Override
        public Instant end(ZoneId zone) {
            return day.plusDays(1).atStartOfDay(zone).toInstant();
        }

        @Override
        public String iso() {
            return day.toString();
        }
    }

    /** An instant, the same in every zone. */
    record Exact(Instant instant) implements Moment {
        @Override
        public Instant start(ZoneId zone) {
            return instant;
        }

        @Override
        public Instant end(ZoneId zone) {
            return instant;
        }

        @Override
        public String iso() {
            return instant.toString();
        }
    }
}
