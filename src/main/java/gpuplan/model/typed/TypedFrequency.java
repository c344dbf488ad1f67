package gpuplan.model.typed;

import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.RepeatRule;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How often a job runs, as people type it: {@code nightly}, {@code Mon and Thu at 9am}, {@code every 3 days},
 * {@code daily 22:00-06:00}, {@code weekly, within 48 h}, a cron line or an iCalendar rule.
 *
 * @param at in the plan's time zone; null if the text gives no time of day
 * @param withinHours null if the text does not say by when a run must end
 * @param untilTheNext whether the text says that a run may end as late as the next may start
 * @param usualStart for a job that has no time of day yet: 02:00 if the text says only "nightly", and otherwise midnight
 */
public record TypedFrequency(
        RepeatRule rule,
        @Nullable LocalTime at,
        @Nullable BigDecimal withinHours,
        boolean untilTheNext,
        LocalTime usualStart) {
    /** A regular expression for the words with which a frequency begins, for finding one in other text. */
    public static final String FIRST_WORDS =
            "nightly|daily|(?:bi-?)?(?:week|month)ly|fortnightly|hourly|week(?:day|night|end)s|(?:mon|tues|wednes|thurs|fri|satur|sun)days"
                    + "|(?:every|each) (?:\\d+ ?|other |two |three |four )?(?:(?:night|day|weekday|weekend|week|fortnight|month|hour|morning|evening)s?|"
                    + TypedDays.DAY + ")"
                    + "|(?:once|twice|\\d+ ?(?:x|times))(?: an? | per | each | every |/)(?:night|day|week|fortnight|month|hour)";

    private static final String CLOCK =
            "(?<![\\w:=,])(\\d{1,2}(?:[:.][0-5]\\d)? ?[ap]\\.?m\\b\\.?|\\d{1,2}:[0-5]\\d(?::[0-5]\\d)?|midnight|noon)";
    private static final Pattern START = Pattern.compile("(?:\\b(?:at|from|after|between) |@ ?)?" + CLOCK);
    private static final Pattern END =
            Pattern.compile("(?:\\b(?:done |ready |finished )?(?:by|before|until|to) |- ?)" + CLOCK);
    private static final Pattern ZONE =
            Pattern.compile("\\b(utc|gmt|[a-z]{1,2}[sd]t|[pmce]t|[cew]et|cest)\\b(?<!last)");
    private static final Pattern WITHIN =
            Pattern.compile("\\bwithin (\\d{1,6}(?:\\.\\d{1,20})?) ?(h|hrs?|hours?|d|days?)\\b");
    private static final Pattern UNTIL_THE_NEXT = Pattern.compile("\\buntil the next\\b");
    private static final Pattern COUNT =
            Pattern.compile("(?:,| for) ([1-9]\\d{0,5}) (?:times?|runs)\\b(?! an? | per |/)");
    private static final Pattern A_DAY = Pattern.compile("\\b(" + TypedDays.DAY + "|week(day|night|end)s?)\\b");
    private static final Pattern RULE = Pattern.compile("(?:rrule:)?(freq=\\S*[^\\s,])[\\s,]*");
    private static final Pattern CRON = Pattern.compile("([0-5]?\\d) (\\S+) (\\*|\\d{1,2}) \\* (\\S+)");
    private static final int HOURS_IN_A_DAY = 24;
    private static final LocalTime AT_NIGHT = LocalTime.of(2, 0);

    /** Throws {@link InvalidValueException}, naming the cause, unless the cell gives a frequency that a job can have. */
    public static TypedFrequency read(String cell, ZoneId zone) {
        return find(cell, zone).orElseThrow(() -> notUnderstood(cell));
    }

    /**
     * Empty if the words are not those of a frequency.
     *
     * @throws InvalidValueException if they are, but have two meanings or one that no workload can have
     */
    public static Optional<TypedFrequency> find(String cell, ZoneId zone) {
        if (cell.length() > 2 * Limits.NAME_LENGTH) {
            return Optional.empty();
        }
        StringBuilder text = new StringBuilder(withoutCron(
                FullWidth.narrowed(cell)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[–—]", "-")
                        .replaceAll("\\s+", " ")
                        .replaceFirst("(between \\S+( [ap]m)?) and ", "$1 to "),
                cell));
        boolean untilTheNext = take(UNTIL_THE_NEXT, text).isPresent();
        Optional<BigDecimal> within = take(WITHIN, text)
                .map(found -> new BigDecimal(found.group(1))
                        .multiply(BigDecimal.valueOf(found.group(2).startsWith("d") ? HOURS_IN_A_DAY : 1)));
        Optional<LocalTime> end = take(END, text).map(found -> time(found.group(1), cell));
        Optional<LocalTime> at = take(START, text).map(found -> time(found.group(1), cell));
        if (take(START, text).isPresent()) {
            throw TypedDays.moreThanOnceADay(cell);
        }
        boolean timed = at.isPresent() || end.isPresent();
        if (timed) {
            take(ZONE, text).ifPresent(found -> requireZone(found.group(1), zone, cell));
        }
        Optional<String> count = take(COUNT, text).map(found -> found.group(1));
        String days = text.toString().strip();
        Matcher rrule = RULE.matcher(days);
        Optional<RepeatRule> rule = rrule.matches()
                ? Optional.of(RepeatRule.parse(rrule.group(1)))
                : TypedDays.rule(timed && days.matches("\\W*") ? "daily" : days, cell);
        return rule.map(found -> new TypedFrequency(
                count.map(turns -> found.with("COUNT", turns)).orElse(found),
                at.orElse(null),
                within.or(() -> end.map(time -> hoursBetween(at.orElse(LocalTime.MIDNIGHT), time)))
                        .orElse(null),
                untilTheNext,
                !timed && days.contains("night") && found.equals(RepeatRule.everyDays(1))
                        ? AT_NIGHT
                        : LocalTime.MIDNIGHT));
    }

    /** The text that {@link #read} takes back to the same recurrence: words, or the rule itself where words cannot. */
    public static String text(Recurrence repeats) {
        String words = repeats.days().text();
        BigDecimal within = repeats.withinHours();
        return (readsAs(words, repeats.rule()) ? words : repeats.rule()) + " at " + repeats.at()
                + (within != null
                        ? ", within " + within.toPlainString() + " h"
                        : namesItsDays(repeats.days()) ? ", until the next" : "");
    }

    private static boolean readsAs(String words, String rule) {
        try {
            return read(words, ZoneOffset.UTC).rule().rrule().equals(rule);
        } catch (InvalidValueException hasNoWords) {
            return false;
        }
    }

    /** Whether a clause of notes gives days of the week, or a time of day, that a frequency lacks. */
    public static boolean addsTo(String frequency, String clause) {
        return Stream.of(A_DAY, START)
                .anyMatch(part -> part.matcher(clause.toLowerCase(Locale.ROOT)).find()
                        && !part.matcher(frequency.toLowerCase(Locale.ROOT)).find());
    }

    /** Whether it names days of the week or of the month, as "Mondays" does and "weekly" does not. */
    public boolean namesItsDays() {
        return namesItsDays(rule);
    }

    private static boolean namesItsDays(RepeatRule rule) {
        return rule.rrule().contains("BY");
    }

    private static InvalidValueException notUnderstood(String cell) {
        return new InvalidValueException(
                "Expected a frequency such as nightly, weekdays, Mondays at 09:00, every 3 days,"
                        + " monthly or once, but found " + Words.quoted(cell) + ".");
    }

    /** Finds the pattern, and removes it from the text. */
    private static Optional<Matcher> take(Pattern pattern, StringBuilder text) {
        Matcher found = pattern.matcher(text.toString());
        if (!found.find()) {
            return Optional.empty();
        }
        text.replace(found.start(), found.end(), " ");
        return Optional.of(found);
    }

    /** A cron line such as "30 2 * * 1-5" in words, and any other text as it is. */
    private static String withoutCron(String text, String cell) {
        Matcher cron = CRON.matcher(text);
        if (!cron.matches()) {
            return text;
        }
        if (!cron.group(2).matches("\\d{1,2}")) {
            throw TypedDays.moreThanOnceADay(cell);
        }
        String weekdays = Pattern.compile("\\b[0-7]\\b")
                .matcher(cron.group(4).replace("*", ""))
                .replaceAll(day -> DayOfWeek.SUNDAY
                        .plus(Integer.parseInt(day.group()))
                        .getDisplayName(TextStyle.SHORT, Locale.US)
                        .toLowerCase(Locale.ROOT));
        return (cron.group(3).equals("*") ? "" : "monthly " + cron.group(3) + "th ") + weekdays + " at " + cron.group(2)
                + (cron.group(1).length() == 1 ? ":0" : ":") + cron.group(1);
    }

    private static LocalTime time(String clock, String cell) {
        return TypedTime.read(clock.replaceFirst("^24:", "0:"))
                .orElseThrow(() -> new InvalidValueException(
                        "The time in " + Words.quoted(cell) + " cannot be read. Write it like 17:00."));
    }

    /** An end that is not after the start is on the next day. */
    private static BigDecimal hoursBetween(LocalTime start, LocalTime end) {
        Duration length = Duration.between(start, end).plusDays(end.isAfter(start) ? 0 : 1);
        return BigDecimal.valueOf(length.toMinutes()).divide(BigDecimal.valueOf(60), 4, RoundingMode.HALF_UP);
    }

    /** A series keeps the plan's local time, so a time in another zone would drift with daylight saving. */
    private static void requireZone(String letters, ZoneId zone, String cell) {
        TimeZone plans = TimeZone.getTimeZone(zone);
        boolean same = letters.matches("utc|gmt")
                ? zone.normalized().equals(ZoneOffset.UTC)
                : Stream.of(
                                plans.getDisplayName(false, TimeZone.SHORT, Locale.US),
                                plans.getDisplayName(true, TimeZone.SHORT, Locale.US),
                                zone.getDisplayName(TextStyle.SHORT, Locale.US))
                        .anyMatch(letters::equalsIgnoreCase);
        if (!same) {
            throw new InvalidValueException("The time in " + Words.quoted(cell) + " is in "
                    + letters.toUpperCase(Locale.ROOT) + ". Write it in the plan's time zone, " + zone.getId() + ".");
        }
    }
}
