package gpuplan.formats.finance;

import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.DealFigures;
import gpuplan.engine.evaluation.DealLine;
import gpuplan.engine.evaluation.Dimension;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Exposure;
import gpuplan.engine.evaluation.Summary;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.finance.RowCoding;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.versions.Diff;
import gpuplan.formats.csv.ActualTime;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.progress.ProgressListener;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The figures and wording that the workbook and the approver's page share, so that they cannot differ. */
public final class Report {
    static final String SPENT_AS_IT_RAN = "Already spent as it ran";
    static final String PAID_BY_CREDITS = "Paid by credits";
    static final String BEFORE_CREDITS = "Before credits";
    static final String PURCHASE_ORDER = "Purchase order";
    static final String LEDGER_ACCOUNT = "Ledger account";
    static final String NON_REFUNDABLE_TODAY = "Non-refundable today";
    public static final String NON_REFUNDABLE_ONCE_BOOKED = "Non-refundable once booked";
    /** An amount that is not known in full comes first, since it may be the largest. */
    static final Comparator<Total> LARGEST_FIRST =
            Comparator.comparing(Total::complete).thenComparing(Total::known, Comparator.reverseOrder());

    private static final Pattern NOT_IN_XML =
            Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{D800}-\\x{DFFF}\\x{FFFE}\\x{FFFF}]");

    private final Evaluation evaluation;
    private final Summary summary;
    private final Exposure exposure;
    private final List<DealLine> deals;
    private final RowCoding coding;
    private final ActualTime actualTime;
    private final String scenario;
    private final ProgressListener progress;
    private @Nullable SimulationResult risk;

    /** A headline amount, and what it means.
     *
     * @param credits what credits take off it; null for a figure that is not simply after them
     * @param aside how it stands to credits, such as "$88,490.00 before credits"; "" where there is nothing to say */
    public record Figure(
            String name, Total amount, @Nullable Money credits, String aside, String meaning) {}

    /** What has changed since the latest baseline. */
    record Drift(Baseline baseline, Diff diff) {}

    /** A unit price that some cost rests on. */
    record PriceLine(String item, String label, Formula formula) {}

    /** {@code scenario} names the one that was applied to the plan; "" for none. */
    public Report(Evaluation evaluation, Dimension dimension, String scenario, ProgressListener progress) {
        this.progress = progress;
        this.evaluation = evaluation;
        this.summary = new Summary(evaluation, dimension);
        this.exposure = Exposure.of(evaluation);
        this.deals = DealLine.allOf(evaluation);
        this.scenario = scenario;
        this.actualTime = new ActualTime(evaluation);
        this.coding = new RowCoding(evaluation);
    }

    public Evaluation evaluation() {
        return evaluation;
    }

    public Plan plan() {
        return evaluation.plan();
    }

    Totals totals() {
        return evaluation.totals();
    }

    Summary summary() {
        return summary;
    }

    Exposure exposure() {
        return exposure;
    }

    List<DealLine> deals() {
        return deals;
    }

    Rulebook rules() {
        return evaluation.inputs().rules();
    }

    /** The clouds that the plan may buy from, and any other that bills it all the same. */
    List<Provider> clouds() {
        List<Provider> inUse = evaluation.inputs().cloudsInUse();
        Set<String> billing = evaluation.ledger().rows().stream()
                .map(row -> row.key().cloud())
                .collect(Collectors.toSet());
        return Lists.without(rules().clouds(), cloud -> !inUse.contains(cloud) && !billing.contains(cloud.id()));
    }

    ZoneId zone() {
        return plan().timeZone();
    }

    LocalDate today() {
        return evaluation.inputs().today();
    }

    /** "quarter", or "period" where it is none. */
    String period() {
        return plan().period().noun(zone());
    }

    /** Such as {@code Q1 2027 · forecast as of 25 Dec 2026 · US dollars}. */
    public String subtitle() {
        return (scenario.isEmpty() ? "" : "Scenario " + Words.quoted(scenario) + ", not the plan itself · ")
                + plan().period().label(zone()) + " · forecast as of " + Dates.full(today()) + " · US dollars";
    }

    ActualTime actualTime() {
        return actualTime;
    }

    /** Says through which day the figures are actual; "" where none is. */
    public String actualOrPlanned() {
        return actualTime.sentence();
    }

    RowCoding coding() {
        return coding;
    }

    /** The warning on any export with amounts; empty where the amounts are complete. */
    public static Optional<String> incomplete(Totals totals) {
        return totals.complete()
                ? Optional.empty()
                : Optional.of("The amounts are incomplete: " + Words.list(totals.gaps(), "and") + ".");
    }

    /** "" where the amounts are complete. */
    public String caveat() {
        return incomplete(totals())
                .map(warning -> warning + " \"+ ?\" marks a sum that leaves out something unknown.")
                .orElse("");
    }

    public List<Figure> headlineFigures() {
        Totals totals = totals();
        return List.of(
                afterCredits(
                        "Expensed in the " + period(),
                        totals.expensed(),
                        totals.credits(),
                        "Each cost spread over the hours that it pays for."),
                afterCredits(
                        "Billed in the " + period(),
                        totals.billed(),
                        totals.creditsBilled(),
                        "By invoice month. Prepaid items count when bought."),
                afterCredits(
                        NON_REFUNDABLE_TODAY,
                        exposure.today(),
                        exposure.creditsToday(),
                        "Committed: spent since the " + period() + " began, or owed even if cancelled now."),
                afterCredits(
                        NON_REFUNDABLE_ONCE_BOOKED,
                        exposure.onceBooked(),
                        exposure.creditsOnceBooked(),
                        "The same, had every draft and quote been booked today."));
    }

    public List<Figure> furtherFigures() {
        Total atItsPrices = DealFigures.unplacedAtItsPrices(evaluation);
        Totals totals = totals();
        return List.of(
                new Figure(
                        "Paid idle",
                        totals.idle(),
                        null,
                        hasCredits() ? BEFORE_CREDITS : "",
                        "The part of the expense that pays for capacity which nothing uses."),
                afterCredits(
                        "Expensed after the " + period(),
                        totals.afterPeriod(),
                        evaluation.ledger().creditsIn(evaluation.ledger()::expensedAfterPeriod),
                        "What these items go on to cost, with the rest of each commitment."),
                new Figure(
                        "Unplaced work, estimated",
                        totals.unplaced(),
                        null,
                        atItsPrices.equals(totals.unplaced()) ? "" : atItsPrices.exact() + " at its prices",
                        "In paid idle time, or else at its cheapest offer. In no other total of the plan."));
    }

    private Figure afterCredits(String name, Total amount, Money credits, String meaning) {
        String aside = hasCredits() ? amount.plus(Total.of(credits)).exact() + " before credits" : "";
        return new Figure(name, amount, credits, aside, meaning);
    }

    boolean hasCredits() {
        return evaluation.hasCredits();
    }

    /** What to put after a heading over amounts: ", after credits", or "" in a plan that has none. */
    String afterCredits() {
        return hasCredits() ? ", after credits" : "";
    }

    /** The groups that have costs, and any cost center that has only a budget. */
    List<String> groups() {
        return Stream.concat(
                        summary.keys().stream(),
                        summary.dimension() == Dimension.COST_CENTER
                                ? plan().budgets().keySet().stream().sorted()
                                : Stream.empty())
                .distinct()
                .toList();
    }

    String nameOf(String group) {
        return summary.dimension().nameOf(group, rules());
    }

    Optional<Money> budgetOf(String group) {
        return Optional.ofNullable(plan().budgets().get(group))
                .filter(any -> summary.dimension() == Dimension.COST_CENTER)
                .map(Money::new);
    }

    /** The sum of the whole ledger, marked where the plan has costs that no row shows. */
    Summary.Cell everything() {
        Summary.Cell rows = summary.cell(null, null);
        Total beyond = evaluation.ledger().beyondItsRows();
        return new Summary.Cell(
                rows.rows(),
                rows.billed().plus(beyond),
                rows.expensed().plus(beyond),
                rows.billedInPeriod(),
                rows.expensedInPeriod());
    }

    Optional<Drift> drift() {
        return plan().baselines().stream()
                .reduce((earlier, later) -> later)
                .map(latest -> new Drift(latest, Diff.since(latest, evaluation.inputs(), progress)));
    }

    /** The same trials as the {@code risk} command's, but fewer for a large plan; empty if no workload is placed. */
    Optional<SimulationResult> risk() {
        if (risk == null && evaluation.schedule().runs().findAny().isPresent()) {
            Simulation simulation = new Simulation(evaluation);
            risk = simulation.run(simulation.trialsInSeconds(), Simulation.USUAL_SEED, progress);
        }
        return Optional.ofNullable(risk);
    }

    /** Errors first, and then warnings. An approver sees the dismissed ones too. */
    List<Finding> problems() {
        return Stream.of(Severity.ERROR, Severity.WARNING)
                .flatMap(severity -> Stream.concat(evaluation.findings().stream(), evaluation.dismissed().stream())
                        .filter(finding -> finding.severity() == severity))
                .toList();
    }

    /** Each line of each item's cost that has a unit price, and each commitment's whole term. */
    List<PriceLine> prices() {
        List<PriceLine> lines = new ArrayList<>();
        for (ItemCost item : evaluation.ledger().items()) {
            evaluation
                    .ledger()
                    .commitment(item.id())
                    .ifPresent(use -> lines.add(new PriceLine(
                            item.id(),
                            use.commitment().title() + ", whole term",
                            use.commitment().wholeTerm())));
            item.lines().stream()
                    .filter(line -> !(line.formula() instanceof Formula.Stated))
                    .forEach(line -> lines.add(new PriceLine(item.id(), line.label(), line.formula())));
        }
        return lines;
    }

    /** After a space; "" for "". */
    static String inBrackets(String aside) {
        return aside.isEmpty() ? "" : " (" + aside + ")";
    }

    /** Replaces the characters that XML cannot hold, even escaped, with U+FFFD. */
    static String legalInXml(String text) {
        return NOT_IN_XML.matcher(text).replaceAll("\uFFFD");
    }

    /** At most so many entries, of which the last stands for all that did not fit. */
    static <T> List<T> cut(List<T> entries, int most, Function<List<T>, T> theRest) {
        return entries.size() <= most
                ? entries
                : Lists.plus(entries.subList(0, most - 1), theRest.apply(entries.subList(most - 1, entries.size())));
    }

    /** At most so many characters, of which the last is an ellipsis if any were left out. */
    static String cut(String text, int most) {
        return text.codePointCount(0, text.length()) <= most
                ? text
                : text.substring(0, text.offsetByCodePoints(0, most - 1)).stripTrailing() + "…";
    }
}
