package gpuplan.cli;

import gpuplan.cli.text.TextTable;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.frontier.Frontier;
import gpuplan.engine.frontier.Point;
import gpuplan.engine.frontier.TypedBudget;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Lists what each budget buys, from the floor to the cost of everything. */
@Command(name = "frontier", description = "Show what each budget buys, and what is trimmed or left out.")
final class FrontierCommand extends PlanCommand {
    @Option(
            names = "--budgets",
            paramLabel = "DOLLARS",
            split = ",",
            description = "The budgets to try. The default is seven, from the floor to the cost of everything.")
    private List<String> budgets = new ArrayList<>();

    @Override
    int run(PlanningInputs inputs) {
        Evaluation start = Evaluation.of(inputs);
        List<Money> asked = budgets.stream().map(typed -> budget(typed, start)).toList();
        program().progress().begin("Planning for each budget");
        Frontier frontier = Frontier.of(start);
        try {
            List<Point> points = (asked.isEmpty() ? frontier.usualBudgets() : asked)
                    .stream().map(frontier::at).toList();
            print(() -> Result.of(frontier, points), () -> heading(inputs) + text(frontier, points));
        } catch (InvalidValueException tooLarge) {
            throw new BadInputException(planArgument(), tooLarge.reason());
        }
        return 0;
    }

    private static Money budget(String typed, Evaluation start) {
        try {
            return TypedBudget.read(typed, start);
        } catch (InvalidValueException refused) {
            throw new BadInputException("--budgets", refused.reason());
        }
    }

    private record Result(Money floor, List<Row> points, Money everything, boolean complete, List<String> notes) {
        static Result of(Frontier frontier, List<Point> points) {
            return new Result(
                    frontier.floor().known(),
                    points.stream().map(Row::of).toList(),
                    frontier.everything().known(),
                    frontier.floor().complete() && frontier.everything().complete(),
                    frontier.notes());
        }
    }

    private record Row(
            Money budget,
            Money expensed,
            BigDecimal gpuHours,
            List<String> unplaced,
            List<Part> trimmed,
            List<String> moved,
            boolean belowFloor,
            boolean complete,
            String message) {
        static Row of(Point point) {
            return new Row(
                    point.budget(),
                    point.expensed().known(),
                    point.gpuHours(),
                    point.unplaced().stream().map(Workload::id).toList(),
                    point.trimmed().stream()
                            .map(part -> new Part(part.workload().id(), part.gpuHours()))
                            .toList(),
                    point.moved().stream().map(Workload::id).toList(),
                    point.isBelowFloor(),
                    point.expensed().complete(),
                    point.summary());
        }
    }

    private record Part(String id, BigDecimal gpuHours) {}

    private static String text(Frontier frontier, List<Point> points) {
        TextTable table = new TextTable(0, 1, 2);
        table.row("Budget", "Expensed", "GPU-hours", "Against the line above");
        Point above = null;
        for (Point point : points.stream()
                .sorted(Comparator.comparing(Point::budget).reversed())
                .toList()) {
            List<String> sentences = point.against(above);
            table.row(
                    point.budget().exact(),
                    point.expensed().exact(),
                    Words.number(point.gpuHours(), 0),
                    sentences.get(0));
            sentences.stream().skip(1).forEach(sentence -> table.row("", "", "", sentence));
            above = point;
        }
        return (frontier.range() + "\n" + frontier.thresholds()).strip() + "\n\n" + table + "\n"
                + TextTable.printable(String.join("\n", frontier.notes())) + "\n";
    }
}
