package gpuplan.formats.sheets;

import gpuplan.model.validation.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the steps of a ramp in a cell such as "16 -> 64 by Mar 15", or in notes. It leaves each part as text. */
public final class RampWords {
    private static final String MONTH =
            "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|(?-i:May)|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
    private static final String DAY = "\\d{1,2}(?:st|nd|rd|th)?";
    private static final String PART = "(?:early|mid|late|(?:end|start|beginning|middle) of|end)[ -](?:the )?";
    private static final String GROWS = "(?:ramp|grow|ris|scal|increas|drop|shrink)\\p{L}*(?: up| down)?";

    private static final Pattern DATE = pattern(
            "\\b(?:\\d{4}-\\d\\d-\\d\\d(?:T[\\d:.]+(?:Z|[+-][\\d:]+)?)?|\\d{1,2}/\\d{1,2}(?:/\\d{2,4})?|\\d{1,2}\\.\\d{1,2}\\.\\d{2,4}"
                    + "|(?:week of )?(?:(?:[0-2]?\\d|3[01])(?:st|nd|rd|th)?[ -](?:of )?" + MONTH + "(?! " + DAY
                    + "\\b)|(?:"
                    + PART + ")?" + MONTH + "(?:\\.? " + DAY + "\\b)?)(?:,? \\d{4})?|" + PART
                    + "(?:q[1-4]|quarter)|eoq)\\b");
    private static final Pattern BEFORE_A_DATE = pattern("\\b(by|from|on|in|at|starting|after|as of)\\s*(?:the )?$");
    private static final Pattern BETWEEN_STEPS = pattern("\\s*(?:-+ ?>|[→⟶➔➜⇒]|=>|(?<=[\\d)] ?)>|;|,? then |,? " + GROWS
            + " to |, (?!\\d{4}\\b(?! (?:from|by|on|in)\\b)))\\s*");
    private static final Pattern FROM_TO = pattern("^" + GROWS + ":? (?:from )?(\\d.*?) to (?=\\d)");
    private static final Pattern UNTIL_THEN = pattern(" until ([^,;>]{3,20}),? then (\\d[^,;>]{0,20})$");
    private static final Pattern NOW_AND_LATER =
            pattern("(?<=\\w) (?:now|today|at first|initially)(?:,? then|,| ?->) ?");
    private static final Pattern FIRST_AND_LAST_WORDS =
            pattern("^start(?:s|ing)? (?:at|with|on) (?=\\d)| (?:after|at|from) launch$");
    private static final Pattern BETWEEN_CLAUSES = pattern(";|, (?!\\d{4}\\b)|\\. (?-i:(?=\\p{Lu}))| then | and ");

    /** A whole number that counts GPUs or nothing that is named: not the 70 of "70B", nor the 500 of "500 users". */
    private static final String COUNT = "(?<![\\w.,$-])([1-9]\\d{0,5})(?= ?(?:gpus?|x? ?[a-z]{1,2}\\d+\\w*)\\b"
            + "| (?:by|from|in|on|at|to|starting|after|over|around)\\b|\\s*(?:$|[(),;]|\\.(?!\\d)))";

    private static final Pattern ANY_COUNT = pattern(COUNT);
    private static final Pattern GROWTH = pattern("\\b" + GROWS + " (?:from ([1-9]\\d{0,5})(?: gpus?)? )?to " + COUNT);
    private static final Pattern LOOSE_GROWTH = pattern(
            "\\b(?:doubl|tripl)(?:es|ing)\\b|\\+ ?\\d{1,6}(?: gpus| nodes?)?(?: every | each | per | an? |/)(?:week|month)");
    private static final Pattern MENTION = pattern("\\b(?:ramp|grow)\\p{L}*");
    private static final Pattern LAUNCH =
            pattern("\\b(?:launch\\p{L}*|ga|go(?:es)?[ -]live|releas\\p{L}*|roll ?out)\\b");

    /**
     * One level of a ramp.
     *
     * @param size such as "64" or "8 nodes"; "" for a date with no size
     * @param date such as "mid March"; "" if it has none
     * @param gradual whether the size is reached by the date, where otherwise it begins on it
     */
    public record Step(String size, String date, boolean gradual) {}

    private RampWords() {}

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }

    /** The parts of "16 -> 32 (Feb 15) -> 64" or "32 from 15 Feb; 64 from 15 Mar". Any other cell is one part. */
    public static List<Step> inCell(String cell) {
        return Arrays.stream(BETWEEN_STEPS.split(withArrows(singleSpaced(cell))))
                .filter(part -> !part.isBlank())
                .map(RampWords::step)
                .toList();
    }

    /** "16 -> 64 from Feb 15" for "16 until Feb 15, then 64", and likewise for other words that only join sizes. */
    private static String withArrows(String cell) {
        String joined =
                UNTIL_THEN.matcher(FROM_TO.matcher(cell).replaceFirst("$1 -> ")).replaceFirst(" -> $2 from $1");
        return FIRST_AND_LAST_WORDS
                .matcher(NOW_AND_LATER.matcher(joined).replaceAll(" -> "))
                .replaceAll("");
    }

    private static String singleSpaced(String text) {
        return text.replace('\n', ';').replaceAll("\\s+", " ");
    }

    private static Step step(String part) {
        // In "16 Feb 15" and "8 from 1 Mar", the first number is the size and never a day.
        Matcher date = DATE.matcher(part);
        Matcher first = Pattern.compile("\\d+ ").matcher(part);
        if (!date.find(first.lookingAt() && !part.contains(": ") ? first.end() : 0)) {
            return new Step(part.strip(), "", false);
        }
        String before = part.substring(0, date.start());
        Matcher word = BEFORE_A_DATE.matcher(before);
        boolean gradual = word.find() && word.group(1).equalsIgnoreCase("by");
        String size = (word.replaceFirst("") + " " + part.substring(date.end())).replaceAll("\\(\\s*\\)|[@:=]", " ");
        return new Step(size.strip().replaceAll("\\s+", " "), date.group(), gradual);
    }

    /** Whether notes speak of a ramp or of growth at all. */
    public static boolean isMentionedIn(String notes) {
        return MENTION.matcher(notes).find();
    }

    /** Whether notes hint at another size than {@code gpus}: "ramps to 64", "32 from Feb 15" or "doubles in March". */
    public static boolean hintAtAnotherSize(String notes, int gpus) {
        return !growthIn(notes).isEmpty()
                || LOOSE_GROWTH.matcher(notes).find()
                || inNotes(notes).stream()
                        .anyMatch(step -> !step.size().isEmpty() && Integer.parseInt(step.size()) != gpus);
    }

    /** The GPUs that notes such as "ramps to 64" or "grows from 16 to 64" give: the last alone, or both. */
    public static List<Integer> growthIn(String notes) {
        Matcher growth = GROWTH.matcher(notes);
        if (notes.length() > Limits.NOTES_LENGTH || !growth.find()) {
            return List.of();
        }
        Integer last = Integer.valueOf(growth.group(2));
        return growth.group(1) == null ? List.of(last) : List.of(Integer.valueOf(growth.group(1)), last);
    }

    /**
     * The dated clauses of notes that bear on a ramp. Each size is digits, or "" for a launch ("launch Feb 15") and
     * for the gradual end of the ramp ("fully ramped by March").
     */
    public static List<Step> inNotes(String notes) {
        List<Step> steps = new ArrayList<>();
        for (String clause :
                BETWEEN_CLAUSES.split(notes.length() > Limits.NOTES_LENGTH ? "" : singleSpaced(notes), -1)) {
            Step dated = step(clause.strip());
            Optional<MatchResult> count =
                    ANY_COUNT.matcher(dated.size()).results().reduce((one, next) -> next);
            boolean launch = LAUNCH.matcher(clause).find();
            if (!dated.date().isEmpty() && (count.isPresent() || launch || isMentionedIn(clause))) {
                steps.add(new Step(
                        count.map(found -> found.group(1)).orElse(""),
                        dated.date(),
                        dated.gradual() && (count.isPresent() || !launch)));
            }
        }
        return steps;
    }
}
