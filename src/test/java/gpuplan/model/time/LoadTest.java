package gpuplan.model.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LoadTest {
    private final Random random = new Random(1);

    /** On a coarse grid, so that ends often meet. Some are empty. */
    private Window window() {
        return Window.of(Instant.ofEpochSecond(random.nextInt(20)), Duration.ofSeconds(random.nextInt(6)));
    }

    @Test
    void theStepsInAWindowAreThoseThatOverlapIt() {
        for (int trial = 0; trial < 2000; trial++) {
            Load load = new Load();
            random.ints(trial % 6, 1, 9).forEach(count -> load.add(window(), count));
            Window asked = window();

            assertThat(load.stepsIn(asked))
                    .isEqualTo(load.steps().stream()
                            .filter(step -> step.window().overlaps(asked))
                            .toList());
        }
    }
}
