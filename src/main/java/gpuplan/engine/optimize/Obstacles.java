package gpuplan.engine.optimize;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.compare.Matrix;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says why each workload is left out of a proposal, and what would admit it. */
final class Obstacles {
    /** Finding one job's remedies takes time in proportion to all the jobs. This many jobs times those explained covers every job up to 200. */
    private static final int EFFORT = 40_000;

    private static final Objection SHORT_OF_MONEY =
            new Objection(FindingCode.OVER_BUDGET, "The budget does not reach.");

    private static final Objection NOT_SOLD =
            new Objection(FindingCode.NOT_OFFERED, "Nothing that it runs on is sold with a price.");
    private static final Objection TOO_SLOW = new Objection(
            FindingCode.MISSES_DEADLINE,
            "It cannot finish in time for its deadline, or for fixed work that follows it.");
    private static final Objection SEARCH_TOO_SHORT =
            new Objection(FindingCode.UNPLACED, "There is room for it, which the search ended too soon to find.");

    private final Layout layout;
    private final Leeway leeway;
    private final Evaluation proposed;
    private final Map<Job, Finding> dropped;
    private final Remedies remedies;

    private Obstacles(Layout layout, Evaluation proposed, Map<Job, Finding> dropped) {
        this.layout = layout;
        this.leeway = layout.problem.leeway();
        this.proposed = proposed;
        this.dropped = dropped;
        this.remedies = new Remedies(layout);
    }

    /** {@code proposed} is the search's plan, or the plan that it started from. */
    static Obstacles of(Checked found, Evaluation proposed) {
        Problem problem = found.layout().problem;
        if (!proposed.equals(problem.leeway().start())) {
            return new Obstacles(found.layout(), proposed, found.dropped());
        }
        // Work that is placed in a way which the search would not choose still takes money and room.
        Layout layout = Importer.layoutOf(problem, proposed);
        Set<Job> placed = problem.admittedIn(proposed);
        new Sequencer(layout, new Random(0)).placeAll(Lists.without(problem.jobs(), job -> !placed.contains(job)), 0);
        return new Obstacles(layout, proposed, found.dropped());
    }

    /** The highest priority first. */
    List<LeftOut> leftOut() {
        Map<String, Job> jobs =
                layout.problem.jobs().stream().collect(Collectors.toMap(job -> job.workload.id(), job -> job));
        List<Workload> unplaced = proposed.plan().workloads().stream()
                .filter(workload -> workload.runs().isEmpty())
                .sorted(Comparator.comparing(leeway.followers()::priorityOf))
                .toList();
        int toExplain = EFFORT / Math.max(1, jobs.size());
        List<LeftOut> leftOut = new ArrayList<>();
        for (Workload workload : unplaced) {
            Job job = jobs.get(workload.id());
            if (job == null) {
                leftOut.add(leftOut(
                        workload, new Objection(FindingCode.UNPLACED, "It is pinned."), List.of("Unpinning it")));
            } else if (toExplain > 0 && remedies.isWithinReach(job)) {
                toExplain--;
                leftOut.add(explain(job));
            } else {
                leftOut.add(leftOut(workload, awaitedBy(job).orElseGet(() -> inBrief(job)), List.of()));
            }
        }
        return List.copyOf(leftOut);
    }

    private Objection inBrief(Job job) {
        return remedies.lacksOnlyMoney(job)
                ? SHORT_OF_MONEY
                : new Objection(
                        FindingCode.UNPLACED,
                        "No place was found for it. Plan again with less work left out to learn what would admit it.");
    }

    private LeftOut leftOut(Workload workload, Objection why, List<String> ways) {
        return new LeftOut(
                workload,
                why.code(),
                why.sentence(),
                ways,
                leeway.followers().priorityOf(workload),
                leeway.followers().fixedAfter(workload));
    }

    private Optional<Objection> awaitedBy(Job job) {
        return job.workload.after().stream()
                .map(proposed.schedule()::workload)
                .filter(before -> !before.isPlaced())
                .findFirst()
                .map(before -> new Objection(
                        FindingCode.DEPENDENCY_ORDER,
                        "It follows " + before.stated().title() + ", which has no GPUs."));
    }

    private LeftOut explain(Job job) {
        Optional<Objection> awaited = awaitedBy(job);
        Finding fault = dropped.get(job);
        Optional<Remedies.Remedy> money = remedies.money(job);
        boolean shortOfMoney = money.filter(remedy -> !remedy.parts().isEmpty()).isPresent()
                && (!remedies.fitsAsItIs(job) || (fault != null && fault.code() == FindingCode.OVER_BUDGET));
        if (shortOfMoney) {
            return leftOut(
                    job.workload,
                    awaited.orElse(SHORT_OF_MONEY),
                    List.of(money.orElseThrow().text()));
        }
        if (money.isPresent() && fault != null) {
            String why = "The place that was found for it fails a check: " + fault.message();
            return leftOut(job.workload, new Objection(fault.code(), why), List.of());
        }
        if (money.isPresent()) {
            return leftOut(job.workload, awaited.orElse(SEARCH_TOO_SHORT), List.of("A longer search"));
        }
        List<Remedies.Remedy> found = Stream.of(
                        remedies.ceilings(job), remedies.laterDeadlines(job), remedies.laterStart(job))
                .flatMap(Optional::stream)
                .toList();
        return leftOut(
                job.workload,
                awaited.orElseGet(() -> obstacleTo(job, found)),
                found.stream().map(Remedies.Remedy::text).toList());
    }

    private Objection obstacleTo(Job job, List<Remedies.Remedy> found) {
        FindingCode first =
                found.isEmpty() ? FindingCode.UNPLACED : found.get(0).code();
        long ready = layout.windowOf(job, List.of()).start();
        if (first == FindingCode.OVER_QUOTA) {
            return new Objection(first, "Quota is short throughout its dates.");
        }
        if (first == FindingCode.OVER_PROVIDER_LIMIT) {
            return new Objection(first, "The provider's limit is reached throughout its dates.");
        }
        if (!found.isEmpty() && ready > job.dates.start()) {
            return new Objection(
                    FindingCode.MISSES_DEADLINE, "Too little time is left after the work that it follows.");
        }
        if (first == FindingCode.TOO_LATE_TO_BOOK) {
            return new Objection(first, "Its GPUs cannot be had from its first day.");
        }
        Workload unplaced = job.workload.withRuns(List.of());
        Demand demand = new Demand(unplaced, Schedule.workOf(leeway.inputs(), unplaced), Instant.ofEpochSecond(ready));
        return leeway.start().market().allOffers(demand).stream()
                .filter(offer -> offer.commitment() == null)
                .min(Matrix.NEAREST_TO_WORKING)
                .flatMap(offer -> offer.objections().stream().findFirst())
                .orElse(job.routes.isEmpty() ? NOT_SOLD : TOO_SLOW);
    }
}
