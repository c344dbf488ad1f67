package gpuplan.app.edits;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.engine.commitments.CommitmentDrafts;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.catalog.HostedModel;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.rules.BilledService;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.rules.Terms;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Instants;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;

/** Adds an item that the user has filled in, and gives the item that each form starts from. */
public final class AddItem {
    private static final Duration USUAL_RESERVATION = Duration.ofDays(7);

    private AddItem() {}

    /** One node for a week, from the first start in the plan's period that can still be booked. */
    public static Reservation blankReservation(Evaluation evaluation) {
        PlanningInputs inputs = evaluation.inputs();
        Offering offering = new DefaultOffering(evaluation).likely(PurchaseModel::reserves);
        Terms terms = inputs.terms(offering);
        Instant start = terms.nextStart(Instants.later(
                inputs.plan().period().in(inputs.zone()).start(), terms.firstBookableStart(inputs.now())));
        return Reservation.draft(
                freshId(inputs, "reservation"), offering, 1, SaleableShapes.atLeast(terms, start, USUAL_RESERVATION));
    }

    public static Workload blankWorkload(PlanningInputs inputs) {
        return Workload.builder(freshId(inputs, "workload"), "H100", 8, BigDecimal.valueOf(100))
                .name("New workload")
                .build();
    }

    public static Commitment blankCommitment(Evaluation evaluation) {
        BuyingOption first = DefaultOffering.options(evaluation.inputs(), PurchaseModel::isCommitment)
                .get(0);
        return ChangeCommitment.placeholder(
                evaluation, first, 1, CommitmentDrafts.firstStart(evaluation.inputs(), first));
    }

    public static TokenWorkload blankTokenWorkload(PlanningInputs inputs) {
        String model = inputs.catalog().longTerm().models().stream()
                .map(HostedModel::name)
                .findFirst()
                .orElse("Model");
        return TokenWorkload.builder(freshId(inputs, "tokens"), model, new BigDecimal("1e9"), new BigDecimal("1e8"))
                .name("New Bedrock workload")
                .build();
    }

    public static OtherUsage blankUsage() {
        return OtherUsage.builder("usage", BilledService.EC2, BigDecimal.ONE)
                .name("New usage")
                .build();
    }

    /** A reservation's name is optional. Without one, the reservation keeps its id. */
    public static Change of(PlanningInputs inputs, Reservation filled) {
        return Change.adding(
                "Add reservation",
                filled.name().isBlank() ? filled : filled.with(copy -> copy.id(freshId(inputs, filled.name()))));
    }

    public static Change of(PlanningInputs inputs, Workload filled) {
        return Change.adding("Add workload", filled.with(copy -> copy.id(freshId(inputs, filled.title()))));
    }

    public static Change of(PlanningInputs inputs, Commitment filled) {
        BuyingOption option = inputs.rules().option(filled.option());
        return Change.adding("Add commitment", CommitmentDrafts.named(inputs.plan(), option, filled));
    }

    public static Change of(PlanningInputs inputs, TokenWorkload filled) {
        return Change.adding("Add Bedrock workload", filled.with(copy -> copy.id(freshId(inputs, filled.title()))));
    }

    public static Change of(PlanningInputs inputs, OtherUsage filled) {
        return Change.adding("Add usage", filled.with(copy -> copy.id(freshId(inputs, filled.title()))));
    }

    private static String freshId(PlanningInputs inputs, String name) {
        return new FreshIds(inputs.plan()).from(name);
    }
}
