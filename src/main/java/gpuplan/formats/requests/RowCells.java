package gpuplan.formats.requests;

import gpuplan.formats.Spelling;
import gpuplan.formats.sheets.Grid;
import gpuplan.formats.sheets.Unit;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Require;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One row's cells by field. It gathers the assumptions and doubts that arise as they are read. */
public final class RowCells {
    /** Follows the heading in a line of notes that holds a cell which could not be read. */
    private static final String UNREAD = " in the sheet";

    private final Table table;
    private final Grid.Row row;
    private final Map<RequestField, Restated> restated;
    private final Set<RequestRow.Remark> remarks;

    /** Lines for the notes, by their labels. An empty value removes the line that an earlier import wrote. */
    private final Map<String, String> noteLines;

    private final Map<RequestField, String> proposals;

    /** Text that is read in place of a field's cell. The column is where it came from, or -1 for the user's answer. */
    private record Restated(int column, String text) {}

    RowCells(Table table, Grid.Row row) {
        this(table, row, Map.of());
    }

    /** {@code answers} are the user's values for fields that the table has no column for. */
    RowCells(Table table, Grid.Row row, Map<RequestField, String> answers) {
        this.table = table;
        this.row = row;
        this.restated = new EnumMap<>(RequestField.class);
        this.remarks = new LinkedHashSet<>();
        this.noteLines = new LinkedHashMap<>();
        this.proposals = new EnumMap<>(RequestField.class);
        answers.forEach((field, text) -> {
            if (table.columnOf(field) < 0) {
                restated.put(field, new Restated(-1, text));
                proposals.put(field, text);
            }
        });
    }

    private RowCells(RowCells whole) {
        this.table = whole.table;
        this.row = whole.row;
        this.restated = new EnumMap<>(whole.restated);
        this.remarks = whole.remarks;
        this.noteLines = whole.noteLines;
        this.proposals = whole.proposals;
    }

    /** A view of the row with other text for one field, such as a part of a cell. Its remarks are the row's. */
    RowCells restating(RequestField field, int column, String text) {
        RowCells view = new RowCells(this);
        if (column >= 0 || has(field)) {
            view.restated.put(field, new Restated(column, text));
        }
        return view;
    }

    boolean isAnswered(RequestField field) {
        return restated.containsKey(field) && columnOf(field) < 0;
    }

    /** Offers a value for the user to correct, as it would be typed in the column that the table lacks. */
    void propose(RequestField field, String text) {
        if (table.columnOf(field) < 0 && !isAnswered(field)) {
            proposals.put(field, text);
        }
    }

    Map<RequestField, String> proposals() {
        return new EnumMap<>(proposals);
    }

    Table table() {
        return table;
    }

    public Grid.Row row() {
        return row;
    }

    public boolean has(RequestField field) {
        return table.mapping().containsKey(field) || restated.containsKey(field);
    }

    /** Where each GPU type has a column of its own, the row's GPUs are in the first one that it fills. */
    int columnOf(RequestField field) {
        Restated other = restated.get(field);
        if (other != null) {
            return other.column();
        }
        int column = table.columnOf(field);
        return field == RequestField.GPUS && countsNothing(column)
                ? table.extra().perType().stream()
                        .filter(each -> !countsNothing(each))
                        .findFirst()
                        .orElse(column)
                : column;
    }

    boolean countsNothing(int column) {
        return SheetWords.isBlank(row.cell(column)) || row.cell(column).equals("0");
    }

    static boolean isNo(String cell) {
        return cell.matches("(?i)no?|false|[✗✘❌]");
    }

    /** The cell without the apostrophe that guards a formula. No under "Approved?" is the status "Not approved". */
    public String text(RequestField field) {
        if (field == RequestField.STATUS
                && (isNo(row.cell(table.extra().approved()))
                        || (RequestField.letters(heading(field)).equals("approval")
                                && isNo(row.cell(columnOf(field)))))) {
            return "Not approved";
        }
        Restated other = restated.get(field);
        String cell = other != null ? other.text() : row.cell(columnOf(field));
        return cell.startsWith("'") ? cell.replaceFirst("^'(?=\\s*[=+@-])", "") : cell;
    }

    boolean isBlank(RequestField field) {
        return SheetWords.isBlank(text(field));
    }

    /** False for a cell that a workbook holds as a number. */
    boolean isTyped(RequestField field) {
        return !row.numeric().contains(columnOf(field));
    }

    boolean isStruck(RequestField field) {
        return row.struck().contains(columnOf(field));
    }

    String heading(RequestField field) {
        return table.heading(columnOf(field));
    }

    /** Such as {@code row 4, column Deadline}. */
    String place(int column) {
        return "row " + row.number() + (table.heading(column).isEmpty() ? "" : ", column " + table.heading(column));
    }

    /** The unit of a bare number: from the column of units beside it, or else a row of units, or else the heading. */
    Optional<Unit> unit(RequestField field) {
        int column = columnOf(field);
        String beside = column >= 0 && table.isUnitColumn(column + 1) ? row.cell(column + 1) : "";
        if (beside.chars().anyMatch(Character::isLetter) && !SheetWords.isBlank(beside)) {
            return Optional.of(Unit.in(Headings.plain(beside))
                    .orElseThrow(() -> new Refusal(
                            RequestField.UNIT,
                            Spelling.expected("a unit such as hours, days, GPUs or nodes", beside))));
        }
        String heading = Headings.plain(heading(field));
        boolean isLength = !RequestField.HARDWARE.contains(field);
        Optional<Unit> inHeading = Unit.in(heading.replaceFirst("^[^(\\[]*", ""))
                .filter(unit -> unit.isTime() == isLength && unit != Unit.GPUS)
                // "GPU-hours (h)" still counts GPU-hours.
                .filter(unit -> field != RequestField.GPU_HOURS || unit.isWork())
                .or(() -> Unit.in(heading));
        return inHeading
                .filter(unit -> unit.isTime() == isLength)
                .or(() -> Unit.in(text(RequestField.UNIT)).filter(unit -> unit.isTime() == isLength));
    }

    /** Reads a cell that the request cannot do without. Empty if it is blank. */
    <T> Optional<T> required(RequestField field, Function<String, T> reader) {
        if (!isTyped(field) && text(field).matches("(\\d{1,2} )?\\p{L}{3} \\d{4}")) {
            throw new Refusal(
                    field,
                    "The spreadsheet has made a date of this cell (" + text(field)
                            + "), as it does with 8-16 or 2/3. Type the figure again.");
        }
        if (field == RequestField.DAYS && !isBlank(field) && heading(field).matches("(?i).*\\b(work|business).*")) {
            assume(field, "Working days are taken as days of 24 hours, with no break for weekends.");
        }
        try {
            return isBlank(field) ? Optional.empty() : Optional.of(reader.apply(unlessStruck(field)));
        } catch (InvalidValueException unreadable) {
            throw new Refusal(field, unreadable.reason()).in(columnOf(field));
        }
    }

    /** Reads a cell that the request can do without. An unreadable cell is remarked on and kept in the notes. */
    public void optional(RequestField field, Consumer<String> reader, Runnable ifBlank) {
        if (!has(field)) {
            return;
        }
        noteLines.put(field.label() + UNREAD, "");
        try {
            if (isBlank(field)) {
                ifBlank.run();
            } else {
                reader.accept(unlessStruck(field));
            }
        } catch (InvalidValueException unreadable) {
            doubt(field, unreadable.reason());
        }
    }

    /** As {@link #optional(RequestField, Consumer, Runnable)}, for a cell that gives one value. */
    <T> void optional(RequestField field, Function<String, T> reader, T ifBlank, Consumer<T> setter) {
        optional(field, cell -> setter.accept(reader.apply(cell)), () -> setter.accept(ifBlank));
    }

    private String unlessStruck(RequestField field) {
        Require.that(!isStruck(field), "", Words.quoted(text(field)) + " is struck through.");
        return text(field);
    }

    public void doubt(RequestField field, String reason) {
        assume(field, reason + RequestRow.Remark.KEPT);
        noteLines.put(field.label() + UNREAD, text(field));
    }

    /** Says how a cell was taken, where it does not say so itself. */
    public void assume(RequestField field, String remark) {
        assume(columnOf(field), remark);
    }

    void assume(int column, String remark) {
        remarks.add(new RequestRow.Remark(column, remark, false));
    }

    /** For a column that a workload has no field for. */
    void keepInNotes(RequestField field) {
        if (has(field)) {
            noteLines.put(field.label(), isBlank(field) ? "" : text(field));
        }
    }

    /** The notes with a line for each cell that is kept there, in place of the lines from an earlier import. */
    public String addedTo(String notes) {
        List<String> own = Lists.without(
                List.of(notes.split("\n", -1)),
                line -> line.contains(": ") && noteLines.containsKey(line.substring(0, line.indexOf(": "))));
        return Stream.concat(
                        Stream.of(String.join("\n", own)),
                        noteLines.entrySet().stream()
                                .filter(line -> !line.getValue().isEmpty())
                                .map(line ->
                                        line.getKey() + ": " + line.getValue().replaceAll("\\s+", " ")))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    List<RequestRow.Remark> remarks() {
        return List.copyOf(remarks);
    }
}
