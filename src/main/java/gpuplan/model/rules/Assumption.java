package gpuplan.model.rules;

import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import java.math.BigDecimal;

/** A figure that the simulation assumes where there is no observation and none from the user. Never a measurement. */
public enum Assumption implements Keyword {
    DATED_CHANCE("Chance of a dated reservation", "0.8"),
    QUOTED_CHANCE("Chance of a quoted reservation", "0.95"),
    HELD_CHANCE("Chance of a held reservation", "0.75"),
    ON_DEMAND_CHANCE("Chance of on-demand GPUs", "0.75"),
    QUEUED_CHANCE("Chance that a queue delivers", "0.9"),
    SPOT_CHANCE("Chance of spot at the start", "0.7"),
    QUEUE_WAIT_HOURS("Mean wait in a queue", "12", 2000, "hours"),
    RECLAIMS_PER_DAY("Reclaims of a spot job", "2", 100, "a day"),
    SPOT_GAP_HOURS("Mean time without spot after a reclaim", "2", 2000, "hours"),
    CHECKPOINT_HOURS("Time between checkpoints", "1", 200, "hours"),
    RESTART_HOURS("Paid time to restart", "0.2", 24, "hours");

    private final String label;
    private final BigDecimal usual;
    private final BigDecimal most;
    private final String unit;

    Assumption(String label, String chance) {
        this(label, chance, 1, "");
    }

    Assumption(String label, String usual, int most, String unit) {
        this.label = label;
        this.usual = new BigDecimal(usual);
        this.most = BigDecimal.valueOf(most);
        this.unit = unit;
    }

    @Override
    public String label() {
        return label;
    }

    public BigDecimal usual() {
        return usual;
    }

    public BigDecimal most() {
        return most;
    }

    public boolean isChance() {
        return unit.isEmpty();
    }

    public String unit() {
        return isChance() ? "%" : unit;
    }

    /** Such as "80%" or "12 hours". */
    public String text(BigDecimal value) {
        return isChance() ? Words.percent(value) : Words.number(value, 2) + " " + unit;
    }
}
