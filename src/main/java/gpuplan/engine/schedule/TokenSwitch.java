package gpuplan.engine.schedule;

import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Changes how a token workload is paid for. One that has begun is split, so that its past keeps the old way. */
public final class TokenSwitch {
    private TokenSwitch() {}

    /** Provisioned throughput that is still to be bought has not begun, though its start may just have passed. */
    public static boolean hasBegun(PlanningInputs inputs, TokenWorkload work) {
        boolean unbought =
                work.way().isProvisioned() && work.status() != Status.BOOKED && !Unconfirmed.is(inputs, work);
        return !unbought && work.datesIn(inputs.plan().period()).start().isBefore(inputs.now());
    }

    /** What can still be paid for in another way; empty if its dates are over. */
    public static Optional<TokenWorkload> ahead(PlanningInputs inputs, TokenWorkload work) {
        return hasBegun(inputs, work) ? fromNow(inputs, work) : Optional.of(work);
    }

    /** With the tokens in proportion to the time that is left. */
    private static Optional<TokenWorkload> fromNow(PlanningInputs inputs, TokenWorkload work) {
        Window dates = work.datesIn(inputs.plan().period());
        Window left = Window.between(Instants.later(dates.start(), Instants.toTheSecond(inputs.now())), dates.end());
        UnaryOperator<BigDecimal> share = tokens -> tokens.multiply(Hours.seconds(left.length()))
                .divide(Hours.seconds(dates.length()), 0, RoundingMode.DOWN);
        return left.isEmpty()
                ? Optional.empty()
                : Optional.of(work.with(copy -> {
                    copy.from(Moment.of(left.start()));
                    copy.inputTokens(share.apply(work.inputTokens()));
                    copy.outputTokens(share.apply(work.outputTokens()));
                }));
    }

    /**
     * The edit that puts {@code wanted} in the plan from now on. The part that has passed gets an id of its own.
     *
     * @param wanted the workload as it should be paid for, over all its dates or only those {@link #ahead}
     * @throws InvalidValueException if its dates are over, or it is not known how it has been paid for so far
     */
    public static Edit to(PlanningInputs inputs, TokenWorkload wanted) {
        TokenWorkload before =
                inputs.plan().item(wanted.id(), TokenWorkload.class).orElse(null);
        if (before == null
                || !hasBegun(inputs, before)
                || (before.way() == wanted.way() && Objects.equals(before.units(), wanted.units()))) {
            return new PutItem(wanted);
        }
        if (Unconfirmed.is(inputs, before)) {
            throw new InvalidValueException("Say first whether " + before.title() + " was bought.");
        }
        Supplier<InvalidValueException> over =
                () -> new InvalidValueException(before.title() + " is over, so it cannot be paid for in another way.");
        return Edit.all(
                new PutItem(fromNow(inputs, wanted).orElseThrow(over)),
                new PutItem(pastOf(inputs, before, fromNow(inputs, before).orElseThrow(over))));
    }

    /** Multiplies the tokens that are still to come. Provisioned throughput is paid by the hour, so it is never split. */
    public static Edit scaled(PlanningInputs inputs, TokenWorkload work, BigDecimal factor) {
        TokenWorkload ahead = ahead(inputs, work).orElse(null);
        if (ahead == null) {
            return plan -> plan;
        }
        boolean whole = work.way().isProvisioned() || !hasBegun(inputs, work);
        UnaryOperator<BigDecimal> times = tokens -> tokens.multiply(factor).setScale(0, RoundingMode.HALF_UP);
        Edit scaled = new PutItem((whole ? work : ahead)
                .with(copy -> copy.inputTokens(times.apply(copy.inputTokens()))
                        .outputTokens(times.apply(copy.outputTokens()))));
        return whole ? scaled : Edit.all(scaled, new PutItem(pastOf(inputs, work, ahead)));
    }

    /** What is left of a workload without the part that is {@code replaced} from now on. */
    private static TokenWorkload pastOf(PlanningInputs inputs, TokenWorkload before, TokenWorkload replaced) {
        String until = ", until " + Dates.day(inputs.now(), inputs.zone());
        return before.with(copy -> {
            copy.id(new FreshIds(inputs.plan()).from(before.id() + " earlier"));
            copy.name(before.title()
                            .substring(0, Math.min(before.title().length(), Limits.NAME_LENGTH - until.length()))
                    + until);
            copy.to(replaced.from());
            copy.inputTokens(before.inputTokens().subtract(replaced.inputTokens()));
            copy.outputTokens(before.outputTokens().subtract(replaced.outputTokens()));
        });
    }
}
