package gpuplan.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import gpuplan.app.bills.ReadBills;
import gpuplan.app.workspace.KeptBills;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.variance.Variance;
import gpuplan.formats.BadInputException;
import gpuplan.formats.bills.Delivery;
import gpuplan.formats.bills.RateNeededException;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.Bills;
import gpuplan.model.bills.ExchangeRate;
import gpuplan.model.plan.Baseline;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Holds a plan against bills. */
@Command(name = "actuals", description = "Compare a plan with its bills: what was spent, and the forecast.")
final class ActualsCommand extends PlanCommand {

    @Parameters(
            index = "1..*",
            paramLabel = "BILL",
            description =
                    "Billing files or folders, read as one delivery. Default: the bills that are kept for the plan.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--keep", description = "Store these bills for the plan, and compare it with all that are stored.")
    private boolean keep;

    @Option(
            names = "--rate",
            paramLabel = "CURRENCY=DOLLARS",
            description = "Your rate for a bill in another currency, such as EUR=1.08.")
    private Map<String, BigDecimal> rates = new LinkedHashMap<>();

    @Option(
            names = "--month",
            paramLabel = "MONTH",
            description = "The month of the variance, such as 2027-01. Default: the whole period.")
    private @Nullable YearMonth month;

    @Option(
            names = "--baseline",
            paramLabel = "NAME",
            description = "The baseline of the variance. Default: the latest.")
    private @Nullable String baseline;

    @Override
    int run(PlanningInputs inputs) {
        if (month != null && !inputs.plan().months().contains(month)) {
            throw new BadInputException(
                    "--month",
                    Dates.month(month) + " is outside the plan's period, "
                            + inputs.plan().period().label(inputs.zone()) + ".");
        }
        Baseline chosen = baseline == null ? null : baselineOf(inputs.plan(), baseline);
        Evaluation evaluation = Evaluation.of(inputs.with(bills(inputs)));
        ActualsReport report = ActualsReport.of(evaluation);
        Variance variance = Variance.of(evaluation, month, chosen);
        print(
                () -> new Result(report, VarianceReport.of(variance)),
                () -> heading(inputs)
                        + report.text(evaluation)
                        + (variance.items().isEmpty() && month == null ? "" : "\n" + VarianceReport.text(variance)));
        return 0;
    }

    private record Result(@JsonUnwrapped ActualsReport actuals, VarianceReport variance) {}

    private Bills bills(PlanningInputs inputs) {
        if (files.isEmpty()) {
            if (keep) {
                throw new BadInputException("--keep", "Name the bills to keep, after the plan.");
            }
            return KeptBills.of(program().environment(), inputs.plan());
        }
        List<Bill> delivery = read(inputs);
        return keep ? KeptBills.keep(program().environment(), inputs.plan(), delivery) : Bills.NONE.with(delivery);
    }

    private List<Bill> read(PlanningInputs inputs) {
        Map<String, BigDecimal> dollarsPerUnit = new HashMap<>();
        rates.forEach((currency, rate) -> {
            require(ExchangeRate.isInRange(rate), "--rate", ExchangeRate.RANGE, rate);
            dollarsPerUnit.put(currency.strip().toUpperCase(Locale.ROOT), rate);
        });
        try {
            Delivery delivery = ReadBills.read(files, inputs.catalog(), dollarsPerUnit, (share, rows) -> {
                program().progress().report("Reading bills, " + Words.count(rows, "row"), share);
                return true;
            });
            delivery.passedOver().forEach(file -> program().warn(file.file() + ": " + file.reason()));
            return delivery.bills();
        } catch (RateNeededException needed) {
            throw new BadInputException(
                    "--rate " + needed.currency() + "=DOLLARS", String.valueOf(needed.getMessage()));
        }
    }
}
