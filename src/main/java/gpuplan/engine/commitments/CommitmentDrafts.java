package gpuplan.engine.commitments;

import gpuplan.engine.billing.Meter;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.supply.Commitment;
import gpuplan.model.time.Instants;
import java.math.BigDecimal;
import java.time.Instant;

/** New commitments, in the shape that their option is sold in. */
public final class CommitmentDrafts {
    private CommitmentDrafts() {}

    /** A commitment with the narrowest scope that covers a meter. Its size is in nodes or in dollars an hour. */
    public static Commitment of(
            String id, BuyingOption option, int years, Instant start, Meter meter, BigDecimal size) {
        CommitmentTerms terms = option.commitmentTerms();
        Offering offering = meter.offering();
        return Commitment.builder(id, option.id(), years, start)
                .region(terms.scope() == CommitmentTerms.Scope.ANY ? "" : offering.region())
                .family(terms.scope() == CommitmentTerms.Scope.FAMILY ? meter.family() : "")
                .machine(terms.countsNodes() ? offering.machine() : "")
                .nodes(terms.countsNodes() ? size.intValueExact() : null)
                .hourly(terms.countsNodes() ? null : size)
                .build();
    }

    /** The first start in the period that is not past. */
    public static Instant firstStart(PlanningInputs inputs, BuyingOption option) {
        Instant earliest = Instants.later(
                inputs.now(), inputs.billingPeriod(option.provider()).start());
        return option.commitmentTerms().firstStart(earliest, option.billingZone());
    }

    /** The draft with an id that the plan lacks, and a name that says what it is. */
    public static Commitment named(Plan plan, BuyingOption option, Commitment draft) {
        String scope = draft.family() + Machine.labelOf(draft.machine());
        String name = draft.name().isBlank() ? option.label() + (scope.isEmpty() ? "" : " for " + scope) : draft.name();
        return draft.with(copy -> copy.name(name).id(new FreshIds(plan).from(name)));
    }
}
