package gpuplan.engine.sizing;

import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutTokenWorkload;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.Limits;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.TokenWorkload;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Changes how a token workload is paid for. If it has begun, it becomes two, and the tokens until now stay as they were paid for. */
public final class TokenSwitch {
    private TokenSwitch() {}

    /** Provisioned throughput that is still to be bought has not begun, though its start may just have passed. */
    public static boolean hasBegun(Situation situation, TokenWorkload work) {
        boolean unbought =
                work.way().isProvisioned() && work.status() != Status.BOOKED && !Unconfirmed.is(situation, work);
        return !unbought && work.datesIn(situation.plan().period()).start().isBefore(situation.now());
    }

    /** What can still be paid for in another way; empty if its dates are over. */
    public static Optional<TokenWorkload> ahead(Situation situation, TokenWorkload work) {
        return hasBegun(situation, work) ? fromNow(situation, work) : Optional.of(work);
    }

    /** With the tokens in proportion to the time that is left. */
    private static Optional<TokenWorkload> fromNow(Situation situation, TokenWorkload work) {
        Window dates = work.datesIn(situation.plan().period());
        Window left = Window.between(Instants.later(dates.start(), Instants.toTheSecond(situation.now())), dates.end());
        UnaryOperator<BigDecimal> share = tokens -> tokens.multiply(Hours.seconds(left.length()))
                .divide(Hours.seconds(dates.length()), 0, RoundingMode.DOWN);
        return left.isEmpty()
                ? Optional.empty()
                : Optional.of(work.with(copy -> {
                    copy.from = Moment.of(left.start());
                    copy.inputTokens = share.apply(work.inputTokens());
                    copy.outputTokens = share.apply(work.outputTokens());
                }));
    }

    /**
     * The edit that puts {@code wanted} in the plan from now on. The part that has passed gets an id of its own.
     *
     * @param wanted the workload as it should be paid for, over all its dates or only those {@link #ahead}
     * @throws InvalidValueException if its dates are over, or it is not known how it has been paid for so far
     */
    public static Edit to(Situation situation, TokenWorkload wanted) {
        TokenWorkload before =
                situation.plan().item(wanted.id(), TokenWorkload.class).orElse(null);
        if (before == null
                || !hasBegun(situation, before)
                || (before.way() == wanted.way() && Objects.equals(before.units(), wanted.units()))) {
            return new PutTokenWorkload(wanted);
        }
        if (Unconfirmed.is(situation, before)) {
            throw new InvalidValueException("", "Say first whether " + before.title() + " was bought.");
        }
        Supplier<InvalidValueException> over = () ->
                new InvalidValueException("", before.title() + " is over, so it cannot be paid for in another way.");
        TokenWorkload replaced = fromNow(situation, before).orElseThrow(over);
        String until = ", until " + Dates.day(situation.now(), situation.zone());
        TokenWorkload past = before.with(copy -> {
            copy.id = new FreshIds(situation.plan()).from(before.id() + " earlier");
            copy.name =
                    before.title().substring(0, Math.min(before.title().length(), Limits.NAME_LENGTH - until.length()))
                            + until;
            copy.to = replaced.from();
            copy.inputTokens = before.inputTokens().subtract(replaced.inputTokens());
            copy.outputTokens = before.outputTokens().subtract(replaced.outputTokens());
        });
        return Edit.all(new PutTokenWorkload(fromNow(situation, wanted).orElseThrow(over)), new PutTokenWorkload(past));
    }
}
