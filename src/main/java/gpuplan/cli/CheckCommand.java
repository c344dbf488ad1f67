package gpuplan.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.json.JsonText;
import gpuplan.model.text.Words;
import java.util.Arrays;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

/** Lists a plan's findings. */
@Command(name = "check", description = "List a plan's problems. Exits with 1 if any is an error.")
final class CheckCommand extends PlanCommand {
    @Override
    int run(PlanningInputs inputs) {
        Evaluation evaluation = Evaluation.of(inputs);
        print(() -> json(evaluation), () -> text(evaluation));
        return evaluation.count(Severity.ERROR) > 0 ? GpuPlanCommand.FOUND_ERRORS : 0;
    }

    private static ObjectNode json(Evaluation evaluation) {
        ObjectNode result = JsonText.object();
        ArrayNode findings = result.putArray("findings");
        for (Finding finding : evaluation.findings()) {
            findings.addObject()
                    .put("code", finding.code().id())
                    .put("severity", finding.severity().id())
                    .put("subject", finding.subject())
                    .put("message", finding.message())
                    .put("fix", finding.fix() == null ? null : finding.fix().label());
        }
        return result;
    }

    private static String text(Evaluation evaluation) {
        if (evaluation.findings().isEmpty()) {
            return heading(evaluation.inputs()) + "No problems found.\n";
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
                + ".\n";
    }
}
