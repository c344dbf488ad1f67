package gpuplan.engine.billing;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.sizing.Situation;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Commitment;
import gpuplan.model.plan.OtherUsage;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.Term;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A commitment with its rules and price looked up.
 *
 * @param price of one unit for an hour: a node, or the whole hourly amount of a savings plan; null if it is unknown
 */
public record Discount(
        Commitment commitment,
        BuyingOption option,
        @Nullable Price price) {

    /** In the order in which providers apply them. */
    static final Comparator<Discount> IN_TURN = Comparator.comparing(
                    (Discount discount) -> discount.terms().order())
            .thenComparing(discount -> discount.commitment().start());

    public static Discount of(Situation situation, Prices prices, Commitment commitment) {
        BigDecimal stated = commitment.hourly() != null ? commitment.hourly() : commitment.rate();

        Price price = stated != null
                ? stated(commitment, stated)
                : prices.committed(
                                commitment,
                                new RateKey(
                                        new Offering(commitment.option(), commitment.machine(), commitment.region()),
                                        commitment.years()))
                        .map(listed -> asSigned(commitment, listed))
                        .orElse(null);
        return new Discount(commitment, situation.catalog().rules().option(commitment.option()), price);
    }

    private static Price stated(Commitment commitment, BigDecimal dollars) {
        return Price.of(dollars, null, Prices.basisOfStated(commitment.status()));
    }

    /** Nobody has confirmed that a list price is what was signed. */
    private static Price asSigned(Commitment commitment, Price price) {
        return commitment.status() == Status.BOOKED && price.basis() != Basis.YOURS
                ? price.withBasis(Basis.ESTIMATED)
                : price;
    }

    /** Whether its whole term is owed. One that is in force though cancelled was cancelled too late. */
    public boolean isBinding() {
        return commitment.isLocked();
    }

    /** Those of a plan that are in force. */
    public static List<Discount> allOf(Situation situation, Prices prices) {
        return situation.plan().commitments().stream()
                .filter(commitment -> commitment.isInForce(situation.zone()))
                .map(commitment -> of(situation, prices, commitment))
                .sorted(IN_TURN)
                .toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Discount discount
                && commitment.equals(discount.commitment)
                && option.equals(discount.option)
                && Objects.equals(price, discount.price);
    }

    /** Every covered ledger row is looked up by its commitment, and hashing all of an option's rules each time would be slow. */
    @Override
    public int hashCode() {
        return id().hashCode();
    }

    public String id() {
        return commitment.id();
    }

    public CommitmentTerms terms() {
        return option.commitmentTerms();
    }

    /** Such as "AWS Compute Savings Plan, 1 year". */
    public String title() {
        return option.title() + ", " + Words.count(commitment.years(), "year");
    }

    public Term term() {
        return new Term(option.id(), commitment.years());
    }

    public boolean covers(Meter meter) {
        boolean inRegion = commitment.region().equals(meter.offering().region());
        return meter.isOpenTo(terms())
                && switch (terms().scope()) {
                    case ANY -> true;
                    case FAMILY -> inRegion && commitment.family().equals(meter.family());
                    case MACHINE ->
                        inRegion && commitment.machine().equals(meter.offering().machine());
                };
    }

    /** What a covered unit-hour is expensed at. */
    public Optional<Price> rateFor(Meter meter, Prices prices) {
        if (terms().countsNodes()) {
            return Optional.ofNullable(price);
        }
        OtherUsage usage = meter.usage();
        return Optional.ofNullable(usage)
                .map(other -> other.committedRates().get(term()))
                .map(dollars -> Price.of(dollars, null, Basis.YOURS))
                .or(() -> meter.countsNodes() ? perNodeHour(meter, prices) : Optional.empty());
    }

    /** A savings plan's own signed rate comes before the plan's. */
    private Optional<Price> perNodeHour(Meter meter, Prices prices) {
        return commitment
                .signedRate(meter.offering())
                .map(dollars -> stated(commitment, dollars))
                .or(() -> prices.committed(commitment, meter.rateKey(term()))
                        .map(listed -> asSigned(commitment, listed)));
    }

    /** What it gives in each hour of its term: nodes, or dollars at committed rates. */
    public BigDecimal size() {
        return terms().countsNodes()
                ? BigDecimal.valueOf(requireNonNull(commitment.nodes()))
                : requireNonNull(commitment.hourly());
    }

    /** Such as "2 nodes" or "$86.688 an hour". */
    public String sizeText() {
        return terms().sizeText(size());
    }

    /** Such as "p5 in us-east-1", or "any region". */
    public String scopeText() {
        return switch (terms().scope()) {
            case ANY -> "any region";
            case FAMILY -> commitment.family() + " in " + commitment.region();
            case MACHINE -> commitment.machine() + " in " + commitment.region();
        };
    }

    /** What is owed for a stretch of its term, used or not. */
    public Formula owedFor(Duration length) {
        return terms().countsNodes()
                ? new Formula.NodeHours(size().intValue(), length, price)
                : new Formula.Metered(Hours.seconds(length), "h", price);
    }

    /** What is owed for its term from a moment on, rounded so that the parts of the term add up to the whole. */
    public Total owedFrom(Instant moment) {
        Window term = commitment.term();
        if (!moment.isBefore(term.end())) {
            return Total.ZERO;
        }
        Money whole = wholeTerm().amount();
        Money before = owedFor(Window.between(term.start(), moment).length()).amount();
        return Total.of(whole == null || before == null ? null : whole.minus(before));
    }

    /** For the commitment's own rows. */
    public Account account(Charge charge) {
        return new Account(
                commitment.costCenter(),
                "",
                "",
                commitment.id(),
                option.cloud().id(),
                new Offering(commitment.option(), commitment.machine(), commitment.region()),
                commitment.status().id(),
                charge);
    }

    public Formula wholeTerm() {
        return owedFor(commitment.term().length());
    }
}
