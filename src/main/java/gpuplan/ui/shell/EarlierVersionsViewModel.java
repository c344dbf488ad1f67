package gpuplan.ui.shell;

import gpuplan.app.scenarios.RestoreVersion;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.app.workspace.OpenPlan;
import gpuplan.app.workspace.SavedDay;
import gpuplan.app.workspace.WorkspaceException;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Total;
import gpuplan.model.time.Dates;
import gpuplan.model.validation.InvalidValueException;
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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A plan's saves, folded to one row for each day, and what bringing one back would do. Totals are worked out in the
 * background as rows come into view.
 */
final class EarlierVersionsViewModel {
    private final OpenPlan open;
    private final ZoneId zone;
    private final LocalDate today;
    private final List<SavedDay> days;
    private final Set<LocalDate> unfolded = new HashSet<>();
    private final Total expensedNow;
    private final LatestOnly background;
    private final LatestOnly previews;
    private final Runnable onTotals;

    /** An empty value marks a save that cannot be read. */
    private final Map<OpenPlan.Saved, Optional<Totals>> totals = new HashMap<>();

    /** The saves whose totals are wanted. The latest request is first: the others may have scrolled out of view. */
    private final Deque<OpenPlan.Saved> waiting = new ArrayDeque<>();

    private boolean working;

    /** A save in the list. */
    record Row(SavedDay day, OpenPlan.Saved save) {
        boolean endsItsDay() {
            return save.equals(day.last());
        }
    }

    /** The words in a row's columns. An amount is "…" until it is known, and "–" for a damaged save. */
    record Cells(String change, String expensed, String againstNow, String committed) {}

    /** What bringing a version back would do. {@code restore} is empty if it cannot be done. */
    record Preview(Optional<RestoreVersion> restore, boolean canBeCopied, String headline, String details) {
        static Preview notice(String headline, String details) {
            return new Preview(Optional.empty(), false, headline, details);
        }
    }

    /** {@code onTotals} is called whenever another save's totals are known. */
    EarlierVersionsViewModel(OpenPlan open, Runnable onTotals) {
        this.open = open;
        this.zone = open.clock().getZone();
        this.today = LocalDate.now(open.clock());
        this.days = SavedDay.of(open.saves(), zone);
        this.expensedNow = open.currentEvaluation().totals().expensed();
        this.background = open.reading();
        this.previews = open.reading();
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

    boolean isDamaged(Row row) {
        return Optional.empty().equals(totals.get(row.save()));
    }

    /** Asking starts the work on the row's totals. */
    Cells cellsOf(Row row) {
        if (!totals.containsKey(row.save())) {
            waiting.remove(row.save());
            waiting.push(row.save());
            workOn();
        }
        String change = row.save().change().isEmpty()
                ? "Save " + row.save().number()
                : row.save().change();
        Totals known = totals.getOrDefault(row.save(), Optional.empty()).orElse(null);
        if (known == null) {
            String missing = isDamaged(row) ? "–" : "…";
            return new Cells(isDamaged(row) ? "Damaged" : change, missing, isCurrent(row) ? "" : missing, missing);
        }
        Total more = known.expensed().minus(expensedNow);
        String againstNow = more.equals(Total.ZERO) ? "Same" : (more.known().signum() > 0 ? "+" : "") + more.whole();
        return new Cells(
                change,
                known.expensed().whole(),
                isCurrent(row) ? "" : againstNow,
                known.committed().whole());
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

    /** Tells the receiver something at once, and again when the chosen row's effect has been worked out. */
    void preview(@Nullable Row row, Consumer<Preview> receiver) {
        previews.cancel();
        if (row == null) {
            receiver.accept(Preview.notice("Choose a version", "Its effect on the plan shows here."));
        } else if (isCurrent(row)) {
            receiver.accept(Preview.notice(
                    "This is the plan as it stands", "Every edit is saved, and adds a version to this list."));
        } else {
            receiver.accept(Preview.notice("Working out what bringing it back would do…", "Nothing has changed yet."));
            PlanningInputs now = open.inputs();
            previews.run(() -> previewOf(row, now), receiver);
        }
    }

    private Preview previewOf(Row row, PlanningInputs now) {
        String kept =
                "What has been bought or has started since stays, as do imported prices, baselines and scenarios. ";
        // Named by its date, since "Yesterday" would not stay true in the Undo menu.
        String name = Dates.day(row.save().at(), zone) + ", " + timeOf(row);
        try {
            RestoreVersion restore = new RestoreVersion(name, open.versionAt(row.save()));
            Total expensed = restore.expensed(now).orElse(null);
            if (expensed == null) {
                return new Preview(
                        Optional.empty(),
                        true,
                        "Bringing it back would change nothing",
                        kept + "A copy has the version exactly.");
            }
            String headline = "Brought back, the plan expenses " + expensed.whole()
                    + (expensed.equals(expensedNow) ? ", as it does now" : " in place of " + expensedNow.whole());
            return new Preview(Optional.of(restore), true, headline, kept + "You can undo it.");
        } catch (WorkspaceException unreadable) {
            return Preview.notice("It cannot be brought back", unreadable.reason());
        } catch (InvalidValueException refused) {
            return new Preview(Optional.empty(), true, "It can be opened only as a copy", refused.reason());
        }
    }

    void stop() {
        background.cancel();
        previews.cancel();
    }
}
