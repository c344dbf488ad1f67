package gpuplan.formats.requests;

import static java.util.Objects.requireNonNull;

import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a job of a row, which repeats if the row says so, or if its name or notes do. */
final class RowSeries {
    /** A turn's window is an hour short on the day that the clocks go forward. */
    private static final Duration CLOCK_CHANGE = Duration.ofHours(1);

    private final RowRepeats stated;
    private final RowRuns runs;
    private final RowWidth width;
    private final RowReading row;
    private final RowCells cells;

    RowSeries(RowRepeats stated, RowRuns runs, RowWidth width) {
        this.stated = stated;
        this.runs = runs;
        this.width = width;
        this.row = runs.row();
        this.cells = row.cells();
    }

    /** The workload has its kind and its dates already. */
    void fill(WorkloadBuilder job) {
        job.gpus(width.last());
        if (!stated.isStated()) {
            new RowHours(row, width).fill(job);
            job.repeats(implied(job).orElse(null));
        } else {
            fillHoursOfOneRun(job);
            job.repeats(stated.recurrence(row.datesOf(job), longest(job)));
        }
        Recurrence repeats = job.repeats();
        if (repeats != null) {
            job.shape(null);
            check(repeats, job);
        }
    }

    private static BigDecimal longest(WorkloadBuilder job) {
        return requireNonNull(job.worstCaseHours() != null ? job.worstCaseHours() : job.hours());
    }

    /** GPU-hours beside a frequency may be those of one run or of all. Beside hours, either must agree with them. */
    private void fillHoursOfOneRun(WorkloadBuilder job) {
        RowReading apart = row.withGpuHoursApart();
        Workload known = row.known();
        if (row.lengthField().isEmpty()
                && (known == null
                        || known.repeats() == null
                        || RequestField.LENGTHS.stream().anyMatch(cells::has))) {
            throw new Refusal(
                    RowHours.fieldOfLength(cells),
                    "It repeats (" + Words.quoted(stated.words()) + "), but gives no length for one run.");
        }
        if (!apart.givesAFigure(RequestField.GPU_HOURS)) {
            new RowHours(row, width).fill(job);
            return;
        }
        int turns = stated.recurrence(row.datesOf(job), null)
                .occurrencesIn(row.datesOf(job), row.plan().timeZone())
                .size();
        if (apart.givesOnlyGpuHours()) {
            if (!stated.isRate() && runs.length() == RowRuns.Covers.UNSAID) {
                throw RowRuns.eachOrAll(apart);
            }
            int shares = stated.isRate() || runs.length() == RowRuns.Covers.ONE_RUN ? 1 : Math.max(1, turns);
            new RowHours(apart, width, shares).fill(job);
            return;
        }
        new RowHours(apart.with(RequestField.GPU_HOURS, ""), width).fill(job);
        BigDecimal written = new RowLength(apart.cells(), row.numbers(), width.hardware(), 1)
                .gpuHours()
                .orElseThrow()
                .planned();
        BigDecimal each = requireNonNull(job.hours()).multiply(BigDecimal.valueOf(width.last()));
        BigDecimal all = each.multiply(BigDecimal.valueOf(turns));
        if (!RowLength.agree(written, each) && !RowLength.agree(written, all)) {
            throw new Refusal(
                    RequestField.GPU_HOURS,
                    "These GPU-hours are neither one run's, " + Words.number(each, 2) + ", nor those of its "
                            + Words.count(turns, "run") + ", " + Words.number(all, 2) + ".");
        }
    }

    /** For a row that does not state a frequency: what its name or notes suggest, or else what the plan has. */
    private Optional<Recurrence> implied(WorkloadBuilder job) {
        BigDecimal hours = job.hours();
        String frequency = cells.text(RequestField.FREQUENCY);
        if (hours == null
                || RowRepeats.saysOnce(frequency)
                || (row.lengthField().isEmpty() && RowLength.runsThroughout(cells))) {
            return Optional.empty();
        }
        Workload known = row.known();
        Optional<Recurrence> before = Optional.ofNullable(known).map(Workload::repeats);
        Optional<RowHints.Found> found = RowHints.frequency(row, hours);
        boolean saysYes = SheetWords.isYes(frequency);
        if (found.isPresent()
                && (row.isNews(found.get().words()) || (before.isEmpty() && (saysYes || !isAsLongAs(known, hours))))) {
            RequestField field = found.get().field();
            cells.propose(RequestField.FREQUENCY, found.get().words());
            Recurrence repeats = new RowRepeats(row, found.get().words(), cells.columnOf(field), null, false)
                    .recurrence(row.datesOf(job), longest(job));
            cells.assume(
                    field,
                    "Proposed from its " + field.id() + ": it runs " + repeats.frequencyText() + ", for "
                            + Words.number(hours, 2) + " h each time. For a single run, give the frequency \"once\".");
            return Optional.of(repeats);
        }
        if (saysYes && before.isEmpty()) {
            throw stated.refusal("It repeats, but does not say how often. Write nightly, weekly or every 3 days.");
        }
        return before.filter(any -> !cells.has(RequestField.FREQUENCY) || saysYes || found.isPresent());
    }

    private static boolean isAsLongAs(@Nullable Workload known, BigDecimal hours) {
        return known != null && known.hours() != null && known.hours().compareTo(hours) == 0;
    }

    /** A length that does not fit between two starts is most likely that of the whole series. */
    private void check(Recurrence repeats, WorkloadBuilder job) {
        BigDecimal hours = requireNonNull(Require.hours("hours", job.hours()));
        Workload known = row.known();
        List<Occurrence> turns = new Recurrence(repeats.rule(), repeats.at(), null)
                .occurrencesIn(row.datesOf(job), row.plan().timeZone());
        if (runs.count() > 1 && runs.count() != turns.size()) {
            throw new Refusal(
                    runs.field(),
                    "It runs " + repeats.frequencyText() + ", which is " + Words.count(turns.size(), "time")
                            + " between its dates, but gives " + runs.count() + " runs. Change its dates or the runs."
                            + " For several runs each time, give the hours of all of them and no number of runs.");
        }
        if (known != null && repeats.equals(known.repeats()) && isAsLongAs(known, hours)) {
            return;
        }
        Duration length = Hours.toDuration(hours);
        Optional<Duration> gap = turns.stream()
                .limit(Math.max(1, turns.size() - 1))
                .map(turn -> turn.window().length())
                .min(Comparator.naturalOrder())
                .filter(shortest -> shortest.plus(CLOCK_CHANGE).compareTo(length) < 0);
        BigDecimal within = repeats.withinHours();
        if (within != null && within.compareTo(hours) < 0) {
            throw stated.refusal("Each run lasts " + Hours.text(length) + ", but must end within "
                    + Words.number(within, 2) + " h of when it may start. Add a longer \"within\" to its frequency.");
        }
        if (gap.isPresent() && !stated.words().contains("within")) {
            throw new Refusal(
                    RowHours.fieldOfLength(cells),
                    "It runs " + repeats.frequencyText() + ", but a run of " + Hours.text(length)
                            + " would outlast the next one's start. Give the length of one run, or the frequency \"once\".");
        }
    }
}
