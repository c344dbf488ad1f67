package gpuplan.formats.sheets;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the numbers of a column count, as its heading, a row of units or a column of units says. */
public enum Unit {
    GPU_HOURS("(gpu|accelerator|chip)s?[ ·-]?(h|hrs?|hours?)", 60),
    GPU_DAYS("gpus?[ ·-]?days?", 1440),
    GPU_WEEKS("gpus?[ ·-]?(wks?|weeks?)", 10_080),
    GPU_MONTHS("gpus?[ ·-]?months?", 43_800),
    NODE_HOURS("(node|instance)[ ·-]?(h|hrs?|hours?)", 60),
    NODE_DAYS("(node|instance)[ ·-]?days?", 1440),
    MINUTES("mins?|minutes?", 1),
    HOURS("h|hrs?|hours?|std", 60),
    DAYS("d|days?", 1440),
    WEEKS("w|wks?|weeks?", 10_080),
    MONTHS("mos?|months?", 43_800),
    PER_NODE("(per |/ ?)(node|instance|vm|server|machine|host)|each", 0),
    NODES("(node|instance|vm|server|machine|host)s?", 0),
    GPUS("gpus?|cards?|chips?|accelerators?", 0);

    private static final Pattern THOUSANDS =
            Pattern.compile("(?i)\\b(k|thousands?|000s)\\b|['’]000|[x×] ?1,?000\\b(?!,)");
    private static final Pattern MILLIONS = Pattern.compile("(?<!:)\\b(M|MM|(?i:mn|millions?))\\b(?!:)");
    private static final Pattern MIN = Pattern.compile("(?i)\\(min\\.?\\)|\\bmin\\b\\.?");

    private final Pattern word;
    private final int minutes;

    Unit(String spellings, int minutes) {
        this.word = Pattern.compile("(?i)(?<![\\p{L}])(" + spellings + ")(?![\\p{L}\\d])");
        this.minutes = minutes;
    }

    /** The unit that a heading such as "Duration (days)" mentions. */
    public static Optional<Unit> in(String heading) {
        return Arrays.stream(values())
                .filter(unit -> unit.word.matcher(heading).find())
                .findFirst();
    }

    /** The heading without a "min" that means minimum and not minutes, as in "Min duration" or "Hours (min)". */
    public static String withoutMinimum(String heading) {
        Matcher min = MIN.matcher(heading);
        if (!min.find()) {
            return heading;
        }
        boolean leads = min.start() == 0 && !heading.startsWith("(");
        String rest = min.replaceFirst("").strip();
        return !rest.isEmpty() && (leads || in(rest).isPresent()) ? rest : heading;
    }

    /** The unit that the whole text names. */
    public static Optional<Unit> named(String text) {
        return Arrays.stream(values())
                .filter(unit -> unit.word.matcher(text).matches())
                .findFirst();
    }

    /** The zeros that a heading such as "GPU-hours (thousands)" leaves off its numbers. */
    public static int zerosIn(String heading) {
        return MILLIONS.matcher(heading).find() ? 6 : THOUSANDS.matcher(heading).find() ? 3 : 0;
    }

    /** The heading without its words for thousands or millions. */
    public static String withoutScale(String heading) {
        return MILLIONS.matcher(THOUSANDS.matcher(heading).replaceAll("")).replaceAll("");
    }

    public String removedFrom(String heading) {
        return word.matcher(heading).replaceAll("");
    }

    public int minutes() {
        return minutes;
    }

    public boolean isTime() {
        return minutes > 0;
    }

    /** Whether it is time summed over all the GPUs or nodes, rather than time on the clock. */
    public boolean isWork() {
        return compareTo(NODE_DAYS) <= 0;
    }

    public boolean isNodeTime() {
        return this == NODE_HOURS || this == NODE_DAYS;
    }
}
