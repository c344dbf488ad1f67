package gpuplan.ui.kit.editors;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.Finish;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.money.Money;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.ui.kit.Nodes;
import gpuplan.ui.kit.PlanContext;
import gpuplan.ui.kit.form.Field;
import gpuplan.ui.kit.form.FormSheet;
import gpuplan.ui.kit.form.Typed;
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
        ZoneId zone = evaluation.situation().zone();
        Stay stay = schedule.progress(workloadId).stays().stream()
                .filter(each -> each.index() == run)
                .findFirst()
                .orElseThrow();
        if (stay.window().isEmpty()) {
            context.desk().toasts().warn("This run has no hours. Mark the one before it as finished.");
            return;
        }
        Function<Finish, ZonedDateTime> end = finish -> finish.end(schedule).atZone(zone);
        List<Field<Finish>> fields = List.of(
                Field.<Finish>date(
                        "Ended",
                        finish -> Optional.of(end.apply(finish).toLocalDate()),
                        (finish, day) -> Finish.at(
                                stay,
                                end.apply(finish).with(Typed.required(day)).toInstant())),
                Field.<Finish>text(
                                "At",
                                finish -> Dates.clock(finish.end(schedule), zone),
                                (finish, time) -> Finish.at(
                                        stay,
                                        end.apply(finish).with(Typed.time(time)).toInstant()))
                        .aside(finish -> Dates.zone(finish.end(schedule), zone)),
                Field.<Finish>number(
                                "Or after",
                                finish -> Optional.of(finish.hours()
                                        .setScale(2, RoundingMode.HALF_UP)
                                        .stripTrailingZeros()),
                                (finish, hours) -> new Finish(stay, checked(stay, Typed.required(hours))))
                        .aside(finish ->
                                "hours since " + Dates.day(stay.window().start(), zone)));
        new FormSheet<>(Finish.expected(stay, evaluation.situation().now()), fields)
                .summarizing(finish -> effect(evaluation, finish))
                .open(
                        context.desk().sheets(),
                        "Mark " + stay.workload().title() + " as finished",
                        "Mark as finished",
                        finish -> context.applyOrThrow("Mark as finished", finish.edit(schedule)));
    }

    /** Throws {@link InvalidValueException} for hours that no run can have. */
    private static BigDecimal checked(Stay stay, BigDecimal hours) {
        return requireNonNull(stay.run().finishedAfter(hours).hours());
    }

    private static Node effect(Evaluation before, Finish finish) {
        try {
            Evaluation after = before.after(
                    before.situation().with(finish.edit(before.schedule()).applyTo(before.plan())));
            Money change = after.ledger()
                    .wholeLife()
                    .known()
                    .minus(before.ledger().wholeLife().known());
            Stay stay = finish.stay();
            Holding holding = stay.holding();
            boolean leavesIdleTime = holding != null && holding.window().end().isAfter(finish.end(before.schedule()));
            return Nodes.callout(
                    Feather.CHECK_CIRCLE,
                    change.signum() == 0
                            ? "The plan's cost stays the same"
                            : "The plan costs "
                                    + (change.signum() < 0
                                            ? Money.ZERO.minus(change).exact() + " less"
                                            : change.exact() + " more"),
                    "It ran for " + Hours.text(Hours.toDuration(finish.hours()))
                            + (stay.run().finished() ? "" : ", against " + Hours.text(stay.runningTime()) + " planned")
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
