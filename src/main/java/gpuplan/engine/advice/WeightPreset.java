package gpuplan.engine.advice;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.compare.Comparison;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.Assurance;
import gpuplan.model.text.Keyword;
import java.time.Duration;

/** The kinds of need that start from different weights. */
@SuppressWarnings("ImmutableEnumChecker") // The map in these weights is immutable.
public enum WeightPreset implements Keyword {
    FIXED_DATE(
            25, 55, 10, 10, "This is a must-run, multi-node training job with little slack, so certainty weighs most."),
    SERVING(30, 45, 5, 20, "This serves traffic, so certainty weighs most."),
    STEADY(60, 30, 5, 5, "This goes on for months, so its cost over all of them weighs most."),
    BASE_LOAD(
            60,
            35,
            0,
            5,
            "This is a base load, with no finish to hurry, so what its floor costs and how surely it is held weigh most."),
    INTERACTIVE(
            25,
            35,
            10,
            30,
            "People wait on this work and it comes in bursts, so starting at once and stopping at will weigh most."),
    RESERVED_ONLY(50, 20, 10, 20, "Every option that is left guarantees a start, so cost weighs most."),
    RECURRING(50, 20, 10, 20, "This runs again and again, so what all of its occurrences cost weighs most."),
    FLEXIBLE(50, 20, 10, 20, "This work can wait for capacity, so cost weighs most.");

    private static final Duration LITTLE_SLACK = Duration.ofDays(14);

    private static final int MONTHS_IN_A_QUARTER = 3;

    private final Weights weights;
    private final String reason;

    WeightPreset(int cost, int certainty, int finish, int freedom, String reason) {
        this.weights = Weights.of(cost, certainty, finish, freedom);
        this.reason = reason;
    }

    /** {@code datesMaySlip} opts a fixed-date run out of being steered to reserved capacity. */
    public static WeightPreset of(Comparison comparison, boolean datesMaySlip) {
        Workload workload = comparison.workload();
        if (requireNonNullElse(workload.lastsMonths(), 0) > MONTHS_IN_A_QUARTER) {
            return STEADY;
        }
        if (BaseLoad.is(comparison.inputs().plan(), workload)) {
            return BASE_LOAD;
        }
        return switch (workload.kind()) {
            case SERVING -> SERVING;
            case DEVELOPMENT -> INTERACTIVE;
            default ->
                !datesMaySlip && isFixedDateRun(comparison.inputs(), comparison.demand())
                        ? FIXED_DATE
                        : workload.assurance() == Assurance.RESERVED
                                ? RESERVED_ONLY
                                : workload.repeats() != null ? RECURRING : FLEXIBLE;
        };
    }

    /**
     * Whether this is multi-node training that must run, refuses spot, and has slack of at most two weeks or twice its
     * own length.
     */
    public static boolean isFixedDateRun(PlanningInputs inputs, Demand demand) {
        Workload workload = demand.workload();
        int largestNode = inputs.catalog().machines().stream()
                .filter(machine -> machine.accelerator().equals(workload.accelerator()))
                .mapToInt(Machine::gpus)
                .max()
                .orElse(1);
        Duration slack = demand.slack(inputs.plan());
        return workload.needsOneNetwork()
                && workload.repeats() == null
                && workload.priority() == Priority.MUST
                && workload.assurance() != Assurance.ANY
                && workload.gpus() > largestNode
                && (slack.compareTo(LITTLE_SLACK) <= 0
                        || slack.compareTo(demand.work().multipliedBy(2)) <= 0);
    }

    public Weights weights() {
        return weights;
    }

    public String reason() {
        return reason;
    }
}
