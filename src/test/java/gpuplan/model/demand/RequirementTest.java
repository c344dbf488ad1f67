package gpuplan.model.demand;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class RequirementTest {
    private static final Window ONE_DAY = Window.of(Instant.parse("2027-02-01T00:00:00Z"), Duration.ofDays(1));

    @Test
    void aJobLastsItsHoursWhateverItsDates() {
        Requirement job = Workload.builder("w", "H100", 16, BigDecimal.valueOf(100))
                .worstCaseHours(BigDecimal.valueOf(125))
                .build()
                .requirement();

        assertThat(job.workIn(ONE_DAY, ONE_DAY.start(), ZoneOffset.UTC)).hasHours(100);
        assertThat(job.overrun()).hasHours(25);
        assertThat(job.hours().orElseThrow().atWorst(Duration.ofHours(40))).hasHours(50);
    }

    @Test
    void aServiceSpansItsDatesAndARunOnHalfOfItHasHalfOfItsFloor() {
        Requirement service = Workload.builder("w", "H100", 32, null)
                .kind(WorkKind.SERVING)
                .shape(DailyShape.daytime(9))
                .build()
                .requirement();

        assertThat(service.workIn(ONE_DAY, ONE_DAY.start(), ZoneOffset.UTC)).hasHours(24);
        assertThat(((Requirement.Service) service).sized(16).demandIn(ONE_DAY, ZoneOffset.UTC))
                .extracting(Load.Step::count)
                .containsExactly(5L, 16L, 5L);
        // Twelve hours at 9 GPUs and twelve at 32.
        assertThat(service.averageGpus()).isEqualByComparingTo("20.5");
    }
}
