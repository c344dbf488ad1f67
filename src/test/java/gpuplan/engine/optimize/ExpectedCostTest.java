package gpuplan.engine.optimize;

import static gpuplan.Fixtures.SPOT;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.optimize.explain.LeftOut;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/**
 * Spot is $10 a node-hour, and is reclaimed 12 times a day with no restart. Spells average 2 h: a quarter 7.2 h, and the rest 0.267 h. They
 * complete ¼ / (e^(1/7.2) − 1) + ¾ / (e^3.75 − 1) = 1.696 hours between checkpoints, so 100 hours list at $1,000 and are expected to cost $1,179.
 */
class ExpectedCostTest {
    private static final String MARKET = "'clouds':['aws'],'regions':['us-east-2'],'prices':[{" + SPOT
            + ",'rate':10}],'assumptions':{'reclaims-per-day':12,'restart-hours':0}";
    private static final String ANY = "'checkpoints':true,'assurance':'any','costCenter':'lab'";
    private static final String ON_SPOT = runs(run(SPOT, "02-01T00:00"));

    private static Proposal propose(String budget, String... workloads) {
        return new AutoPlanner(evaluate(MARKET, budget, workloads(workloads)), 1)
                .plan(Goal.CHEAPEST, Duration.ofMillis(100), AutoPlanner.Watcher.NONE);
    }

    @Test
    void spotIsAdmittedOnlyIfItsExpectedCostFits() {
        assertThat(propose("'budget':1179", h100s("w", 8, 100, ANY)).leftOut()).isEmpty();
        assertThat(propose("'budget':1100", h100s("w", 8, 100, ANY)).leftOut())
                .extracting(LeftOut::text)
                .containsExactly("The budget does not reach. $79 more budget would admit it.");
    }

    @Test
    void soDoesACostCentersBudget() {
        assertThat(propose("'budgets':{'lab':1100}", h100s("w", 8, 100, ANY)).leftOut())
                .hasSize(1);
    }

    @Test
    void aStartingPlanThatFitsOnlyAtListPriceIsNotKept() {
        assertThat(propose("'budget':1100", h100s("w", 8, 100, ANY, ON_SPOT)).leftOut())
                .hasSize(1);
    }

    @Test
    void pinnedSpotWorkTakesItsExpectedCostFirst() {
        String pinned = h100s("pinned", 8, 100, ANY, "'pinned':true", ON_SPOT);
        assertThat(propose("'budget':2300", pinned, h100s("w", 8, 100, ANY)).leftOut())
                .hasSize(1);
        assertThat(propose("'budget':2400", pinned, h100s("w", 8, 100, ANY)).leftOut())
                .isEmpty();
    }
}
