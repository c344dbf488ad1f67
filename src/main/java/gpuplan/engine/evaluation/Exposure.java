package gpuplan.engine.evaluation;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.Discount;
import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.Obligation;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.TokenLoad;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Commitment;
import gpuplan.model.plan.Item;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.TokenWorkload;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.text.Words;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a plan's purchases bind it to, from the start of its period.
 *
 * @param today what would be spent or owed if everything were cancelled now
 * @param onceBooked the same, had every draft and quote just been booked: what approving the plan makes non-refundable
 */
public record Exposure(List<Purchase> purchases, Total today, Total onceBooked) {
    /**
     * A reservation, a commitment or Provisioned Throughput.
     *
     * @param size such as "8 × p5.48xlarge in us-east-2"
     * @param cost a commitment's includes the use that it covers, so these do not add up
     * @param freeToCancelUntil null if it never is, if the bill simply stops, or if that moment has passed
     */
    public record Purchase(
            Item item,
            String title,
            BuyingOption option,
            String size,
            Status status,
            Window term,
            Total cost,
            Total today,
            Total onceBooked,
            @Nullable Instant freeToCancelUntil,
            String reference) {}

    /** What no purchase accounts for of {@link #today}: elapsed hours of runs, tokens and other costs. */
    public Total spentAsItRanToday() {
        return purchases.stream().map(Purchase::today).reduce(today, Total::minus);
    }

    /** The same of {@link #onceBooked}, in which commitments that are drafts today cover some of those hours. */
    public Total spentAsItRanOnceBooked() {
        return purchases.stream().map(Purchase::onceBooked).reduce(onceBooked, Total::minus);
    }

    /** The purchases come in the order in which they start. */
    public static Exposure of(Evaluation evaluation) {
        Situation allBooked = evaluation.situation().with(allBooked(evaluation.plan()));
        Ledger booked = new Ledger(new Schedule(allBooked), new Prices(allBooked));
        List<Purchase> purchases = Stream.of(
                        evaluation.schedule().supply().holdings().stream()
                                .filter(holding -> holding.status() != Status.CANCELLED
                                        || !evaluation
                                                .ledger()
                                                .item(holding.id())
                                                .rows()
                                                .isEmpty())
                                .map(holding -> reservation(evaluation, booked, holding)),
                        evaluation.ledger().commitments().stream()
                                .map(use -> commitment(evaluation, booked, use.discount())),
                        evaluation.plan().tokenWorkloads().stream()
                                .filter(work -> work.way().isProvisioned())
                                .map(work -> throughput(evaluation, booked, work)))
                .flatMap(kind -> kind)
                .sorted(Comparator.comparing(purchase -> purchase.term().start()))
                .toList();
        return new Exposure(purchases, evaluation.totals().committed(), booked.committed());
    }

    private static Plan allBooked(Plan plan) {
        UnaryOperator<Status> booked = status -> status == Status.CANCELLED ? status : Status.BOOKED;
        return plan.with(copy -> {
            copy.reservations = plan.reservations().stream()
                    .map(reservation -> reservation.with(bought -> bought.status = booked.apply(bought.status)))
                    .toList();
            copy.commitments = plan.commitments().stream()
                    .map(commitment -> commitment.with(bought -> bought.status = booked.apply(bought.status)))
                    .toList();
            copy.tokenWorkloads = plan.tokenWorkloads().stream()
                    .map(work -> work.way().isProvisioned() ? work.with(bought -> bought.status = Status.BOOKED) : work)
                    .toList();
        });
    }

    private static Purchase reservation(Evaluation evaluation, Ledger booked, Holding holding) {
        Reservation reservation = holding.reservation();
        ItemCost cost = evaluation.ledger().item(holding.id());
        return new Purchase(
                reservation,
                evaluation.titleOf(holding.id()),
                holding.option(),
                reservation.nodes() + " × " + holding.offering().machine() + " in "
                        + holding.offering().region(),
                holding.status(),
                holding.window(),
                cost.total(),
                cost.committed(),
                booked.item(holding.id()).committed(),
                Obligation.freeToCancelUntil(holding)
                        .filter(until -> holding.status() != Status.CANCELLED
                                && until.isAfter(evaluation.situation().now()))
                        .orElse(null),
                reservation.providerId());
    }

    private static Purchase commitment(Evaluation evaluation, Ledger booked, Discount discount) {
        Commitment commitment = discount.commitment();
        return new Purchase(
                commitment,
                commitment.title(),
                discount.option(),
                discount.sizeText() + ", " + discount.scopeText(),
                commitment.status(),
                commitment.term(),
                Total.of(discount.wholeTerm().amount()),
                evaluation.ledger().item(commitment.id()).committed(),
                booked.item(commitment.id()).committed(),
                null,
                commitment.providerId());
    }

    private static Purchase throughput(Evaluation evaluation, Ledger booked, TokenWorkload work) {
        ItemCost cost = evaluation.ledger().item(work.id());
        return new Purchase(
                work,
                work.title(),
                evaluation.situation().catalog().rules().option(work.way().option()),
                Words.count(requireNonNull(work.units()), "unit") + " of " + work.model(),
                work.status(),
                TokenLoad.of(evaluation.plan(), work).paid(),
                cost.total(),
                cost.committed(),
                booked.item(work.id()).committed(),
                null,
                "");
    }
}
