package gpuplan.exchange.requests;

import gpuplan.exchange.Spelling;
import gpuplan.model.edit.Lists;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.Limits;
import gpuplan.model.plan.Priority;
import gpuplan.model.plan.WorkKind;
import gpuplan.model.rules.Assurance;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words that people use for a workload's kind, priority, checkpoints and hardware. */
final class SheetWords {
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
            "must(have)?|p0|high(est)?|critical|required",
            Priority.SHOULD,
            "should(have)?|p1|medium|med|normal",
            Priority.COULD,
            "could(have)?|p[23]|low(est)?|optional|nice(tohave)?");
    private static final Map<Boolean, String> TICKS =
            Map.of(true, "y|yes|true|t|1|x|ja|wahr|oui|vrai", false, "n|no|false|f|0|none|nein|falsch|non|faux");
    private static final Map<Assurance, String> ASSURANCES = Map.of(
            Assurance.RESERVED,
            "reserved|guaranteed",
            Assurance.UNINTERRUPTED,
            "uninterrupted|ondemand",
            Assurance.ANY,
            "any|spot(ok)?");

    private static final Pattern COUNT_FIRST =
            Pattern.compile("([\\d.,]+) ?(?:[x×*] ?| )((?!gpus?$)\\p{L}.*)", Pattern.CASE_INSENSITIVE);
    private static final Pattern COUNT_LAST =
            Pattern.compile("(\\p{L}.*\\d\\w*?|\\p{L}+\\d*) ?[x×*] ?(\\d+)", Pattern.CASE_INSENSITIVE);

    /** The two parts of a cell such as "8xH100". Either is "" if the cell lacks it. */
    record Hardware(String count, String name) {}

    private SheetWords() {}

    private static <T> T meaning(String cell, Map<T, String> words, String expected) {
        return words.entrySet().stream()
                .filter(word -> RequestField.letters(cell).matches(word.getValue()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseThrow(() -> new InvalidValueException(
                        "", "Expected " + expected + ", but found " + Words.quoted(cell) + "."));
    }

    static WorkKind kind(String cell) {
        return meaning(cell, KINDS, Keyword.spellings(WorkKind.class));
    }

    static Priority priority(String cell) {
        return meaning(cell, PRIORITIES, Keyword.spellings(Priority.class));
    }

    static Assurance assurance(String cell) {
        return meaning(cell, ASSURANCES, Keyword.spellings(Assurance.class));
    }

    static boolean tick(String cell) {
        return cell.matches("[✓✔☑✅]\\uFE0F?") || (!cell.matches("[✗✘☐❌]") && meaning(cell, TICKS, "yes or no"));
    }

    /** Whether a cell says that there is nothing. */
    static boolean isBlank(String cell) {
        return cell.matches("(?i)[-–—]*|n/?a|none|null");
    }

    static Hardware hardware(String cell) {
        if (cell.length() > Limits.NAME_LENGTH) {
            return new Hardware("", cell);
        }
        Matcher first = COUNT_FIRST.matcher(cell);
        Matcher last = COUNT_LAST.matcher(cell);
        return first.matches()
                ? new Hardware(first.group(1), first.group(2))
                : last.matches()
                        ? new Hardware(last.group(2), last.group(1))
                        : cell.matches("\\p{L}.*")
                                ? new Hardware("", cell)
                                : new Hardware(cell.replaceFirst("(?i) ?(gpus?|x)$", ""), "");
    }

    /** The catalog's name for it. An A100 with no memory size is refused, since the two differ in price. */
    static String accelerator(String cell, List<String> known) {
        String wanted = RequestField.letters(cell)
                .replaceAll("^(nvidia|amd|google|aws)|gpus?$|sxm\\d?", "")
                .replaceFirst("(?<=0)g$(?<!a10g)", "gb")
                .replaceFirst("^(h100)80gb$|^(h200)141gb$", "$1$2");
        return Stream.of(wanted, wanted.replaceFirst("s$", ""), wanted + "gb")
                .flatMap(spelling ->
                        known.stream().filter(name -> RequestField.letters(name).equals(spelling)))
                .findFirst()
                .orElseThrow(() -> {
                    List<String> near = Lists.without(
                            known,
                            name -> wanted.isEmpty()
                                    || !RequestField.letters(name).startsWith(wanted.replaceFirst("s$", "")));
                    return new InvalidValueException(
                            "",
                            near.size() > 1
                                    ? Words.quoted(cell) + " could be " + Words.list(near, "or") + "."
                                    : "Unknown accelerator " + Words.quoted(cell) + "."
                                            + Spelling.suggestion(cell, known));
                });
    }
}
