package gpuplan.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpuplan.engine.billing.CommitmentUse;
import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.json.JsonText;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** Prints a plan's totals, and the arithmetic of each item. */
@Command(name = "cost", description = "Show what a plan costs, with the arithmetic of each item.")
final class CostCommand extends PlanCommand {
    @Override
    int run(PlanningInputs inputs) {
        Evaluation evaluation = Evaluation.of(inputs);
        print(
                () -> json(evaluation),
                () -> heading(evaluation.inputs()) + totals(evaluation) + items(evaluation) + commitments(evaluation));
        return 0;
    }

    private static ObjectNode json(Evaluation evaluation) {
        Totals totals = evaluation.totals();
        ObjectNode result = JsonText.object()
                .put("expensed", totals.expensed().known().dollars())
                .put("billed", totals.billed().known().dollars())
                .put("idle", totals.idle().known().dollars())
                .put("committed", totals.committed().known().dollars())
                .put("complete", totals.complete())
                .put("budget", totals.budget() == null ? null : totals.budget().dollars())
                .put("budgetLeft", totals.budgetLeft().map(Money::dollars).orElse(null))
                .put("unplacedEstimate", ifComplete(totals.unplaced()))
                .put("afterPeriod", ifComplete(totals.afterPeriod()))
                .put("currency", Money.CURRENCY)
                .put("now", evaluation.inputs().now().toString());
        ArrayNode items = result.putArray("items");
        for (ItemCost item : evaluation.ledger().items()) {
            if (!item.lines().isEmpty()) {
                ArrayNode lines = items.addObject()
                        .put("id", item.id())
                        .put("total", ifComplete(item.total()))
                        .putArray("lines");
                item.lines().forEach(line -> addLine(lines, line));
            }
        }
        return result;
    }

    private static void addLine(ArrayNode lines, ItemCost.Line line) {
        Price price = line.formula().price();
        lines.addObject()
                .put("label", line.label())
                .put("arithmetic", line.formula().text())
                .put(
                        "priceDate",
                        price == null || price.asOf() == null
                                ? null
                                : price.asOf().toString())
                .put("basis", price == null ? null : price.basis().id());
    }

    private static @Nullable BigDecimal ifComplete(Total total) {
        return total.complete() ? total.known().dollars() : null;
    }

    private static String totals(Evaluation evaluation) {
        Totals totals = evaluation.totals();
        String period = evaluation.plan().period().noun(evaluation.plan().timeZone());
        TextTable table = new TextTable(1);
        table.row("Expensed in the " + period, totals.expensed().exact());
        table.row("  of which paid idle", totals.idle().exact());
        table.row("Billed in the " + period, totals.billed().exact());
        table.row("Committed", totals.committed().exact());
        totals.budgetLeft()
                .ifPresent(left -> table.row(
                        totals.expensed().complete()
                                ? "Budget left"
                                : "Budget left, " + totals.hedgeOfLeft().strip(),
                        left.exact()));
        table.row("Unplaced work, estimated", totals.unplaced().exact());
        table.row("Expensed after the " + period, totals.afterPeriod().exact());
        return table
                + (totals.complete()
                        ? ""
                        : "\nThese totals are incomplete: " + Words.list(totals.gaps(), "and")
                                + ". The check command says where.\n");
    }

    private static String items(Evaluation evaluation) {
        TextTable table = new TextTable(1);
        table.row("Item", "Whole cost", "Arithmetic", "Price");
        boolean any = false;
        for (ItemCost item : evaluation.ledger().items()) {
            boolean first = true;
            for (ItemCost.Line line : item.lines()) {
                Price price = line.formula().price();
                table.row(
                        first ? evaluation.titleOf(item.id()) : "",
                        first ? item.total().exact() : "",
                        (first ? "" : "+ ") + line.formula().text(),
                        price == null ? "None" : price.evidence());
                first = false;
                any = true;
            }
        }
        return any ? "\n" + table : "";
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
