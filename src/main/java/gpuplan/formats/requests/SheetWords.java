package gpuplan.formats.requests;

import static java.util.Objects.requireNonNull;

import gpuplan.formats.Spelling;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.rules.Assurance;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words that people use for a workload's kind, priority and checkpoints, and for what they do not know yet. */
public final class SheetWords {
    private static final Map<WorkKind, String> KINDS = Map.of(
            WorkKind.TRAINING,
            "(pre)?train(ing)?|rl|rltraining",
            WorkKind.FINE_TUNING,
            "finetun(e|es|ing)|ft|sft|lora|rlhf|dpo|posttrain(ing)?|tuning",
            WorkKind.BATCH,
            "batch(inference|job)?|evals?|evaluation|offline(inference)?|data(processing)?",
            WorkKind.SERVING,
            "serving|serve|(online|realtime)?inference|endpoint|production",
            WorkKind.DEVELOPMENT,
            "dev|development|interactive|notebooks?|debugging");
    private static final Map<Priority, String> PRIORITIES = Map.of(
            Priority.MUST,
            "must(have)?|high(est)?|h|critical|required|urgent|blocker|top",
            Priority.SHOULD,
            "should(have)?|medium|med|m|mid|normal|important",
            Priority.COULD,
            "could(have)?|low(est)?|l|stretch|besteffort|optional|nice(tohave)?");
    private static final Map<Boolean, String> TICKS = Map.of(
            true, "y|yes|ok|fine|true|t|1|x|ja|wahr|oui|vrai", false, "n|no|false|f|0|none|nein|falsch|non|faux");
    private static final Map<Assurance, String> ASSURANCES = Map.of(
            Assurance.RESERVED,
            "reserved|guaranteed",
            Assurance.UNINTERRUPTED,
            "uninterrupted|ondemand",
            Assurance.ANY,
            "any|spot(ok)?");

    private static final Pattern HEDGES = Pattern.compile(
            "(?i)^(?:[~≈<>≤≥]=?|about |approx\\.? |approximately |around |roughly |ca\\. ?|est\\.? |up to |at least |at most |max\\.? |min\\.? )\\s*"
                    + "|\\s*(?:[?*+]+|\\((?:est|approx|tbc|tbd|tentative|rough|max|min|hard|soft|firm|total)[\\p{L}. ]*\\)|\\b(?:tbc|est\\.?|total|in total))$|(?<=\\d)\\+(?= \\p{L})");
    private static final Pattern BLANK = Pattern.compile("(?i)[-–—]*|n/?a|none|null");
    private static final Pattern RANK = Pattern.compile("(?i)p ?(\\d)\\b.*");

    private SheetWords() {}

    static <T> T meaning(String cell, Map<T, String> words, String expected) {
        return words.entrySet().stream()
                .filter(word -> RequestField.letters(cell).matches(word.getValue()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseThrow(() -> new InvalidValueException(Spelling.expected(expected, cell)));
    }

    static WorkKind kind(String cell) {
        return meaning(cell, KINDS, Keyword.spellings(WorkKind.class));
    }

    static Priority priority(String cell) {
        Matcher rank = RANK.matcher(cell);
        // In "1 - High" the word decides.
        return rank.matches()
                ? priorityAt(Integer.parseInt(rank.group(1)))
                : meaning(cell.replaceFirst("^\\d+\\W+(?=\\p{L})", ""), PRIORITIES, Keyword.spellings(Priority.class));
    }

    /** Whether the text is a priority and nothing else. */
    public static boolean isPriority(String text) {
        return text.matches("(?i)p ?\\d") || PRIORITIES.values().stream().anyMatch(RequestField.letters(text)::matches);
    }

    /** Whether the text is a clause such as "spot ok". */
    public static boolean allowsSpot(String text) {
        return RowHints.SPOT_IS_FINE.matcher(text).matches();
    }

    /** The priority so many steps below the highest. */
    static Priority priorityAt(int stepsDown) {
        return stepsDown == 0 ? Priority.MUST : stepsDown == 1 ? Priority.SHOULD : Priority.COULD;
    }

    /** An interval, such as "every 2 h", says yes. */
    static boolean checkpoints(String cell) {
        return cell.matches("(?i)every .*|hourly|daily") || tick(cell);
    }

    static boolean isYes(String cell) {
        return cell.matches("[✓✔☑✅]\\uFE0F?") || RequestField.letters(cell).matches(requireNonNull(TICKS.get(true)));
    }

    static Assurance assurance(String cell) {
        return meaning(cell, ASSURANCES, Keyword.spellings(Assurance.class));
    }

    /** Yes or no, with any remark after it, as in "yes (hourly)". */
    static boolean tick(String cell) {
        return isYes(cell)
                || (!cell.matches("[✗✘☐❌]")
                        && meaning(cell.replaceFirst("(?is)^(yes|no) ?[(,;-].*", "$1"), TICKS, "yes or no"));
    }

    /** Whether a cell says that there is nothing. */
    public static boolean isBlank(String cell) {
        return BLANK.matcher(cell).matches();
    }

    /** Whether a cell leaves the choice open. */
    static boolean isUndecided(String cell) {
        return cell.matches("(?i)\\?*|tb[acd]|any( gpu)?|unknown|not sure|no preference");
    }

    /** Without what only says that it is rough, as in "~64", "64+" and "2 weeks (est.)". */
    static String withoutHedges(String cell) {
        return cell.length() > Limits.NAME_LENGTH ? cell : HEDGES.matcher(cell).replaceAll("");
    }

    /** The same complaint, quoting the cell as it was typed in place of the text that was made of it. */
    static InvalidValueException asTyped(InvalidValueException unreadable, String text, String cell) {
        return new InvalidValueException(
                unreadable.field(), unreadable.reason().replace(Words.quoted(text), Words.quoted(cell)));
    }

    /** Whether it gives a bound or a guess, where a plan needs a figure. */
    static boolean isOpenEnded(String cell) {
        return cell.matches("(?i)([<>≤≥]|up to|at least|at most|max|min).*|.*((?<!\\de)\\+|\\?).*");
    }

    /** A name without the differences of letter case and spacing that do not make it another name. */
    public static String key(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("\\s+", " ").strip();
    }
}
