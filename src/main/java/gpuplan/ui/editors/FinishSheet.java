package gpuplan.ui.editors;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.Finish;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.money.Money;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** Asks when a run ended, or after how many hours, and marks its workload as done. */
public final class FinishSheet {
    private FinishSheet() {}

    public static void open(PlanContext context, String workloadId, int run) {
        Evaluation evaluation = context.current();
        Schedule schedule = evaluation.schedule();
        ZoneId zone = evaluation.inputs().zone();
        ResolvedRun resolved = schedule.workload(workloadId).runs().stream()
                .filter(each -> each.index() == run)
                .findFirst()
                .orElseThrow();
        if (resolved.window().isEmpty()) {
            context.services().toasts().warn("This run has no hours. Mark the one before it as finished.");
            return;
        }
        Function<Finish, ZonedDateTime> end = finish -> finish.end(schedule).atZone(zone);
        List<Field<Finish>> fields = List.of(
                Field.<Finish>date(
                        "Ended",
                        finish -> Optional.of(end.apply(finish).toLocalDate()),
                        (finish, day) -> Finish.at(
                                resolved,
                                end.apply(finish).with(Typed.required(day)).toInstant())),
                Field.<Finish>text(
                                "At",
                                finish -> Dates.clock(finish.end(schedule), zone),
                                (finish, time) -> Finish.at(
                                        resolved,
                                        end.apply(finish).with(Typed.time(time)).toInstant()))
                        .aside(finish -> Dates.zone(finish.end(schedule), zone)),
                Field.<Finish>number(
                                "Or after",
                                finish -> Optional.of(finish.hours()
                                        .setScale(2, RoundingMode.HALF_UP)
                                        .stripTrailingZeros()),
                                (finish, hours) -> new Finish(resolved, checked(resolved, Typed.required(hours))))
                        .aside(finish ->
                                "hours since " + Dates.day(resolved.window().start(), zone)));
        new FormSheet<>(Finish.expected(resolved, evaluation.inputs().now()), fields)
                .summarizing(finish -> effect(evaluation, finish))
                .open(
                        context.services().dialogs(),
                        "Mark " + resolved.workload().title() + " as finished",
                        "Mark as finished",
                        finish -> context.applyOrThrow("Mark as finished", finish.edit(schedule)));
    }

    /** Throws {@link InvalidValueException} for hours that no run can have. */
    private static BigDecimal checked(ResolvedRun run, BigDecimal hours) {
        return requireNonNull(run.stated().finishedAfter(hours).hours());
    }

    private static Node effect(Evaluation before, Finish finish) {
        try {
            Evaluation after = before.after(
                    before.inputs().with(finish.edit(before.schedule()).applyTo(before.plan())));
            Money change = after.ledger()
                    .wholeLife()
                    .known()
                    .minus(before.ledger().wholeLife().known());
            ResolvedRun run = finish.run();
            ResolvedReservation reservation = run.reservation();
            boolean leavesIdleTime =
                    reservation != null && reservation.window().end().isAfter(finish.end(before.schedule()));
            return Nodes.callout(
                    Feather.CHECK_CIRCLE,
                    change.signum() == 0
                            ? "The plan's cost stays the same"
                            : "The plan costs "
                                    + (change.signum() < 0
                                            ? Money.ZERO.minus(change).exact() + " less"
                                            : change.exact() + " more"),
                    "It ran for " + Hours.text(Hours.toDuration(finish.hours()))
                            + (run.stated().finished() ? "" : ", against " + Hours.text(run.runningTime()) + " planned")
                            + ", and nothing more is planned for it."
                            + (leavesIdleTime ? " Its reservation is still paid for, and other work can use it." : ""));
        } catch (InvalidValueException impossible) {
            return Nodes.paragraph(impossible.reason(), "small", "caution");
        }
    }

    public static void takeBack(PlanContext context, String workloadId) {
        context.plan()
                .workload(workloadId)
                .ifPresent(workload -> context.applyAndTell(
                        "It has not finished",
                        Finish.takenBack(workload),
                        workload.title() + " runs until its planned work is done again."));
    }
}
