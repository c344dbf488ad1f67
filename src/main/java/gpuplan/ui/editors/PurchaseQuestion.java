package gpuplan.ui.editors;

import gpuplan.engine.checks.Fix;
import gpuplan.engine.checks.PurchaseChecks;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.edit.Edit;
import gpuplan.model.money.Total;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Nodes;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** Asks whether a draft or quote whose start has passed was bought, and acts on the answer. */
public final class PurchaseQuestion {
    private static final double WIDTH = 560;

    private final PlanContext context;
    private final String id;

    public PurchaseQuestion(PlanContext context, String id) {
        this.context = context;
        this.id = id;
    }

    /** The question as a dialog, with what each answer does. */
    public void open() {
        Evaluation evaluation = context.current();
        item().ifPresent(item -> {
            DialogHost dialogs = context.services().dialogs();
            Total cost = evaluation.ledger().item(id).total();
            VBox body = new VBox(
                    12,
                    Nodes.paragraph("Its start has passed, and it is not marked as booked. The totals count it"
                            + (cost.isUnknown() ? "" : " at " + cost.whole())
                            + " for now, and are incomplete until you answer."),
                    Nodes.paragraph(
                            "If it was bought, you confirm its "
                                    + (item instanceof TokenWorkload ? "price" : "price and date") + " next. If not, "
                                    + withoutIt(evaluation, item) + ".",
                            "muted"));
            postponement(dialogs::close).ifPresent(body.getChildren()::add);
            List<Button> answers = answers(dialogs::close);
            dialogs.open(
                    "Was " + evaluation.titleOf(id) + " bought?",
                    WIDTH,
                    body,
                    dialogs.closeButton("Cancel"),
                    answers.get(1),
                    Nodes.styled(answers.get(0), "accent"));
        });
    }

    /** The answers alone, to stand under the finding that asks. */
    public Node view() {
        VBox view = new VBox(
                4,
                new FlowPane(
                        4,
                        4,
                        answers(() -> {}).stream()
                                .map(answer -> Nodes.styled(answer, "small"))
                                .toArray(Node[]::new)));
        postponement(() -> {}).ifPresent(view.getChildren()::add);
        return view;
    }

    /** Yes, then no. */
    private List<Button> answers(Runnable first) {
        return List.of(
                Nodes.named("was-bought", Nodes.button("It was bought", () -> {
                    first.run();
                    item().ifPresent(this::bought);
                })),
                Nodes.named("was-not-bought", Nodes.button("It was not bought", () -> {
                    first.run();
                    item().ifPresent(this::notBought);
                })));
    }

    private Optional<Node> postponement(Runnable first) {
        return move().map(shown -> {
            Hyperlink link = Nodes.link("Not bought, but still wanted: " + Words.uncapitalized(shown.label()), () -> {
                first.run();
                move().ifPresent(this::postpone);
            });
            link.setWrapText(true);
            return Nodes.named("postpone", link);
        });
    }

    private void postpone(Fix move) {
        try {
            Edit edit = move.edit().get();
            Schedule after = new Schedule(context.inputs().with(edit.applyTo(context.plan())));
            context.applyAndTell(
                    move.label(), edit, context.current().titleOf(id) + " was not bought, and now " + newDates(after));
        } catch (InvalidValueException refused) {
            context.services().toasts().warn("Nothing was moved. " + refused.reason());
        }
    }

    private String newDates(Schedule after) {
        ZoneId zone = after.inputs().zone();
        ResolvedReservation reservation = after.supply().find(id).orElse(null);
        if (reservation == null) {
            return "starts on "
                    + Dates.day(
                            after.plan()
                                    .item(id, Commitment.class)
                                    .orElseThrow()
                                    .start(),
                            zone) + ".";
        }
        Reservation moved = reservation.stated();
        List<ResolvedRun> runs = after.runsOn(reservation);
        return "starts on " + Dates.dayAndTime(moved.start(), zone)
                + (moved.end() == null ? "." : " and ends on " + Dates.dayAndTime(moved.end(), zone) + ".")
                + (runs.isEmpty()
                        ? ""
                        : runs.stream().allMatch(run -> run.outside().isZero())
                                ? " Its work moved with it."
                                : " Its work moved with it, and no longer all fits.")
                + (ReservationEdits.dropsPrice(context.plan().reservation(id).orElseThrow(), moved)
                        ? " " + ReservationEdits.PRICE_DROPPED
                        : "");
    }

    private Optional<Fix> move() {
        return item().flatMap(item -> PurchaseChecks.postponed(context.current().schedule(), item));
    }

    /** Empty once the question has been answered, which the screen may not show yet. */
    private Optional<Item> item() {
        return context.plan().item(id).filter(item -> Unconfirmed.is(context.inputs(), item));
    }

    private void bought(Item item) {
        if (item instanceof TokenWorkload work) {
            TokenBookingSheet.open(context, work);
        } else if (item instanceof Commitment) {
            new LongTermActions(context).book(id);
        } else {
            BookingSheet.open(context, id);
        }
    }

    private void notBought(Item item) {
        Evaluation evaluation = context.current();
        context.applyAndTell(
                "It was not bought",
                PurchaseChecks.notBought(item),
                evaluation.titleOf(id) + " was not bought, so " + withoutIt(evaluation, item) + ".");
    }

    private String withoutIt(Evaluation evaluation, Item item) {
        if (item instanceof TokenWorkload) {
            return "its tokens are paid for on demand";
        }
        boolean unplaces = evaluation.plan().workloads().stream()
                .flatMap(workload -> workload.runs().stream())
                .anyMatch(run -> id.equals(run.reservation()));
        return "it leaves the plan" + (unplaces ? " and its work goes back to the unplaced tray" : "");
    }
}
