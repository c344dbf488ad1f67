package gpuplan.engine.optimize.problem;

import gpuplan.engine.findings.FindingCode;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Every rule that a proposal keeps, with the errors that a plan gets for breaking it. Each comment names the class that
 * keeps the rule during the search. The ordinary checks then have the last word, in {@code VerifiedSolution}.
 */
public enum Constraint {
    /** A workload runs only on an accelerator, a provider and a region that it allows: {@code ProblemBuilder}. */
    ELIGIBLE_OFFERING(
            FindingCode.WRONG_ACCELERATOR,
            FindingCode.NOT_ALLOWED,
            FindingCode.NO_FAST_NETWORK,
            FindingCode.SERVING_INTERRUPTIBLE),
    /** Its capacity is as sure as it asks for: {@code ProblemBuilder}. */
    ASSURANCE(FindingCode.BELOW_ASSURANCE),
    /**
     * Its runs do all of its work, on as many GPUs as it takes: {@code Inserter} for a job, and {@code Filler} for the
     * other kinds. Only a pool that is not {@code must} may be left short.
     */
    ALL_WORK_DONE(FindingCode.WORK_LEFT, FindingCode.WRONG_GPU_COUNT, FindingCode.RUNS_OVERLAP),
    /** A standing pool has its floor at every moment: {@code PoolRemainder}. */
    STANDING_FLOOR(FindingCode.BELOW_FLOOR),
    /** A job spans reservations only within one cluster: {@code ClusterPlacer}. */
    ONE_CLUSTER(FindingCode.SPLIT_LOCATION),
    /** No run outlasts its option's limit, and only a job that checkpoints is divided: {@code SoloPlacer}. */
    RUN_LENGTH(FindingCode.RUN_TOO_LONG, FindingCode.NEEDS_CHECKPOINTS),
    /** It runs between its earliest start and its deadline, and each occurrence in its window: {@code WorkToPlace}, {@code Remainder}. */
    WITHIN_DATES(FindingCode.STARTS_TOO_EARLY, FindingCode.MISSES_DEADLINE),
    /** It starts after the workloads that it follows have ended: {@code Sequencer}. */
    AFTER_FORERUNNERS(FindingCode.DEPENDENCY_ORDER),
    /** A draft has a length, a start time and a node count that its provider sells: {@code Shape}. */
    SHAPE_ON_SALE(
            FindingCode.ILLEGAL_DURATION,
            FindingCode.ILLEGAL_CLOCK_TIME,
            FindingCode.ILLEGAL_NODE_COUNT,
            FindingCode.ILLEGAL_EXTENSION),
    /** A draft starts late enough to be booked: {@code Shape}. */
    BOOKABLE_IN_TIME(FindingCode.TOO_LATE_TO_BOOK),
    /** A run lies inside its reservation's usable time: {@code Shape}, or a {@link Resource} for idle time. */
    INSIDE_RESERVATION(FindingCode.OUTSIDE_RESERVATION),
    /** The runs on a reservation need no more GPUs than it has: {@code Shape}, or a {@link Resource} for idle time. */
    RESERVATION_CAPACITY(FindingCode.RESERVATION_OVERFULL),
    /** No quota and no provider's cap is passed at any moment: a {@link Resource} for each. */
    QUOTA(FindingCode.OVER_QUOTA, FindingCode.OVER_PROVIDER_LIMIT),
    /** The expected expense keeps to the plan's and each cost center's {@link Budget}: {@code Solution}. */
    BUDGET(FindingCode.OVER_BUDGET);

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<FindingCode> codes;

    Constraint(FindingCode... codes) {
        this.codes = List.of(codes);
    }

    /** The errors that show that one of some constraints is broken. */
    public static Set<FindingCode> codesOf(Constraint... constraints) {
        return Stream.of(constraints).flatMap(each -> each.codes.stream()).collect(Collectors.toSet());
    }
}
