package gpuplan.ui.forms;

import gpuplan.model.text.Words;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** One entry of a {@link Field#steps} field, as typed: a date, and the value that holds from then. */
public record Step(String date, String value) {
    /** Such as {@code 15 Feb 2027: 32; 15 Mar 2027: 64}. */
    static String join(List<Step> steps) {
        return steps.stream().map(step -> step.date + ": " + step.value).collect(Collectors.joining("; "));
    }

    static List<Step> split(String typed) {
        return Arrays.stream(typed.split(";", -1))
                .filter(entry -> !entry.isBlank())
                .map(Step::read)
                .toList();
    }

    private static Step read(String entry) {
        String[] parts = entry.split(":", -1);
        if (parts.length != 2 || parts[0].isBlank() || parts[1].isBlank()) {
            throw Typed.refusal(Words.quoted(entry.strip())
                    + " is not a date and a number. Write steps like 15 Feb: 32; 15 Mar: 64.");
        }
        return new Step(parts[0].strip(), parts[1].strip());
    }
}
