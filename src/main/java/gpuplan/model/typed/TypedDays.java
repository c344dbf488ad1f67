package gpuplan.model.typed;

import gpuplan.model.demand.RepeatRule;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import java.time.DayOfWeek;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns the words for the days on which a job repeats, such as "nightly" or "Mon and Thu", into an iCalendar rule. */
final class TypedDays {
    static final String DAY =
            "(?:mon(?:day)?|tue(?:s|sday)?|wed(?:nesday)?|thu(?:r|rs|rsday)?|fri(?:day)?|sat(?:urday)?|sun(?:day)?)s?";

    private static final List<String> COUNTS =
            List.of("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten");
    private static final List<String> ORDINALS = List.of("first|1st", "second|2nd", "third|3rd", "fourth|4th");
    private static final int DAYS_IN_EVERY_MONTH = 28;

    private static final Pattern DAYS =
            Pattern.compile("\\b(" + DAY + ")\\b(?: ?(?:-|to|through|thru) ?(" + DAY + ")\\b)?");
    private static final String INITIAL = "(?:mo?|tu|we?|th|fr?|sa|su)";
    private static final Pattern INITIALS =
            Pattern.compile("(?<![\\w/])" + INITIAL + "(?:/" + INITIAL + ")+(?![\\w/])");
    private static final Pattern FILLER = Pattern.compile(
            "\\b(?:runs?|repeats?|recurring|every|each|on|the|of|a|an|per|and|only|once|1 ?x)\\b|[,/&+().:;@]");
    private static final Pattern INTERVAL =
            Pattern.compile("(?:(\\d{1,3}) ?)?(h|hour|d|day|night|w|wk|week|mo|month)s?");
    private static final Pattern TIMES = Pattern.compile("(\\d{1,3}) ?(?:x|×|times|days|nights) ?(\\p{L}*)");
    private static final Pattern IN_A_MONTH = Pattern.compile("(?:month )?(\\w+?)(?: day)?(?: month)?");

    private TypedDays() {}

    /**
     * Empty if the words are not understood.
     *
     * @param text in lower case, with no time of day
     * @param cell as it was typed, for messages
     * @throws InvalidValueException if the words have two meanings, or one that no rule has
     */
    static Optional<RepeatRule> rule(String text, String cell) {
        String plain = withWholeDays(text)
                .replaceAll("\\b(except|excluding|but not|not)( on| at)? (the )?weekends?\\b", "weekdays")
                .replaceAll("\\b(week(day|night)s?|(business|working|work) ?days?|m-f)\\b", "mon-fri")
                .replaceAll("\\bweekends?\\b", "sat-sun");
        Set<DayOfWeek> days = daysIn(plain);
        String rest = plainWords(DAYS.matcher(plain).replaceAll(""));
        if (rest.matches("bi-?(week|month)(ly)?")) {
            String unit = rest.contains("week") ? "week" : "month";
            throw new InvalidValueException(Words.quoted(cell) + " could be twice a " + unit + " or every 2 " + unit
                    + "s. Write \"every 2 " + unit + "s\", or name the days.");
        }
        Matcher times = TIMES.matcher(rest);
        // "3 days a week" counts starts, where "every 3 days" is an interval.
        if (times.matches() && (!times.group(2).isEmpty() || !days.isEmpty())) {
            return Optional.of(soManyTimes(Integer.parseInt(times.group(1)), times.group(2), days, cell));
        }
        if (plain.contains("month") && !INTERVAL.matcher(rest).matches()) {
            return dayOfAMonth(rest, days, cell);
        }
        // A bare number is an interval in "every other Friday", but not in "Fridays, 2".
        if (rest.matches("\\d+") && !plain.matches(".*(other|alternat\\w+|second|every \\d+) " + DAY + ".*")) {
            return Optional.empty();
        }
        return days.isEmpty() ? interval(rest, cell) : onDays(rest, days);
    }

    /** "mon/wed/fri" for "m/w/f" or "mwf". A lone letter may be a unit, and "t" and "s" each stand for two days. */
    private static String withWholeDays(String text) {
        return INITIALS.matcher(text.replaceAll("\\bmwf\\b", "m/w/f").replaceAll("\\bt[u/]?th\\b", "tu/th"))
                .replaceAll(list -> Arrays.stream(list.group().split("/", -1))
                        .map(initial -> named(initial).name().toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining("/")));
    }

    /** Such as "2 week" for "every other week", and "day" for "once a night". */
    private static String plainWords(String text) {
        String plain = text.replaceAll("\\b(every )?(other|alternate|alternating)\\b|every second(?! .*month)", "2")
                .replaceAll("\\btwice\\b", "2 times")
                .replaceAll("\\bfortnight(ly)?\\b", "2 week")
                .replaceAll("\\bquarter(ly)?\\b", "3 month")
                .replaceAll("\\b(daily|nightly|overnight|everyday|night|mornings?|evenings?)\\b", "day")
                .replaceAll("\\b(hour|week|month)ly\\b", "$1");
        for (int count = 0; count < COUNTS.size(); count++) {
            plain = plain.replaceAll("\\b" + COUNTS.get(count) + "\\b", Integer.toString(count + 1));
        }
        return FILLER.matcher(plain)
                .replaceAll(" ")
                .replaceAll("\\s+", " ")
                .strip()
                .replaceFirst("^day day$", "day");
    }

    private static Set<DayOfWeek> daysIn(String text) {
        Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
        DAYS.matcher(text).results().forEach(found -> {
            DayOfWeek last = named(found.group(found.group(2) == null ? 1 : 2));
            for (DayOfWeek day = named(found.group(1)); day != last; day = day.plus(1)) {
                days.add(day);
            }
            days.add(last);
        });
        return days;
    }

    private static DayOfWeek named(String word) {
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> day.name().regionMatches(true, 0, word, 0, Math.min(2, word.length())))
                .findFirst()
                .orElseThrow();
    }

    private static String codeOf(DayOfWeek day) {
        return day.name().substring(0, 2);
    }

    private static RepeatRule everyMonths(int months) {
        return RepeatRule.parse("FREQ=MONTHLY").with("INTERVAL", months == 1 ? "" : Integer.toString(months));
    }

    private static Optional<RepeatRule> interval(String words, String cell) {
        Matcher interval = INTERVAL.matcher(words);
        if (!interval.matches() || words.matches("0+\\D.*")) {
            return Optional.empty();
        }
        int count = interval.group(1) == null ? 1 : Integer.parseInt(interval.group(1));
        char unit = interval.group(2).charAt(0);
        if (unit == 'h' && count % 24 != 0) {
            throw moreThanOnceADay(cell);
        }
        return Optional.of(
                unit == 'w'
                        ? RepeatRule.everyWeeks(count, Set.of())
                        : unit == 'm' ? everyMonths(count) : RepeatRule.everyDays(unit == 'h' ? count / 24 : count));
    }

    /** Beside named days, the other words may only say how many weeks apart they are, as in "every other Friday". */
    private static Optional<RepeatRule> onDays(String words, Set<DayOfWeek> days) {
        Matcher weeks =
                Pattern.compile("([1-9]\\d?)? ?(w|wks?|weeks?)?|day|nights").matcher(words);
        return weeks.matches()
                ? Optional.of(
                        RepeatRule.everyWeeks(weeks.group(1) == null ? 1 : Integer.parseInt(weeks.group(1)), days))
                : Optional.empty();
    }

    private static RepeatRule soManyTimes(int times, String period, Set<DayOfWeek> days, String cell) {
        if (period.matches("d|day|h|hour")) {
            throw moreThanOnceADay(cell);
        }
        if (period.matches("|w|wk|week") && times == days.size()) {
            return RepeatRule.everyWeeks(1, days);
        }
        if (period.matches("w|wk|week") && days.isEmpty() && (times == 1 || times == 5 || times == 7)) {
            return times == 7
                    ? RepeatRule.everyDays(1)
                    : RepeatRule.everyWeeks(1, times == 5 ? RepeatRule.WEEKDAYS : days);
        }
        throw new InvalidValueException(Words.quoted(cell)
                + " does not tell on which days it runs. Write them, such as \"Mon and Thu\" or \"every 14 days\".");
    }

    /** Such as "monthly on the 15th", "month end" or "first Monday of the month". */
    private static Optional<RepeatRule> dayOfAMonth(String words, Set<DayOfWeek> days, String cell) {
        Matcher parts = IN_A_MONTH.matcher(words.replaceFirst("^month day", "month"));
        if (!parts.matches() || days.size() > 1) {
            return Optional.empty();
        }
        String word = parts.group(1);
        int position = word.matches("last|end") ? -1 : word.equals("start") ? 1 : 0;
        for (int index = 0; index < ORDINALS.size(); index++) {
            position = word.matches(ORDINALS.get(index)) ? index + 1 : position;
        }
        if (days.isEmpty() && word.matches("\\d{1,2}(st|nd|rd|th)")) {
            position = Integer.parseInt(word.replaceAll("\\D", ""));
        }
        if (position > DAYS_IN_EVERY_MONTH) {
            throw new InvalidValueException(
                    Words.quoted(cell) + " names a day that some months lack. Write \"last day of the month\".");
        }
        return position == 0
                ? Optional.empty()
                : Optional.of(everyMonths(1)
                        .with(
                                days.isEmpty() ? "BYMONTHDAY" : "BYDAY",
                                position + days.stream().map(TypedDays::codeOf).collect(Collectors.joining())));
    }

    static InvalidValueException moreThanOnceADay(String cell) {
        return new InvalidValueException(
                Words.quoted(cell) + " is more than once a day, and a job repeats at most daily."
                        + " Give each time of day a row, or write \"daily\" with the hours of a whole day's runs.");
    }
}
