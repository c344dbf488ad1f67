package gpuplan.ui.calendar.paint;

import gpuplan.app.fit.FitMark;
import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.ExtraCost;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Provider;
import gpuplan.ui.calendar.geometry.Figure;
import gpuplan.ui.calendar.words.ReservationHeading;
import gpuplan.ui.calendar.words.WorkLabel;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What the painters need from an evaluation, worked out once and not for every frame. Labels wait until they are seen. */
public final class CalendarData {

    private final Evaluation evaluation;
    private final Map<Provider, Total> expensed = new TreeMap<>();
    private final Map<Provider, String> deals = new HashMap<>();
    private final Set<String> faulty;
    private final List<FitMark> marks;
    private final IdentityHashMap<FallbackStep, ExtraCost> extraCosts = new IdentityHashMap<>();
    private final Map<FigureKey, WorkLabel> labels = new HashMap<>();
    private final Map<String, ReservationHeading> headings = new HashMap<>();

    /** A figure's runs follow one another, so the first and their number say which they are. */
    private record FigureKey(String workloadId, int firstRun, int runs) {}

    public CalendarData(Evaluation evaluation) {
        this(evaluation, List.of());
    }

    /** {@code marks} point out what is new in a plan that is only previewed. */
    public CalendarData(Evaluation evaluation, List<FitMark> marks) {
        this.marks = marks;
        this.evaluation = evaluation;
        Ledger ledger = evaluation.ledger();
        ledger.rows()
                .forEach(row -> ledger.providerOf(row)
                        .ifPresent(provider -> expensed.merge(provider, ledger.expensedInPeriod(row), Total::plus)));
        ledger.accounts().forEach(account -> deals.put(account.cloud(), describeDeals(account.cloud())));
        faulty = evaluation.findings(Severity.ERROR).stream()
                .map(Finding::subject)
                .collect(Collectors.toSet());
    }

    private String describeDeals(Provider cloud) {
        Function<Charge, Money> sum = charge -> evaluation
                .ledger()
                .expensedInPeriod(key -> key.charge() == charge && cloud.is(key.cloud()))
                .known();
        Money credits = Money.ZERO.minus(sum.apply(Charge.CREDIT));
        Money shortfall = sum.apply(Charge.SHORTFALL);
        return (credits.signum() == 0
                        ? ""
                        : " after credits, "
                                + expensedOn(cloud).plus(Total.of(credits)).whole() + " before")
                + (shortfall.signum() == 0 ? "" : ", with a shortfall of " + shortfall.whole());
    }

    public Evaluation evaluation() {
        return evaluation;
    }

    public List<FitMark> marks() {
        return marks;
    }

    Total expensedOn(Provider provider) {
        return expensed.getOrDefault(provider, Total.ZERO);
    }

    /** What follows a provider's total, such as " after credits, $88,490 before"; "" if it needs nothing. */
    String dealsOf(Provider provider) {
        return deals.getOrDefault(provider, "");
    }

    /** Whether the item with this id has an error. */
    boolean isFaulty(String id) {
        return faulty.contains(id);
    }

    ExtraCost extraCostOf(FallbackChain chain, FallbackStep step) {
        return extraCosts.computeIfAbsent(
                step, unseen -> chain.extraCostOf(step, evaluation.schedule(), evaluation.ledger()));
    }

    WorkLabel labelOf(Figure figure) {
        FigureKey key = new FigureKey(
                figure.workload().id(),
                figure.bars().get(0).run().index(),
                figure.bars().size());
        return labels.computeIfAbsent(key, unseen -> WorkLabel.of(evaluation, figure.runs()));
    }

    ReservationHeading headingOf(ResolvedReservation reservation) {
        return headings.computeIfAbsent(reservation.id(), unseen -> ReservationHeading.of(evaluation, reservation));
    }
}
