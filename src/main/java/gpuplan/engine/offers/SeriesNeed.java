package gpuplan.engine.offers;

import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.offers.fitting.FreeGpus;
import gpuplan.engine.offers.fitting.OpenOccurrences;
import gpuplan.engine.offers.fitting.OpenOccurrences.Batch;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Requirement;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** The occurrences of a recurring job that no run takes. */
final class SeriesNeed implements Need {

    private final Demand demand;
    private final Requirement.Recurring job;
    private final OpenOccurrences open;
    private final Instant deadline;
    /** Every machine with one accelerator runs them at the same times, and working those out is most of the cost of sizing. */
    private final Map<Speed, List<Batch>> batchesBySpeed = new ConcurrentHashMap<>();

    private SeriesNeed(Demand demand, Requirement.Recurring job, OpenOccurrences open, Instant deadline) {
        this.deadline = deadline;
        this.demand = demand;
        this.job = job;
        this.open = open;
    }

    static SeriesNeed of(Schedule schedule, Demand demand, Requirement.Recurring job) {
        Predicate<Occurrence> hasNoRun = demand.isDone() ? any -> false : withNoRun(schedule, demand, job);
        Window dates = schedule.plan().datesOf(demand.workload());
        return new SeriesNeed(
                demand,
                job,
                OpenOccurrences.of(job, dates, schedule.inputs().zone(), hasNoRun, demand.notBefore()),
                dates.end());
    }

    private static Predicate<Occurrence> withNoRun(Schedule schedule, Demand demand, Requirement.Recurring job) {
        ResolvedRun replaced = demand.replaced();
        if (replaced != null) {
            List<Occurrence> own = replaced.occurrences();
            int ahead = Demand.aheadOf(replaced, schedule.now()).size();
            return Set.copyOf(own.subList(own.size() - ahead, own.size()))::contains;
        }
        Set<Occurrence> taken = new HashSet<>();
        if (!demand.workload().runs().isEmpty()) {
            schedule.layOut(demand.workload()).runs().forEach(run -> taken.addAll(run.occurrences()));
        }
        Duration each = job.length().length();
        return occurrence ->
                occurrence.isStillOpen(schedule.now(), each) && (taken.isEmpty() || !taken.contains(occurrence));
    }

    OpenOccurrences open() {
        return open;
    }

    @Override
    public Demand demand() {
        return demand;
    }

    @Override
    public boolean isEmpty() {
        return open.count() == 0;
    }

    @Override
    public int fewestGpus() {
        return job.gpus();
    }

    @Override
    public Window dates() {
        return isEmpty() ? Window.of(demand.notBefore(), Duration.ZERO) : open.span();
    }

    @Override
    public BigDecimal gpuHours() {
        return job.length().expected().multiply(BigDecimal.valueOf((long) open.count() * job.gpus()));
    }

    @Override
    public String text() {
        return job.text(workload().accelerator()) + " (" + amountText() + ")";
    }

    @Override
    public String amountText() {
        return Words.count(open.count() + open.missed(), "occurrence");
    }

    @Override
    public List<Objection> objections() {
        return toMissing(0);
    }

    /** A job that is late on average is late once, but a series would be late nearly every time. */
    @Override
    public Optional<Objection> toDelay(Offer offer) {
        Duration delay = offer.expected().delay();
        if (delay.isZero() || offer.has(FindingCode.MISSES_DEADLINE)) {
            return Optional.empty();
        }
        Duration each = offer.legs().get(0).asked().get(0).window().length();
        Duration spare = open.first().length().minus(each);
        return delay.compareTo(spare) <= 0
                ? Optional.empty()
                : Optional.of(new Objection(
                        FindingCode.MISSES_DEADLINE,
                        workload().title() + " has " + Hours.text(spare) + " to spare each time, and "
                                + offer.option().noun() + " holds it up for " + Hours.text(delay) + " on average."));
    }

    List<Objection> toMissing(int more) {
        return open.missed() + more == 0
                ? List.of()
                : List.of(new Objection(
                        FindingCode.WORK_LEFT,
                        workload().title() + " would have no GPUs for "
                                + Words.count(open.missed() + more, "occurrence") + "."));
    }

    @Override
    public Objection nothingLeft() {
        return new Objection(FindingCode.MISSES_DEADLINE, workload().title() + " has no occurrence left to place.");
    }

    @Override
    public List<Sizing> sizings(Sizer sizer) {
        return new SeriesSizer(this, sizer).sizings();
    }

    Duration timeForEach(Speed speed) {
        return speed.timeFor(job.length().length());
    }

    /** The soonest that any occurrence could run; there must be one. */
    Instant firstStart() {
        return Instants.later(demand.notBefore(), open.first().start());
    }

    /** The runs that would take the occurrences, on GPUs that are there from some moment. */
    List<Batch> batchesFrom(Instant available, Speed speed) {
        return available.isAfter(firstStart())
                ? open.batchesFrom(available, timeForEach(speed))
                : batchesBySpeed.computeIfAbsent(speed, any -> open.batchesFrom(firstStart(), timeForEach(speed)));
    }

    /** A run that takes the last occurrence states no count, so that it follows a later deadline. */
    Leg.RunSize sizeOf(Batch batch) {
        return new Leg.RunSize(
                null, null, open.endsWith(batch) ? null : batch.asked().size());
    }

    @Override
    public boolean liesWithin(Window span) {
        return !isEmpty() && span.overlaps(open.first()) && span.overlaps(open.last());
    }

    @Override
    public List<Leg> inIdleTime(FreeGpus free, Speed speed) {
        return open.batchesIn(free, Window.between(demand.notBefore(), deadline), timeForEach(speed)).stream()
                .map(batch -> Leg.inIdleTime(free, job.gpus(), batch.running(), batch.asked(), sizeOf(batch)))
                .toList();
    }

    @Override
    public SeriesNeed without(List<Leg> legs, Speed speed) {
        OpenOccurrences left = open.without(legs.stream().map(Leg::asked).toList());
        Duration work = job.length().length().multipliedBy(left.count());
        return new SeriesNeed(demand.after(legs, work, demand.notBefore()), job, left, deadline);
    }
}
