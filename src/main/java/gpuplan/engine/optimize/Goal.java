package gpuplan.engine.optimize;

import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.util.List;

/**
 * What auto-planning is asked for, beyond the least cost.
 *
 * @param worstCaseRoom whether work keeps room for its worst case
 * @param leastOnTime the chance of being on time that {@code must} work is to have, from 0 to 1
 * @param leastAllRan the chance that all the work, of every priority, gets its GPUs, from 0 to 1
 * @param keep whether moving little ranks above saving money
 */
public record Goal(String name, boolean worstCaseRoom, double leastOnTime, double leastAllRan, boolean keep) {
    public static final Goal CHEAPEST = new Goal("Cheapest", false, 0, 0, false);
    public static final Goal BALANCED = new Goal("Balanced", false, 0.85, 0, false);
    public static final Goal SAFEST = new Goal("Safest", true, 0.97, 0.85, false);
    public static final List<Goal> USUAL = List.of(CHEAPEST, BALANCED, SAFEST);

    /** This goal, made stricter where the user asks for room for worst cases or for a higher on-time chance. */
    public Goal atLeast(boolean room, double onTime) {
        return new Goal(name, worstCaseRoom || room, Math.max(leastOnTime, onTime), leastAllRan, keep);
    }

    public Goal keeping(boolean placedWork) {
        return new Goal(name, worstCaseRoom, leastOnTime, leastAllRan, placedWork);
    }

    /** Whether it asks for more than the least cost. */
    boolean isCareful() {
        return asksForAChance() || worstCaseRoom;
    }

    boolean asksForAChance() {
        return leastOnTime > 0 || leastAllRan > 0;
    }

    /** Such as "Musts 97% on time; all run 85%; worst cases fit". */
    public String description() {
        return (leastOnTime == 0
                        ? "Least expected cost"
                        : "Musts " + Words.percent(BigDecimal.valueOf(leastOnTime)) + " on time")
                + (leastAllRan == 0 ? "" : "; all run " + Words.percent(BigDecimal.valueOf(leastAllRan)))
                + (worstCaseRoom ? "; worst cases fit" : "");
    }
}
