package gpuplan.exchange.requests;

import gpuplan.exchange.csv.CsvTable;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Moment;
import gpuplan.model.time.TypedDates;
import gpuplan.model.time.Window;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates in their usual spellings. Whether the day or the month comes first is learnt from the whole sheet, or else asked. */
final class SheetDates {
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d{1,2})([-/.]) ?(\\d{1,2})[-/.] ?(\\d{4}|\\d{2})");
    private static final Pattern WITH_TIME = Pattern.compile(
            "(.+?),?[T ]([01]?\\d|2[0-4]):([0-5]\\d)(?::[0-5]\\d(?:\\.\\d+)?)? ?([AaPp][Mm])? ?(UTC|GMT|Z)?");
    private static final Pattern WEEKDAY = Pattern.compile("(?i)^(mon|tue|wed|thu|fri|sat|sun)\\p{L}*\\.?,? ");
    private static final Pattern ORDINAL = Pattern.compile("(?i)(?<=\\d)(st|nd|rd|th)\\b( of)?");

    private final @Nullable DateOrder order;
    private final Plan plan;

    /** {@code told} is the user's answer, if there is one. */
    SheetDates(List<String> cells, @Nullable DateOrder told, Plan plan) {
        Set<DateOrder> shown = EnumSet.noneOf(DateOrder.class);
        for (String cell : cells) {
            Matcher date = YEAR_LAST.matcher(dayOf(cell));
            if (date.matches() && Integer.parseInt(date.group(3)) > 12) {
                shown.add(DateOrder.MONTH_FIRST);
            } else if (date.matches()
                    && (Integer.parseInt(date.group(1)) > 12 || date.group(2).equals("."))) {
                shown.add(DateOrder.DAY_FIRST);
            }
        }
        this.order = told != null ? told : shown.size() == 1 ? shown.iterator().next() : null;
        this.plan = plan;
    }

    private static String dayOf(String cell) {
        Matcher timed = WITH_TIME.matcher(cell);
        return ORDINAL.matcher(
                        WEEKDAY.matcher(timed.matches() ? timed.group(1) : cell).replaceFirst(""))
                .replaceAll("")
                .replaceAll("(?i)\\bsept\\b", "Sep");
    }

    /** Whether it is a date that could be read two ways. */
    boolean isAmbiguous(String cell) {
        Matcher date = YEAR_LAST.matcher(dayOf(cell));
        return order == null
                && date.matches()
                && Integer.parseInt(date.group(1)) != Integer.parseInt(date.group(3))
                && Math.max(Integer.parseInt(date.group(1)), Integer.parseInt(date.group(3))) <= 12;
    }

    /** Midnight stands for the whole day, as spreadsheets write it. */
    Moment moment(String cell) {
        Optional<Moment> exact = Moment.parse(cell);
        if (exact.isPresent()) {
            return exact.get();
        }
        LocalDate day = date(cell)
                .orElseThrow(() -> new InvalidValueException(
                        "", "Expected a date such as 2027-02-01, but found " + Words.quoted(cell) + "."));
        Matcher timed = WITH_TIME.matcher(cell);
        int hour = !timed.matches()
                ? 0
                : timed.group(4) == null
                        ? Integer.parseInt(timed.group(2))
                        : Integer.parseInt(timed.group(2)) % 12
                                + (timed.group(4).equalsIgnoreCase("pm") ? 12 : 0);
        int minute = timed.matches() ? Integer.parseInt(timed.group(3)) : 0;
        return hour == 0 && minute == 0
                ? Moment.of(day)
                : Moment.of(day.atStartOfDay()
                        .plusHours(hour)
                        .plusMinutes(minute)
                        .atZone(timed.group(5) == null ? plan.timeZone() : ZoneOffset.UTC)
                        .toInstant());
    }

    private Optional<LocalDate> date(String cell) {
        if (isAmbiguous(cell)) {
            throw new InvalidValueException("", "In " + Words.quoted(cell) + ", either number could be the month.");
        }
        String text = dayOf(cell);
        if (text.contains(":")) {
            throw new InvalidValueException(
                    "",
                    "The time in " + Words.quoted(cell)
                            + " cannot be read. Write it like 17:00, in the plan's time zone or with UTC.");
        }
        Matcher numeric = YEAR_LAST.matcher(text);
        if (numeric.matches()) {
            boolean dayFirst = order == null ? Integer.parseInt(numeric.group(1)) > 12 : order == DateOrder.DAY_FIRST;
            return TypedDates.parse((numeric.group(4).length() == 2 ? "20" : "") + numeric.group(4) + "-"
                    + numeric.group(dayFirst ? 3 : 1) + "-" + numeric.group(dayFirst ? 1 : 3));
        }

        return TypedDates.parse(text.replaceFirst("^(20\\d{2})(\\d{2})(\\d{2})$", "$1-$2-$3"))
                .or(() -> CsvTable.serialDate(text))
                .or(() -> TypedDates.parseNear(text, middleOfThePeriod()));
    }

    private LocalDate middleOfThePeriod() {
        Window period = plan.period().in(plan.timeZone());
        return LocalDate.ofInstant(period.start().plus(period.length().dividedBy(2)), plan.timeZone());
    }
}
