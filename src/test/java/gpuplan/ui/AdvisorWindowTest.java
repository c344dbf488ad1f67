package gpuplan.ui;

import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class AdvisorWindowTest extends WindowTest {
    private void expectAdvice(String start) {
        eventually(() -> assertThat(text("#recommended")).startsWith(start));
    }

    @Test
    void aRunIsEstimatedAdvisedAndAddedAsOneStep() throws IOException {
        openPlan();
        clickOn("#go-advisor");
        fill("name", "Small model");
        clickOn("#next");
        fill("gpus", "64");
        clickOn("Parameters and tokens");
        fill("parameters", "7b");
        fill("tokens", "200B");
        // 6 × 7e9 × 2e11 ÷ (989e12 × 0.3 × 3,600) = 7,864 GPU-hours, or 122.9 h on 64.
        eventually(() -> assertThat(wordsIn("#estimate")).contains("About 122.9 h on 64 GPUs"));
        clickOn("#next");
        fill("earliest-start", "1 Feb 2027");
        fill("deadline", "10 Feb 2027");
        clickOn("#next").clickOn("#next").clickOn("#next");
        expectAdvice("GCP Calendar mode, $40,934");
        assertThat(wordsIn("#would-change")).contains("wins if", "per node-hour or less");
        assertThat(wordsIn("#ruled-out")).contains("AWS Spot", "no checkpoints");
        clickOn("#back").clickOn("#back").clickOn("#back");
        assertThat(lookup("#field-deadline .text-field").<TextField>query().getText())
                .isEqualTo("10 Feb 2027");
        clickOn("The dates may slip").clickOn("#step-recommendation");
        expectAdvice("GCP Flex-start");
        interact(() -> lookup("#weight-certainty").query().requestFocus()).type(KeyCode.RIGHT, 8);
        expectAdvice("GCP Calendar mode");
        clickOn("#add-to-plan");
        expectExpensed("$40,934");
        eventually(() -> assertThat(stored().workloads())
                .singleElement()
                .matches(job ->
                        job.id().equals("small-model") && job.worstCaseHours().compareTo(job.hours()) > 0));
        shortcut(KeyCode.Z);
        eventually(() -> assertThat(stored()).isEqualTo(plan()));
    }

    @Test
    void anotherLineThanTheBestCanBeTaken() throws IOException {
        openPlan("'clouds':['aws']");
        clickOn("#go-advisor").clickOn("Serving");

        clickOn("#step-recommendation");
        eventually(() -> assertThat(wordsIn("#decision")).contains("AWS On demand"));
        clickOn(lookup("#decision .label").lookup("AWS On demand").<Node>query())
                .clickOn("#add-to-plan");
        // 2,160 h × 55.04.
        expectExpensed("$118,886");
    }

    @Test
    void enterGoesOnFromEveryStep() throws IOException {
        openPlan();
        clickOn("#go-advisor").clickOn("Batch").type(KeyCode.ENTER, 5);
        expectAdvice("GCP Flex-start");
    }

    @Test
    void theWorkloadCanBeChangedAndAStepClickedInTheMiddleOfTyping() throws IOException {
        openPlan(workloads(h100s("first", 8, 10), h100s("second", 16, 20)));
        clickOn("#go-advisor").clickOn("#field-workload").type(KeyCode.DOWN, KeyCode.ENTER);
        eventually(() -> assertThat(wordsIn("#step-size")).contains("16 × H100"));
        fill("name", "Renamed");
        clickOn("#step-recommendation");
        expectAdvice("GCP");
    }
}
