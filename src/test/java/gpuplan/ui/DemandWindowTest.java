package gpuplan.ui;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.ui.controls.Chooser;
import java.io.IOException;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** Makes and edits each type of demand in the forms. */
class DemandWindowTest extends WindowTest {
    private void pick(String field, String choice) {
        Chooser<String> list = lookup(field).query();
        interact(() -> {
            list.setValue(choice);
            list.commit();
        });
    }

    private void enter(String query, String text) {
        Node control = top(query);
        TextField box = control instanceof TextField plain ? plain : (TextField) control.lookup(".text-field");
        interact(() -> {
            box.requestFocus();
            box.setText(text);
        });
        push(query.contains("field-") && top("#sheets").isVisible() ? KeyCode.TAB : KeyCode.ENTER);
    }

    @Test
    void aNightlyJobIsAddedAndThenBecomesARampAndAPool() throws IOException {
        openPlan();
        clickOn("#go-workloads");
        fire("#add-workload");
        pick("#sheets #field-demand", "Recurring job");
        pick("#sheets #field-repeats", "Nightly or daily");
        expectWords("#sheets", "Each run takes 100 h, and must end within 24 h.");
        enter("#field-hours", "4");
        expectWords("#sheets", "90 runs, 2,880 GPU-hours");
        confirmWhenReady();
        expectWords("#workloads", "Every day", "2,880");

        pick("#inspector #field-demand", "Service");
        fire("#inspector #add-step");
        fire("#inspector #add-step");
        enter("#step-2-from", "soon");
        expectWords("#inspector", "is not a date");
        enter("#step-2-from", "15 Mar");
        fire("#step-1-remove");
        // 8 GPUs for 1,752 h, and 32 for 408 h.
        expectWords("#inspector", "27,072 GPU-hours on 8 to 32 GPUs");

        pick("#inspector #field-demand", "Pool");
        expectWords("#workloads", "27,072", "8 to 32");
        eventually(() -> assertThat(stored().workloads().get(0).standing()).isTrue());

        clickOn("8 to 32").write("16-64", 0).type(KeyCode.ENTER);
        expectWords("#inspector", "GPU-hours on 16 to 64 GPUs");
    }
}
