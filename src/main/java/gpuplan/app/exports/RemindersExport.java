package gpuplan.app.exports;

import gpuplan.engine.actions.Action;
import gpuplan.engine.actions.Actions;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.progress.ProgressListener;
import gpuplan.providers.Providers;
import gpuplan.providers.booking.Reminder;
import gpuplan.providers.booking.Reminders;
import gpuplan.providers.booking.RemindersFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes reminders that carry on from the plan's earlier reminders, found in its history or in exported files. */
final class RemindersExport {
    private final Evaluation evaluation;
    private final ExportRoute route;
    private final List<Action> actions;
    private final ExportHistory<Exported> history;

    /** Every event exported so far, and the last sequence number. */
    record Exported(int sequence, List<Reminder> reminders) {}

    RemindersExport(Evaluation evaluation, ExportRoute route) throws IOException {
        this.evaluation = evaluation;
        this.route = route;
        this.actions = Actions.of(evaluation, Providers::toolsOf);
        this.history = new ExportHistory<>(ExportFormat.ICS, Exported.class, evaluation.plan(), route);
    }

    Export write(Instant exportedAt, ProgressListener progress) throws IOException {
        Optional<RemindersFile> replaced = route.replaced().isPresent()
                ? RemindersFile.read(route.replaced().get())
                : Optional.empty();
        String key = replaced.filter(this::isOfThisPlanUnderAnotherName)
                .map(RemindersFile::key)
                .orElseGet(history::key);
        List<Exported> earlier = new ArrayList<>();
        replaced.filter(file -> file.key().equals(key)).ifPresent(file -> earlier.add(exportedIn(file)));
        if (history.isEmpty()) {
            earlier.addAll(unrecorded(key));
        }
        // Last, because the history also knows which item each event is about.
        history.exported().ifPresent(earlier::add);
        // Two exports within a second, or a clock that was set back, must still be taken in order.
        int sequence = earlier.stream()
                .mapToInt(export -> export.sequence() + 1)
                .reduce(Reminders.sequenceAt(exportedAt), Math::max);
        Reminders reminders = new Reminders(
                evaluation.inputs(),
                actions,
                key,
                earlier.stream().flatMap(export -> export.reminders().stream()).toList());
        byte[] content = reminders.file(exportedAt, sequence, progress);
        return new Export(content, history.keep(key, new Exported(sequence, reminders.all())));
    }

    /** What a plan with no history may have exported: files beside the target, and the events of cancelled items. */
    private List<Exported> unrecorded(String key) throws IOException {
        List<Exported> found = new ArrayList<>();
        for (Path neighbour : route.neighbours(".ics")) {
            if (route.replaces(neighbour)) {
                continue;
            }
            RemindersFile.read(neighbour)
                    .filter(file -> file.key().equals(key) && sharesAnItem(file))
                    .ifPresent(file -> found.add(exportedIn(file)));
        }
        found.add(new Exported(
                -1,
                Actions.calledOff(evaluation).stream()
                        .map(action -> Reminders.of(key, action))
                        .toList()));
        return found;
    }

    private static Exported exportedIn(RemindersFile file) {
        return new Exported(file.sequence(), file.reminders());
    }

    /** Another plan of the same name would have the same key, but other items. */
    private boolean sharesAnItem(RemindersFile file) {
        Set<String> inFile = file.reminders().stream().map(Reminder::uid).collect(Collectors.toSet());
        List<Reminder> ours = aboutItems(file.key());
        return ours.isEmpty() || ours.stream().anyMatch(reminder -> inFile.contains(reminder.uid()));
    }

    /** Quotas and budget alerts are left out, because every plan has those. */
    private List<Reminder> aboutItems(String key) {
        return actions.stream()
                .filter(action -> !action.item().isEmpty())
                .map(action -> Reminders.of(key, action))
                .toList();
    }

    /** Whether no other plan claims the file, and half of its events or of the plan's are in both at the same times. */
    private boolean isOfThisPlanUnderAnotherName(RemindersFile file) {
        if (!history.isEmpty() || !evaluation.plan().id().isEmpty() || history.isTaken(file.key())) {
            return false;
        }
        Map<String, Long> dueInFile = new HashMap<>();
        file.reminders().forEach(reminder -> dueInFile.put(reminder.uid(), reminder.due()));
        List<Reminder> ours = aboutItems(file.key());
        long shared = ours.stream()
                .filter(reminder -> Long.valueOf(reminder.due()).equals(dueInFile.get(reminder.uid())))
                .count();
        return shared > 0 && 2 * shared >= Math.min(ours.size(), dueInFile.size());
    }
}
