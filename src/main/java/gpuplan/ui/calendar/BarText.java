package gpuplan.ui.calendar;

import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.ui.calendar.geometry.Bar;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** A bar in words, for its tooltip and for screen readers. */
final class BarText {
    private BarText() {}

    static String describe(Evaluation evaluation, Bar bar) {
        ZoneId zone = evaluation.zone();
        List<String> lines = new ArrayList<>(List.of(evaluation.titleOf(bar.id())));
        if (bar instanceof Bar.Block block) {
            ResolvedReservation reservation = block.reservation();
            ItemCost cost = evaluation.ledger().item(bar.id());
            lines.add(reservation.status().label() + " " + reservation.option().noun() + ", "
                    + Words.count(reservation.stated().nodes(), "node") + ", " + reservation.lengthText());
            lines.add(cost.total().exact() + ", of which " + cost.idle().exact() + " is idle");
        } else if (bar instanceof Bar.Work work) {
            Workload workload = work.run().workload();
            lines.add(work.run().gpusText() + " for "
                    + Hours.text(work.run().runningTime()) + ", "
                    + evaluation
                            .costOf(evaluation.schedule().workload(bar.id()))
                            .exact());
            if (work.run().stated().finished()) {
                lines.add("Finished");
            } else if (workload.deadline() != null) {
                lines.add("Due " + Dates.lastDay(evaluation.plan().deadlineOf(workload), zone));
            }
        }
        if (bar instanceof Bar.Band) {
            evaluation
                    .ledger()
                    .commitment(bar.id())
                    .ifPresentOrElse(
                            use -> lines.add(use.commitment().title() + ", "
                                    + use.commitment().sizeText() + ". Used: " + use.useText()),
                            () -> lines.add(
                                    evaluation.ledger().item(bar.id()).total().exact()));
            lines.add(Dates.full(LocalDate.ofInstant(bar.window().start(), zone)) + " to "
                    + Dates.full(LocalDate.ofInstant(bar.window().end(), zone)));
        } else {
            lines.add(Dates.dayAndTime(bar.window().start(), zone) + " to "
                    + Dates.dayAndTime(bar.window().end(), zone));
        }
        evaluation.findingsAbout(bar.id()).stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .limit(2)
                .forEach(finding -> lines.add(finding.message()));
        return String.join("\n", lines);
    }
}
