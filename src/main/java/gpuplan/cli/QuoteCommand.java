package gpuplan.cli;

import static gpuplan.cli.WorkloadCommand.rounded;

import gpuplan.app.quotes.QuoteAnswer;
import gpuplan.app.quotes.QuoteTable;
import gpuplan.app.quotes.QuoteWorking;
import gpuplan.cli.text.TextTable;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.quote.Addition;
import gpuplan.engine.quote.Alternative;
import gpuplan.engine.quote.QuoteComparison;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.formats.BadInputException;
import gpuplan.formats.Spelling;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Sets a draft or quoted contract beside the clouds. */
@Command(
        name = "quote",
        description =
                "Set a quote for a contract beside the clouds, for the plan's own work, and show where it breaks even.")
final class QuoteCommand extends PlanCommand {
    @Parameters(
            index = "1",
            paramLabel = "ID",
            description = "The id or name of a draft or quoted contract in the plan.")
    private String quote = "";

    @Override
    int run(PlanningInputs inputs) {
        Schedule schedule = new Schedule(inputs);
        String id = idIn(inputs);
        QuoteComparison.obstacle(schedule, id).ifPresent(reason -> {
            throw new BadInputException(planArgument(), reason);
        });
        QuoteAnswer answer = new QuoteAnswer(QuoteComparison.of(inputs, id));
        print(() -> Result.of(answer), () -> heading(inputs) + TextTable.printable(text(answer)));
        return 0;
    }

    private String idIn(PlanningInputs inputs) {
        if (inputs.plan().item(quote).isPresent()) {
            return quote;
        }
        List<Reservation> contracts = Lists.without(
                inputs.plan().reservations(),
                each -> !inputs.option(each.offering()).isContract());
        List<Reservation> named = Lists.without(contracts, each -> !each.title().equalsIgnoreCase(quote));
        if (named.size() != 1) {
            throw new BadInputException(
                    planArgument(),
                    named.isEmpty()
                            ? "No contract has the id or name " + Words.quoted(quote) + "."
                                    + Spelling.suggestion(
                                            quote,
                                            contracts.stream()
                                                    .map(Reservation::id)
                                                    .toList())
                            : named.size() + " contracts have the name " + Words.quoted(quote) + ". Give an id.");
        }
        return named.get(0).id();
    }

    private record Result(
            String id,
            String verdict,
            String answer,
            Optional<Money> price,
            Optional<Money> adds,
            Optional<BigDecimal> perGpuHour,
            BigDecimal gpuHours,
            BigDecimal plannedGpuHours,
            BigDecimal assumedGpuHours,
            BigDecimal plannedUse,
            BigDecimal useWithAssumed,
            List<Work> work,
            List<String> leftOut,
            List<Row> alternatives) {
        static Result of(QuoteAnswer answer) {
            QuoteComparison quote = answer.comparison();
            Optional<Addition> quoted = Optional.ofNullable(quote.quoted());
            return new Result(
                    quote.contract().id(),
                    quote.verdict().id(),
                    answer.headline(),
                    quoted.map(Addition::price),
                    quoted.map(Addition::adds),
                    quote.rate(),
                    rounded(quote.gpuHours(), 2),
                    rounded(quote.plannedGpuHours(), 2),
                    quote.assumedGpuHours(),
                    rounded(quote.shareOf(quote.plannedGpuHours()), 4),
                    rounded(quote.shareOf(quote.plannedGpuHours().add(quote.assumedGpuHours())), 4),
                    quote.held().stream()
                            .map(work ->
                                    new Work(work.workload().id(), rounded(work.gpuHours(), 2), work.assumedGpuHours()))
                            .toList(),
                    quote.leftOut(),
                    quote.alternatives().stream()
                            .map(each -> Row.of(quote, each))
                            .toList());
        }
    }

    private record Work(String id, BigDecimal gpuHours, BigDecimal assumedGpuHours) {}

    private record Row(
            Optional<String> cloud,
            String way,
            Optional<Money> price,
            Optional<Money> credit,
            Optional<Money> shortfall,
            Optional<Money> adds,
            Optional<Money> assumed,
            Optional<BigDecimal> perGpuHour,
            Optional<BigDecimal> breakEvenGpuHours,
            Optional<BigDecimal> breakEvenUse,
            List<String> unpriced,
            boolean ruledOut,
            Optional<String> reason) {
        static Row of(QuoteComparison quote, Alternative other) {
            Optional<Addition> planned = Optional.ofNullable(other.planned());
            return new Row(
                    Optional.ofNullable(other.cloud()).map(Provider::id),
                    other.way().id(),
                    planned.map(Addition::price),
                    planned.map(Addition::credit),
                    planned.map(Addition::shortfall),
                    planned.map(Addition::adds),
                    planned.map(any -> other.assumed()),
                    planned.map(any -> other.rate()),
                    quote.breakEven(other),
                    quote.breakEven(other).map(hours -> rounded(quote.shareOf(hours), 4)),
                    other.unpriced().stream().map(Workload::id).toList(),
                    other.isRuledOut(),
                    Optional.ofNullable(other.obstacle()).map(Objection::sentence));
        }
    }

    private static String text(QuoteAnswer answer) {
        QuoteComparison quote = answer.comparison();
        StringBuilder text = new StringBuilder(
                answer.terms() + "\n" + (answer.headline() + " " + answer.qualification()).strip() + "\n");
        if (!quote.held().isEmpty()) {
            text.append("\n")
                    .append(table(new QuoteTable(quote)))
                    .append(WorkloadCommand.bullets("", answer.ruledOut()))
                    .append("\n");
            quote.best()
                    .ifPresent(best ->
                            text.append(answer.breakEven(best) + ": " + answer.breakEvenArithmetic(best) + ".\n"));
            text.append(String.join(" ", Lists.concat(answer.use(), answer.cautions())))
                    .append("\n");
            text.append(WorkloadCommand.bullets("\nThe quote:\n", new QuoteWorking(quote).ofQuote()));
            quote.best()
                    .ifPresent(best -> text.append(
                            WorkloadCommand.bullets("\n" + best.title() + ":\n", new QuoteWorking(quote).of(best))));
        }
        return text + WorkloadCommand.bullets("\nLeft out:\n", quote.leftOut()) + "\n" + answer.method() + "\n";
    }

    private static TextTable table(QuoteTable figures) {
        List<QuoteTable.Column> columns = figures.columns();
        TextTable table =
                new TextTable(IntStream.rangeClosed(1, columns.size()).boxed().toArray(Integer[]::new));
        table.row(Stream.concat(Stream.of("Way"), columns.stream().map(QuoteTable.Column::heading))
                .toArray(String[]::new));
        for (QuoteTable.Row row : figures.rows()) {
            table.row(Stream.concat(
                            Stream.of(row.title()),
                            columns.stream().map(column -> column.text().apply(row)))
                    .toArray(String[]::new));
        }
        return table;
    }
}
