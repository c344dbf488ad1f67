package gpuplan.cli;

import gpuplan.cli.text.TextTable;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.text.Words;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** Lists a plan's findings. */
@Command(name = "check", description = "List a plan's problems. Exits with 1 if any is an error.")
final class CheckCommand extends PlanCommand {
    @Override
    int run(PlanningInputs inputs) {
        Evaluation evaluation = Evaluation.of(inputs);
        print(() -> new Result(evaluation.findings().stream().map(Problem::of).toList()), () -> text(evaluation));
        return evaluation.count(Severity.ERROR) > 0 ? GpuPlanCommand.FOUND_ERRORS : 0;
    }

    private record Result(List<Problem> findings) {}

    private record Problem(
            FindingCode code,
            Severity severity,
            String subject,
            String message,
            @Nullable String fix) {
        static Problem of(Finding finding) {
            return new Problem(
                    finding.code(),
                    finding.severity(),
                    finding.subject(),
                    finding.message(),
                    finding.fix() == null ? null : finding.fix().label());
        }
    }

    private static String text(Evaluation evaluation) {
        if (evaluation.findings().isEmpty()) {
            return heading(evaluation.inputs()) + "No problems found.\n" + dismissed(evaluation);
        }
        TextTable table = new TextTable();
        table.row("Severity", "Code", "Subject", "Problem");
        for (Finding finding : evaluation.findings()) {
            table.row(
                    finding.severity().id(),
                    finding.code().id(),
                    finding.subject(),
                    finding.message()
                            + (finding.fix() == null
                                    ? ""
                                    : " Fix: " + finding.fix().label() + "."));
        }
        return heading(evaluation.inputs()) + table + "\n"
                + Arrays.stream(Severity.values())
                        .map(severity -> Words.count(evaluation.count(severity), severity.id()))
                        .collect(Collectors.joining(", "))
                + ".\n" + dismissed(evaluation);
    }

    private static String dismissed(Evaluation evaluation) {
        return evaluation.dismissed().isEmpty()
                ? ""
                : Words.number(evaluation.dismissed().size()) + " dismissed.\n";
    }
}
