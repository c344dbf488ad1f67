package gpuplan.ui.inspector;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.edit.MoveReservation;
import gpuplan.model.supply.Reservation;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.BookingSheet;
import gpuplan.ui.editors.CostViews;
import gpuplan.ui.editors.ReservationFields;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** A reservation's shape, cost, terms and paperwork. */
final class ReservationPanel extends ItemPanel<Reservation> {
    private static final double SHAPE_LABEL_WIDTH = 72;

    private final Button book;

    ReservationPanel(PlanContext context) {
        super(context, Reservation.class, Feather.CALENDAR);
        ReservationFields fields = new ReservationFields(context);

        addForm("", SHAPE_LABEL_WIDTH, fields.shape(), List.of(fields.status()));
        getChildren().addAll(findings, cost);
        addForm("Details", LABEL_WIDTH, fields.details());
        book = addButton("book", "", () -> BookingSheet.open(context, id));
    }

    @Override
    void save(String label, Reservation changed) {
        context.applyOrThrow(label, new MoveReservation(changed));
    }

    @Override
    void draw(Evaluation evaluation) {
        super.draw(evaluation);
        book.setText(bookingLabel(reservationIn(evaluation).status()));
    }

    @Override
    void addTerms(Evaluation costed) {
        cost.getChildren().add(CostViews.terms(costed.inputs(), reservationIn(costed)));
    }

    @Override
    Node mark() {
        return Nodes.swatch(reservationIn(context.evaluation()).option().provider());
    }

    private ResolvedReservation reservationIn(Evaluation evaluation) {
        return evaluation.schedule().supply().reservation(id);
    }
}
