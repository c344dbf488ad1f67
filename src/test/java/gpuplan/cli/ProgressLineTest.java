package gpuplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.cli.text.ProgressLine;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
    @Test
    void onlyATerminalSeesItAndTheResultWipesIt() {
        StringWriter terminal = new StringWriter();
        StringWriter pipe = new StringWriter();
        try (ProgressLine hidden = new ProgressLine(new PrintWriter(pipe), () -> false);
                ProgressLine shown = new ProgressLine(new PrintWriter(terminal), () -> true)) {
            shown.report("Simulating", 0.437);
            hidden.start();
            shown.start();
            Assertions.assertTimeoutPreemptively(Duration.ofSeconds(20), () -> {
                while (!terminal.toString().contains("Ctrl+C")) {
                    Thread.sleep(50);
                }
            });

            shown.endedBy(new PrintWriter(terminal)).print("Result");
        }

        assertThat(terminal.toString())
                .matches("(\rSimulating: 43% \\(\\d+ s\\)\\. Ctrl\\+C stops it\\.)+\r +\rResult");
        assertThat(pipe.toString()).isEmpty();
    }
}
