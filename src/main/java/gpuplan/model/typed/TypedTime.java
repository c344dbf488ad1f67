package gpuplan.model.typed;

import java.time.LocalTime;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The one rule for a time of day, such as {@code 18}, {@code 18:30}, {@code 1830}, {@code 6pm}, {@code 6.30 p.m.} or {@code noon}. */
public final class TypedTime {
    private static final Pattern CLOCK = Pattern.compile(
            "(?<hour>[01]?\\d|2[0-3])(?:[:.h]?(?<minute>[0-5]\\d)(?::(?<second>[0-5]\\d))?)? ?(?:h|(?<half>[ap])\\.?m\\.?)?");
    private static final int HOURS_ON_A_DIAL = 12;

    private TypedTime() {}

    /** Empty if the text is not a time of day. */
    public static Optional<LocalTime> read(String typed) {
        String text = FullWidth.narrowed(typed).replaceAll("\\h+", " ").strip().toLowerCase(Locale.ROOT);
        if (text.equals("noon") || text.equals("midnight")) {
            return Optional.of(text.equals("noon") ? LocalTime.NOON : LocalTime.MIDNIGHT);
        }
        Matcher clock = CLOCK.matcher(text);
        if (!clock.matches()) {
            return Optional.empty();
        }
        int hour = number(clock, "hour");
        String half = clock.group("half");
        if (half != null && hour > HOURS_ON_A_DIAL) {
            return Optional.empty();
        }
        return Optional.of(LocalTime.of(
                half == null ? hour : hour % HOURS_ON_A_DIAL + (half.equals("p") ? HOURS_ON_A_DIAL : 0),
                number(clock, "minute"),
                number(clock, "second")));
    }

    private static int number(Matcher clock, String group) {
        return clock.group(group) == null ? 0 : Integer.parseInt(clock.group(group));
    }
}
