package gpuplan.ui.inspector;

import gpuplan.engine.billing.CancellationRules;
import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.edit.MoveReservation;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Total;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.LedgerQuery;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.BookingSheet;
import gpuplan.ui.editors.CostViews;
import gpuplan.ui.editors.ReservationFields;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A reservation's shape, cost, terms and paperwork. */
final class ReservationPanel implements Inspector.Reusable {
    private final PlanContext context;

    private final Form<Reservation> shape;
    private final Form<Reservation> details;
    private final ItemFindings findings;
    private final VBox cost = new Section();
    private final VBox view;
    private final Button book;
    private String id = "";

    ReservationPanel(PlanContext context) {
        this.context = context;
        ReservationFields fields = new ReservationFields(context);
        Field<Reservation> status = Field.keyword("Status", Status.class, Reservation::status, this::withStatus);
        shape = form(Lists.plus(fields.shape(), status), 72);
        details = form(fields.details(), Inspector.LABEL_WIDTH);
        findings = new ItemFindings(context);
        book = Nodes.named("book", Nodes.button("", () -> BookingSheet.open(context, id)));
        view = new VBox(new Section(shape), findings, cost, new Section(Nodes.heading("Details"), details));
    }

    private Form<Reservation> form(List<Field<Reservation>> fields, double labelWidth) {
        return new Form<>(
                fields,
                labelWidth,
                () -> context.plan().reservation(id),
                (field, changed) -> context.applyOrThrow(
                        "Change " + field.label().toLowerCase(Locale.ROOT), new MoveReservation(changed)));
    }

    /** Booking goes through its dialog. */
    private Reservation withStatus(Reservation reservation, Status status) {
        if (status == Status.BOOKED) {
            BookingSheet.open(context, id);
            return reservation;
        }
        Reservation changed = CancellationRules.withStatus(
                reservation, status, context.inputs().now());
        if (changed.cancelledAt() != null) {
            context.evaluateAside(
                    new PutItem(changed),
                    after -> context.services()
                            .toasts()
                            .say("Cancelled as of today, with "
                                    + after.ledger().item(changed.id()).total().exact()
                                    + " still spent or owed. The date is under Details."));
        }
        return changed;
    }

    @Override
    public void turnTo(String other) {
        id = other;
        shape.reset();
        details.reset();
        cost.setVisible(false);
        findings.setVisible(false);
    }

    @Override
    public List<Runnable> draw(Evaluation evaluation, Optional<Evaluation> preview) {
        shape.refresh();
        details.refresh();
        ResolvedReservation reservation = evaluation.schedule().supply().reservation(id);
        book.setText(reservation.status() == Status.BOOKED ? "Correct the booking…" : "Mark as booked");
        Optional<Evaluation> changed = preview.filter(other -> other.plan()
                .reservation(id)
                .filter(shaped -> !shaped.equals(reservation.stated()))
                .isPresent());
        return List.of(
                () -> drawCost(
                        changed.orElse(evaluation),
                        changed.isPresent()
                                ? Nodes.fact(
                                        "Before, " + reservation.lengthText(),
                                        evaluation.ledger().item(id).total().exact())
                                : null),
                () -> findings.draw(evaluation, id));
    }

    private void drawCost(Evaluation evaluation, @Nullable Node before) {
        ResolvedReservation reservation = evaluation.schedule().supply().reservation(id);
        ItemCost item = evaluation.ledger().item(id);
        Node aside = before != null
                ? Nodes.label("Previewing " + reservation.lengthText(), "small", "accent")
                : Nodes.link(
                        "Ledger rows",
                        () -> context.go()
                                .toLedger(LedgerQuery.expensedInAll(
                                        evaluation.titleOf(id),
                                        key -> key.item().equals(reservation.id()))));
        List<Node> lines = new ArrayList<>(List.of(Nodes.heading("Cost", aside)));
        item.lines().forEach(line -> lines.add(CostViews.arithmetic(line.formula())));
        if (before != null) {
            lines.add(before);
        }
        if (item.lines().isEmpty()) {
            lines.add(Nodes.paragraph("Nothing is owed for it.", "muted"));
        } else {
            lines.add(shares(evaluation, reservation, item));
        }
        lines.add(CostViews.terms(evaluation.inputs(), reservation));
        cost.getChildren().setAll(lines);
        cost.setVisible(true);
    }

    private static Node shares(Evaluation evaluation, ResolvedReservation reservation, ItemCost item) {
        VBox facts = new VBox(4);
        item.rows().stream()
                .map(row -> row.key().workload())
                .filter(workload -> !workload.isEmpty())
                .distinct()
                .forEach(workload -> facts.getChildren()
                        .add(Nodes.fact(
                                evaluation.titleOf(workload),
                                item.expensed(key -> key.workload().equals(workload))
                                        .exact())));
        String idleHours = reservation.machine() == null
                ? ""
                : ", " + Words.number(item.gpuHours(key -> key.charge() == Charge.IDLE), 0) + " GPU-h";
        facts.getChildren().add(Nodes.fact("Paid idle" + idleHours, item.idle().exact()));
        Total outside = item.expensed(key -> key.charge() == Charge.UNPLANNED);
        if (!outside.equals(Total.ZERO)) {
            facts.getChildren().add(Nodes.fact("Not planned, outside the period", outside.exact()));
        }
        if (reservation.life().start().isBefore(reservation.window().start())) {
            facts.getChildren()
                    .add(Nodes.fact(
                            "Billed from its purchase on",
                            Dates.day(
                                    reservation.life().start(),
                                    reservation.option().provider().billingZone())));
        }
        if (reservation.stated().isLocked()) {
            facts.getChildren().add(Nodes.fact("Committed", item.committed().exact()));
        }
        if (reservation.option().prepaid()) {
            Instant bought = CancellationRules.purchasedAt(evaluation.inputs(), reservation);
            facts.getChildren()
                    .add(Nodes.fact(
                            "Billed in",
                            Dates.month(YearMonth.from(bought.atZone(
                                    reservation.option().provider().billingZone())))));
        }
        reservation
                .stated()
                .segments()
                .forEach(segment -> facts.getChildren()
                        .add(Nodes.fact(
                                "Segment",
                                Dates.range(segment, evaluation.inputs().zone()))));
        return facts;
    }

    @Override
    public VBox view() {
        return view;
    }

    @Override
    public Node mark() {
        return Nodes.swatch(context.evaluation()
                .schedule()
                .supply()
                .reservation(id)
                .option()
                .provider());
    }

    @Override
    public List<Button> buttons() {
        return List.of(book);
    }

    @Override
    public void focus() {
        details.focusFirst();
        shape.focusFirst();
    }
}
