package gpuplan.ui.shell;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.app.workspace.OpenPlan;
import gpuplan.app.workspace.SavedDay;
import gpuplan.app.workspace.WorkspaceException;
import gpuplan.engine.evaluation.Totals;
import gpuplan.model.time.Dates;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.TextStyle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A plan's saves, folded to one row for each day so that yesterday is never far down. Totals are worked out as rows come into view. */
final class EarlierVersionsViewModel {
    private final OpenPlan open;
    private final ZoneId zone;
    private final LocalDate today;
    private final List<SavedDay> days;
    private final Set<LocalDate> unfolded = new HashSet<>();
    private final LatestOnly background;
    private final Runnable onTotals;

    /** An empty value marks a save that cannot be read. */
    private final Map<OpenPlan.Saved, Optional<Totals>> totals = new HashMap<>();

    /** The last asked for come first, because the others may have scrolled out of view. */
    private final Deque<OpenPlan.Saved> waiting = new ArrayDeque<>();

    private boolean working;

    /** A save in the list. */
    record Row(SavedDay day, OpenPlan.Saved save) {
        boolean endsItsDay() {
            return save.equals(day.last());
        }
    }

    /** {@code onTotals} is called whenever another save's totals are known. */
    EarlierVersionsViewModel(OpenPlan open, Clock clock, Runnable onTotals) {
        this.open = open;
        this.zone = clock.getZone();
        this.today = LocalDate.ofInstant(clock.instant(), zone);
        this.days = SavedDay.of(open.saves(), zone);
        this.background = open.reading();
        this.onTotals = onTotals;
        if (days.size() == 1) {
            unfolded.add(days.get(0).date());
        }
    }

    List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        for (SavedDay day : days) {
            (isUnfolded(day) ? day.saves() : List.of(day.last())).forEach(save -> rows.add(new Row(day, save)));
        }
        return rows;
    }

    boolean isUnfolded(SavedDay day) {
        return unfolded.contains(day.date());
    }

    void toggle(SavedDay day) {
        if (!unfolded.remove(day.date())) {
            unfolded.add(day.date());
        }
    }

    boolean isCurrent(Row row) {
        return open.isCurrent(row.save());
    }

    /** Such as "Yesterday" or "Mon 21 Dec 2026". */
    String nameOf(SavedDay day) {
        LocalDate date = day.date();
        if (date.equals(today)) {
            return "Today";
        }
        return date.equals(today.minusDays(1))
                ? "Yesterday"
                : date.getDayOfWeek().getDisplayName(TextStyle.SHORT, Locale.US) + " " + Dates.full(date);
    }

    String timeOf(Row row) {
        return Dates.clock(row.save().at(), zone);
    }

    /** Such as "24 Dec, 17:42", which stays true on later days. */
    String dateAndTimeOf(Row row) {
        return Dates.day(row.save().at(), zone) + ", " + timeOf(row);
    }

    boolean isDamaged(Row row) {
        return Optional.empty().equals(totals.get(row.save()));
    }

    /** Empty until they are known. Asking starts the work. */
    Optional<Totals> totalsOf(Row row) {
        if (!totals.containsKey(row.save())) {
            waiting.remove(row.save());
            waiting.push(row.save());
            workOn();
        }
        return totals.getOrDefault(row.save(), Optional.empty());
    }

    private void workOn() {
        waiting.removeIf(totals::containsKey);
        if (working || waiting.isEmpty()) {
            return;
        }
        working = true;
        OpenPlan.Saved save = waiting.pop();
        background.run(() -> read(save), found -> {
            totals.put(save, found);
            working = false;
            onTotals.run();
            workOn();
        });
    }

    private Optional<Totals> read(OpenPlan.Saved save) {
        try {
            return Optional.of(open.totalsAt(save));
        } catch (WorkspaceException damaged) {
            return Optional.empty();
        }
    }

    void stop() {
        background.cancel();
    }
}
