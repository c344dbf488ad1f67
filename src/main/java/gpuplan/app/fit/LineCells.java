package gpuplan.app.fit;

import static gpuplan.formats.requests.RequestField.AFTER;
import static gpuplan.formats.requests.RequestField.DATES;
import static gpuplan.formats.requests.RequestField.DEADLINE;
import static gpuplan.formats.requests.RequestField.EARLIEST_START;
import static gpuplan.formats.requests.RequestField.FREQUENCY;
import static gpuplan.formats.requests.RequestField.GPUS;
import static gpuplan.formats.requests.RequestField.GPU_HOURS;
import static gpuplan.formats.requests.RequestField.HOURS;
import static gpuplan.formats.requests.RequestField.NAME;
import static gpuplan.formats.requests.RequestField.NOTES;
import static gpuplan.formats.requests.RequestField.PRIORITY;
import static gpuplan.formats.requests.RequestField.TEAM;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.requests.RequestField;
import gpuplan.formats.requests.SheetWords;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.typed.FullWidth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Sorts one line, which is a sentence or a sheet's row with no headings, into the cells of a request. */
final class LineCells {

    /** The commas of "40,000" and "Feb 15, 2027" part nothing. */
    private static final Pattern CLAUSES = Pattern.compile("(?!(?<=\\d),\\d{3}(?![\\d-])|(?<=\\d|st|nd|rd|th),"
            + Phrases.A_YEAR + ")[,;·|]|[.?!:](?: |$)(?<!\\b(?i:deadline|due|priority|team|start): )");

    private static final String FILLER =
            "(?:hi|hey|please|pls|thanks|can|could|i|we|you|get|have|give|us|me|would|['’]d|like"
                    + "|needs?|wants?|requests?|requesting|fit|to|(?<=^|to |we |i |can |please |pls )run|it|for|on|of|with|at|in|and|an?|the|our|my|some|is|about|another|each|sometime)";
    private static final Pattern FILLER_AT_THE_ENDS = Pattern.compile("(?i)^(?:" + FILLER
            + "(?![\\w/-]|['’]t)|[\\s,()\"“”:!–—-])+|(?:(?<![\\w/-])" + FILLER + "|[\\s,()\"“”:!–—-])+$");

    /** Words that turn the meaning of those beside them round, or make it depend on something. Not even a name has them. */
    private static final Pattern QUALIFIES = Pattern.compile(
            "(?i)\\b(?:not|cannot|\\w+n['’]t|never|except|but|avoid|unless|if|non-\\w*urgent|no (?:rush|hurry))\\b");

    /** A number by itself, which is meant to go with the phrase beside it. */
    private static final String COUNT = "\\d+ ?[x×]|two|three|four|five|six|seven|eight|nine|ten|half|twice|double";

    /** Left-over words that would change the request if they were understood. Only a name that leads the line has them. */
    private static final Pattern BEARS_ON_IT = Pattern.compile("(?i)(?:^| )[~$]?\\d[\\d.,/-]*k?(?: |$)"
            + "|^(?:by|before|until|due|from|after|within|when|once|as soon as|no|without)\\b"
            + "|\\b(?:" + COUNT
            + "|\\d+(?::\\d\\d| ?[ap]m|st|nd|rd|th)|hours?|days?|weeks?|months?|weekend|(?:to|over)night"
            + "|morning|afternoon|evening|noon|midnight|eo[dwm]|start(?:s|ing)?|deadline|nodes?|would be nice)(?!\\w)");

    private static final Pattern BARE_AMOUNT = Pattern.compile("(?i)" + Phrases.AMOUNT);
    private static final Pattern LIKE_A_TEAM = Pattern.compile("\\p{Lu}[\\p{L}&/-]*(?: [\\p{L}&]+){0,2}");

    /** Something that the line leaves open, until one of these details is given by hand. */
    record Question(String text, Set<RequestField> settledBy) {}

    final Map<RequestField, String> cells = new EnumMap<>(RequestField.class);
    final List<Question> questions = new ArrayList<>();

    /** How a cell was arrived at, where the line does not say so itself. */
    final Map<RequestField, String> assumptions = new EnumMap<>(RequestField.class);

    private final Plan plan;
    private final Phrases phrases;
    private final boolean isRow;
    private final List<String> days = new ArrayList<>();
    private final List<String> amounts = new ArrayList<>();

    LineCells(String line, PlanningInputs inputs) {
        plan = inputs.plan();
        phrases = new Phrases(inputs);
        isRow = line.strip().contains("\t");
        String text = FullWidth.narrowed(line).replaceAll("[\\h\\v&&[^\\t]]+", " ");
        List<String> parts = Arrays.stream(isRow ? text.split("\t", -1) : CLAUSES.split(text, -1))
                .map(String::strip)
                .filter(part -> !SheetWords.isBlank(part))
                .toList();
        for (int index = 0; index < parts.size(); index++) {
            sort(parts.get(index), index, parts.size() == 1);
        }
        sortDays();
        amounts.forEach(this::sortAmount);
    }

    private void sort(String part, int index, boolean isAlone) {
        Optional<String> team = inThePlan(part, Workload::team);
        Phrases.Found found = phrases.in(part);
        List<String> rest = Arrays.stream(found.rest().split(Phrases.GAP, -1))
                .map(words -> FILLER_AT_THE_ENDS.matcher(words).replaceAll(""))
                .filter(words -> !words.isEmpty())
                .toList();
        boolean givesASize = found.cells().stream()
                .anyMatch(cell -> Set.of(GPUS, GPU_HOURS, HOURS).contains(cell.getKey()));
        if (team.isPresent() && !cells.containsKey(TEAM) && (index > 0 || !isRow)) {
            cells.put(TEAM, team.get());
        } else if (SheetWords.isPriority(part) && !(isRow && cells.containsKey(PRIORITY))) {
            put(PRIORITY, part);
        } else if (BARE_AMOUNT.matcher(part).matches() && found.cells().isEmpty()) {
            amounts.add(part);
        } else if (isRow
                && cells.containsKey(NAME)
                && inThePlan(part, Workload::title).isPresent()) {
            cells.merge(AFTER, part, (one, other) -> one + "; " + other);
        } else if (found.cells().isEmpty() && rest.isEmpty()) {
            return;
        } else if (!isRow
                && rest.stream().anyMatch(words -> QUALIFIES.matcher(words).find())) {
            questions.add(new Question(
                    Words.quoted(part)
                            + " is not understood. Say what does hold, as in from 5 Mar, on AWS or low priority.",
                    Set.of()));
        } else if (found.cells().isEmpty()
                || (!rest.isEmpty() && (isRow || (index == 0 && !isAlone && !givesASize)))
                || (isRow && found.cells().stream().anyMatch(cell -> cells.containsKey(cell.getKey())))) {
            sortWords(part, index == 0, index == 1);
        } else {
            found.cells().forEach(cell -> put(cell.getKey(), cell.getValue()));
            for (String words : rest) {
                sortWords(words, index == 0 && part.startsWith(words), false);
            }
        }
    }

    private Optional<String> inThePlan(String text, Function<Workload, String> label) {
        return plan.workloads().stream()
                .map(label)
                .filter(each -> SheetWords.key(each).equals(SheetWords.key(text)))
                .findFirst();
    }

    /** Words that are no phrase: the name, the team or notes. Only a name that leads the line may hold a number. */
    private void sortWords(String words, boolean leads, boolean isSecond) {
        Optional<String> team = inThePlan(words.replaceFirst("(?i) team$", ""), Workload::team);
        if (!isRow && BARE_AMOUNT.matcher(words).matches()) {
            amounts.add(words);
        } else if (!isRow && !leads && SheetWords.isPriority(words)) {
            put(PRIORITY, words);
        } else if (!isRow
                && (leads
                        ? words.matches("(?i)" + COUNT)
                        : BEARS_ON_IT.matcher(words).find())) {
            questions.add(new Question(
                    Words.quoted(words)
                            + " is not understood. Write a size like 32 H100, a length like 3 days, and a date like by 5 Mar.",
                    Set.of()));
        } else if (!isRow && team.isPresent() && !cells.containsKey(TEAM)) {
            cells.put(TEAM, team.get());
        } else if (!cells.containsKey(NAME) && (leads || !SheetWords.allowsSpot(words))) {
            cells.put(NAME, words);
        } else if (isSecond
                && !cells.containsKey(TEAM)
                && LIKE_A_TEAM.matcher(words).matches()
                && !SheetWords.allowsSpot(words)) {
            cells.put(TEAM, words);
            assumptions.put(TEAM, Words.quoted(words) + " is taken as its team.");
        } else {
            cells.merge(NOTES, words, (one, other) -> one + "; " + other);
        }
    }

    private void put(RequestField field, String text) {
        if (field == DATES) {
            days.add(text);
            return;
        }
        String earlier = cells.putIfAbsent(field, text);
        if (earlier != null && field == FREQUENCY) {
            cells.put(field, earlier + " " + text);
        } else if (earlier != null && !earlier.equalsIgnoreCase(text)) {
            String what = field == HOURS
                    ? "length"
                    : field.label().startsWith("GPU")
                            ? field.label()
                            : field.label().toLowerCase(Locale.ROOT);
            questions.add(new Question(
                    "It gives both " + Words.quoted(earlier) + " and " + Words.quoted(text) + " as its " + what + ".",
                    Set.of(field)));
        }
    }

    /** Two days with no "from" or "by" are a start and a deadline. One by itself could be either, unless it is as near as tomorrow. */
    private void sortDays() {
        List<RequestField> open = List.of(EARLIEST_START, DEADLINE).stream()
                .filter(field -> !cells.containsKey(field))
                .toList();
        if (days.size() == open.size()) {
            open.forEach(field -> cells.put(field, days.get(open.indexOf(field))));
        } else if (days.size() == 1 && open.size() == 2 && days.get(0).matches("(?i)today|tomorrow")) {
            cells.put(EARLIEST_START, days.get(0));
        } else if (!days.isEmpty()) {
            String day = days.get(0);
            questions.add(new Question(
                    days.size() < open.size()
                            ? Words.quoted(day) + " could be its start or its deadline. Write from " + day + ", or by "
                                    + day + "."
                            : "It gives more dates than a start and a deadline.",
                    Set.of(EARLIEST_START, DEADLINE)));
        }
    }

    /** The first number with no unit counts GPUs. Another is GPU-hours only if the period has fewer hours. */
    private void sortAmount(String amount) {
        boolean hasALength = cells.containsKey(HOURS) || cells.containsKey(GPU_HOURS);
        String digits = amount.replaceAll("[~≈, ]", "").replaceFirst("(?i)^(\\d+)(\\.\\d+)?k$", "$1000");
        boolean large = digits.matches("\\d{1,15}")
                && Long.parseLong(digits)
                        > plan.period().in(plan.timeZone()).length().toHours();
        if (large && !cells.containsKey(GPU_HOURS) && (cells.containsKey(GPUS) || !hasALength)) {
            cells.put(GPU_HOURS, amount);
            assumptions.put(GPU_HOURS, Words.quoted(amount) + " is taken as GPU-hours.");
        } else if (!cells.containsKey(GPUS)) {
            cells.put(GPUS, amount);
        } else {
            questions.add(new Question(
                    Words.quoted(amount) + " has no unit. Write " + amount + " h, " + amount + " days or " + amount
                            + " GPU-hours.",
                    Set.of(HOURS, GPU_HOURS)));
        }
    }
}
