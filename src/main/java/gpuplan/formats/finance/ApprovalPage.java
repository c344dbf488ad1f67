package gpuplan.formats.finance;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.DealLine;
import gpuplan.engine.evaluation.Dimension;
import gpuplan.engine.evaluation.Exposure;
import gpuplan.engine.evaluation.Summary;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.findings.Severity;
import gpuplan.formats.TextFiles;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One self-contained page for whoever approves the plan. This class works out what the page says, and
 * {@code src/main/jte/approval.jte} marks it up. Every list is cut to a fixed length, with the rest summed, so that the
 * page prints on one sheet.
 */
public record ApprovalPage(Report report) {
    private static final int MOST_ROWS = 6;
    private static final int MOST_DEALS = 4;
    private static final int MOST_PROBLEMS = 3;
    /** In CSS pixels: what A4 and Letter both have inside the margins, and what the parts that never grow take of it. */
    private static final double SHEET_HEIGHT = 990;

    private static final double FIXED_PARTS_HEIGHT = 425;
    private static final int WIDEST_IN_LARGE_TYPE = "$1,234,567.89".length();
    private static final List<String> BILLED_AND_EXPENSED = List.of("Billed", "Expensed");

    public record Table(
            String title, List<String> wordColumns, List<String> amountColumns, List<Line> lines, Line total) {}

    /** A table's row: some words, and then amounts that add up down their columns. */
    public record Line(List<String> words, List<Total> amounts) {
        Line(String name, Total... amounts) {
            this(List.of(name), List.of(amounts));
        }
    }

    public record Budget(String name, String amount, boolean exceeded) {}

    /** The table of deals takes its room from the calendar, the sums and the problems. */
    private boolean isCrowded() {
        return !report.deals().isEmpty();
    }

    private int mostSums() {
        return isCrowded() ? MOST_ROWS - 1 : MOST_ROWS;
    }

    private int mostProblems() {
        return isCrowded() ? MOST_PROBLEMS - 1 : MOST_PROBLEMS;
    }

    public String subtitle() {
        return report.subtitle() + (report.hasCredits() ? ", after credits unless marked" : "");
    }

    public String html() {
        StringOutput html = new StringOutput();
        TemplateEngine.createPrecompiled(ContentType.Html)
                .render("approval.jte", Map.of("page", this, "report", report), html);
        return Report.legalInXml(html.toString());
    }

    /** The template does not escape this, so it holds none of the user's text. */
    public String styleSheet() {
        return TextFiles.bundled("assets/styles/approval.css");
    }

    /** The scale at which the page prints on one sheet, from the most that each of its parts can take, in CSS pixels. */
    public String printScale(ApprovalCalendar calendar, List<ApprovalStrips.Strip> strips) {
        int rows = Math.max(byMonth().lines().size(), byGroup().lines().size())
                + purchases().lines().size();
        double height = FIXED_PARTS_HEIGHT
                + calendar.height()
                + 16 * rows
                + strips.stream()
                        .mapToInt(strip -> 38 + 12 * strip.lines().size())
                        .sum()
                + 26 * firstProblems().size()
                + (isCrowded() ? 28 + 14 * deals().size() : 0)
                + (report.caveat().isEmpty() ? 0 : 40)
                + (lockedLater().isEmpty() ? 0 : 20)
                + (report.actualOrPlanned().isEmpty() ? 0 : 28)
                + (report.plan().baselines().isEmpty() ? 0 : 20);
        return String.format(Locale.ROOT, "%.2f", Math.min(1, SHEET_HEIGHT / height));
    }

    public boolean hasLongHeadline() {
        return report.headlineFigures().stream()
                .anyMatch(figure -> figure.amount().exact().length() > WIDEST_IN_LARGE_TYPE);
    }

    /** The credits, spend commitments and contracts that fit: first those that lose money, and then contracts. */
    public List<DealLine> deals() {
        return report.deals().stream()
                .sorted(Comparator.comparing((DealLine line) -> !line.losesMoney())
                        .thenComparing(line -> !(line.item() instanceof Reservation)))
                .limit(MOST_DEALS)
                .toList();
    }

    public String dealsHeading() {
        int deals = report.deals().size();
        return "Credits, spend commitments and contracts"
                + (deals > MOST_DEALS
                        ? ": " + MOST_DEALS + " of " + Words.number(deals) + ". The finance workbook has them all."
                        : "");
    }

    public Budget budget() {
        Money budget = report.totals().budget();
        Total expensed = report.totals().expensed();
        if (budget == null) {
            return new Budget("Budget", "None set", false);
        }
        String name = "the " + budget.whole() + " budget";
        String left = Words.capitalized(report.totals().hedgeOfLeft())
                + budget.minus(expensed.known()).exact();
        return expensed.known().exceeds(budget)
                ? new Budget("Over " + name, expensed.minus(Total.of(budget)).exact(), true)
                : new Budget("Left of " + name, left, false);
    }

    /** One sentence; empty if the plan has no baseline. */
    public Optional<String> sinceBaseline() {
        return report.drift().map(drift -> {
            Baseline.Figures change = drift.diff().whole();
            int changes = drift.diff().changes().size();
            return "Since " + Words.quoted(Report.cut(drift.baseline().name(), 30)) + ": "
                    + (changes == 0
                            ? "nothing has changed."
                            : change.expensed().signed() + " expensed"
                                    + Report.inBrackets(
                                            change.credits().signum() == 0
                                                    ? ""
                                                    : change.expensed()
                                                                    .plus(Total.of(change.credits()))
                                                                    .signed() + " before credits")
                                    + " and " + change.committed().signed() + " non-refundable, in "
                                    + Words.count(changes, "change")
                                    + ".");
        });
    }

    public List<ApprovalStrips.Strip> strips() {
        return ApprovalStrips.of(report);
    }

    public ApprovalCalendar calendar() {
        return new ApprovalCalendar(report, isCrowded());
    }

    /** The months before the period become one row if they hold only carried items, or if the table is too long. */
    public Table byMonth() {
        Summary summary = report.summary();
        List<YearMonth> months = summary.months();
        List<Line> lines = new ArrayList<>();
        for (YearMonth month : months) {
            Summary.Cell cell = summary.cell(null, month);
            lines.add(new Line(Dates.month(month), cell.billed(), cell.expensed()));
        }
        YearMonth first = YearMonth.from(report.plan().period().from().date(report.zone()));
        int early = Math.max(0, months.indexOf(first));
        boolean carried = report.plan().handover() != null;
        int merged = carried || (lines.size() > mostSums() && early > 1) ? early : 0;
        if (merged > 0) {
            List<Line> before = lines.subList(0, merged);
            Line sum = sum(carried ? "Earlier, carried items" : "Before " + Dates.month(first), before);
            before.clear();
            lines.add(0, sum);
        }
        Summary.Cell all = report.everything();
        Line total = new Line("All months", all.billed(), all.expensed());
        List<Line> shown =
                cut(lines, mostSums(), rest -> "From " + rest.get(0).words().get(0));
        return new Table("By month" + report.afterCredits(), List.of("Month"), BILLED_AND_EXPENSED, shown, total);
    }

    public Table byGroup() {
        Summary summary = groups();
        List<Line> lines = new ArrayList<>();
        for (String group : summary.keys()) {
            Summary.Cell cell = summary.cell(group, null);
            lines.add(new Line(
                    summary.dimension().nameOf(group, report.rules()), cell.billedInPeriod(), cell.expensedInPeriod()));
        }
        String name = summary.dimension().label();
        Totals totals = report.totals();
        Line total = new Line("In the " + report.period(), totals.billed(), totals.expensed());
        return new Table(
                "By " + Words.uncapitalized(name) + report.afterCredits(),
                List.of(name),
                BILLED_AND_EXPENSED,
                largest(lines, mostSums()),
                total);
    }

    /** Teams stand in for cost centers in a plan that names none. */
    private Summary groups() {
        Summary asked = report.summary();
        if (asked.dimension() != Dimension.COST_CENTER || !asked.keys().stream().allMatch(String::isEmpty)) {
            return asked;
        }
        Summary teams = new Summary(report.evaluation(), Dimension.TEAM);
        return teams.keys().stream().allMatch(String::isEmpty) ? asked : teams;
    }

    /** One sentence on what "once booked" leaves out for now; "" if no purchase is still free to cancel. */
    public String lockedLater() {
        List<Exposure.Purchase> free =
                Lists.without(report.exposure().purchases(), purchase -> purchase.freeToCancelUntil() == null);
        Total more = Total.sum(free, purchase -> purchase.cost().minus(purchase.onceBooked()));
        return free.stream()
                .flatMap(purchase -> Stream.ofNullable(purchase.freeToCancelUntil()))
                .min(Comparator.naturalOrder())
                .map(first -> "Up to " + more.exact() + " more" + (report.hasCredits() ? ", before credits," : "")
                        + " becomes non-refundable as free cancellation ends, from " + Dates.day(first, report.zone())
                        + ".")
                .orElse("");
    }

    public Table purchases() {
        Exposure exposure = report.exposure();
        List<Line> lines = new ArrayList<>();
        if (exposure.spentAsItRanToday().known().signum() != 0) {
            lines.add(new Line(
                    List.of(Report.SPENT_AS_IT_RAN, "Runs, tokens, other costs", "Spent", "None"),
                    List.of(exposure.spentAsItRanToday(), exposure.spentAsItRanOnceBooked())));
        }
        for (Exposure.Purchase purchase : exposure.purchases()) {
            String status = purchase.status().label();
            lines.add(new Line(
                    List.of(purchase.title(), purchase.option().title(), status, cancellationOf(purchase)),
                    List.of(purchase.today(), purchase.onceBooked())));
        }
        for (Exposure.Adjustment owed : exposure.shortfalls()) {
            lines.add(new Line(
                    List.of(owed.item().title(), "Rest of a spend commitment", "Signed", "None"),
                    List.of(owed.today(), owed.onceBooked())));
        }
        List<Line> credits = exposure.credits().isEmpty()
                ? List.of()
                : List.of(new Line(
                        Report.PAID_BY_CREDITS,
                        Total.sum(exposure.credits(), Exposure.Adjustment::today),
                        Total.sum(exposure.credits(), Exposure.Adjustment::onceBooked)));
        return new Table(
                "What cannot be taken back",
                List.of("Purchase", "Way of buying", "Status", "Way out"),
                List.of("Today", "Once booked"),
                Lists.concat(largest(lines, MOST_ROWS - credits.size()), credits),
                new Line("Non-refundable", exposure.today(), exposure.onceBooked()));
    }

    private String cancellationOf(Exposure.Purchase purchase) {
        Instant free = purchase.freeToCancelUntil();
        if (free != null) {
            return "Free until " + Dates.day(free, report.zone());
        }
        if (purchase.item() instanceof TokenWorkload work) {
            return work.way().termMonths() == 0 ? "Any time" : "After its term";
        }
        if (purchase.item() instanceof Reservation reservation && reservation.committedUntil() != null) {
            return "After " + Dates.day(reservation.committedUntil(), report.zone());
        }
        return purchase.option().cancellation().anyTime() ? "Any time" : "None";
    }

    public String problemsHeading() {
        int problems = report.problems().size();
        long errors = report.evaluation().count(Severity.ERROR);
        List<String> counts = Stream.of(Words.count(errors, "error"), Words.count(problems - errors, "warning"))
                .filter(count -> !count.startsWith("0"))
                .toList();
        return problems == 0
                ? "No errors and no warnings"
                : "Open problems: " + Words.list(counts, "and")
                        + (problems > mostProblems() ? ", of which the first are" : "");
    }

    public List<Finding> firstProblems() {
        return report.problems().stream().limit(mostProblems()).toList();
    }

    /** A sentence with the dates of the oldest and the newest price; "" if no price is dated. */
    public String priceDates() {
        NavigableSet<LocalDate> dates =
                prices().map(Price::asOf).filter(Objects::nonNull).collect(Collectors.toCollection(TreeSet::new));
        return dates.isEmpty()
                ? ""
                : "Dated prices are from " + Dates.full(dates.first())
                        + (dates.size() == 1 ? "" : " to " + Dates.full(dates.last())) + ".";
    }

    /** A sentence that counts the estimated prices; "" if there are none. */
    public String estimatedPrices() {
        long estimated =
                prices().filter(price -> price.basis() == Basis.ESTIMATED).count();
        return estimated == 0
                ? ""
                : "Estimated and not confirmed: " + Words.count(estimated, "price") + " of "
                        + Words.number(prices().count()) + ".";
    }

    /** A sentence that counts the list prices which their providers have announced to replace; "" if there are none. */
    public String endedPrices() {
        long ended = prices().filter(price -> price.ended() != null).count();
        return ended == 0 ? "" : "Stale, as new prices were announced: " + Words.count(ended, "price") + ".";
    }

    private Stream<Price> prices() {
        return report.prices().stream().map(line -> line.formula().price()).filter(Objects::nonNull);
    }

    /** Sorted by the second amount. */
    private static List<Line> largest(List<Line> lines, int most) {

        return cut(
                lines.stream()
                        .sorted(Comparator.comparing(line -> line.amounts().get(1), Report.LARGEST_FIRST))
                        .toList(),
                most,
                rest -> Words.count(rest.size(), "other"));
    }

    private static List<Line> cut(List<Line> lines, int most, Function<List<Line>, String> nameOfTheRest) {
        return Report.cut(lines, most, rest -> sum(nameOfTheRest.apply(rest), rest));
    }

    private static Line sum(String name, List<Line> lines) {
        return new Line(
                List.of(name),
                IntStream.range(0, lines.get(0).amounts().size())
                        .mapToObj(column -> lines.stream()
                                .map(line -> line.amounts().get(column))
                                .reduce(Total.ZERO, Total::plus))
                        .toList());
    }
}
