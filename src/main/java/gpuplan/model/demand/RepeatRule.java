package gpuplan.model.demand;

import static java.util.Objects.requireNonNull;

import biweekly.ICalVersion;
import biweekly.io.ParseContext;
import biweekly.io.scribe.property.RecurrenceRuleScribe;
import biweekly.parameter.ICalParameters;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Require;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The days on which a job repeats: an iCalendar RRULE, taken apart. This is the one class that knows that syntax.
 *
 * @param parts the rule's values by name, such as {@code FREQ} and {@code WEEKLY}
 */
public record RepeatRule(Map<String, String> parts) {
    public static final Set<DayOfWeek> WEEKDAYS = Set.copyOf(EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY));

    private static final String DAY = "(MO|TU|WE|TH|FR|SA|SU)";
    private static final String WEEK = "[+-]?([1-9]|[1-4]\\d|5[0-3])";
    private static final String DAY_OF_YEAR = "[+-]?([1-9]\\d?|[12]\\d\\d|3[0-5]\\d|36[0-6])";

    /** The library skips a value that it cannot read, which would change the number of runs without a word. */
    private static final Map<String, Pattern> VALUES = Map.ofEntries(
            Map.entry("FREQ", Pattern.compile("DAILY|WEEKLY|MONTHLY|YEARLY")),
            Map.entry("INTERVAL", Pattern.compile("[1-9]\\d{0,3}")),
            Map.entry("COUNT", Pattern.compile("[1-9]\\d{0,5}")),
            Map.entry("UNTIL", Pattern.compile("\\d{8}(T\\d{6}Z?)?")),
            Map.entry("WKST", Pattern.compile(DAY)),
            Map.entry("BYDAY", listOf("(" + WEEK + ")?" + DAY)),
            Map.entry("BYMONTHDAY", listOf("[+-]?(0?[1-9]|[12]\\d|3[01])")),
            Map.entry("BYMONTH", listOf("(0?[1-9]|1[0-2])")),
            Map.entry("BYWEEKNO", listOf(WEEK)),
            Map.entry("BYYEARDAY", listOf(DAY_OF_YEAR)),
            Map.entry("BYSETPOS", listOf(DAY_OF_YEAR)));

    private static final Map<String, String> UNITS =
            Map.of("DAILY", "day", "WEEKLY", "week", "MONTHLY", "month", "YEARLY", "year");
    private static final Pattern WITHIN_A_DAY =
            Pattern.compile("BY(HOUR|MINUTE|SECOND)=.*|FREQ=(HOUR|MINUTE|SECOND)LY");

    private static Pattern listOf(String item) {
        return Pattern.compile(item + "(," + item + ")*");
    }

    /** Throws {@link InvalidValueException}, naming the part at fault, unless the text is a rule of whole days. */
    public static RepeatRule parse(String text) {
        Require.name("rule", text);
        Map<String, String> parts = new LinkedHashMap<>();
        String plain = text.toUpperCase(Locale.ROOT).replace(" ", "");
        for (String part : plain.substring(plain.startsWith("RRULE:") ? 6 : 0).split(";", -1)) {
            if (!part.isEmpty()) {
                addPart(part, parts);
            }
        }
        Require.that(parts.containsKey("FREQ"), "rule", "A rule needs a frequency, such as FREQ=DAILY.");
        Require.that(
                !parts.containsKey("COUNT") || !parts.containsKey("UNTIL"),
                "rule",
                "A rule may have COUNT or UNTIL, but not both.");
        RepeatRule rule = new RepeatRule(parts);
        Require.that(
                rule.isMonthlyOrYearly() || !parts.getOrDefault("BYDAY", "").matches(".*\\d.*"),
                "rule",
                "Only a monthly or a yearly rule can number its days, as in BYDAY=2MO.");
        try {
            rule.until(ZoneOffset.UTC).ifPresent(until -> Require.time("rule", until));
        } catch (DateTimeException noSuchDay) {
            throw new InvalidValueException("rule", "UNTIL=" + parts.get("UNTIL") + " is not a date.");
        }
        return rule;
    }

    private static void addPart(String part, Map<String, String> parts) {
        String[] pair = part.split("=", 2);
        Pattern value = VALUES.get(pair[0]);
        if (pair.length < 2 || value == null || !value.matcher(pair[1]).matches()) {
            throw new InvalidValueException(
                    "rule",
                    WITHIN_A_DAY.matcher(part).matches()
                            ? "A job repeats at most once a day, at the time given in \"at\". Leave out " + part
                                    + ", and add a workload for each further time of day."
                            : Words.quoted(part) + " is no part of an iCalendar rule such as FREQ=WEEKLY;BYDAY=MO.");
        }
        Require.that(parts.put(pair[0], pair[1]) == null, "rule", "The rule gives " + pair[0] + " twice.");
    }

    public static RepeatRule everyDays(int days) {
        return parse("FREQ=DAILY" + (days == 1 ? "" : ";INTERVAL=" + days));
    }

    /** With no days, the job repeats on the weekday of its earliest start. */
    public static RepeatRule everyWeeks(int weeks, Collection<DayOfWeek> days) {
        String names = days.stream().sorted().map(RepeatRule::codeOf).collect(Collectors.joining(","));
        return parse(
                "FREQ=WEEKLY" + (weeks == 1 ? "" : ";INTERVAL=" + weeks) + (days.isEmpty() ? "" : ";BYDAY=" + names));
    }

    private static String codeOf(DayOfWeek day) {
        return day.name().substring(0, 2);
    }

    /** As it stands in a plan file, such as {@code FREQ=WEEKLY;BYDAY=MO}. */
    public String rrule() {
        return parts.entrySet().stream()
                .map(part -> part.getKey() + "=" + part.getValue())
                .collect(Collectors.joining(";"));
    }

    /** A copy with one part set, or left out if the value is "". */
    public RepeatRule with(String name, String value) {
        Map<String, String> changed = new LinkedHashMap<>(parts);
        changed.compute(name, (any, old) -> value.isEmpty() ? null : value);
        return new RepeatRule(changed);
    }

    /** "day", "week", "month" or "year". */
    public String unit() {
        return requireNonNull(UNITS.get(parts.get("FREQ")));
    }

    private boolean isMonthlyOrYearly() {
        return unit().equals("month") || unit().equals("year");
    }

    /** The units from one turn to the next: 3 for every third day. */
    public int interval() {
        return Integer.parseInt(parts.getOrDefault("INTERVAL", "1"));
    }

    /** The weekdays that the rule names without a number; empty if it names none. */
    public Set<DayOfWeek> weekdays() {
        List<String> named = valuesOf("BYDAY");
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> named.contains(codeOf(day)))
                .collect(Collectors.toCollection(() -> EnumSet.noneOf(DayOfWeek.class)));
    }

    private List<String> valuesOf(String name) {
        return parts.containsKey(name) ? List.of(parts.get(name).split(",", -1)) : List.of();
    }

    /** The last moment at which a turn may start. A date with no time, or a time with no Z, is in the given zone. */
    Optional<Instant> until(ZoneId zone) {
        return Optional.ofNullable(parts.get("UNTIL")).map(text -> {
            LocalDate day = LocalDate.parse(text.substring(0, 8), DateTimeFormatter.BASIC_ISO_DATE);
            LocalTime time = text.length() == 8
                    ? LocalTime.MAX
                    : LocalTime.parse(text.substring(9, 15), DateTimeFormatter.ofPattern("HHmmss", Locale.ROOT));
            return LocalDateTime.of(day, time)
                    .atZone(text.endsWith("Z") ? ZoneOffset.UTC : zone)
                    .toInstant();
        });
    }

    /**
     * The rule's days counted from {@code first}, up to {@code last} and then one more if there is one. COUNT and UNTIL
     * are left to the caller, who knows the time of day.
     */
    @SuppressWarnings("JavaUtilDate") // The library takes no other.
    List<LocalDate> daysFrom(LocalDate first, LocalDate last) {
        ParseContext context = new ParseContext();
        context.setVersion(ICalVersion.V2_0);
        // Noon in UTC stands for each day, so that no change of the clocks can move one.
        Iterator<Date> dates = new RecurrenceRuleScribe()
                .parseText(with("UNTIL", "").with("COUNT", "").rrule(), null, new ICalParameters(), context)
                .getDateIterator(
                        Date.from(first.atTime(LocalTime.NOON).toInstant(ZoneOffset.UTC)),
                        TimeZone.getTimeZone(ZoneOffset.UTC));
        List<LocalDate> days = new ArrayList<>();
        while ((days.isEmpty() || !days.get(days.size() - 1).isAfter(last)) && dates.hasNext()) {
            days.add(LocalDate.ofInstant(dates.next().toInstant(), ZoneOffset.UTC));
        }
        return days;
    }

    /** The most turns that there may be. */
    int count() {
        return Integer.parseInt(parts.getOrDefault("COUNT", Integer.toString(Integer.MAX_VALUE)));
    }

    /** Such as "every weekday", "every Monday and Thursday" or "every 3 days, 10 times". */
    public String text() {
        boolean byWeekday =
                interval() == 1 && !isMonthlyOrYearly() && !weekdays().isEmpty();
        List<String> words = new ArrayList<>();
        String days = weekdays().equals(WEEKDAYS) && valuesOf("BYDAY").size() == WEEKDAYS.size()
                ? "weekday"
                : Words.list(valuesOf("BYDAY").stream().map(RepeatRule::dayText).toList(), "and");
        words.add("every " + (byWeekday ? days : interval() == 1 ? unit() : Words.count(interval(), unit())));
        if (!byWeekday && !days.isEmpty()) {
            words.add("on " + (parts.containsKey("BYSETPOS") ? "the " + ordinals("BYSETPOS") + " " : "")
                    + (days.equals("weekday") && !parts.containsKey("BYSETPOS") ? "weekdays" : days));
        }
        for (String name : List.of("BYMONTHDAY", "BYYEARDAY")) {
            if (parts.containsKey(name)) {
                words.add("on the " + ordinals(name) + " day" + (name.equals("BYYEARDAY") ? " of the year" : ""));
            }
        }
        if (parts.containsKey("BYWEEKNO")) {
            words.add("in the " + ordinals("BYWEEKNO") + " week");
        }
        if (parts.containsKey("BYMONTH")) {
            words.add("in "
                    + Words.list(
                            valuesOf("BYMONTH").stream()
                                    .map(month ->
                                            Month.of(Integer.parseInt(month)).getDisplayName(TextStyle.FULL, Locale.US))
                                    .toList(),
                            "and"));
        }
        until(ZoneOffset.UTC)
                .ifPresent(until -> words.add("until " + Dates.full(LocalDate.ofInstant(until, ZoneOffset.UTC))));
        return String.join(" ", words) + (parts.containsKey("COUNT") ? ", " + Words.count(count(), "time") : "");
    }

    /** "Monday" for MO, and "the 2nd Monday" for 2MO. */
    private static String dayText(String code) {
        int split = code.length() - 2;
        String name = Arrays.stream(DayOfWeek.values())
                .filter(day -> code.endsWith(codeOf(day)))
                .findFirst()
                .orElseThrow()
                .getDisplayName(TextStyle.FULL, Locale.US);
        return split == 0 ? name : "the " + ordinal(code.substring(0, split)) + " " + name;
    }

    private String ordinals(String name) {
        return Words.list(valuesOf(name).stream().map(RepeatRule::ordinal).toList(), "and");
    }

    /** "2nd" for 2, "last" for -1 and "2nd last" for -2. */
    private static String ordinal(String number) {
        int value = Integer.parseInt(number);
        int size = Math.abs(value);
        int digit = size % 100 / 10 == 1 || size % 10 > 3 ? 0 : size % 10;
        String ordinal = size + List.of("th", "st", "nd", "rd").get(digit);
        return value == -1 ? "last" : value < 0 ? ordinal + " last" : ordinal;
    }
}
