package gpuplan.app.fit;

import static gpuplan.formats.requests.RequestField.ACCELERATOR;
import static gpuplan.formats.requests.RequestField.AFTER;
import static gpuplan.formats.requests.RequestField.ASSURANCE;
import static gpuplan.formats.requests.RequestField.CHECKPOINTS;
import static gpuplan.formats.requests.RequestField.CLOUD;
import static gpuplan.formats.requests.RequestField.DATES;
import static gpuplan.formats.requests.RequestField.DEADLINE;
import static gpuplan.formats.requests.RequestField.EARLIEST_START;
import static gpuplan.formats.requests.RequestField.FREQUENCY;
import static gpuplan.formats.requests.RequestField.GPUS;
import static gpuplan.formats.requests.RequestField.GPU_HOURS;
import static gpuplan.formats.requests.RequestField.HOURS;
import static gpuplan.formats.requests.RequestField.PRIORITY;
import static gpuplan.formats.requests.RequestField.REGION;
import static gpuplan.formats.requests.RequestField.RUNS;
import static gpuplan.formats.requests.RequestField.SPOT;
import static gpuplan.formats.requests.RequestField.TEAM;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.requests.GpuNames;
import gpuplan.formats.requests.RequestField;
import gpuplan.formats.requests.SheetWords;
import gpuplan.model.demand.Workload;
import gpuplan.model.typed.TypedFrequency;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the phrases of running text that a request sheet would have in cells of their own, such as "32xH100" and "by 5
 * Mar". It only marks them out: what they mean is left to the readers of a sheet.
 */
final class Phrases {

    /** Stands where a phrase was taken out, so that the words on its two sides stay apart. */
    static final String GAP = "\n";

    private static final String NUMBER = "\\d+(?:[.,]\\d+)*k?";
    private static final String ROUGHLY = "(?:[~≈] ?|about |around |roughly |up to |at least |at most )?";
    static final String AMOUNT =
            ROUGHLY + NUMBER + "(?:(?: ?(?:->|→|[-–]) ?| to | or | ?[x×] ?)" + NUMBER + "(?![\\d.,]* ?[x×]))?\\+?";

    private static final String TIME = "(?:h|hrs?|hours?|d|days?|w|wks?|weeks?|months?|mins?|minutes?)";
    private static final String NODES = "(?:node|instance|machine|server)s?";
    private static final String MONTH = "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
            + "|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
    /** "May" by itself is far more often a verb, and the April that needs something is a person. */
    private static final String NO_MONTH = "(?!may\\b|[a-z]+ (?:needs|wants|asks|would)\\b)";

    private static final String DAY = "\\d{1,2}(?:st|nd|rd|th)?";

    /** With the space before it. In "2048 H100s" and "2000 hours", the number is not a year. */
    static final String A_YEAR = " 20\\d\\d(?![\\d/]|-\\d\\d-| ?(?i:[x×]|gpu|[a-z]{1,3}\\d|" + TIME + "\\b))";

    private static final String YEAR = "(?:,?" + A_YEAR + ")?";
    private static final String CLOCK = "(?:(?: at |[ T])(?:\\d{1,2}:\\d\\d(?: ?[ap]m)?|\\d{1,2} ?[ap]m))?";
    private static final String ONE_DAY = "(?:(?:" + RelativeDays.WEEKDAY + " )?(?:" + DAY + "(?: of |[ -])?" + MONTH
            + YEAR + "|" + MONTH + "\\.?[ -]" + DAY + YEAR + ")|\\d{4}-\\d\\d-\\d\\d|\\d{1,2}/\\d{1,2}(?:/\\d{2,4})?"
            + "|\\d{1,2}\\.\\d{1,2}\\.\\d{2,4})" + CLOCK;
    private static final String SPAN =
            "(?:(?:the )?week of " + ONE_DAY + "|" + MONTH + YEAR + "|q[1-4]" + YEAR + "|" + RelativeDays.SPANS + ")";
    private static final String DATE =
            "(?:" + ONE_DAY + "|(?:the )?(?:early|mid|late|(?:start|middle|end) of)[ -](?:the )?(?:" + SPAN
                    + "|quarter|month|week)|eoq|" + SPAN + "|" + RelativeDays.DAYS + ")";
    private static final String TO = "(?: ?(?:->|→|[-–—]) ?| to | until | till | through )";

    /** What is left of some text, and the cells that were taken out of it. One day by itself is under DATES. */
    record Found(List<Map.Entry<RequestField, String>> cells, String rest) {}

    private record Rule(Pattern pattern, Function<Matcher, List<Map.Entry<RequestField, String>>> cells) {}

    private final List<Rule> rules = new ArrayList<>();

    Phrases(PlanningInputs inputs) {
        List<Workload> workloads = inputs.plan().workloads();
        GpuNames names = new GpuNames(inputs);
        String known = "(?:nvidia )?(?:" + anyOf(names.accelerators().stream())
                + "|a100)(?:[ -]?\\d{2,3} ?gb)?(?:[ -](?:sxm\\d?|pcie))?(?:['’]?s)?";
        // Beside a count, a word such as "H900" or "p5.48xlarge" is meant as a type, and is refused if there is none.
        String likely = "(?:" + known + "|[a-z]{1,3}\\d[\\w-]*(?:\\.\\w+)?)";
        String others = "(?:(?: or | ?/ ?)" + likely + ")*";
        add("(?:after|depends on|following) (" + anyOf(workloads.stream().map(Workload::title)) + ")", AFTER);
        add(
                "(?:priority:? )?(p\\d(?![.\\w-]\\w)|must[ -]have|should[ -]have|nice[ -]to[ -]have|best[ -]effort|urgent)",
                PRIORITY);
        add("(high|medium|normal|low|top)[ -]pri(?:o|ority)?", PRIORITY);
        add("(?:priority:? |as an? )(must|should|could|high|medium|normal|low)", PRIORITY);
        add("(?:for )?(24 ?[/x] ?7|on-?going|(?:all|the whole) quarter)", HOURS);
        addDates();
        add(
                "(" + AMOUNT + "m?) (" + known + others + ")[ -](?:gpu[ -]?)?(" + TIME + ")",
                found -> List.of(
                        Map.entry(GPU_HOURS, found.group(1) + " GPU-" + found.group(3)),
                        Map.entry(ACCELERATOR, found.group(2))));
        add("(" + AMOUNT + "m? ?(?:gpu|node)[ -]?" + TIME + ")", GPU_HOURS);
        add(
                "(" + AMOUNT + " ?" + NODES + ")(?: of | with | ?[x×] ?| )((?:\\d+ ?[x×] ?)?" + likely + others + ")",
                GPUS,
                ACCELERATOR);
        // Each of "4 8xH100 nodes", and "an 8xH100 node", has eight GPUs.
        add(
                "(" + AMOUNT + "|an?|one)(?: ?[x×] | )(\\d+ ?[x×] ?" + likely + ") " + NODES,
                found -> List.of(
                        Map.entry(GPUS, found.group(1).replaceFirst("(?i)^(an?|one)$", "1") + " nodes"),
                        Map.entry(ACCELERATOR, found.group(2))));
        add(
                "(?<!phase |stage |round |step |part |version )(" + AMOUNT + ")(?: ?[x×*] ?| (?:more |extra )?)("
                        + likely + others + ")(?: gpus?|( " + NODES + "))?",
                found -> List.of(
                        Map.entry(
                                GPUS,
                                found.group(1)
                                        + (found.group(3) == null
                                                        && names.machine(found.group(2))
                                                                .isEmpty()
                                                ? ""
                                                : " nodes")),
                        Map.entry(ACCELERATOR, found.group(2))));
        add("(" + known + others + ") ?[x×] ?(\\d+)", ACCELERATOR, GPUS);
        add("(" + AMOUNT + ") ?gpus?(?: at a time)?", GPUS);
        add("(" + AMOUNT + ") at a time", GPUS);
        add("(" + AMOUNT + " ?" + NODES + ")", GPUS);
        add("(" + known + others + ")(?: gpus?)?", ACCELERATOR);
        add("(?:[x×] ?)?(\\d+) (?:runs|trials|jobs|experiments|seeds|configs)(?: of)?", RUNS);
        add("((?:" + TypedFrequency.FIRST_WORDS + ")(?: on " + RelativeDays.WEEKDAY + "s?)?" + CLOCK + ")", FREQUENCY);
        // "In 2 weeks" and "within 3 days" are not lengths, and are left to be asked about.
        add(
                "(?<!in |in the |next )((?:" + AMOUNT + "[ -]?|" + ROUGHLY
                        + "(?:half an?|an?|one|two|three|four|five|six|seven|eight|nine|ten) )(?:(?:business|working) )?"
                        + TIME + "(?: (?:and )?\\d+ ?" + TIME + ")?(?: each)?)",
                HOURS);
        add(
                "(?:no|without|(?:does |do |can ?)?not|\\w+n['’]t)(?: have| do)? checkpoint(?:s|ed|ing)?",
                found -> List.of(Map.entry(CHECKPOINTS, "no")));
        add("(?:with |has |it )?checkpoint(?:s|ed|ing)", found -> List.of(Map.entry(CHECKPOINTS, "yes")));
        add(
                "(?:no|(?:(?:must |can ?)?not|\\w+n['’]t)(?: be| run| use)?(?: on)?) spot",
                found -> List.of(Map.entry(SPOT, "no")));
        add("(?<!not )(guaranteed)", ASSURANCE);
        String cloud = anyOf(inputs.catalog().rules().providers().stream()
                .flatMap(provider -> Stream.of(provider.id(), provider.label())));
        add("(?<!not )(?:on|^) ?(" + cloud + "(?: or " + cloud + ")*)(?: only|(?<=on .{1,80})|$)", CLOUD);
        add(
                "(?<!not |not in )(?:in )?([a-z]{2,12}-(?:north|south|east|west|central)[a-z]*-?\\d[a-f]?)(?: only)?",
                REGION);
        add("(?<!not )in (?:the )?(eu|us|europe|asia|north america)(?: only)?", REGION);
        add(
                "(?:for|from|team:?) (?:the )?(" + anyOf(workloads.stream().map(Workload::team))
                        + ")(?: team|(?= *(?:\\n|$)))",
                TEAM);
    }

    private void addDates() {
        String from = "(?:from |between )?";
        // The month of "15 to 19 Feb" and of "Feb 15-19" belongs to both days.
        add(
                from + "(" + DAY + ")(?:" + TO + "| and )(" + DAY + ") (" + MONTH + YEAR + ")",
                found -> between(found.group(1) + " " + found.group(3), found.group(2) + " " + found.group(3)),
                "(?<!" + "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6} )");
        add(from + "(" + DATE + ")" + TO + "(" + DATE + ")", EARLIEST_START, DEADLINE);
        add("between (" + DATE + ") and (" + DATE + ")", EARLIEST_START, DEADLINE);
        add(
                from + "(" + MONTH + ") (" + DAY + ")" + TO + "(" + DAY + ")(" + YEAR + ")",
                found -> between(
                        found.group(1) + " " + found.group(2) + found.group(4),
                        found.group(1) + " " + found.group(3) + found.group(4)));
        add(
                "(?:from|start(?:s|ing)?(?: on| from| in)?:?|on or after|not (?:before|until)|no earlier than) (" + DATE
                        + ")",
                EARLIEST_START);
        add(
                "(?:(?:(?:done|ready|needed|due|finished) )?(?:by|on or before)|(?:due|end(?:s|ing)|deadline)(?: on| is)?:?"
                        + "|until|till|through|no later than)(?: eod| cob| end of day)? (" + DATE + ")",
                DEADLINE);
        // These two leave their day out, so the word stays in the cell.
        add("(after " + DATE + ")", EARLIEST_START);
        add("(?:(?:done|ready|needed|due|finished) )?(before " + DATE + ")", DEADLINE);
        add("no deadline", found -> List.of());
        add("(?:starting |from )?(" + RelativeDays.AT_ONCE + ")", EARLIEST_START);
        add("on (" + ONE_DAY + "|" + RelativeDays.DAYS + ")", found -> between(found.group(1), found.group(1)));
        add("(" + ONE_DAY + "|" + RelativeDays.DAYS + ")", DATES, "(?<!week of |every |each )");

        add(
                "(?:(?:in|during|for|over) |" + NO_MONTH + ")(" + SPAN + ")",
                found -> between(found.group(1), found.group(1)),
                "(?<!early |mid |mid-|late | of )");
        add("(" + DATE + ")", DATES, NO_MONTH + "(?<!every |each )");
    }

    private static List<Map.Entry<RequestField, String>> between(String start, String deadline) {
        return List.of(Map.entry(EARLIEST_START, start), Map.entry(DEADLINE, deadline));
    }

    /** A pattern for any of these names, the longest first. With no names it matches nothing. */
    private static String anyOf(Stream<String> names) {
        return names.filter(name -> !SheetWords.isBlank(name))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(name -> Pattern.quote(name).replaceAll("[ -]", Matcher.quoteReplacement("\\E[ -]?\\Q")) + "|")
                .collect(Collectors.joining("", "(?:", "(?!))"));
    }

    private void add(String regex, RequestField field) {
        add(regex, field, "");
    }

    private void add(String regex, RequestField field, String guard) {
        add(regex, found -> List.of(Map.entry(field, found.group(1))), guard);
    }

    private void add(String regex, RequestField first, RequestField second) {
        add(regex, found -> List.of(Map.entry(first, found.group(1)), Map.entry(second, found.group(2))));
    }

    private void add(String regex, Function<Matcher, List<Map.Entry<RequestField, String>>> cells) {
        add(regex, cells, "");
    }

    /** A phrase is made of whole words, so the 2 of "Atlas-2" starts none. {@code guard} is a look-around. */
    private void add(String regex, Function<Matcher, List<Map.Entry<RequestField, String>>> cells, String guard) {
        rules.add(new Rule(Pattern.compile("(?i)(?<!\\w|\\w[-.,/])" + guard + regex + "(?!\\w|[.,/]\\d)"), cells));
    }

    Found in(String text) {
        List<Map.Entry<RequestField, String>> cells = new ArrayList<>();
        String rest = text;
        for (Rule rule : rules) {
            Matcher found = rule.pattern().matcher(rest);
            while (found.find()) {
                cells.addAll(rule.cells().apply(found));
            }
            rest = found.replaceAll(GAP);
        }
        return new Found(cells, rest);
    }
}
