package gpuplan.formats.requests;

import gpuplan.model.demand.Priority;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a column numbers its priorities.
 *
 * @param top the number that stands for the highest priority
 * @param step 1 if larger numbers matter less, and -1 if they matter more
 */
record PriorityScale(int top, int step) {
    private static final String HIGH = "high(?:est)?|top|most|max|critical|urgent|must|best";
    private static final String LOW = "low(?:est)?|least";
    private static final String MEANS = " ?(?:[=:–-]|is|being)? ?(?:the )?";
    private static final Pattern LARGER_MATTERS_MORE =
            Pattern.compile("(?i)\\b(higher|larger|bigger)( numbers?)?" + MEANS + "(more|higher|better|first)");
    private static final Pattern NUMBER = Pattern.compile("\\b\\d{1,4}\\b");

    /** As the heading says, such as "Priority (5 = highest)". Otherwise the highest is 1, or 0 if {@code usesZero}. */
    static PriorityScale of(Table table, boolean usesZero) {
        String heading = table.heading(table.columnOf(RequestField.PRIORITY));
        Optional<Integer> highest = numberCalled(HIGH, heading);
        if (highest.isPresent()) {
            return new PriorityScale(highest.get(), highest.get() > 1 ? -1 : 1);
        }
        if (numberCalled(LOW, heading).filter(lowest -> lowest <= 1).isEmpty()
                && !LARGER_MATTERS_MORE.matcher(heading).find()) {
            return new PriorityScale(usesZero ? 0 : 1, 1);
        }
        int largest = Stream.concat(
                        NUMBER.matcher(heading).results().map(number -> number.group()),
                        table.cells()
                                .map(cells -> cells.text(RequestField.PRIORITY))
                                .filter(NUMBER.asMatchPredicate()))
                .mapToInt(Integer::parseInt)
                .max()
                .orElse(0);
        // Must, should and could take three numbers, so the lowest never counts as must.
        return new PriorityScale(Math.max(largest, 3), -1);
    }

    private static Optional<Integer> numberCalled(String words, String heading) {
        return Stream.of(
                        "(?i)\\b(\\d{1,4})" + MEANS + "(?:" + words + ")\\b",
                        "(?i)\\b(?:" + words + ")" + MEANS + "(\\d{1,4})\\b")
                .map(form -> Pattern.compile(form).matcher(heading))
                .filter(Matcher::find)
                .map(found -> Integer.valueOf(found.group(1)))
                .findFirst();
    }

    Priority at(int number) {
        return SheetWords.priorityAt(Math.max(0, (number - top) * step));
    }

    String describe() {
        return "Priority " + top + " is taken as must, " + (top + step) + " as should, and "
                + (step > 0 ? "higher" : "lower") + " numbers as could.";
    }
}
