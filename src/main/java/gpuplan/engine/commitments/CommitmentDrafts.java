package gpuplan.engine.commitments;

import gpuplan.engine.billing.Meter;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Machine;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.CommitmentBuilder;
import gpuplan.model.time.Instants;
import java.math.BigDecimal;
import java.time.Instant;

/** New commitments, in the shape that their option is sold in. */
public final class CommitmentDrafts {
    private CommitmentDrafts() {}

    /** One whose scope just takes in a meter. The size is in nodes or in dollars an hour, as the option is sold. */
    public static Commitment of(
            String id, BuyingOption option, int years, Instant start, Meter meter, BigDecimal size) {
        CommitmentTerms terms = option.commitmentTerms();
        CommitmentBuilder draft = Commitment.builder(id, option.id(), years, start);
        draft.region(
                terms.scope() == CommitmentTerms.Scope.ANY
                        ? ""
                        : meter.offering().region());
        draft.family(terms.scope() == CommitmentTerms.Scope.FAMILY ? meter.family() : "");
        draft.machine(terms.countsNodes() ? meter.offering().machine() : "");
        draft.nodes(terms.countsNodes() ? size.intValueExact() : null);
        draft.hourly(terms.countsNodes() ? null : size);
        return draft.build();
    }

    /** The first start in the period that is not past. */
    public static Instant firstStart(PlanningInputs inputs, BuyingOption option) {
        return option.commitmentTerms()
                .firstStart(
                        Instants.later(
                                inputs.now(),
                                inputs.billingPeriod(option.provider()).start()),
                        option.provider().billingZone());
    }

    /** With an id that the plan lacks, and a name that says what it is. */
    public static Commitment named(Plan plan, BuyingOption option, Commitment draft) {
        String scope = draft.family() + Machine.labelOf(draft.machine());
        String name = draft.name().isBlank() ? option.label() + (scope.isEmpty() ? "" : " for " + scope) : draft.name();
        return draft.with(copy -> {
            copy.name(name);
            copy.id(new FreshIds(plan).from(name));
        });
    }
}
