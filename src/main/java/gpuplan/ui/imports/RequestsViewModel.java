package gpuplan.ui.imports;

import gpuplan.app.imports.Import;
import gpuplan.app.imports.SheetRow;
import gpuplan.formats.requests.RequestField;
import gpuplan.formats.requests.RequestRow.Remark;
import gpuplan.formats.requests.RequestSheet;
import gpuplan.model.plan.Plan;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** A sheet of requests while the user corrects it in the preview: its rows, its open questions and the corrections. */
final class RequestsViewModel {
    final ObjectProperty<List<SheetRow>> rows = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<Questions> questions = new SimpleObjectProperty<>(Questions.NONE);
    final ObjectProperty<Import.Requests> requests;

    /**
     * What there is to ask about a sheet. A question stays after its answer, so that the answer can be changed.
     *
     * @param ambiguousDate the first date that can be read two ways, with its place
     * @param unanswered whether the import has to wait for an answer
     */
    record Questions(Optional<String> ambiguousDate, boolean gpuType, boolean unanswered) {
        static final Questions NONE = new Questions(Optional.empty(), false, false);

        static Questions of(RequestSheet sheet, Plan plan) {
            Optional<String> date = sheet.withDates(null).ambiguousDate(plan);
            boolean gpuType = sheet.withAccelerator("").needsAccelerator();
            return new Questions(date, gpuType, date.isPresent() && sheet.dateOrder() == null);
        }
    }

    RequestsViewModel(Import.Requests first) {
        requests = new SimpleObjectProperty<>(first);
    }

    RequestSheet sheet() {
        return requests.get().sheet();
    }

    void change(UnaryOperator<RequestSheet> correction) {
        requests.set(requests.get().with(correction.apply(sheet())));
    }

    /** The typed text shows at once, and the row's result follows when the sheet has been read again. */
    void type(long rowNumber, int column, String text) {
        rows.set(rows.get().stream()
                .map(row -> row.number() == rowNumber ? row.typed(column, text) : row)
                .toList());
        change(sheet -> sheet.withCell(rowNumber, column, text));
    }

    /** Corrects a value that the sheet has no column for, such as the proposed steps of a ramp. */
    void answer(long rowNumber, RequestField field, String text) {
        change(sheet -> sheet.withAnswer(rowNumber, field, text));
    }

    void turnTo(String tab) {
        rows.set(List.of());
        questions.set(Questions.NONE);
        requests.set(requests.get().turnedTo(tab));
    }

    /** The numbers of the rows that were skipped, or read with a doubt. */
    Set<Long> rowsToCheck() {
        return rows.get().stream()
                .filter(SheetRow::needsALook)
                .map(SheetRow::number)
                .collect(Collectors.toSet());
    }

    /** How a row was read, without the doubts, which have lines of their own. Empty if a cell was refused. */
    static Optional<String> summaryOf(SheetRow row) {
        String title = "Row " + row.number()
                + (row.entry() == null ? "" : ", " + row.entry().title());
        String doubts = row.remarks().stream().map(Remark::text).collect(Collectors.joining(" ", " · ", ""));
        return row.remarks().stream().anyMatch(Remark::refused)
                ? Optional.empty()
                : Optional.of(title + ": "
                        + (row.remarks().isEmpty()
                                ? row.summary()
                                : row.summary().replace(doubts, "")));
    }

    /** Such as "Row 2, Hours: Expected a length…". */
    String describe(SheetRow row, Remark remark) {
        String heading = remark.column() < 0 ? "" : ", " + sheet().headingOf(remark.column());
        return "Row " + row.number() + heading + ": " + remark.text();
    }
}
