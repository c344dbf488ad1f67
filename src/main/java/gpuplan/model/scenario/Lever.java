package gpuplan.model.scenario;

import gpuplan.model.demand.Workload;
import gpuplan.model.text.Keyword;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One supposition in a what-if.
 *
 * @param target a workload's id, an option's or a cloud's id, or a region, as the kind needs; otherwise ""
 * @param accelerator that of a market without capacity, or the one to change to; otherwise ""
 * @param amount days, percent or dollars, as the kind has it; otherwise 0
 * @param planAgain whether the work is planned again after the levers, with as little moved as possible
 * @param request the workload to add, with no runs or fallbacks; null for any other kind
 */
public record Lever(
        Kind kind,
        String target,
        String accelerator,
        BigDecimal amount,
        boolean on,
        boolean planAgain,
        @Nullable Workload request) {

    /** Each with the name of its target and its amount in the plan file; "" where it has none. */
    public enum Kind implements Keyword {
        ADD_REQUEST("A request is added", "", "", 0, 0),
        SLIP("A workload slips", "workload", "days", 0, 365),
        GROW("A workload grows", "workload", "percent", -90, 1000),
        DROP("A workload is dropped", "workload", "", 0, 0),
        DEMAND("All demand grows or shrinks", "", "percent", -90, 1000),
        LONGER("Runs take longer", "", "percent", -90, 1000),
        ACCELERATOR("The accelerator changes", "", "", 0, 0),
        PRICE("A price changes", "of", "percent", -90, 1000),
        NO_CAPACITY("A market has no capacity", "region", "", 0, 0),
        BUDGET("The budget is cut or raised", "", "dollars", 0, Limits.AMOUNT.longValue());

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

        public boolean namesAccelerator() {
            return this == NO_CAPACITY || this == ACCELERATOR;
        }
    }

    public Lever {
        Require.text(kind.targetField, target);
        Require.that(target.isBlank() == kind.targetField.isEmpty(), kind.targetField, "This cannot be empty.");
        Require.text("accelerator", accelerator);
        Require.that(
                accelerator.isBlank() != kind.namesAccelerator(),
                "accelerator",
                "A market or a change of accelerator, and nothing else, has an accelerator.");
        amount = Require.between(
                kind.amountField, amount, BigDecimal.valueOf(kind.least), BigDecimal.valueOf(kind.most));
        Require.that(
                (request != null) == (kind == Kind.ADD_REQUEST),
                "request",
                "A lever that adds a request, and no other, has one.");
        Require.that(
                request == null
                        || (request.runs().isEmpty() && request.fallbacks().isEmpty()),
                "request",
                "A request has no runs or fallbacks. The lever places it.");
    }

    public Lever(Kind kind, String target, String accelerator, BigDecimal amount, boolean on) {
        this(kind, target, accelerator, amount, on, false, null);
    }

    /** Plans again for what a budget of so many dollars buys. */
    public static Lever budgetOf(BigDecimal dollars) {
        return new Lever(Kind.BUDGET, "", "", dollars, true, true, null);
    }

    public static Lever adding(Workload request) {
        return new Lever(Kind.ADD_REQUEST, "", "", BigDecimal.ZERO, true, false, request);
    }

    public Lever by(BigDecimal other) {
        return new Lever(kind, target, accelerator, other, on, planAgain, request);
    }

    public Lever at(String otherTarget, String otherAccelerator) {
        return new Lever(kind, otherTarget, otherAccelerator, amount, on, planAgain, request);
    }

    public Lever switched(boolean isOn) {
        return new Lever(kind, target, accelerator, amount, isOn, planAgain, request);
    }

    public Lever planningAgain(boolean again) {
        return new Lever(kind, target, accelerator, amount, on, again, request);
    }

    /** A lever that has no request stays as it is. */
    public Lever withRequest(UnaryOperator<Workload> change) {
        return request == null
                ? this
                : new Lever(kind, target, accelerator, amount, on, planAgain, change.apply(request));
    }

    /** Whether pulling it looks through all that is on sale, which can take seconds. */
    public boolean searches() {
        return on && (planAgain || kind == Kind.ADD_REQUEST || kind == Kind.ACCELERATOR);
    }

    /** For an amount in percent. */
    public BigDecimal factor() {
        return BigDecimal.ONE.add(amount.movePointLeft(2));
    }
}
