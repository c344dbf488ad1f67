package gpuplan.formats.finance;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Exposure;
import gpuplan.engine.evaluation.Summary;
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
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One self-contained page for whoever approves the plan. Every list is cut to a fixed length, with the rest summed, so that it prints on one sheet. */
public final class ApprovalPage {
    private static final int MOST_ROWS = 6;
    private static final int MOST_PROBLEMS = 3;
    private static final int HEADLINE_FIGURES = 4;
    private static final int WIDEST_IN_LARGE_TYPE = "$1,234,567.89".length();

    private final Report report;
    private final StringBuilder html = new StringBuilder();

    /** A table's row: some words, and then amounts that add up down their columns. */
    private record Line(List<String> words, List<Total> amounts) {
        Line(String name, Total... amounts) {
            this(List.of(name), List.of(amounts));
        }
    }

    private ApprovalPage(Report report) {
        this.report = report;
    }

    public static String write(Report report) {
        return new ApprovalPage(report).page();
    }

    private String page() {
        html.append("""
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8"/>
            <meta name="viewport" content="width=device-width, initial-scale=1"/>
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
            """);
        element("title", "", report.plan().name() + ": summary for approval");
        html.append("<style>\n")
                .append(TextFiles.bundled("assets/styles/approval.css"))
                .append(report.evaluation().inputs().catalog().rules().providers().stream()
                        .map(provider -> "." + provider.id() + " { --color: "
                                + provider.light().solid() + "; --tint: "
                                + provider.light().tint() + "; }\n")
                        .collect(Collectors.joining()))
                .append("</style>\n</head>\n<body>\n<main>\n");
        element("h1", "", report.plan().name());
        element("p", "muted", report.subtitle());
        if (!report.caveat().isEmpty()) {
            element("p", "caveat", report.caveat());
        }
        figures();
        calendar();
        html.append("<div class='pair'>\n");
        months();
        groups();
        html.append("</div>\n");
        purchases();
        problems();
        element("footer", "muted", priceNote());
        return html.append("</main>\n</body>\n</html>\n").toString();
    }

    private void figures() {
        List<Report.Figure> figures = report.figures();
        boolean wide = figures.stream()
                .limit(HEADLINE_FIGURES)
                .anyMatch(figure -> figure.amount().exact().length() > WIDEST_IN_LARGE_TYPE);
        html.append(wide ? "<dl class='tiles long'>\n" : "<dl class='tiles'>\n");
        figures.subList(0, HEADLINE_FIGURES)
                .forEach(figure -> figure(
                        figure.name(),
                        figure.amount().exact(),
                        figure.meaning(),
                        figure.name().equals(Report.NON_REFUNDABLE_ONCE_BOOKED) ? "key" : ""));
        html.append("</dl>\n<dl class='facts'>\n");
        Money budget = report.totals().budget();
        Total expensed = report.totals().expensed();
        if (budget == null) {
            figure("Budget", "None set", "", "");
        } else if (expensed.known().exceeds(budget)) {
            figure(
                    "Over the " + budget.whole() + " budget",
                    expensed.minus(Total.of(budget)).exact(),
                    "",
                    "over");
        } else {
            figure(
                    "Left of the " + budget.whole() + " budget",
                    Words.capitalized(report.evaluation().totals().hedgeOfLeft())
                            + budget.minus(expensed.known()).exact(),
                    "",
                    "");
        }
        figures.subList(HEADLINE_FIGURES, figures.size())
                .forEach(figure -> figure(figure.name(), figure.amount().exact(), "", ""));
        html.append("</dl>\n");
        report.drift().ifPresent(drift -> {
            Baseline.Figures change = drift.diff().whole();
            element(
                    "p",
                    "line",
                    "Since " + Words.quoted(Markup.cut(drift.baseline().name(), 30)) + ": "
                            + (drift.diff().changes().isEmpty()
                                    ? "nothing has changed."
                                    : change.expensed().signed() + " expensed and "
                                            + change.committed().signed() + " non-refundable, in "
                                            + Words.count(drift.diff().changes().size(), "change") + "."));
        });
    }

    private void figure(String name, String amount, String meaning, String style) {
        html.append("<div class='").append(style).append("'>");
        element("dt", "", name);
        element("dd", "amount", amount);
        if (!meaning.isEmpty()) {
            element("dd", "muted", meaning);
        }
        html.append("</div>\n");
    }

    private void calendar() {
        html.append("""
            <div class='heading'><h2>Calendar</h2><p class='legend'>
            <i class='booked'></i>Booked <i class='draft'></i>Draft or quote <i class='run'></i>Paid as it runs
            <i class='used'></i>Work runs <i class='today'></i>Today</p></div>
            """).append(CalendarSvg.of(report)).append('\n');
    }

    private void months() {
        Summary summary = report.summary();
        List<YearMonth> months = summary.months();
        List<Line> lines = months.stream()
                .map(month -> {
                    Summary.Cell cell = summary.cell(null, month);
                    return new Line(Dates.month(month), cell.billed(), cell.expensed());
                })
                .toList();
        YearMonth first = YearMonth.from(report.plan().period().from().date(report.zone()));
        int early = Math.max(0, months.indexOf(first));
        boolean carried = report.plan().handover() != null;
        int merged = carried || (lines.size() > MOST_ROWS && early > 1) ? early : 0;
        List<Line> shown = merged == 0
                ? lines
                : Stream.concat(
                                Stream.of(sum(
                                        carried ? "Earlier, carried items" : "Before " + Dates.month(first),
                                        lines.subList(0, merged))),
                                lines.stream().skip(merged))
                        .toList();
        Summary.Cell all = report.everything();
        table(
                "By month",
                List.of("Month", "Billed", "Expensed"),
                cut(shown, rest -> "From " + rest.get(0).words().get(0)),
                new Line("All months", all.billed(), all.expensed()));
    }

    private void groups() {
        Summary summary = report.summary();
        List<Line> lines = summary.keys().stream()
                .map(key -> {
                    Summary.Cell cell = summary.cell(key, null);
                    return new Line(report.nameOf(key), cell.billedInPeriod(), cell.expensedInPeriod());
                })
                .sorted(largestFirst(1))
                .toList();
        String name = summary.dimension().label();
        table(
                "By " + Words.uncapitalized(name),
                List.of(name, "Billed", "Expensed"),
                cut(lines, ApprovalPage::others),
                new Line(
                        "In the " + report.period(),
                        report.totals().billed(),
                        report.totals().expensed()));
    }

    private void purchases() {
        Exposure exposure = report.exposure();
        Total spent = exposure.spentAsItRanToday();
        if (exposure.purchases().isEmpty() && spent.known().signum() == 0) {
            element("h2", "", "What cannot be taken back");
            element("p", "muted", "Nothing: the plan reserves no capacity and makes no commitment.");
            return;
        }
        Stream<Line> elapsed = Stream.of(new Line(
                        List.of(Report.SPENT_AS_IT_RAN, "Runs, tokens, other costs", "Spent", "None"),
                        List.of(spent, exposure.spentAsItRanOnceBooked())))
                .filter(any -> spent.known().signum() != 0);
        List<Line> lines = Stream.concat(
                        elapsed,
                        exposure.purchases().stream()
                                .map(purchase -> new Line(
                                        List.of(
                                                purchase.title(),
                                                purchase.option().title(),
                                                purchase.status().label(),
                                                wayOut(purchase)),
                                        List.of(purchase.today(), purchase.onceBooked()))))
                .sorted(largestFirst(1))
                .toList();
        table(
                "What cannot be taken back",
                List.of("Purchase", "Way of buying", "Status", "Way out", "Today", "Once booked"),
                cut(lines, ApprovalPage::others),
                new Line("Non-refundable", exposure.today(), exposure.onceBooked()));
    }

    private String wayOut(Exposure.Purchase purchase) {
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

    private void problems() {
        List<Finding> problems = report.problems();
        long errors = report.evaluation().count(Severity.ERROR);
        element(
                "h2",
                "",
                problems.isEmpty()
                        ? "No errors and no warnings"
                        : "Open problems: "
                                + Words.list(
                                        Stream.of(
                                                        Words.count(errors, "error"),
                                                        Words.count(problems.size() - errors, "warning"))
                                                .filter(count -> !count.startsWith("0"))
                                                .toList(),
                                        "and")
                                + (problems.size() > MOST_PROBLEMS ? ", of which the first are" : ""));
        problems.stream()
                .limit(MOST_PROBLEMS)
                .forEach(finding -> element(
                        "p",
                        "problem " + finding.severity().id(),
                        finding.severity().label() + ": " + finding.message()));
    }

    private String priceNote() {
        List<Price> prices = report.prices().stream()
                .map(line -> line.formula().price())
                .filter(Objects::nonNull)
                .toList();
        List<LocalDate> dates = prices.stream()
                .map(Price::asOf)
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
        long estimated = prices.stream()
                .filter(price -> price.basis() == Basis.ESTIMATED)
                .count();
        return "A forecast: it assumes that every draft is granted and every run takes its planned hours."
                + (dates.isEmpty()
                        ? ""
                        : " Dated prices are from " + Dates.full(dates.get(0))
                                + (dates.size() == 1 ? "" : " to " + Dates.full(dates.get(dates.size() - 1))) + ".")
                + (estimated == 0
                        ? ""
                        : " Estimated and not confirmed: " + Words.count(estimated, "price") + " of "
                                + Words.number(prices.size()) + ".");
    }

    /** An amount that is not known in full comes first, since it may be the largest. */
    private static Comparator<Line> largestFirst(int column) {
        return Comparator.comparing((Line line) -> line.amounts().get(column).complete())
                .thenComparing(line -> line.amounts().get(column).known(), Comparator.reverseOrder());
    }

    private static String others(List<Line> rest) {
        return Words.count(rest.size(), "other");
    }

    private static List<Line> cut(List<Line> lines, Function<List<Line>, String> nameOfTheRest) {
        if (lines.size() <= MOST_ROWS) {
            return lines;
        }
        List<Line> rest = lines.subList(MOST_ROWS - 1, lines.size());
        return Lists.plus(lines.subList(0, MOST_ROWS - 1), sum(nameOfTheRest.apply(rest), rest));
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

    private void table(String title, List<String> columns, List<Line> lines, Line total) {
        int wordColumns = columns.size() - total.amounts().size();
        html.append("<section>");
        element("h2", "", title);
        html.append(wordColumns > 1 ? "<table class='wide'>" : "<table>").append("<thead><tr>");
        for (int column = 0; column < columns.size(); column++) {
            element("th", column < wordColumns ? "" : "amount", columns.get(column));
        }
        html.append("</tr></thead><tbody>\n");
        lines.forEach(line -> row(line, wordColumns));
        html.append("</tbody><tfoot>");
        row(total, wordColumns);
        html.append("</tfoot></table></section>\n");
    }

    private void row(Line line, int wordColumns) {
        html.append("<tr>");
        for (int column = 0; column < wordColumns; column++) {
            element("td", "", column < line.words().size() ? line.words().get(column) : "");
        }
        line.amounts().forEach(amount -> element("td", "amount", amount.exact()));
        html.append("</tr>\n");
    }

    /** The only way by which text enters the page. */
    private void element(String tag, String style, String text) {
        html.append('<')
                .append(tag)
                .append(style.isEmpty() ? "" : " class='" + style + "'")
                .append('>')
                .append(Markup.escaped(text))
                .append("</")
                .append(tag)
                .append(">\n");
    }
}
