package gpuplan.store;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Which older revisions and backups are kept: the last of each of 24 hours, of each of 30 days, and of every week.
 * Only hours and days that have a copy are counted, so a holiday or a wrong clock never empties the list.
 */
final class Thinning {
    private static final int HOURS_KEPT = 24;
    private static final int DAYS_KEPT = 30;

    private Thinning() {}

    /**
     * The copies that need not be kept. A copy dated in the future is kept, and takes no other copy's place.
     *
     * @param zone the user's, in which "yesterday" ends
     */
    static <T> List<T> surplus(List<T> newestFirst, Function<T, Instant> timeOf, Instant now, ZoneId zone) {
        Set<Instant> hours = new HashSet<>();
        Set<LocalDate> days = new HashSet<>();
        Set<LocalDate> weeks = new HashSet<>();
        List<T> surplus = new ArrayList<>();
        for (T copy : newestFirst) {
            ZonedDateTime time = timeOf.apply(copy).atZone(zone);
            if (time.toInstant().isAfter(now)) {
                continue;
            }
            boolean endsAnHour =
                    hours.add(time.truncatedTo(ChronoUnit.HOURS).toInstant()) && hours.size() <= HOURS_KEPT;
            boolean endsADay = days.add(time.toLocalDate()) && days.size() <= DAYS_KEPT;
            boolean endsAWeek = weeks.add(time.toLocalDate().with(DayOfWeek.MONDAY));
            if (!endsAnHour && !endsADay && !endsAWeek) {
                surplus.add(copy);
            }
        }
        return surplus;
    }
}
