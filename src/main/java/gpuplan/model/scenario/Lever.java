package gpuplan.model.scenario;

import gpuplan.model.text.Keyword;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;

/**
 * One supposition in a what-if.
 *
 * @param target a workload's id, an option's or a cloud's id, or a region, as the kind needs; otherwise ""
 * @param accelerator for a market without capacity; otherwise ""
 * @param amount days, percent or dollars, as the kind has it; otherwise 0
 * @param planAgain whether the work is planned again after the lever, with as little moved as possible
 */
public record Lever(Kind kind, String target, String accelerator, BigDecimal amount, boolean on, boolean planAgain) {

    /** Each with the name of its target and its amount in the plan file; "" where it has none. */
    public enum Kind implements Keyword {
        SLIP("A workload slips", "workload", "days", 0, 365),
        GROW("A workload grows", "workload", "percent", -90, 1000),
        DROP("A workload is dropped", "workload", "", 0, 0),
        LONGER("Runs take longer", "", "percent", -90, 1000),
        PRICE("A price changes", "of", "percent", -90, 1000),
        NO_CAPACITY("A market has no capacity", "region", "", 0, 0),
        BUDGET("The budget changes", "", "dollars", 0, Limits.AMOUNT.longValue());

        private final String label;
        private final String targetField;
        private final String amountField;
        private final long least;
        private final long most;

        Kind(String label, String targetField, String amountField, long least, long most) {
            this.label = label;
            this.targetField = targetField;
            this.amountField = amountField;
            this.least = least;
            this.most = most;
        }

        @Override
        public String label() {
            return label;
        }

        public String targetField() {
            return targetField;
        }

        public String amountField() {
            return amountField;
        }

        public boolean namesWorkload() {
            return targetField.equals("workload");
        }
    }

    public Lever {
        Require.text(kind.targetField, target);
        Require.that(target.isBlank() == kind.targetField.isEmpty(), kind.targetField, "This cannot be empty.");
        Require.text("accelerator", accelerator);
        Require.that(
                accelerator.isBlank() == (kind != Kind.NO_CAPACITY),
                "accelerator",
                "A market, and nothing else, has an accelerator.");
        amount = Require.between(
                kind.amountField, amount, BigDecimal.valueOf(kind.least), BigDecimal.valueOf(kind.most));
    }

    public Lever(Kind kind, String target, String accelerator, BigDecimal amount, boolean on) {
        this(kind, target, accelerator, amount, on, false);
    }

    /** Plans again for what a budget of so many dollars buys. */
    public static Lever budgetOf(BigDecimal dollars) {
        return new Lever(Kind.BUDGET, "", "", dollars, true, true);
    }

    public Lever by(BigDecimal other) {
        return new Lever(kind, target, accelerator, other, on, planAgain);
    }

    public Lever at(String otherTarget, String otherAccelerator) {
        return new Lever(kind, otherTarget, otherAccelerator, amount, on, planAgain);
    }

    public Lever switched(boolean isOn) {
        return new Lever(kind, target, accelerator, amount, isOn, planAgain);
    }

    /** For an amount in percent. */
    public BigDecimal factor() {
        return BigDecimal.ONE.add(amount.movePointLeft(2));
    }
}
