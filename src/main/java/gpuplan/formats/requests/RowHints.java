package gpuplan.formats.requests;

import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.rules.Assurance;
import gpuplan.model.text.Words;
import gpuplan.model.typed.TypedFrequency;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what a row's name and notes say of its kind, its frequency and spot capacity. */
final class RowHints {
    private static final Pattern TRAINS = words("(pre-?|re-?)?train(ing)?|distill\\p{L}*");
    private static final Pattern TUNES = words("fine[ -]?tun\\p{L}*|sft|lora|rlhf|dpo|post-?train(ing)?");
    private static final Pattern BATCH = words("evals?|evaluations?|batch (inference|jobs?|scoring)|offline inference"
            + "|data ?gen\\p{L}*|synthetic data|scoring|backfill|labell?ing|pre-?processing|data (prep|processing)");
    private static final Pattern SURELY_SERVES = words("(serving|endpoints?)$");
    private static final Pattern SERVES = words("serving|service|inference|endpoints?|api|prod|production");
    private static final Pattern DEVELOPS = words("dev (allocation|box(es)?|cluster|nodes?|pool)|notebooks?");
    private static final Pattern STANDING = Pattern.compile("(?i)(standing|always[ -]on)( (allocation|floor|pool))?");
    private static final String SPOT =
            "(spot|pre-?empt[ia]ble|interruptible|preemptions?|interruptions?)( (instances|vms|capacity|gpus|nodes))?";
    static final Pattern SPOT_IS_FINE = Pattern.compile("(?i)" + SPOT
            + "(( is| are|:)? (ok|okay|fine|allowed|acceptable|welcome|preferred|yes))?"
            + "|((can|may|could|(ok|fine|happy) to) (use|run on)|(ok|fine) (on|with|for)|prefers?|use) " + SPOT
            + "|(can|may) be (pre-?empted|interrupted)");
    private static final Pattern HOW_OFTEN = words(TypedFrequency.FIRST_WORDS);
    private static final Pattern NOTES_REPEAT =
            Pattern.compile("(?i)(?:^|[,;.] |\\n|\\b(?:runs?|repeats?|repeated|retrain(?:s|ed)?) )(?:on )?((?:"
                    + TypedFrequency.FIRST_WORDS
                    + ")\\b(?! (?:check|ckpt|sync|report|update|review|meeting|stand))[^;\\n]{0,60})");

    /** What may follow a frequency that is the job's own. In "daily active users" it is not. */
    private static final Pattern ABOUT_THE_JOB = Pattern.compile(
            "(?i)| ?[^\\p{L} ].*| (at|on|and|for|from|by|in|to|until|with|after|before|runs?|jobs?|batch|refresh|(re)?train\\w*|eval\\w*)\\b.*");

    /** "Weekends only" and "can only run on weekends" say when a job may run, not how often. */
    private static final Pattern ENDS_IN_ONLY = Pattern.compile("(?i)\\bonly( runs?)?( on)?( week(end|day|night)s)?$");

    private static final String DAY = "\\b(?:mon|tue|wed|thu|fri|sat|sun)";

    /** The comma in "Mon, Thu" parts no clauses. */
    private static final Pattern CLAUSES = Pattern.compile(
            "(?i)\\s*(?:(?<!" + DAY + "[a-z]{0,7}),|,(?! ?(?:and )?" + DAY + ")|[;()]|[.!](?= |$)| - )\\s*");

    private static final int HOURS_IN_A_DAY = 24;
    private static final int HOURS_IN_A_WEEK = 168;

    /** Words in one of a row's cells. */
    record Found(RequestField field, String words) {}

    private RowHints() {}

    private static Pattern words(String choices) {
        return Pattern.compile("(?i)\\b(" + choices + ")\\b");
    }

    private static List<String> clausesOf(RowCells cells) {
        String notes = cells.text(RequestField.NOTES);
        return notes.length() > Limits.NOTES_LENGTH
                ? List.of()
                : List.of(CLAUSES.split(notes.replace('\n', ';').replaceAll("\\s+", " ")));
    }

    /** The kind that a name tells. For what runs all the time, "API" or "inference" is enough to tell serving. */
    static Optional<WorkKind> kindIn(String name, boolean runsAllTheTime) {
        if (runsAllTheTime) {
            return Optional.of(WorkKind.SERVING)
                    .filter(any ->
                            SERVES.matcher(name).find() && !BATCH.matcher(name).find());
        }
        return Stream.of(
                        Map.entry(SURELY_SERVES, WorkKind.SERVING),
                        Map.entry(TUNES, WorkKind.FINE_TUNING),
                        Map.entry(TRAINS, WorkKind.TRAINING),
                        Map.entry(DEVELOPS, WorkKind.DEVELOPMENT),
                        Map.entry(BATCH, WorkKind.BATCH))
                .filter(kind -> kind.getKey().matcher(name).find())
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** Whether a cell of length, the Standing column or a clause of the notes says that it always has its GPUs. */
    static boolean saysStanding(RowCells cells) {
        return SheetWords.isYes(cells.text(RequestField.STANDING))
                || Stream.concat(
                                Stream.of(
                                                RequestField.HOURS,
                                                RequestField.DAYS,
                                                RequestField.WEEKS,
                                                RequestField.FREQUENCY)
                                        .map(cells::text),
                                clausesOf(cells).stream())
                        .anyMatch(STANDING.asMatchPredicate());
    }

    /** Allows spot for a row that has no cell for it, and whose notes say "spot ok". The workload has its size already. */
    static void proposeSpot(RowReading row, WorkloadBuilder copy) {
        RowCells cells = row.cells();
        String words = clausesOf(cells).stream()
                .filter(SPOT_IS_FINE.asMatchPredicate())
                .findFirst()
                .orElse("");
        if (words.isEmpty()
                || !cells.isBlank(RequestField.ASSURANCE)
                || (!cells.isBlank(RequestField.SPOT) && !cells.isAnswered(RequestField.SPOT))) {
            return;
        }
        Workload known = row.known();
        boolean proposed = row.isNews(words) && !cells.isAnswered(RequestField.SPOT);
        if (proposed || (known != null && known.assurance() == Assurance.ANY && !cells.isAnswered(RequestField.SPOT))) {
            copy.assurance(Assurance.ANY);
        }
        boolean allowed = copy.assurance() == Assurance.ANY;
        cells.propose(RequestField.SPOT, allowed ? "yes" : "no");
        // Work that cannot resume is never put on spot, so allowing spot alone would change nothing.
        boolean resumes = allowed
                && (proposed || cells.isAnswered(RequestField.SPOT))
                && copy.gpuHours() == null
                && copy.kind() != WorkKind.SERVING
                && !copy.checkpoints()
                && !cells.has(RequestField.CHECKPOINTS);
        if (resumes) {
            copy.checkpoints(true);
            cells.propose(RequestField.CHECKPOINTS, "yes");
        }
        if (proposed) {
            cells.assume(
                    RequestField.NOTES,
                    "Proposed from " + Words.quoted(words) + ": it may run on spot"
                            + (resumes ? ", and keeps checkpoints to resume from." : "."));
        } else if (!allowed && !cells.isAnswered(RequestField.SPOT)) {
            cells.assume(
                    RequestField.NOTES,
                    "Its notes say " + Words.quoted(words) + ", but the plan keeps it off spot, and that stays.");
        }
    }

    /**
     * A frequency in the notes or the name, as in "Nightly evals". With 24 hours or more (168 if it is not daily), the
     * hours are taken to cover all of its runs, and there is none.
     */
    static Optional<Found> frequency(RowReading row, BigDecimal hours) {
        String notes = row.cells().text(RequestField.NOTES);
        Matcher inNotes = NOTES_REPEAT.matcher(notes.length() > Limits.NOTES_LENGTH ? "" : notes);
        Matcher inName = HOW_OFTEN.matcher(row.cells().text(RequestField.NAME));
        Optional<Found> found = Optional.empty();
        if (inNotes.find()) {
            String words = longestFrequency(inNotes.group(1), row.plan().timeZone());
            if (ABOUT_THE_JOB
                            .matcher(inNotes.group(1).substring(words.length()))
                            .matches()
                    && !ENDS_IN_ONLY
                            .matcher(notes.substring(0, inNotes.start(1)) + words)
                            .find()) {
                found = Optional.of(new Found(RequestField.NOTES, words));
            } else if (row.isNews(words) && !inName.find()) {
                row.cells().propose(RequestField.FREQUENCY, "once");
                row.cells()
                        .assume(
                                RequestField.NOTES,
                                "Its notes say " + Words.quoted(words) + ", but it is taken to run once.");
            }
        }
        if (found.isEmpty() && inName.find(0)) {
            found = Optional.of(new Found(RequestField.NAME, inName.group()));
        }
        return found.filter(each -> hours.doubleValue()
                < (each.words()
                                .matches(
                                        "(?is).*(nightly|daily|hourly|week(day|night|end)|(every|each|a) (night|day)).*")
                        ? HOURS_IN_A_DAY
                        : HOURS_IN_A_WEEK));
    }

    /** "Mondays at 9am" of "Mondays at 9am for the search team". */
    private static String longestFrequency(String clause, ZoneId zone) {
        String words = clause.strip();
        try {
            while (words.contains(" ") && TypedFrequency.find(words, zone).isEmpty()) {
                words = words.substring(0, words.lastIndexOf(' ')).replaceFirst("[,.]$", "");
            }
        } catch (InvalidValueException cannotBeStated) {
            // Reading these words for the row gives the same reason, with its place.
            return words;
        }
        return words;
    }

    /** A frequency with the days and the time that only the notes give: "weekly Mondays" for "weekly" and "Mondays". */
    static String withDaysAndTimes(RowReading row, String frequency) {
        String words = frequency;
        for (String clause : clausesOf(row.cells())) {
            if (TypedFrequency.addsTo(frequency, clause)) {
                try {
                    String longer = words + " " + clause;
                    words = TypedFrequency.find(longer, row.plan().timeZone()).isPresent() ? longer : words;
                } catch (InvalidValueException unusable) {
                    row.cells()
                            .assume(
                                    RequestField.NOTES,
                                    Words.quoted(clause) + " in its notes is not used. " + unusable.reason());
                }
            }
        }
        return words;
    }
}
