package gpuplan.ui.shell;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.findings.Severity;
import gpuplan.model.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The problems panel's state. It opens by itself where there is room, until the user folds or unfolds it. */
final class ProblemsViewModel {
    private static final int ROWS_UNASKED = 2;
    private static final int ROWS_ASKED_FOR = 4;

    private List<Finding> findings = List.of();
    private @Nullable Boolean chosenOpen;
    private boolean hasRoom;

    void update(List<Finding> latest, boolean roomForTheList) {
        findings = latest;
        hasRoom = roomForTheList;
    }

    boolean isOpen() {
        return requireNonNullElse(chosenOpen, hasRoom);
    }

    void choose(boolean open) {
        chosenOpen = open;
    }

    List<Finding> listed() {
        return isOpen() ? findings : List.of();
    }

    int rowsInView() {
        return Math.min(chosenOpen == null ? ROWS_UNASKED : ROWS_ASKED_FOR, listed().size());
    }

    /** The finding that the folded panel shows on its one line. */
    Optional<Finding> first() {
        return isOpen() ? Optional.empty() : findings.stream().findFirst();
    }

    /** Such as "1 error, 2 notes" while open. While folded, the number of errors and warnings. */
    String count() {
        if (findings.isEmpty()) {
            return "None";
        }
        Map<Severity, Long> counts = findings.stream()
                .collect(Collectors.groupingBy(Finding::severity, TreeMap::new, Collectors.counting()));
        if (!isOpen()) {
            return Words.number(findings.size() - counts.getOrDefault(Severity.NOTE, 0L));
        }
        return counts.entrySet().stream()
                .map(each -> Words.count(each.getValue(), each.getKey().id()))
                .collect(Collectors.joining(", "));
    }
}
