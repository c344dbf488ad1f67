package gpuplan.formats.requests;

import gpuplan.model.text.Words;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises rows that describe a recurring job, a pool or a ramp, which would be costed wrongly as one job. */
final class UnsupportedDemand {
    private static final String HOW_OFTEN =
            "nightly|daily|(bi-?)?weekly|fortnightly|monthly|hourly|recurring|weekdays|(mon|tues|wednes|thurs|fri|satur|sun)days"
                    + "|(every|each) (\\d+ |other )?(night|day|weekday|week|month|hour|morning|mon|tue|wed|thu|fri|sat|sun)\\p{L}*"
                    + "|(once|twice|\\d+ ?(x|times)) (a|an|per|each|every) (night|day|week|fortnight|month|hour)";
    private static final Pattern RECURS = Pattern.compile("(?i)\\b(" + HOW_OFTEN
            + ")\\b|(\\bper |/ ?|(h|hrs?|hours?|mins?|minutes|days?) an? )(night|day|d|week|wk|month|mo)\\b");
    private static final Pattern NAME_RECURS = Pattern.compile("(?i)\\b(" + HOW_OFTEN + ")\\b");
    private static final Pattern NOTES_RECUR =
            Pattern.compile("(?i)(^|[,;.] |\\b(runs?|repeats?|repeated|retrain(s|ed)?) )(" + HOW_OFTEN
                    + ")\\b(?! (check|ckpt|sync|report|update))");
    private static final Pattern ONCE =
            Pattern.compile("(?i)1 ?x?|no?|false|once|one[ -]?(off|time|shot)|single( run)?|ad[ -]?hoc");
    private static final Pattern MANY_RUNS =
            Pattern.compile("(?i)\\b([2-9]|\\d\\d+) ?(runs|jobs|trials|seeds|times)\\b|\\d\\s*\\p{L}* ?[x×*] ?\\d");
    private static final Pattern NOTES_COUNT_RUNS =
            Pattern.compile("(?i)\\b([2-9]|\\d\\d+) ?(runs|jobs|trials|seeds|configs)\\b");
    private static final Pattern FOR_EACH_RUN =
            Pattern.compile("(?i)\\bper (run|job|trial|seed|config)\\b|\\beach\\b|(^| )[x×] ?\\d");
    private static final Pattern FOR_ALL_RUNS = Pattern.compile("(?i)\\b(total|all|covers|includes|across)\\b");
    private static final Pattern GPU_RANGE =
            Pattern.compile("(?i)(?<![\\p{L}\\d-])\\d+( ?[-–—] ?| to )\\d+(?!\\d| ?gb?\\b)");
    private static final Pattern GROWS =
            Pattern.compile("(?i)\\d.*(->|→|=>|\\bthen\\b|\\b(ramp|grow|ris|scal)\\p{L}*).*\\d");
    private static final Pattern NOTES_RAMP =
            Pattern.compile("(?i)\\b(ramp|grow|scal)\\p{L}* (up )?(from \\d+ )?to \\d+( gpus| by | in |$)");
    private static final BigDecimal DAY = BigDecimal.valueOf(24);
    private static final BigDecimal WEEK = BigDecimal.valueOf(168);

    private UnsupportedDemand() {}

    /** Refuses a row whose frequency, runs, length or size describes a recurring job, a pool or a ramp. */
    static void check(RowCells cells) {
        String frequency = cells.text(RequestField.FREQUENCY);
        boolean allDay =
                frequency.equals("24") && cells.heading(RequestField.FREQUENCY).matches("(?i)h.*day");
        if (!cells.isBlank(RequestField.FREQUENCY)
                && !ONCE.matcher(frequency).matches()
                && !RowLength.saysThroughout(frequency)
                && !allDay) {
            throw recurring(
                    RequestField.FREQUENCY,
                    frequency.matches("\\p{L}{4}.*")
                            ? frequency
                            : cells.heading(RequestField.FREQUENCY) + ": " + frequency);
        }
        if (!cells.isBlank(RequestField.RUNS)
                && !ONCE.matcher(cells.text(RequestField.RUNS)).matches()) {
            throw pool(RequestField.RUNS, cells.heading(RequestField.RUNS) + ": " + cells.text(RequestField.RUNS));
        }
        for (RequestField field : RequestField.LENGTHS) {
            if (says(cells, field, RECURS)) {
                throw recurring(field, cells.text(field));
            }

            if (says(cells, field, MANY_RUNS) && !RowLength.saysThroughout(cells.text(field))) {
                throw pool(field, cells.text(field));
            }
        }
        for (RequestField field : RequestField.HARDWARE) {
            if (says(cells, field, GROWS)) {
                throw ramp(field, Words.quoted(cells.text(field)));
            }
            if (says(cells, field, GPU_RANGE)) {
                throw pool(field, cells.text(field));
            }
        }
        checkRates(cells);
        checkMonthsAcross(cells);
    }

    /** Refuses a figure under a heading such as "GPU-hours per week", unless the user has picked the column's field. */
    private static void checkRates(RowCells cells) {
        Table table = cells.table();
        for (int column : table.extra().rates()) {
            String heading = table.heading(column);
            if (!SheetWords.isBlank(cells.row().cell(column))) {
                throw recurring(
                        RequestField.FREQUENCY, heading + ": " + cells.row().cell(column));
            }
        }
    }

    /** Whether a heading gives hours for each day, week or month. */
    static boolean isRate(String heading) {
        return heading.matches("(?is).*\\b(hours?|hrs?|duration|runtime)\\b.*")
                && RECURS.matcher(heading).find();
    }

    private static void checkMonthsAcross(RowCells cells) {
        Table table = cells.table();
        if (!cells.isBlank(RequestField.GPUS)
                && RequestField.LENGTHS.stream().anyMatch(field -> !cells.isBlank(field))) {
            return;
        }
        List<Integer> months = table.extra().months();
        if (months.size() > 1
                && months.stream()
                        .anyMatch(column -> !SheetWords.isBlank(cells.row().cell(column)))) {
            throw ramp(
                    RequestField.GPUS,
                    "a figure for each of " + table.heading(months.get(0)) + " to "
                            + table.heading(months.get(months.size() - 1)));
        }
    }

    /**
     * Refuses a new request whose name or notes describe a ramp, a pool or a recurring job. "Nightly evals" of 4 hours
     * is refused. With 24 hours or more (168 for a weekly job), the hours are taken to cover all its runs.
     */
    static void checkWording(RowCells cells, @Nullable BigDecimal hours) {
        if (says(cells, RequestField.NOTES, NOTES_RAMP)) {
            throw ramp(RequestField.NOTES, Words.quoted(cells.text(RequestField.NOTES)));
        }
        if (cells.isBlank(RequestField.RUNS)
                && says(cells, RequestField.NOTES, NOTES_COUNT_RUNS)
                && !says(cells, RequestField.NOTES, FOR_ALL_RUNS)) {
            if (says(cells, RequestField.NOTES, FOR_EACH_RUN)) {
                throw pool(RequestField.NOTES, cells.text(RequestField.NOTES));
            }
            cells.assume(RequestField.NOTES, "Its notes mention several runs. Its length is taken to cover them all.");
        }
        for (RequestField field : List.of(RequestField.NAME, RequestField.NOTES)) {
            String text = cells.text(field);
            if (hours != null
                    && cells.isBlank(RequestField.FREQUENCY)
                    && says(cells, field, field == RequestField.NAME ? NAME_RECURS : NOTES_RECUR)
                    && hours.compareTo(
                                    text.matches("(?is).*(nightly|daily|hourly|(every|each) (night|day)).*")
                                            ? DAY
                                            : WEEK)
                            < 0) {
                throw recurring(field, text);
            }
        }
    }

    private static boolean says(RowCells cells, RequestField field, Pattern words) {
        String text = cells.text(field);
        return text.length() <= (field == RequestField.NOTES ? Limits.NOTES_LENGTH : Limits.NAME_LENGTH)
                && words.matcher(text).find();
    }

    private static Refusal recurring(RequestField field, String evidence) {
        return new Refusal(
                field,
                "It is a recurring job (" + Words.quoted(evidence)
                        + "), which cannot be planned yet. Give each run a row, or the hours of all its runs as one job.");
    }

    static Refusal pool(RequestField field, String evidence) {
        return new Refusal(
                field,
                "It is a pool of runs (" + Words.quoted(evidence)
                        + "), which cannot be planned yet. Give it as one job, with one number of GPUs and the hours in all.");
    }

    private static Refusal ramp(RequestField field, String evidence) {
        return new Refusal(
                field,
                "It is a ramp (" + evidence
                        + "), which cannot be planned yet. Give each step a row, with its own GPUs and dates.");
    }
}
