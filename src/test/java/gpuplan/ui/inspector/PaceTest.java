package gpuplan.ui.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PaceTest {
    /** Frames are written # if busy and . if still. Each answer is a ^ under a frame that is taken. */
    private static String taken(Pace pace, String frames) {
        StringBuilder marks = new StringBuilder();
        frames.chars().forEach(frame -> marks.append(pace.allows(frame == '#') ? '^' : ' '));
        return marks.toString();
    }

    @Test
    void whatIsAwaitedTakesEveryStillFrameAndEveryThirdBusyOne() {
        assertThat(taken(new Pace.Soon(), "..######.#.")).isEqualTo("^^  ^  ^^ ^");
    }

    @Test
    void whatCanWaitTakesNoFrameInTheGapsOfAGesture() {
        assertThat(taken(new Pace.InLulls(), ("#" + ".".repeat(11)).repeat(5))).isBlank();
    }

    @Test
    void whatCanWaitGoesOnFromTheTwelfthStillFrameUntilTheNextBusyOne() {
        assertThat(taken(new Pace.InLulls(), ".".repeat(14) + "#..")).isEqualTo(" ".repeat(11) + "^^^   ");
    }
}
