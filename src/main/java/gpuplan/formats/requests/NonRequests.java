package gpuplan.formats.requests;

import gpuplan.model.text.Words;
import gpuplan.model.validation.Limits;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Recognises a table's rows that are not to be planned: titles, totals, units and withdrawn requests. */
final class NonRequests {
    private static final String TOTAL_WORD = "((grand|sub)[ -]?)?totals?";

    /** Such as "Total", "Total GPU-hours" or "Subtotal H100", which is no request whatever stands beside it. */
    private static final Pattern SURE_TOTAL = Pattern.compile("(?i)(\\p{L}{1,2}\\d\\S* )?(" + TOTAL_WORD
            + "|sum|summe|gesamt|overall|all (teams|groups|projects|requests)):?"
            + "( (\\p{L}{1,2}\\d\\S*|gpus?|(gpu[ -]?)?hours|requested|demand|for .*|\\(.*\\)))*:?");

    /** Such as "Vision total". With a GPU type of its own, "Total recall eval" is a request. */
    private static final Pattern LIKELY_TOTAL =
            Pattern.compile("(?i)" + TOTAL_WORD + "\\b.*|.*\\b" + TOTAL_WORD + ":?");

    private static final String WITHDRAWN =
            "cancell?ed|done|complete|completed|finished|closed|rejected|denied|declined|dropped|withdrawn|abandoned|obsolete"
                    + "|duplicate|superseded|descoped|killed|scrapped|deleted|removed|archived|not approved|not needed|no longer needed|won['’]?t (do|have)";
    private static final Pattern WITHDRAWN_STATUS =
            Pattern.compile("(?is)[^\\p{L}]*(" + WITHDRAWN + ")(?! by\\b)\\b(?!\\?).*");
    private static final Pattern WITHDRAWN_IN_NAME =
            Pattern.compile("(?i)[(\\[](" + WITHDRAWN + ")[)\\]]|^(" + WITHDRAWN + "):| - (" + WITHDRAWN + ")$");
    private static final Pattern WITHDRAWN_SECTION =
            Pattern.compile("(?i)[^\\p{L}]*(" + WITHDRAWN + ")( requests| jobs| projects)?[^\\p{L}]*");

    /** Only as the first clause, since "Dropped frames study" and "Done: data prep" withdraw nothing. */
    private static final Pattern WITHDRAWN_IN_NOTES = Pattern.compile("(?is)[^\\p{L}]*((" + WITHDRAWN + ")[.!]*"
            + "|(cancell?ed|withdrawn|rejected|no longer needed)( ?[–—:;,.!(]| -| by ).*)");

    /** Only at the end of a clause, since "do not book before March" is a condition. */
    private static final Pattern DO_NOT_BOOK = Pattern.compile(
            "(?i)\\b(do not|don['’]?t|not to) (book|plan|schedule|reserve|import)( (yet|this|these))* ?($|[-–—:;,.!)\\]])");

    private static final Pattern EXAMPLE = Pattern.compile(
            "(?i)(example|sample|template)( row| job| request)?(:.*| - .*)|example( row| job| request)?|e\\.g\\.,? .*|.*[(\\[]example[)\\]].*");

    private final Table table;
    private final boolean givesTypes;
    private final Set<String> teams;

    /** The last title between the rows, such as "Cancelled". */
    private String section;

    /** {@code title} is the title above the table's headings, or "". */
    NonRequests(Table table, String title) {
        this.table = table;
        this.section = title;
        this.givesTypes = table.cells().anyMatch(RowHardware::isTypeInCells);
        this.teams = table.cells()
                .map(cells -> RequestField.letters(cells.text(RequestField.TEAM)))
                .collect(Collectors.toSet());
    }

    /** Why the row is no request at all. The rows must come in order. */
    Optional<String> passedOver(RowCells cells) {
        List<String> filled = cells.row().filled();
        boolean hasType = RowHardware.isTypeInCells(cells);
        if (filled.isEmpty() || filled.stream().allMatch(cell -> cell.matches("[-=_:]+"))) {
            return Optional.of("It is empty.");
        }
        if (cells.row().number() == table.rows().get(0).number() && Table.givesUnits(cells.row())) {
            return Optional.of("It gives the units of the columns.");
        }
        if (cells.text(RequestField.ID).isEmpty() && isTotal(cells, filled.get(0), hasType)) {
            return Optional.of("It is a total.");
        }
        boolean isLabelled = filled.size() == 2
                && Table.hasOnlyWords(cells.row())
                && (filled.get(0).endsWith(":") || Headings.isUsual(filled.get(0), RequestField.TEAM));
        if ((filled.size() == 1 && !hasType) || isLabelled) {
            section = filled.get(0);
            return Optional.of("It is a remark, not a request.");
        }
        return Optional.empty();
    }

    private boolean isTotal(RowCells cells, String firstCell, boolean hasType) {
        String name = cells.text(RequestField.NAME);
        String label = name.isEmpty() ? firstCell : name;
        if (label.length() > Limits.NAME_LENGTH) {
            return false;
        }
        String rest = RequestField.letters(label.replaceAll("(?i)" + TOTAL_WORD, ""));
        boolean sumsWithNoLabel = name.isEmpty()
                && cells.has(RequestField.NAME)
                && givesTypes
                && cells.row().filled().stream().allMatch(cell -> cell.matches("[$\\d.,\\s]+"));
        return SURE_TOTAL.matcher(label).matches()
                || (name.isEmpty()
                        && cells.row().filled().stream().anyMatch(cell -> cell.matches("(?i)" + TOTAL_WORD + ":?")))
                || sumsWithNoLabel
                || (LIKELY_TOTAL.matcher(label).matches()
                        && (teams.contains(rest)
                                || (givesTypes && !hasType)
                                || label.matches("(?i).*sub[ -]?total.*")));
    }

    /** Why the request is no longer wanted. */
    Optional<String> withdrawn(RowCells cells) {
        String name = cells.text(RequestField.NAME);
        String status = cells.text(RequestField.STATUS);
        // A column headed "Done?" holds ticks in place of words.
        if (WITHDRAWN_SECTION.matcher(cells.heading(RequestField.STATUS)).matches() && SheetWords.isYes(status)) {
            return Optional.of("It is marked " + Words.quoted(cells.heading(RequestField.STATUS)) + ".");
        }
        if (cells.isStruck(RequestField.NAME)
                || (name.isEmpty() && cells.isStruck(RequestField.ID))
                || name.matches("~~.+~~")) {
            return Optional.of("It is struck through.");
        }
        if (WITHDRAWN_STATUS.matcher(status).matches()
                || status.matches("(?i)cancell?ed by .*|rejected by .*")
                || DO_NOT_BOOK.matcher(status).find()) {
            return Optional.of("Its status is " + Words.quoted(status) + ".");
        }
        if (cells.text(RequestField.ID).isEmpty()
                && WITHDRAWN_IN_NAME.matcher(name).find()) {
            return Optional.of("Its name says that it is no longer wanted.");
        }
        if (cells.text(RequestField.ID).isEmpty() && EXAMPLE.matcher(name).matches()) {
            return Optional.of("It is an example of how to fill in the sheet.");
        }
        String notes = cells.text(RequestField.NOTES);
        if (WITHDRAWN_IN_NOTES.matcher(notes).matches()
                || DO_NOT_BOOK.matcher(notes).find()) {
            return Optional.of("Its notes say " + Words.quoted(notes) + ".");
        }
        if (cells.text(RequestField.PRIORITY).matches("(?i)won['’]?t( have)?")) {
            return Optional.of("Its priority is " + Words.quoted(cells.text(RequestField.PRIORITY)) + ".");
        }
        return DO_NOT_BOOK.matcher(section).find()
                        || (cells.isBlank(RequestField.STATUS)
                                && WITHDRAWN_SECTION.matcher(section).matches())
                ? Optional.of("It stands under " + Words.quoted(section) + ".")
                : Optional.empty();
    }
}
