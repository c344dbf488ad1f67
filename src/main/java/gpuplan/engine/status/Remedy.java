package gpuplan.engine.status;

import gpuplan.engine.actions.Action;
import gpuplan.engine.checks.Fix;

/** What a decision's button does. */
public sealed interface Remedy {

    /** The button's text. */
    String label();

    /** Changes the plan, as the same fix does in Problems. */
    record Apply(String label, Fix fix) implements Remedy {
        public Apply(Fix fix) {
            this(fix.label(), fix);
        }
    }

    /** Opens an action, with its commands. */
    record Show(String label, Action action) implements Remedy {}

    /** Goes to a screen. {@code item} is an item's id for {@link Place#ITEM} and {@link Place#DEALS}; otherwise "" */
    record Go(String label, Place place, String item) implements Remedy {
        Go(String label, Place place) {
            this(label, place, "");
        }
    }

    enum Place {
        /** Wherever an item is shown, with the item selected. */
        ITEM,
        AUTO_PLAN,
        /** Where bills are imported and assigned, and months are closed. */
        ACTUALS,
        /** Where the plan is frozen as a baseline. */
        BASELINES,
        /** The card of a credit or a spend commitment. */
        DEALS,
        /** What each budget buys. */
        BUDGETS,
        NEXT_QUARTER,
        /** The question, of all the drafts whose start has passed, whether they were bought. */
        PURCHASES
    }
}
