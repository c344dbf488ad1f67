package gpuplan.engine.offers;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Requirement;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The occurrences of a recurring job that no run takes. */
final class SeriesNeed implements Need {

    private final ZoneId zone;
    private final Demand demand;
    private final Requirement.Recurring job;

    /** Every occurrence between the workload's dates. */
    private final List<Occurrence> all;

    /** The positions in {@code all} of those to be placed. */
    private final BitSet wanted;

    /** How many others have no run, and close before the work can start. */
    private final int missed;

    /** Every machine with one accelerator runs them at the same times, and working those out is most of the cost of sizing. */
    private final Map<Speed, List<Batch>> batchesBySpeed = new ConcurrentHashMap<>();

    /** Occurrences in a row, from the one at position {@code first}, that one run takes at the same local time. */
    private record Batch(int first, List<Load.Step> asked) {

        Window running() {
            return Need.spanOf(asked, Instant.EPOCH);
        }

        int end() {
            return first + asked.size();
        }
    }

    private SeriesNeed(
            ZoneId zone, Demand demand, Requirement.Recurring job, List<Occurrence> all, BitSet wanted, int missed) {
        this.zone = zone;
        this.demand = demand;
        this.job = job;
        this.all = all;
        this.wanted = wanted;
        this.missed = missed;
    }

    static SeriesNeed of(Schedule schedule, Demand demand, Requirement.Recurring job) {
        ZoneId zone = schedule.inputs().zone();
        List<Occurrence> all = job.repeats().occurrencesIn(schedule.plan().datesOf(demand.workload()), zone);
        Predicate<Occurrence> hasNoRun = withNoRun(schedule, demand, job);
        BitSet wanted = new BitSet();
        int missed = 0;
        for (int index = 0; index < all.size(); index++) {
            if (!demand.isDone() && hasNoRun.test(all.get(index))) {
                boolean open =
                        canStartAt(all, index, demand.notBefore(), job.length().length());
                wanted.set(index, open);
                missed += open ? 0 : 1;
            }
        }
        return new SeriesNeed(zone, demand, job, all, wanted, missed);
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

    /** A run takes the last occurrence to have opened, so an earlier one is out of reach once the next opens. */
    private static boolean canStartAt(List<Occurrence> all, int index, Instant moment, Duration length) {
        return all.get(index).isStillOpen(moment, length)
                && (index == all.size() - 1
                        || moment.isBefore(all.get(index + 1).window().start()));
    }

    @Override
    public Demand demand() {
        return demand;
    }

    @Override
    public boolean isEmpty() {
        return wanted.isEmpty();
    }

    @Override
    public int fewestGpus() {
        return job.gpus();
    }

    /** From the first occurrence until the one after the last would open, so that each has its share of the time. */
    @Override
    public Window dates() {
        if (isEmpty()) {
            return Window.of(demand.notBefore(), Duration.ZERO);
        }
        Occurrence last = all.get(wanted.length() - 1);
        Instant first = all.get(wanted.nextSetBit(0)).window().start();
        Duration apart = all.size() == 1
                ? last.window().length()
                : Duration.between(
                                all.get(0).window().start(),
                                Lists.last(all).window().start())
                        .dividedBy(all.size() - 1);
        return new Window(first, last.window().start().plus(apart));
    }

    @Override
    public BigDecimal gpuHours() {
        return job.length().expected().multiply(BigDecimal.valueOf((long) wanted.cardinality() * job.gpus()));
    }

    @Override
    public String text() {
        return job.text(workload().accelerator()) + " (" + amountText() + ")";
    }

    @Override
    public String amountText() {
        return Words.count(wanted.cardinality() + missed, "occurrence");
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
        Duration spare = all.get(wanted.nextSetBit(0)).window().length().minus(each);
        return delay.compareTo(spare) <= 0
                ? Optional.empty()
                : Optional.of(new Objection(
                        FindingCode.MISSES_DEADLINE,
                        workload().title() + " has " + Hours.text(spare) + " to spare each time, and "
                                + offer.option().noun() + " holds it up for " + Hours.text(delay) + " on average."));
    }

    private List<Objection> toMissing(int more) {
        return missed + more == 0
                ? List.of()
                : List.of(new Objection(
                        FindingCode.WORK_LEFT,
                        workload().title() + " would have no GPUs for " + Words.count(missed + more, "occurrence")
                                + "."));
    }

    @Override
    public Objection nothingLeft() {
        return new Objection(FindingCode.MISSES_DEADLINE, workload().title() + " has no occurrence left to place.");
    }

    /** All of the series on one purchase, and then a dated reservation for each occurrence where those would not touch. */
    @Override
    public List<Sizing> sizings(Sizer sizer) {
        Duration each = sizer.speed().timeFor(job.length().length());
        Instant from = isEmpty() ? demand.notBefore() : firstStartOn(sizer);
        List<Batch> batches = from.isAfter(firstStart())
                ? batchesFrom(from, each)
                : batchesBySpeed.computeIfAbsent(sizer.speed(), any -> batchesFrom(from, each));
        if (batches.isEmpty()) {
            List<Objection> why = isEmpty() && missed == 0 ? List.of(nothingLeft()) : toMissing(wanted.cardinality());
            return List.of(new Sizing(Offer.Form.WHOLE, List.of(), why));
        }
        List<Objection> objections = objectionsTo(batches, sizer, each);
        List<Leg> legs = sizer.reserves() ? spanning(batches, sizer) : asItGoes(batches, sizer, each);
        Duration span =
                batches.get(0).running().span(Lists.last(batches).running()).length();
        Sizing whole = new Sizing(
                Offer.Form.WHOLE,
                legs,
                legs.isEmpty() ? Lists.plus(objections, sizer.tooLong(workload(), span)) : objections);
        List<Leg> apart = sizer.hasFixedDates() ? oneForEach(batches, sizer) : List.of();
        return apart.isEmpty() ? List.of(whole) : List.of(whole, new Sizing(Offer.Form.IN_PARTS, apart, objections));
    }

    private Instant firstStart() {
        return isEmpty()
                ? demand.notBefore()
                : Instants.later(
                        demand.notBefore(),
                        all.get(wanted.nextSetBit(0)).window().start());
    }

    private Instant firstStartOn(Sizer sizer) {
        return Instants.later(firstStart(), sizer.paidFrom(firstStart(), true));
    }

    /** Each occurrence as soon as it opens. One that is open already at {@code from} starts then, in a run of its own. */
    private List<Batch> batchesFrom(Instant from, Duration each) {
        List<Batch> batches = new ArrayList<>();
        boolean onTime = false;
        for (int index = wanted.nextSetBit(0); index >= 0; index = wanted.nextSetBit(index + 1)) {
            Instant opens = all.get(index).window().start();
            if (!opens.isBefore(from)
                    || canStartAt(all, index, from, job.length().length())) {
                if (!onTime || Lists.last(batches).end() != index) {
                    batches.add(new Batch(index, new ArrayList<>()));
                }
                Lists.last(batches)
                        .asked()
                        .add(new Load.Step(Window.of(Instants.later(from, opens), each), job.gpus()));
                onTime = !opens.isBefore(from);
            }
        }
        return batches;
    }

    private List<Objection> objectionsTo(List<Batch> batches, Sizer sizer, Duration each) {
        int taken = 0;
        int late = 0;
        for (Batch batch : batches) {
            taken += batch.asked().size();
            for (int index = batch.first(); index < batch.end(); index++) {
                Instant end = batch.asked().get(index - batch.first()).window().end();
                late += end.isAfter(all.get(index).window().end()) ? 1 : 0;
            }
        }
        List<Objection> objections = new ArrayList<>(toMissing(wanted.cardinality() - taken));
        Eligibility.toRunLength(workload(), sizer.option(), each).ifPresent(objections::add);
        if (late > 0) {
            objections.add(new Objection(
                    FindingCode.MISSES_DEADLINE,
                    workload().title() + " takes " + Hours.text(each) + " on "
                            + sizer.machine().accelerator() + ", so " + Words.count(late, "occurrence")
                            + " would end late."));
        }
        return objections;
    }

    /** A run that takes the last occurrence states no count, so that it follows a later deadline. */
    private Leg.RunSize sizeOf(Batch batch) {
        return new Leg.RunSize(
                null, null, batch.end() == all.size() ? null : batch.asked().size());
    }

    private List<Leg> asItGoes(List<Batch> batches, Sizer sizer, Duration each) {
        int nodes = sizer.nodesFor(job.gpus());
        return batches.stream()
                .map(batch -> new Leg(
                        nodes,
                        job.gpus(),
                        batch.running(),
                        batch.running(),
                        batch.asked(),
                        sizeOf(batch),
                        null,
                        Map.of(
                                nodes,
                                sizer.option()
                                        .billedFor(each)
                                        .multipliedBy(batch.asked().size())),
                        List.of()))
                .toList();
    }

    /**
     * One reservation from the first occurrence to the last; empty if none is that long. The first leg buys it, and the
     * legs of any later batches, which have no nodes of their own, run on it too.
     */
    private List<Leg> spanning(List<Batch> batches, Sizer sizer) {
        Batch first = batches.get(0);
        Window paid = sizer.paidUntil(
                        sizer.paidFrom(first.running().start(), true),
                        Lists.last(batches).running().end())
                .orElse(null);
        if (paid == null) {
            return List.of();
        }
        List<Leg> bought = sizer.legs(paid, first.running(), job.gpus(), first.asked(), sizeOf(first));
        int atOnce = mostAtOnce(batches);
        if (atOnce > job.gpus()) {
            if (sizer.gpusBoughtFor(atOnce) < atOnce) {
                return List.of();
            }
            bought = sizer.legs(paid, first.running(), atOnce, first.asked(), sizeOf(first));
        }
        List<Leg> legs = new ArrayList<>(bought);
        for (Batch later : batches.subList(1, batches.size())) {
            sizer.legs(paid, later.running(), job.gpus(), later.asked(), sizeOf(later))
                    .forEach(leg -> legs.add(leg.onAnEarlierReservation()));
        }
        return legs;
    }

    /** The job's own GPUs, unless an occurrence is still running when the next starts. */
    private int mostAtOnce(List<Batch> batches) {
        List<Load.Step> steps = new ArrayList<>();
        batches.forEach(batch -> steps.addAll(batch.asked()));
        for (int next = 1; next < steps.size(); next++) {
            if (steps.get(next - 1).window().overlaps(steps.get(next).window())) {
                return Need.peakOf(new Load().add(steps).steps());
            }
        }
        return job.gpus();
    }

    /** Empty for a single occurrence, and where one occurrence's reservation would reach the next's. */
    private List<Leg> oneForEach(List<Batch> batches, Sizer sizer) {
        List<Leg> legs = new ArrayList<>();
        Instant freeFrom = Instant.MIN;
        for (Batch batch : batches) {
            for (int index = batch.first(); index < batch.end(); index++) {
                Window running = cheapestTime(
                        index, batch.asked().get(index - batch.first()).window(), sizer);
                Load.Step step = new Load.Step(running, job.gpus());
                Window paid = paidFor(running, sizer).orElse(null);
                if (paid == null || !paid.start().isAfter(freeFrom)) {
                    return List.of();
                }
                legs.addAll(sizer.legs(paid, running, job.gpus(), List.of(step), new Leg.RunSize(null, null, 1)));
                freeFrom = paid.end().plus(sizer.terms().shortfall());
            }
        }
        return wanted.cardinality() > 1 ? legs : List.of();
    }

    private static Optional<Window> paidFor(Window running, Sizer sizer) {
        return sizer.paidUntil(sizer.paidFrom(running.start(), true), running.end());
    }

    /** An occurrence waits for the provider's next start if its window allows that, and a shorter reservation then holds it. */
    private Window cheapestTime(int index, Window soonest, Sizer sizer) {
        Window waiting = Window.of(sizer.paidFrom(soonest.start(), false), soonest.length());
        boolean shorter = paidFor(waiting, sizer)
                .filter(paid -> paidFor(soonest, sizer)
                        .map(other -> paid.length().compareTo(other.length()) < 0)
                        .orElse(true))
                .isPresent();
        return shorter && fits(waiting, index, all.get(index).window()) ? waiting : soonest;
    }

    @Override
    public boolean liesWithin(Window span) {
        return !isEmpty()
                && span.overlaps(all.get(wanted.nextSetBit(0)).window())
                && span.overlaps(all.get(wanted.length() - 1).window());
    }

    /** The occurrences that fit. Each keeps the local time of the one before it if it can, and else starts when it first can. */
    @Override
    public List<Leg> inIdleTime(FreeGpus free, Speed speed) {
        Duration each = speed.timeFor(job.length().length());
        List<Batch> batches = new ArrayList<>();
        Instant from = demand.notBefore();
        for (int index = wanted.nextSetBit(0); index >= 0; index = wanted.nextSetBit(index + 1)) {
            if (!all.get(index).window().overlaps(free.span())) {
                continue;
            }
            Window open = all.get(index).window().from(from);
            boolean follows = !batches.isEmpty() && Lists.last(batches).end() == index;
            Window usual = follows ? Window.of(usualStart(Lists.last(batches), index), each) : null;
            Window running = usual != null && fits(usual, index, open) && free.leastIn(usual) >= job.gpus()
                    ? usual
                    : firstFit(free, index, open, each);
            if (running != null) {
                if (!running.equals(usual)) {
                    batches.add(new Batch(index, new ArrayList<>()));
                }
                Lists.last(batches).asked().add(new Load.Step(running, job.gpus()));
                from = running.end();
            }
        }
        return batches.stream()
                .map(batch -> Leg.inIdleTime(free, job.gpus(), batch.running(), batch.asked(), sizeOf(batch)))
                .toList();
    }

    private Instant usualStart(Batch batch, int index) {
        Occurrence first = all.get(batch.first());
        Instant start = batch.asked().get(0).window().start();
        return start.equals(first.window().start())
                ? all.get(index).window().start()
                : job.repeats()
                        .startsOf(List.of(first, all.get(index)), start, zone)
                        .get(1);
    }

    private boolean fits(Window running, int index, Window open) {
        return open.intersect(running).equals(running)
                && (index == all.size() - 1
                        || running.start().isBefore(all.get(index + 1).window().start()));
    }

    private @Nullable Window firstFit(FreeGpus free, int index, Window open, Duration each) {
        for (Window stretch : free.stretchesWith(job.gpus(), open)) {
            Window running = Window.of(Instants.roundUp(stretch.start(), ChronoUnit.MINUTES), each);
            if (fits(running, index, stretch)) {
                return running;
            }
        }
        return null;
    }

    @Override
    public SeriesNeed without(List<Leg> legs, Speed speed) {
        BitSet left = (BitSet) wanted.clone();
        int first = 0;
        for (Leg leg : legs) {
            while (first + 1 < all.size()
                    && !all.get(first + 1)
                            .window()
                            .start()
                            .isAfter(leg.running().start())) {
                first++;
            }
            left.clear(first, first + leg.asked().size());
        }
        Duration work = job.length().length().multipliedBy(left.cardinality());
        return new SeriesNeed(zone, demand.after(legs, work, demand.notBefore()), job, all, left, 0);
    }
}
