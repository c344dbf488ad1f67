package gpuplan.ui.editors;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.checks.Fix;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.Extension;
import gpuplan.engine.fallback.FallThrough;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.fallback.ProgressReport;
import gpuplan.engine.fallback.Suggestions;
import gpuplan.engine.reschedule.Rescheduling;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Fallback;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Moment;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** What can be done to a workload's fallbacks, and to a run that is under way. */
public final class ChainActions {
    private final PlanContext context;
    private final String id;
    private final Choices choices;

    public ChainActions(PlanContext context, String workloadId) {
        this.context = context;
        this.id = workloadId;
        this.choices = new Choices(context);
    }

    private Optional<FallbackChain> chain(Evaluation evaluation) {
        return evaluation.schedule().find(id).flatMap(workload -> FallbackChain.of(evaluation.market(), workload));
    }

    public void suggest() {
        Evaluation evaluation = context.current();
        chain(evaluation)
                .ifPresent(chain ->
                        context.fix(new Fix("Suggest fallbacks", () -> Suggestions.edit(evaluation.market(), chain))));
    }

    public void add() {
        Evaluation evaluation = context.current();
        Fallback first = chain(evaluation)
                .flatMap(chain ->
                        Suggestions.after(evaluation.market(), chain).stream().findFirst())
                .map(FallbackStep::fallback)
                .orElseGet(() -> Fallback.of(choices.likely(
                        choices.options(PurchaseModel::isOnDemand).get(0))));
        open(
                first,
                "Add a fallback for " + evaluation.titleOf(id),
                "Add fallback",
                step -> change("Add fallback", steps -> Lists.plus(steps, step)));
    }

    public void edit(int index) {
        context.plan()
                .workload(id)
                .ifPresent(workload -> open(
                        workload.fallbacks().get(index),
                        "Fallback " + (index + 1) + " of " + workload.title(),
                        "Save",
                        step -> change("Change fallback", steps -> Lists.splice(steps, index, List.of(step)))));
    }

    private void open(Fallback initial, String title, String confirm, Consumer<Fallback> onConfirm) {
        List<Offering> own = context.plan().reservations().stream()
                .map(Reservation::offering)
                .filter(offering -> !choices.option(offering).purchaseModel().isBought())
                .distinct()
                .toList();
        List<Field<Fallback>> fields = new ArrayList<>(choices.<Fallback>offeringFields(
                purchaseModel -> purchaseModel.suppliesGpus() && (purchaseModel.isBought() || !own.isEmpty()),
                Fallback::offering,
                (step, offering) -> new Fallback(
                        !choices.option(offering).purchaseModel().isBought() && !own.contains(offering)
                                ? own.get(0)
                                : offering,
                        step.gpus(),
                        step.notBefore())));
        fields.add(Field.<Fallback>number(
                        "GPUs",
                        step -> Optional.ofNullable(step.gpus()).map(BigDecimal::valueOf),
                        (step, gpus) -> new Fallback(
                                step.offering(), gpus.map(Typed::whole).orElse(null), step.notBefore()))
                .prompt("All of its own")
                .help("Fewer GPUs for as much longer, assuming that it scales perfectly."));
        fields.add(Field.<Fallback>date(
                        "Not before",
                        step -> Optional.ofNullable(step.notBefore())
                                .map(day -> day.date(context.plan().timeZone())),
                        any -> context.middleDay(),
                        (step, day) -> new Fallback(
                                step.offering(),
                                step.gpus(),
                                day.map(Moment::of).orElse(null)))
                .prompt("As soon as it can"));
        new FormSheet<>(initial, fields).open(context.services().dialogs(), title, confirm, onConfirm);
    }

    public void change(String label, UnaryOperator<List<Fallback>> change) {
        context.plan()
                .workload(id)
                .ifPresent(workload -> context.apply(
                        label, new PutItem(workload.with(copy -> copy.fallbacks(change.apply(workload.fallbacks()))))));
    }

    public void fellThrough() {
        Evaluation before = context.current();
        Instant now = before.inputs().now();
        chain(before).ifPresent(chain -> {
            ResolvedReservation left = chain.planned().reservation();
            if (left != null
                    && !left.option().purchaseModel().isBought()
                    && !left.stated().isLocked()
                    && before.schedule().runsOn(left).stream().anyMatch(run -> run.hasStarted(now))) {
                context.services()
                        .toasts()
                        .warn("Work has run on " + before.titleOf(left.id())
                                + ", so it did not fall through. Use Place to move the rest.");
                return;
            }
            Schedule after = new Schedule(before.inputs()
                    .with(new Rescheduling(before.inputs()).passOn(FallThrough.of(before.inputs(), id), Set.of())));
            String moves = FallThrough.affected(before.schedule(), chain).stream()
                    .limit(3)
                    .map(after::workload)
                    .map(workload -> workload.stated().title()
                            + (workload.hasWorkLeft()
                                    ? " has no step left, and is unplaced."
                                    : " moves to "
                                            + choices.describe(workload.runs()
                                                    .get(workload.runs().size() - 1)
                                                    .offering())
                                            + "."))
                    .collect(Collectors.joining(" "));
            context.applyAndTell(
                    "This fell through",
                    any -> after.plan(),
                    moves
                            + (left != null && left.status() == Status.BOOKED
                                    ? " Its booking stays in the plan until you cancel it."
                                    : ""));
        });
    }

    public void recordProgress(int run) {
        Evaluation evaluation = context.current();
        ResolvedRun resolved = evaluation.schedule().workload(id).runs().stream()
                .filter(each -> each.index() == run)
                .findFirst()
                .orElseThrow();
        Instant now = evaluation.inputs().now();
        ZoneId zone = evaluation.inputs().zone();
        List<Field<ProgressReport>> fields = List.of(
                Field.<ProgressReport>date(
                        "Started",
                        report -> Optional.of(LocalDate.ofInstant(report.start(), zone)),
                        (report, day) -> new ProgressReport(
                                report.start()
                                        .atZone(zone)
                                        .with(Typed.required(day))
                                        .toInstant(),
                                report.hoursDone(),
                                report.hoursLost())),
                Field.<ProgressReport>text(
                                "At",
                                report -> Dates.clock(report.start(), zone),
                                (report, time) -> new ProgressReport(
                                        report.start()
                                                .atZone(zone)
                                                .with(Typed.time(time))
                                                .toInstant(),
                                        report.hoursDone(),
                                        report.hoursLost()))
                        .aside(report -> Dates.zone(report.start(), zone)),
                Field.<ProgressReport>number(
                                "Hours done",
                                report -> Optional.of(report.hoursDone()),
                                (report, hours) ->
                                        new ProgressReport(report.start(), hoursOf(hours), report.hoursLost()))
                        .help("Clock hours of work that it has kept."),
                Field.<ProgressReport>number(
                                "Hours lost",
                                report -> Optional.of(report.hoursLost()),
                                (report, hours) ->
                                        new ProgressReport(report.start(), report.hoursDone(), hoursOf(hours)))
                        .help("Hours on its GPUs with nothing to show: crashes, restarts, work redone."));
        new FormSheet<>(ProgressReport.expected(resolved, now), fields)
                .summarizing(report -> forecast(evaluation, resolved, report))
                .open(
                        context.services().dialogs(),
                        "Progress of " + resolved.workload().title() + ", as of " + Dates.dayAndTime(now, zone),
                        "Record",
                        report -> {
                            context.applyOrThrow("Record progress", report.editFor(resolved, now));
                            offerRoom(evaluation);
                        });
    }

    /** Offers to extend what the work now outlasts, and to move what it delays. */
    private void offerRoom(Evaluation unrecorded) {
        Evaluation recorded = context.current();
        Plan mended = new Rescheduling(unrecorded.inputs()).passOn(recorded.plan(), Set.of(id));
        if (mended.equals(recorded.plan())) {
            return;
        }
        Duration extended = mended.reservations().stream()
                .filter(piece -> piece.extendsId() != null
                        && recorded.plan().reservation(piece.id()).isEmpty())
                .map(piece -> Duration.between(piece.start(), requireNonNull(piece.end())))
                .reduce(Duration.ZERO, Duration::plus);
        Total extra = Evaluation.of(recorded.inputs().with(mended))
                .ledger()
                .wholeLife()
                .minus(recorded.ledger().wholeLife());
        String label = extended.isZero() ? "Make room" : "Extend by " + Hours.inDays(extended);
        context.services()
                .toasts()
                .offer(
                        recorded.titleOf(id)
                                + (Extension.of(
                                                        recorded.schedule(),
                                                        recorded.schedule().workload(id))
                                                .isPresent()
                                        ? " will outlast its block."
                                        : " no longer fits as planned."),
                        label + ", " + extra.whole(),
                        () -> context.apply(
                                label,
                                plan -> plan.equals(recorded.plan())
                                        ? mended
                                        : new Rescheduling(context.inputs()).passOn(plan, Set.of(id))));
    }

    private static BigDecimal hoursOf(Optional<BigDecimal> typed) {
        return Require.between("", Typed.required(typed), BigDecimal.ZERO, Limits.HOURS);
    }

    private Node forecast(Evaluation evaluation, ResolvedRun run, ProgressReport report) {
        PlanningInputs inputs = evaluation.inputs();
        try {
            ResolvedWorkload after =
                    new Schedule(inputs.with(report.editFor(run, inputs.now()).applyTo(inputs.plan()))).workload(id);
            BigDecimal stopped = report.hoursStopped(inputs.now()).setScale(1, RoundingMode.HALF_UP);
            Instant finish = after.window().orElseThrow().end();
            return Nodes.callout(
                    Feather.CLOCK,
                    (finish.isAfter(inputs.now()) ? "It will finish on " : "It finished on ")
                            + Dates.dayAndTime(finish, inputs.zone()),
                    stopped.signum() <= 0 || !finish.isAfter(inputs.now())
                            ? "Costs, fallbacks and risk look only at what remains."
                            : Words.number(stopped) + " h since its start are neither done nor lost. They count as "
                                    + (run.reservation() == null
                                                    && run.workload().checkpoints()
                                            ? "stopped, and not billed."
                                            : "lost too."));
        } catch (InvalidValueException unfinished) {
            return Nodes.paragraph(unfinished.reason(), "small", "caution");
        }
    }
}
