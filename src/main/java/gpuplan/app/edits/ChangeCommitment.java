package gpuplan.app.edits;

import gpuplan.engine.billing.Meter;
import gpuplan.engine.commitments.CommitmentDrafts;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Price;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Term;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** Changes what a draft commitment buys, and drops the rates that no longer apply to it. */
public final class ChangeCommitment {
    private ChangeCommitment() {}

    /** A rate is for one term, so every rate goes. */
    public static Commitment term(Commitment draft, int years) {
        return draft.with(copy -> copy.years(years).rates(List.of()).rate(null));
    }

    public static Commitment machine(Commitment draft, String machine) {
        return draft.with(copy -> copy.machine(machine).rate(null));
    }

    public static Commitment region(Commitment draft, String region) {
        return draft.with(copy -> copy.region(region).rate(null));
    }

    /** The draft keeps its term and its start date. Its size becomes a placeholder in the option's own unit. */
    public static Commitment option(Evaluation evaluation, Commitment draft, BuyingOption option) {
        ZoneId oldZone =
                evaluation.inputs().rules().option(draft.option()).provider().billingZone();
        Instant start = draft.start()
                .atZone(oldZone)
                .withZoneSameLocal(option.provider().billingZone())
                .toInstant();
        Commitment fresh = placeholder(evaluation, option, draft.years(), start);
        return draft.with(copy -> {
            copy.option(option.id());
            copy.start(fresh.start());
            copy.hourly(fresh.hourly());
            copy.family(fresh.family());
            copy.machine(fresh.machine());
            copy.region(fresh.region());
            copy.nodes(fresh.nodes());
            copy.rates(List.of());
            copy.rate(null);
        });
    }

    /** One node of what the plan uses most on the option's cloud, or the dollars that this node would cost an hour. */
    static Commitment placeholder(Evaluation evaluation, BuyingOption option, int years, Instant start) {
        Offering used = new DefaultOffering(evaluation).likelyUnder(option);
        Meter meter = Meter.of(used, evaluation.inputs().catalog().machine(used).orElseThrow(), null);
        Optional<Price> rate = evaluation.market().prices().rate(meter.rateKey(new Term(option.id(), years)));
        BigDecimal size = option.commitmentTerms().countsNodes()
                ? BigDecimal.ONE
                : rate.map(Price::dollars).orElse(BigDecimal.ONE);
        return CommitmentDrafts.of("new", option, years, start, meter, size);
    }
}
