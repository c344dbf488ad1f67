package gpuplan.cli;

import gpuplan.cli.text.TextTable;
import gpuplan.engine.billing.CommitmentUse;
import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.DealFigures;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.evaluation.WorkloadLine;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** Prints a plan's totals, and the arithmetic of each item. */
@Command(name = "cost", description = "Show what a plan costs, with the arithmetic of each item.")
final class CostCommand extends PlanCommand {
    @Override
    int run(PlanningInputs inputs) {
        Evaluation evaluation = Evaluation.of(inputs);
        print(
                () -> Result.of(evaluation),
                () -> heading(evaluation.inputs())
                        + totals(evaluation)
                        + items(evaluation)
                        + commitments(evaluation)
                        + DealReport.text(evaluation)
                        + varyingWork(evaluation));
        return 0;
    }

    /** A sum that may be incomplete is its known part beside {@code complete}, or else null. */
    private record Result(
            Money expensed,
            Money billed,
            Money idle,
            Money committed,
            boolean complete,
            @Nullable Money budget,
            Optional<Money> budgetLeft,
            @Nullable Money unplacedEstimate,
            @Nullable Money afterPeriod,
            String currency,
            Instant now,
            List<Item> items,
            Money credits,
            Money creditsBilled,
            Money expensedBeforeCredits,
            Money billedBeforeCredits,
            Money committedBeforeCredits,
            Money shortfall,
            List<DealReport.Balance> creditBalances,
            List<DealReport.Promise> spendCommitments,
            @Nullable Money spent) {
        static Result of(Evaluation evaluation) {
            Totals totals = evaluation.totals();
            return new Result(
                    totals.expensed().known(),
                    totals.billed().known(),
                    totals.idle().known(),
                    totals.committed().known(),
                    totals.complete(),
                    totals.budget(),
                    totals.budgetLeft(),
                    totals.unplaced().ifComplete(),
                    totals.afterPeriod().ifComplete(),
                    Money.CURRENCY,
                    evaluation.now(),
                    costedItems(evaluation).stream().map(Item::of).toList(),
                    totals.credits(),
                    totals.creditsBilled(),
                    totals.beforeCredits().known(),
                    totals.billedBeforeCredits().known(),
                    CostCommand.committedBeforeCredits(evaluation).known(),
                    totals.shortfall(),
                    DealFigures.creditsOf(evaluation).stream()
                            .map(DealReport.Balance::of)
                            .toList(),
                    DealFigures.spendCommitmentsOf(evaluation).stream()
                            .map(DealReport.Promise::of)
                            .toList(),
                    totals.spent());
        }
    }

    private record Item(String id, @Nullable Money total, List<Line> lines) {
        static Item of(ItemCost cost) {
            return new Item(
                    cost.id(),
                    cost.total().ifComplete(),
                    cost.lines().stream().map(Line::of).toList());
        }
    }

    private record Line(
            String label,
            String arithmetic,
            Optional<LocalDate> priceDate,
            Optional<Basis> basis,
            Optional<LocalDate> priceEnds) {
        static Line of(ItemCost.Line line) {
            Optional<Price> price = Optional.ofNullable(
                    line.formula() instanceof Formula.Stated
                            ? null
                            : line.formula().price());
            return new Line(
                    line.label(),
                    line.formula().text(),
                    price.map(Price::asOf),
                    price.map(Price::basis),
                    price.map(Price::ended));
        }
    }

    private static List<ItemCost> costedItems(Evaluation evaluation) {
        return evaluation.ledger().items().stream()
                .filter(item -> !item.lines().isEmpty())
                .toList();
    }

    private static String totals(Evaluation evaluation) {
        Totals totals = evaluation.totals();
        String period = evaluation.plan().period().noun(evaluation.plan().timeZone());
        Ledger ledger = evaluation.ledger();
        boolean credited = evaluation.hasCredits();
        TextTable table = new TextTable(1, 2);
        Function<Total, String> before = amount -> credited ? amount.exact() : "";
        if (credited) {
            table.row("", "After credits", "Before credits");
        }
        table.row("Expensed in the " + period, totals.expensed().exact(), before.apply(totals.beforeCredits()));
        Money spent = totals.spent();
        if (spent != null) {
            table.row(
                    "  of which on bills",
                    spent.exact(),
                    before.apply(Total.of(spent.plus(ledger.actuals().credits()))));
        }
        table.row("  of which paid idle", credited ? "" : totals.idle().exact(), before.apply(totals.idle()));
        if (totals.shortfall().signum() != 0) {
            table.row("  of which shortfall", totals.shortfall().exact(), before.apply(Total.of(totals.shortfall())));
        }
        table.row("Billed in the " + period, totals.billed().exact(), before.apply(totals.billedBeforeCredits()));
        table.row("Committed", totals.committed().exact(), before.apply(committedBeforeCredits(evaluation)));
        totals.budgetLeft()
                .ifPresent(left -> table.row(
                        totals.expensed().complete()
                                ? "Budget left"
                                : "Budget left, " + totals.hedgeOfLeft().strip(),
                        left.exact()));
        Total unplacedAtItsPrices = DealFigures.unplacedAtItsPrices(evaluation);
        table.row("Unplaced work, estimated", totals.unplaced().exact());
        if (!unplacedAtItsPrices.equals(totals.unplaced())) {
            table.row(
                    "  at its prices", credited ? "" : unplacedAtItsPrices.exact(), before.apply(unplacedAtItsPrices));
        }
        table.row(
                "Expensed after the " + period,
                totals.afterPeriod().exact(),
                before.apply(totals.afterPeriod().plus(Total.of(ledger.creditsIn(ledger::expensedAfterPeriod)))));
        return table
                + (totals.complete()
                        ? ""
                        : "\nThese totals are incomplete: " + Words.list(totals.gaps(), "and")
                                + ". The check command says where.\n");
    }

    private static Total committedBeforeCredits(Evaluation evaluation) {
        return evaluation.totals().committed().plus(Total.of(evaluation.ledger().creditsIn(LedgerRow::committed)));
    }

    private static String items(Evaluation evaluation) {
        TextTable table = new TextTable(1);
        table.row("Item", "Whole cost", "Arithmetic", "Price");

        for (ItemCost item : evaluation.ledger().items()) {
            boolean first = true;
            for (ItemCost.Line line : item.lines()) {
                Price price = line.formula().price();
                table.row(
                        first ? evaluation.titleOf(item.id()) : "",
                        first ? item.total().exact() : "",
                        (first ? "" : "+ ") + line.formula().text(),
                        line.formula() instanceof Formula.Stated ? "" : price == null ? "None" : price.evidence());
                first = false;
            }
        }
        return costedItems(evaluation).isEmpty() ? "" : "\n" + table;
    }

    /** The pools, recurring jobs and ramps, with their shares of reservations. */
    private static String varyingWork(Evaluation evaluation) {
        List<WorkloadLine> lines = Lists.without(
                WorkloadLine.of(evaluation),
                line -> !WorkloadLine.varies(line.workload().stated()));
        TextTable table = new TextTable(1, 2, 3);
        String period = evaluation.plan().period().noun(evaluation.zone());
        table.row("Pool, recurring job or ramp", "Expensed in the " + period, "GPU-hours", "Still to place", "Needs");
        lines.forEach(line -> table.row(
                line.workload().title(),
                line.expensed().exact(),
                Words.number(line.gpuHours(), 1),
                Words.number(line.workload().gpuHoursLeft(), 1),
                line.need()));
        return lines.isEmpty() ? "" : "\n" + table;
    }

    private static String commitments(Evaluation evaluation) {
        TextTable table = new TextTable(1, 2, 3);
        table.row("Commitment", "Whole term", "Used in the period", "Saved in the period", "Arithmetic");
        for (CommitmentUse use : evaluation.ledger().commitments()) {
            Formula term = use.commitment().wholeTerm();
            table.row(
                    use.commitment().stated().title(),
                    Total.of(term.amount()).exact(),
                    use.useText(),
                    use.saved().exact(),
                    term.text());
        }
        return evaluation.ledger().commitments().isEmpty() ? "" : "\n" + table;
    }
}
