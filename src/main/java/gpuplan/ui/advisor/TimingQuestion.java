package gpuplan.ui.advisor;

import gpuplan.engine.advice.WeightPreset;
import gpuplan.engine.offers.Demand;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.Assurance;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.WorkloadFields;
import gpuplan.ui.offers.Job;
import java.time.Duration;
import java.time.ZoneId;
import java.util.stream.Stream;
import javafx.scene.control.Label;

/** When it may start and must end, and how firm that is. */
final class TimingQuestion extends Question {
    private final PlanContext context;
    private final Label slack = Nodes.paragraph("", "muted");
    private final Answers<Boolean> firmness;
    private final Answers<Assurance> serving;
    private boolean datesMaySlip;

    TimingQuestion(PlanContext context, Job job) {
        super(
                job,
                "When must it run?",
                "A date left empty is the plan's own first or last day. Serving with no deadline is taken to go on after the plan.");
        this.context = context;
        add(job.form(new WorkloadFields(context).only("Earliest start", "Deadline", "After"), LABEL_WIDTH));
        firmness = new Answers<Boolean>(maySlip -> datesMaySlip = maySlip)
                .or(
                        false,
                        "The dates are firm",
                        "A multi-node run that must happen, with little slack, is steered to reserved capacity.")
                .or(true, "The dates may slip", "Weigh cost above a guaranteed start.");
        serving = new Answers<Assurance>(least -> job.change(job.workload().with(copy -> copy.assurance(least))))
                .or(Assurance.RESERVED, "It must never be without GPUs", "Only reserved capacity will do.")
                .or(
                        Assurance.UNINTERRUPTED,
                        "It can ask for GPUs on the day",
                        "On demand will do, though a request can be refused.");
        job.onSwitch(() -> datesMaySlip = false);
        Stream.of(slack, firmness, serving).forEach(this::add);
    }

    boolean datesMaySlip() {
        return datesMaySlip;
    }

    @Override
    public String title() {
        return "Timing";
    }

    @Override
    public String summary() {
        Window dates = context.plan().datesOf(job.workload());
        ZoneId zone = context.plan().timeZone();
        return Dates.day(dates.start(), zone) + " to " + Dates.lastDay(dates.end(), zone);
    }

    @Override
    public void refresh() {
        super.refresh();
        Workload workload = job.workload();
        Demand demand = Demand.wholeOf(context.current().schedule(), workload);
        Duration spare = demand.slack(context.plan());
        Nodes.show(slack, workload.hours() != null);
        slack.setText(
                spare.isNegative()
                        ? "On " + workload.accelerator() + " it needs " + Hours.inDays(spare.negated())
                                + " more than these dates give."
                        : "These dates leave " + Hours.inDays(spare) + " of slack.");
        Nodes.toggleStyle(slack, "caution", spare.isNegative());
        Nodes.show(firmness, WeightPreset.isFixedDateRun(context.inputs(), demand));
        firmness.show(datesMaySlip);
        Nodes.show(serving, workload.kind() == WorkKind.SERVING);
        serving.show(workload.assurance() == Assurance.RESERVED ? Assurance.RESERVED : Assurance.UNINTERRUPTED);
    }
}
