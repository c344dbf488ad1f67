package gpuplan.formats.requests;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.formats.Spelling;
import gpuplan.formats.requests.RowWidth.Form;
import gpuplan.formats.sheets.RampProposal;
import gpuplan.formats.sheets.RampProposal.Level;
import gpuplan.formats.sheets.RampWords;
import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.RampStep;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads a row as a service that changes in size: from "16 -> 64", from a Ramp column, or from its notes. */
final class RowRamp {
    private static final Pattern FLAT = Pattern.compile("(?i)none|no|flat");
    private static final Pattern GPUS = Pattern.compile("(?i)(?:to )?(\\d{1,3}(?:,\\d{3})?|\\d{1,7})(?: gpus?)?");

    private final RowReading row;
    private final RowCells cells;
    private final RowWidth width;
    private final ZoneId zone;
    private final String notes;

    RowRamp(RowReading row, RowWidth width) {
        this.row = row;
        this.cells = row.cells();
        this.width = width;
        this.zone = row.plan().timeZone();
        this.notes = cells.text(RequestField.NOTES);
    }

    /** Whether the row's own cells give a ramp, whatever kind of work it is. */
    boolean isStated() {
        return width.form() == Form.STEPS || (hasItsOwnSteps() && !saysFlat());
    }

    private boolean hasItsOwnSteps() {
        return !cells.isBlank(RequestField.RAMP) || saysFlat();
    }

    private boolean saysFlat() {
        return FLAT.matcher(cells.text(RequestField.RAMP)).matches();
    }

    /** For a row with no length: whether its notes give it a ramp, or the plan has one that the row leaves alone. */
    boolean isImplied() {
        return !hasItsOwnSteps()
                && width.form() != Form.UNSAID
                && (levelsFromNotes().size() > 1 || keepsThePlans());
    }

    private boolean keepsThePlans() {
        Workload known = row.known();
        return known != null
                && !known.ramp().isEmpty()
                && !cells.has(RequestField.RAMP)
                && width.form() == Form.ONE
                && width.first() == known.gpus();
    }

    /** "16" or "16-64" beside "ramps to 64", or "64" beside "ramps from 16 to 64". */
    private List<RowWidth.Level> levelsFromNotes() {
        Workload known = row.known();
        List<Integer> growth = RampWords.growthIn(notes);
        if (known != null && known.ramp().isEmpty() && !row.isNews(notes)) {
            return List.of();
        }
        if (width.form() == Form.RANGE) {
            return RampWords.isMentionedIn(notes) ? width.levels() : List.of();
        }
        List<Integer> ends = growth.size() == 1 ? List.of(width.first(), growth.get(0)) : growth;
        return ends.contains(width.first())
                ? ends.stream().distinct().map(RowWidth.Level::new).toList()
                : List.of();
    }

    /** The workload has its dates already. */
    void fill(WorkloadBuilder service) {
        service.hours(null).worstCaseHours(null);
        endAfterItsLength(service);
        List<RowWidth.Level> levels = width.form() == Form.STEPS ? width.levels() : levelsFromNotes();
        int first = levels.isEmpty() ? width.first() : levels.get(0).gpus();
        if (hasItsOwnSteps()) {
            stated(service, first);
        } else if (levels.size() > 1) {
            propose(service, levels, width.field());
        } else {
            Workload known = requireNonNull(row.known());
            setSizes(service, known.gpus(), known.ramp());
            offer(known.ramp());
            if (cells.has(RequestField.GPUS)) {
                cells.assume(width.field(), "This is its first size, and the ramp that the plan has stays.");
            }
        }
    }

    /** A ramp has dates and no hours, so a length can only date its end. */
    private void endAfterItsLength(WorkloadBuilder service) {
        RequestField field = row.withGpuHoursApart().lengthField().orElse(null);
        if (field == null) {
            return;
        }
        Window dates = row.datesOf(service);
        if (field == RequestField.GPU_HOURS || RowDates.givesAnEnd(cells)) {
            cells.assume(field, "A ramp lasts from its start to its deadline, so this figure is not used.");
            return;
        }
        BigDecimal hours = new RowLength(cells, row.numbers(), width.hardware(), 1)
                .clockHours()
                .orElseThrow()
                .planned();
        Instant end = dates.start().plus(Hours.toDuration(requireNonNull(Require.hours("hours", hours))));
        service.deadline(Moment.of(LocalDate.ofInstant(end.minusNanos(1), zone)));
    }

    private void stated(WorkloadBuilder service, int first) {
        List<RowWidth.Level> levels = new ArrayList<>(List.of(new RowWidth.Level(first)));
        if (!saysFlat()) {
            levels.addAll(cells.required(RequestField.RAMP, RowRamp::levelsIn).orElseThrow());
        }
        if (levels.size() > 1 && levels.get(1).equals(levels.get(0))) {
            levels.remove(1);
        }
        propose(service, levels, RequestField.RAMP);
        int last = Lists.last(levels).gpus();
        if (width.form() == Form.STEPS && last != width.last()) {
            cells.assume(
                    width.field(), "Its steps end at " + last + " GPUs, where this cell says " + width.last() + ".");
        }
    }

    private static List<RowWidth.Level> levelsIn(String cell) {
        List<RowWidth.Level> levels = new ArrayList<>();
        for (RampWords.Step step : RampWords.inCell(cell)) {
            Matcher gpus = GPUS.matcher(step.size());
            Require.that(
                    gpus.matches(), "", Spelling.expected("steps such as \"32 from 15 Feb; 64 from 15 Mar\"", cell));
            levels.add(
                    new RowWidth.Level(Integer.parseInt(gpus.group(1).replace(",", "")), step.date(), step.gradual()));
        }
        return levels;
    }

    /** Takes the levels as they are where the cell dates each, and otherwise proposes what it leaves open. */
    private void propose(WorkloadBuilder service, List<RowWidth.Level> levels, RequestField field) {
        List<RowWidth.Level> later = levels.subList(1, levels.size());
        Workload known = row.known();
        cells.propose(RequestField.RAMP, "");
        if (later.stream().noneMatch(level -> level.date().isEmpty() || level.gradual())) {
            List<RampStep> steps = later.stream()
                    .map(level -> new RampStep(dateOf(level.date(), field), level.gpus()))
                    .toList();
            setSizes(service, levels.get(0).gpus(), checked(steps, service, field));
        } else if (known != null && hasTheSameEnds(known, levels) && !row.isNews(notes)) {
            // These steps may be the user's corrections to an earlier proposal.
            setSizes(service, known.gpus(), known.ramp());
            service.earliestStart(levels.get(0).gpus() == 0 ? known.earliestStart() : service.earliestStart());
        } else {
            List<RampStep> steps = checked(proposal(row.datesOf(service), levels, field), service, field);
            setSizes(service, levels.get(0).gpus(), steps);
            cells.assume(
                    field,
                    "Its steps are proposed"
                            + (RampWords.inNotes(notes).isEmpty()
                                    ? ", since the sheet does not date each of them."
                                    : " from its notes."));
        }
        offer(service.ramp());
    }

    /** Whether the plan's ramp has every level that the row gives, and begins and ends as the row does. */
    private boolean hasTheSameEnds(Workload known, List<RowWidth.Level> levels) {
        Moment start =
                requireNonNullElse(known.earliestStart(), row.plan().period().from());
        List<RampStep> steps = Lists.concat(List.of(new RampStep(start, known.gpus())), known.ramp());
        return (levels.get(0).gpus() == 0
                        ? known.requirement().spansItsDates()
                        : known.gpus() == levels.get(0).gpus())
                && Lists.last(steps).gpus() == Lists.last(levels).gpus()
                && levels.stream()
                        .skip(1)
                        .allMatch(level -> steps.stream()
                                .anyMatch(step -> step.gpus() == level.gpus()
                                        && (level.date().isEmpty()
                                                || step.from().equals(dateOf(level.date(), width.field())))));
    }

    private List<RampStep> proposal(Window dates, List<RowWidth.Level> stated, RequestField field) {
        List<Level> levels = new ArrayList<>();
        for (RowWidth.Level level : stated) {
            LocalDate from =
                    level.date().isEmpty() ? null : dateOf(level.date(), field).date(zone);
            levels.add(new Level(level.gpus(), from, level.gradual()));
        }
        LocalDate start = LocalDate.ofInstant(dates.start(), zone);
        LocalDate end = LocalDate.ofInstant(dates.end().minusNanos(1), zone).plusDays(1);
        LocalDate launch = null;
        for (RampWords.Step clause : RampWords.inNotes(notes)) {
            LocalDate day = dayInNotes(clause.date()).filter(start::isBefore).orElse(null);
            if (day != null && clause.size().isEmpty() && !clause.gradual()) {
                launch = launch == null ? day : launch;
            } else if (day != null) {
                int gpus = clause.size().isEmpty() ? Lists.last(levels).gpus() : Integer.parseInt(clause.size());
                RampProposal.date(levels, new Level(gpus, day, clause.gradual()));
            }
        }
        return RampProposal.complete(levels, launch, start, end).stream()
                .skip(1)
                .map(level -> new RampStep(Moment.of(requireNonNull(level.from())), level.gpus()))
                .toList();
    }

    private Optional<LocalDate> dayInNotes(String text) {
        try {
            // The proposal's own remark shows the day, so those of the date's reader go to a copy of the row.
            RowCells scratch = new RowCells(cells.table(), cells.row());
            return Optional.of(
                    row.dates().firstMoment(scratch, RequestField.NOTES, text).date(zone));
        } catch (Refusal | InvalidValueException unreadable) {
            cells.assume(
                    RequestField.NOTES, Words.quoted(text) + " in its notes is not one clear date, and is not used.");
            return Optional.empty();
        }
    }

    private Moment dateOf(String text, RequestField field) {
        try {
            return row.dates().firstMoment(cells, field, text);
        } catch (InvalidValueException unreadable) {
            throw new Refusal(field, unreadable.reason());
        }
    }

    private List<RampStep> checked(List<RampStep> steps, WorkloadBuilder service, RequestField field) {
        Window dates = row.datesOf(service);
        for (int index = 0; index < steps.size(); index++) {
            RampStep step = steps.get(index);
            if (index > 0
                    && !step.from()
                            .start(zone)
                            .isAfter(steps.get(index - 1).from().start(zone))) {
                throw new Refusal(field, "Each step must come after the one before it: " + text(steps) + ".");
            }
            if (!dates.contains(step.from().start(zone))) {
                cells.assume(field, "The step to " + text(List.of(step)) + " is outside its dates.");
            }
        }
        return steps;
    }

    /**
     * Sets a service's sizes. One that begins with no GPUs starts at its first step, and a daily floor keeps its share.
     */
    static void setSizes(WorkloadBuilder service, int first, List<RampStep> steps) {
        if (first == 0 && !steps.isEmpty()) {
            service.earliestStart(steps.get(0).from());
            setSizes(service, steps.get(0).gpus(), steps.subList(1, steps.size()));
            return;
        }
        DailyShape shape = service.shape();
        if (shape != null && shape.floorGpus() > first) {
            service.shape(shape.withFloor((int) ((long) shape.floorGpus() * first / service.gpus())));
        }
        service.gpus(first).ramp(steps);
    }

    private void offer(List<RampStep> steps) {
        cells.propose(RequestField.RAMP, text(steps));
    }

    private String text(List<RampStep> steps) {
        return steps.stream()
                .map(step -> step.gpus() + " from "
                        + (step.from() instanceof Moment.Exact
                                ? step.from().iso()
                                : Dates.full(step.from().date(zone))))
                .collect(Collectors.joining("; "));
    }
}
