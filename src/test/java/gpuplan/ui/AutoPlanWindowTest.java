package gpuplan.ui;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.RealisticQuarters;
import java.io.IOException;
import java.nio.file.Files;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class AutoPlanWindowTest extends WindowTest {
    @Test
    void aProposalIsShownAcceptedAndUndoneInOneStep() throws IOException {
        String ohio = "'assurance':'reserved','regions':['us-east-2'],'earliestStart':'2027-02-01'";
        openPlan(
                workloads(
                        h100s("a", 64, 30, ohio),
                        h100s("b", 64, 17, ohio),
                        h100s("big", 64, 300, ohio, "'priority':'could'")),
                "'budget':20000");
        clickOn("#auto-plan");
        // Both in one block of 8 × 48 × 47.757.
        expectWords("#goal-cheapest", "$18,339", "of $20,000 budget", "1 region · 1 left out");
        expectWords("#proposed-changes", "more budget would admit it", "Drafted");
        expectWords("#goal-safest", "Riskiest must on time", "$18,339");
        expectExpensed("$0");
        clickOn("#accept-proposal");
        expectExpensed("$18,339");
        shortcut(KeyCode.Z);
        expectExpensed("$0");
    }

    @Test
    void aJobIsTrimmedInPlaceOfAnExtensionAndTheCostOfARegionIsKept() throws IOException {
        openPlan(
                "'regions':['us-east-2']",
                reservations(reservation("r", BLOCK, 8, "02-01T11:30", "02-08T11:30", "'status':'booked','fee':60000")),
                workloads(h100s("w", 64, 168, "'earliestStart':'2027-02-01'")));
        clickOn("#auto-plan");
        // A day more of 8 nodes at 47.757.
        expectWords("#goal-cheapest", "$69,169", "$9,169 new spend");
        expectWords("#proposed-changes", "Trim to 167.5 h");
        clickOn(".trim-job");
        expectWords("#goal-cheapest", "$60,000", "$0 new spend", "Optimal");
        fill("each-further-region", "4000");
        type(KeyCode.ENTER);
        eventually(() -> assertThat(stored().costOfRegion()).isEqualByComparingTo("4000"));
        expectWords("#planning-status", "The plan has changed");
    }

    @Test
    void aSearchThatIsStoppedGivesItsBestAndAnEditMakesThatStale() throws IOException {
        start(Files.writeString(folder.resolve("plan.json"), Fixtures.fileOf(new RealisticQuarters(1).plan(90))));
        shortcut(KeyCode.SHIFT, KeyCode.A);
        expectWords("#goal-cheapest", "best so far");
        clickOn("#stop-planning");
        expectWords("#goal-safest", "Stopped before");
        expectWords("#goal-cheapest", "of the best possible");
        // A second click on Stop lands on nothing that starts another search.
        clickOn("#stop-planning");
        assertThat(lookup("#start-planning").query().isDisabled()).isFalse();
        assertThat(lookup("#accept-proposal").query().isFocused()).isFalse();
        clickOn("#accept-proposal");
        eventually(() -> assertThat(stored().workloads())
                .allMatch(workload -> !workload.runs().isEmpty()));
        assertThat(errors(evaluate(stored()))).isEmpty();
        clickOn("#auto-plan");
        shortcut(KeyCode.Z);
        expectWords("#planning-status", "The plan has changed");
        assertThat(lookup("#accept-proposal").query().isDisabled()).isTrue();
    }
}
