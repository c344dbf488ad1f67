package gpuplan.cli;

import gpuplan.app.usage.UsageAnswer;
import gpuplan.app.usage.UsageImport;
import gpuplan.cli.text.TextTable;
import gpuplan.engine.usage.CostCurve;
import gpuplan.engine.usage.HoldingAdvice;
import gpuplan.engine.usage.HoldingRates;
import gpuplan.formats.BadInputException;
import gpuplan.formats.usage.UsageFiles;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import gpuplan.model.usage.UsageHistory;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads scheduler history, and says how many GPUs to hold. It needs no plan, and stores nothing. */
@Command(name = "usage", description = "Read scheduler history: GPU-hours by team, and how many GPUs to hold.")
final class UsageCommand extends Subcommand {
    private static final int CURVE_STEPS = 40;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "sacct -P output, a Prometheus range answer, or a table of jobs or hours; gzipped or not.")
    private List<Path> files = List.of();

    @Option(names = "--from", paramLabel = "DATE", description = "The first day to count.")
    private @Nullable LocalDate from;

    @Option(names = "--to", paramLabel = "DATE", description = "The last day to count.")
    private @Nullable LocalDate to;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The zone of the dates, and of times with no offset. Default: UTC.")
    private String zoneName = "UTC";

    @Option(
            names = "--reserved-rate",
            paramLabel = "R",
            description = "Dollars per GPU-hour that is held, used or not.")
    private @Nullable BigDecimal reservedRate;

    @Option(names = "--burst-rate", paramLabel = "P", description = "Dollars per GPU-hour of use above what is held.")
    private @Nullable BigDecimal burstRate;

    @Option(
            names = "--gpu-type",
            paramLabel = "NAME",
            description = "Count only this type, as the files name it. Default: all.")
    private @Nullable String gpuType;

    @Override
    public Integer call() {
        ZoneId zone = zone();
        HoldingRates rates = rates();
        checkDates();
        UsageFiles read = UsageFiles.read(files, zone, from, to, program().progress());
        UsageHistory all = ofChosenType(read);
        UsageHistory history = all.onDays(from, to, zone);
        if (history.isEmpty()) {
            throw new BadInputException(
                    "--from and --to",
                    "The history has no hour in these dates. It covers " + UsageAnswer.dates(all.span(), zone) + ".");
        }
        UsageAnswer answer = new UsageAnswer(HoldingAdvice.of(history, all, rates), zone);
        List<GpuType> types = read.byGpuType().entrySet().stream()
                .map(type -> new GpuType(
                        type.getKey(), type.getValue().onDays(from, to, zone).gpuHours()))
                .toList();
        List<String> notes = Lists.concat(answer.cautions(), notesOn(read, history, zone));
        print(() -> Result.of(answer, types, notes), () -> TextTable.printable(UsageReportText.of(answer, notes)));
        return 0;
    }

    private ZoneId zone() {
        try {
            return UsageImport.zoneNamed(zoneName);
        } catch (InvalidValueException unknown) {
            throw new BadInputException("--zone", unknown.reason());
        }
    }

    private HoldingRates rates() {
        if (reservedRate == null && burstRate == null) {
            return HoldingRates.ASSUMED;
        }
        if (reservedRate == null || burstRate == null) {
            throw new BadInputException("--reserved-rate and --burst-rate", "Give both rates, or neither.");
        }
        requireRate("--reserved-rate", reservedRate);
        requireRate("--burst-rate", burstRate);
        return HoldingRates.of(reservedRate, burstRate);
    }

    private static void requireRate(String option, BigDecimal rate) {
        require(
                rate.signum() >= 0 && rate.compareTo(Limits.RATE) <= 0 && rate.scale() <= Limits.DECIMALS,
                option,
                "a rate from 0 to " + Words.number(Limits.RATE),
                rate);
    }

    private void checkDates() {
        Stream.of(from, to)
                .filter(Objects::nonNull)
                .map(LocalDate::getYear)
                .forEach(year -> require(
                        year >= Limits.FIRST_YEAR && year <= Limits.LAST_YEAR,
                        "--from and --to",
                        "a year from " + Limits.FIRST_YEAR + " to " + Limits.LAST_YEAR,
                        year));
        if (from != null && to != null && to.isBefore(from)) {
            throw new BadInputException("--to", "The last day cannot be before the first.");
        }
    }

    private UsageHistory ofChosenType(UsageFiles read) {
        String wanted = gpuType;
        return wanted == null
                ? read.all()
                : read.byGpuType().entrySet().stream()
                        .filter(type -> type.getKey().equalsIgnoreCase(wanted))
                        .map(Map.Entry::getValue)
                        .reduce(UsageHistory::plus)
                        .orElseThrow(() -> new BadInputException(
                                "--gpu-type",
                                "The files have no GPUs of the type " + Words.quoted(wanted) + ". They name "
                                        + typesIn(read) + "."));
    }

    private static String typesIn(UsageFiles read) {
        List<String> named = Lists.without(List.copyOf(read.byGpuType().keySet()), String::isEmpty);
        return named.isEmpty() ? "no type" : Words.someOf(named, 8);
    }

    private List<String> notesOn(UsageFiles read, UsageHistory history, ZoneId zone) {
        List<String> notes = new ArrayList<>(read.notes());
        if (gpuType == null
                && read.byGpuType().keySet().stream()
                                .filter(type -> !type.isEmpty())
                                .count()
                        > 1) {
            notes.add("GPUs of the types " + typesIn(read) + " are counted together. Choose one with --gpu-type.");
        }
        if (history.span()
                                .length()
                                .minus(history.span().intersect(read.core()).length())
                                .toDays()
                        > 1
                && (from == null || to == null)) {
            notes.add("Outside " + UsageAnswer.dates(read.core(), zone)
                    + " the files show only long jobs, which lowers the answer. Give --from and --to.");
        }
        return notes;
    }

    private record Result(
            double gpuHours,
            double meanGpus,
            List<Team> teams,
            Hindsight hindsight,
            Recommended recommended,
            List<Stretch> backtest,
            List<Level> curve,
            Instant from,
            Instant to,
            int hours,
            double peakGpus,
            Optional<Double> queuedGpuHours,
            List<GpuType> gpuTypes,
            boolean ratesAssumed,
            String answer,
            List<String> notes) {
        static Result of(UsageAnswer answer, List<GpuType> types, List<String> notes) {
            HoldingAdvice advice = answer.advice();
            UsageHistory history = advice.history();
            HoldingRates rates = advice.rates();
            CostCurve curve = advice.curve();
            Optional<Double> queued = history.queuedGpuHours();
            return new Result(
                    history.gpuHours(),
                    history.meanGpus(),
                    history.teams().stream()
                            .map(team ->
                                    new Team(team.name(), team.gpuHours(), queued.map(any -> team.queuedGpuHours())))
                            .toList(),
                    new Hindsight(curve.bestLevel(), rates.inDollars(curve.costAt(curve.bestLevel()))),
                    new Recommended(advice.gpus(), advice.low(), advice.high(), rates.inDollars(advice.cost())),
                    advice.backtests().stream()
                            .map(test -> new Stretch(
                                    test.gpus(),
                                    rates.inDollars(test.cost()),
                                    test.regret(),
                                    test.during().start(),
                                    test.during().end(),
                                    new Hindsight(test.bestGpus(), rates.inDollars(test.bestCost())),
                                    test.saving()))
                            .toList(),
                    curve.levels(CURVE_STEPS).stream()
                            .map(gpus -> new Level(gpus, rates.inDollars(curve.costAt(gpus.doubleValue()))))
                            .toList(),
                    history.span().start(),
                    history.span().end(),
                    history.hours().size(),
                    history.peakGpus(),
                    queued,
                    types,
                    rates.assumed(),
                    answer.headline(),
                    notes);
        }
    }

    private record Team(String team, double gpuHours, Optional<Double> queuedGpuHours) {}

    private record GpuType(String type, double gpuHours) {}

    private record Hindsight(double gpus, Optional<Money> cost) {}

    private record Recommended(long gpus, long low, long high, Optional<Money> cost) {}

    private record Level(long gpus, Optional<Money> cost) {}

    private record Stretch(
            long gpus,
            Optional<Money> cost,
            Optional<Double> regret,
            Instant from,
            Instant to,
            Hindsight hindsight,
            Optional<Double> saving) {}
}
