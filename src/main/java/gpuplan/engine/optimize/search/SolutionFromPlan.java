package gpuplan.engine.optimize.search;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.optimize.problem.Candidate;
import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.optimize.problem.Constraint;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Need;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.engine.optimize.problem.StartedPart;
import gpuplan.engine.optimize.problem.Stretch;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Supply;
import gpuplan.model.catalog.Location;
import gpuplan.model.demand.Run;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a plan as it stands into a solution, keeping all of its movable work that is soundly placed. */
public final class SolutionFromPlan {
    private static final Set<FindingCode> MISSHAPEN =
            Constraint.codesOf(Constraint.SHAPE_ON_SALE, Constraint.BOOKABLE_IN_TIME, Constraint.RESERVATION_CAPACITY);
    private static final Set<FindingCode> MISPLACED = Constraint.codesOf(
            Constraint.ALL_WORK_DONE,
            Constraint.STANDING_FLOOR,
            Constraint.ONE_CLUSTER,
            Constraint.RUN_LENGTH,
            Constraint.ASSURANCE,
            Constraint.INSIDE_RESERVATION);

    private static final Set<FindingCode> OUT_OF_TIME = Constraint.codesOf(Constraint.WITHIN_DATES);

    private final Evaluation evaluation;
    private final Map<String, List<Finding>> findingsBySubject;
    private final Solution solution;

    /** A run of the plan, with the draft that it is on if it needs one. */
    private record KeptRun(PlannedRun run, @Nullable ResolvedReservation draft) {}

    private SolutionFromPlan(Problem problem, Evaluation evaluation) {
        this.evaluation = evaluation;
        this.findingsBySubject = evaluation.findings().stream().collect(Collectors.groupingBy(Finding::subject));
        this.solution = new Solution(problem, List.of());
    }

    public static Solution solutionOf(Problem problem, Evaluation evaluation) {
        return new SolutionFromPlan(problem, evaluation).read();
    }

    private Solution read() {
        // The runs on one draft form one group, and any other run a group of its own.
        Map<Object, List<KeptRun>> groups = solution.problem.workloads().stream()
                .sorted(Neighbours.FIRST_ORDERS.get(0))
                .flatMap(workload -> runsOf(workload).stream())
                .collect(Collectors.groupingBy(
                        found -> found.draft() == null
                                ? new Object()
                                : found.draft().id(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        Set<MovableWorkload> broken = new LinkedHashSet<>();
        for (List<KeptRun> group : groups.values()) {
            int mark = solution.mark();
            Placement placement = placementOf(group);
            if (placement == null || !solution.addAndCheck(placement) || !solution.isWithinBudgets()) {
                solution.rollBack(mark);
                group.forEach(found -> broken.add(found.run().workload()));
            }
        }
        broken.forEach(solution::take);
        for (MovableWorkload workload : solution.problem.workloads()) {
            if (solution.isPlaced(workload)
                    && solution.spanOf(workload).start()
                            < solution.windowOf(workload, List.of()).start()) {
                solution.take(workload);
            }
        }
        solution.commit();
        return solution;
    }

    private boolean hasAny(Set<FindingCode> codes, String id) {
        return findingsBySubject.getOrDefault(id, List.of()).stream()
                .anyMatch(finding -> finding.severity() == Severity.ERROR && codes.contains(finding.code()));
    }

    /** A draft keeps its shape if that shape is sold and holds its runs. Otherwise it gets the smallest that does. */
    private @Nullable Placement placementOf(List<KeptRun> group) {
        List<PlannedRun> runs = group.stream().map(KeptRun::run).toList();
        CapacitySource source = runs.get(0).candidate().source();
        ResolvedReservation draft = group.get(0).draft();
        Placement least = solution.pricing.covering(source, runs);
        if (draft == null || least == null || hasAny(MISSHAPEN, draft.id())) {
            return least;
        }
        Shape shape = new Shape(
                draft.stated().nodes(),
                draft.start().getEpochSecond(),
                draft.end().getEpochSecond());
        long usableEnd = shape.end() - source.terms().closing().toSeconds();
        boolean holds =
                shape.nodes() >= least.shape.nodes() && runs.stream().allMatch(run -> run.heldUntil() <= usableEnd);
        return holds ? solution.pricing.of(source, shape, runs) : least;
    }

    /** Returns no runs if any of the workload's runs would have to move. */
    private List<KeptRun> runsOf(MovableWorkload workload) {
        ResolvedWorkload resolved = evaluation.schedule().workload(workload.stated.id());
        List<ResolvedRun> runs = movableRuns(workload, resolved);
        boolean inPieces = workload.need.isDivisible() && !(workload.need.isOneStretch() && runs.size() == 1);
        long due = workload.followers.stream()
                .flatMap(after -> evaluation.schedule().workload(after.stated.id()).window().stream())
                .mapToLong(window -> window.start().getEpochSecond())
                .reduce(workload.dates.end(), Math::min);
        List<KeptRun> found = new ArrayList<>();
        Set<Location> hasData = new HashSet<>();
        for (ResolvedRun run : runs) {
            ResolvedReservation draft = draftOf(run);
            Candidate candidate = workload.candidates.stream()
                    .filter(each -> isAt(each.source(), run, draft))
                    .findFirst()
                    .orElse(null);
            EpochSpan span = EpochSpan.around(run.window());
            boolean last = inPieces || run.start().equals(Lists.last(runs).start());
            long held =
                    span.end() + (candidate != null && last ? candidate.slack().worstCase() : 0);
            if (candidate == null
                    || run.asked().isEmpty()
                    || span.length() == 0
                    || span.start() < workload.dates.start()
                    || held > workload.dates.end()) {
                return List.of();
            }
            // The last run keeps whatever slack the plan leaves it.
            long until = last
                    ? Math.max(
                            held,
                            Math.min(
                                    due,
                                    held + candidate.delay(run.longestStretch().toSeconds())))
                    : held;
            boolean movesData = hasData.add(candidate.source().location());
            List<Stretch> load = Stretch.of(run.asked());
            boolean completes = found.size() == runs.size() - 1 && !resolved.hasWorkLeft();
            PlannedRun.Piece piece =
                    inPieces ? new PlannedRun.Piece(run.index(), load, candidate.shareDoneBy(load), completes) : null;
            PlannedRun planned = new PlannedRun(
                    candidate, run.gpus(), span.start(), span.end(), held, until, movesData, found.isEmpty(), piece);
            found.add(new KeptRun(planned, draft));
        }
        return found;
    }

    /** The runs that are not a started part; none if they are unsound. A started job's rest is always placed afresh. */
    private List<ResolvedRun> movableRuns(MovableWorkload workload, ResolvedWorkload resolved) {
        String id = resolved.id();
        if (hasAny(MISPLACED, id) || (workload.need instanceof Need.Series && hasAny(OUT_OF_TIME, id))) {
            return List.of();
        }
        if (workload.started == null) {
            return resolved.runs();
        }
        if (workload.need instanceof Need.Series) {
            return StartedPart.comingRunsOf(evaluation.schedule(), resolved);
        }
        List<Run> kept = workload.started.kept().runs();
        boolean addsToKept = workload.need.isDivisible()
                && (resolved.stated().runs().containsAll(kept)
                        || resolved.stated().equals(workload.stated));
        return Lists.without(
                resolved.runs(), run -> !addsToKept || kept.stream().anyMatch(stays -> isSameRun(stays, run.stated())));
    }

    private static boolean isSameRun(Run one, Run other) {
        return one.start().equals(other.start())
                && Objects.equals(one.reservation(), other.reservation())
                && Objects.equals(one.offering(), other.offering());
    }

    /** The last of a run's reservation and extensions that is movable; null if they are all fixed. */
    private @Nullable ResolvedReservation draftOf(ResolvedRun run) {
        Supply fixed = solution.problem.movable().fixed().schedule().supply();
        return Stream.ofNullable(run.reservation())
                .flatMap(reservation -> evaluation.schedule().supply().pieces(reservation).stream())
                .filter(piece -> fixed.find(piece.id()).isEmpty() && !run.endsBy(piece.neededFrom()))
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    private static boolean isAt(CapacitySource source, ResolvedRun run, @Nullable ResolvedReservation draft) {
        ResolvedReservation reservation = run.reservation();
        if (!source.offering().equals(run.offering())) {
            return false;
        }
        if (reservation == null) {
            return source.isPayAsYouGo();
        }
        if (draft != null && draft.stated().extendsId() == null) {
            return source.isNewDraft();
        }
        return source.reservation() != null
                && source.reservation().firstPieceId().equals(reservation.firstPieceId())
                && (draft == null
                        ? source.isIdleTime()
                        : source.isExtension() && draft.start().getEpochSecond() == source.firstStart());
    }
}
