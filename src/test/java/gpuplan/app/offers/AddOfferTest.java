package gpuplan.app.offers;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.tokens;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.Fixtures;
import gpuplan.app.edits.EditResult.Change;
import gpuplan.app.edits.EditResult.Refusal;
import gpuplan.engine.advice.TokenAdvice;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.offers.TokenOffer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.TokenWay;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class AddOfferTest {
    private static final String JOB =
            workloads(h100s("job", 16, 100, "'name':'Job','earliestStart':'2027-02-01','deadline':'2027-02-28'"));
    private static final Offering CALENDAR = new Offering("gcp-calendar", "a3-highgpu-8g", "us-central1");
    private static final Offering FALLBACK = new Offering("aws-on-demand", "p5.48xlarge", "us-east-2");

    private final Evaluation before = evaluate(JOB, "'budget':10000");
    private final Workload job = before.plan().workloads().get(0);

    private static Offer calendarIn(Comparison comparison) {
        return comparison.rows().stream()
                .filter(row -> row.offering().equals(CALENDAR) && row.commitment() == null)
                .findFirst()
                .orElseThrow();
    }

    private Change add(List<Fallback> fallbacks) {
        return (Change)
                AddOffer.forGpus(before.inputs(), job, calendarIn(Comparison.of(before.inputs(), job)), fallbacks);
    }

    @Test
    void anOfferDraftsItsReservationAndBringsItsFallbacks() {
        Change change = add(List.of(Fallback.of(FALLBACK)));
        Plan after = change.edit().applyTo(before.plan());
        // 2 nodes × 100 h × $41.60.
        assertThat(change.news())
                .isEqualTo("Job is in the plan: GCP Calendar mode, $8,320. It is a draft; nothing is booked.");
        assertThat(after.reservations())
                .extracting(Reservation::offering, Reservation::nodes)
                .containsExactly(tuple(CALENDAR, 2));
        assertThat(after.workloads().get(0).fallbacks()).containsExactly(Fallback.of(FALLBACK));
    }

    @Test
    void anOfferForOtherHoursThanTheWorkloadNowHasIsRefused() {
        Offer shown = calendarIn(Comparison.of(before.inputs(), job));
        assertThat(AddOffer.forGpus(before.inputs(), job.withHours(BigDecimal.valueOf(200)), shown, List.of()))
                .isEqualTo(new Refusal(
                        "Nothing was added. The figures have just changed. Look them over, and add again."));
    }

    @Test
    void theImpactGivesTheBudgetLeftAndKnowsAnOfferThatIsInThePlan() {
        Comparison comparison = Comparison.of(before.inputs(), job);
        OfferImpact impact = OfferImpact.of(before, comparison, calendarIn(comparison));
        assertThat(impact.figures()).containsEntry("Budget left", "$1,680");
        assertThat(impact.unchanged()).isFalse();
        assertThat(impact.replaced()).isEmpty();
        assertThat(impact.fallbacks()).isNotEmpty();

        Evaluation placed = add(List.of()).impactOn(before).after();
        Workload onIt = placed.plan().workloads().get(0);
        Comparison again = Comparison.of(placed.inputs(), onIt);
        assertThat(OfferImpact.of(placed, again, calendarIn(again)).unchanged()).isTrue();
        Comparison longer = Comparison.of(placed.inputs(), onIt.withHours(BigDecimal.valueOf(200)));
        OfferImpact dearer = OfferImpact.of(placed, longer, calendarIn(longer));
        assertThat(dearer.figures()).containsEntry("Over budget by", "$6,640");
        assertThat(dearer.replaced()).startsWith("This replaces its planned runs, and deletes the draft");
    }

    @Test
    void aFallbackIsAppended() {
        Change change = (Change) AddOffer.asFallback(job, FALLBACK, "On demand");
        assertThat(change.news()).isEqualTo("On demand is fallback 1 for Job.");
        assertThat(change.edit().applyTo(before.plan()).workloads().get(0).fallbacks())
                .containsExactly(Fallback.of(FALLBACK));
    }

    @Test
    void tokensThatHaveBeenServedStayAsTheyWerePaidFor() {
        // Ten of the quarter's 90 days have passed.
        PlanningInputs inputs = new PlanningInputs(
                plan(tokens("90000000", "90000000", "'urgent':false")), CATALOG, Fixtures.at("01-11T00:00"));
        TokenWorkload chat = inputs.plan().tokenWorkloads().get(0);
        TokenOffer batch = TokenAdvice.of(inputs, chat).best().orElseThrow();
        Change change = (Change) AddOffer.forTokens(inputs, chat, batch);
        assertThat(change.news()).isEqualTo("chat is in the plan: Batch, from now on.");
        assertThat(change.edit().applyTo(inputs.plan()).tokenWorkloads())
                .extracting(TokenWorkload::way, work -> work.inputTokens().intValue())
                .containsExactly(tuple(TokenWay.BATCH, 80_000_000), tuple(TokenWay.ON_DEMAND, 10_000_000));
        assertThat(AddOffer.forTokens(inputs, chat.with(copy -> copy.urgent(true)), batch))
                .isInstanceOf(Refusal.class);
    }
}
