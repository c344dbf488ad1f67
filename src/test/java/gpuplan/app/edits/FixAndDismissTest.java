package gpuplan.app.edits;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.checks.Fix;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import org.junit.jupiter.api.Test;

class FixAndDismissTest {
    private static Evaluation withIdleBlockOf(int nodes) {
        return Edited.inJanuary(
                reservations(reservation("r", BLOCK, nodes, "01-04T11:30", "01-11T11:30", "'status':'booked'")),
                workloads(h100s("w", 8, 100)));
    }

    private static Finding the(FindingCode code, Evaluation evaluation) {
        return evaluation.findings().stream()
                .filter(finding -> finding.code() == code)
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aDismissedWarningStaysAwayInTheFileUntilItsFactsChange() {
        Evaluation before = withIdleBlockOf(1);
        Finding idle = the(FindingCode.PAID_IDLE, before);
        Plan saved = Fixtures.read(
                Fixtures.fileOf(Edited.after(before, Dismiss.finding(idle)).plan()));
        Evaluation after = Fixtures.evaluateAt(Fixtures.at("02-20T00:00"), saved);

        assertThat(after.findings()).extracting(Finding::code).doesNotContain(FindingCode.PAID_IDLE);
        assertThat(after.dismissed()).extracting(Finding::message).containsExactly(idle.message());
        assertThat(Edited.after(after, Dismiss.none()).findings())
                .extracting(Finding::code)
                .contains(FindingCode.PAID_IDLE);

        Plan wider = withIdleBlockOf(2).plan().with(copy -> copy.dismissed(saved.dismissed()));
        assertThat(Fixtures.evaluateAt(Edited.MID_JANUARY, wider).dismissed()).isEmpty();
    }

    @Test
    void anErrorCannotBeDismissedEvenInTheFile() {
        Evaluation before = withIdleBlockOf(1);
        Finding unplaced = the(FindingCode.UNPLACED, before);
        Plan edited = before.plan().with(copy -> copy.dismissed(java.util.List.of(unplaced.mark())));

        assertThat(Dismiss.finding(unplaced)).isInstanceOf(EditResult.Refusal.class);
        assertThat(Fixtures.evaluateAt(Edited.MID_JANUARY, edited).findings())
                .extracting(Finding::code)
                .contains(FindingCode.UNPLACED);
    }

    @Test
    void aFixSaysWhatItDidToTheExpense() {
        Evaluation before = Fixtures.evaluate(workloads(h100s("w", 8, 100)));
        Plan placed = Fixtures.plan(workloads(h100s("w", 8, 100, runs(run(ON_DEMAND, "02-01T00:00")))));
        Fix fix =
                new Fix("Place on demand", () -> new PutItem(placed.workloads().get(0)));

        // 100 h × $55.04.
        assertThat(((EditResult.Change) ApplyFix.to(before, fix)).news())
                .isEqualTo("Applied \"Place on demand\". The quarter's expense goes from $0 to $5,504.");
    }

    @Test
    void autoPlansOwnFallbackIsNoWarningOnceTheGpusAreBooked() {
        for (boolean autoPlanned : new boolean[] {false, true}) {
            // Flex-start stops after 168 hours.
            Evaluation booked = Fixtures.evaluate(
                    reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-15T11:30", "'status':'booked'")),
                    workloads(h100s(
                            "w",
                            8,
                            300,
                            runs(run("'reservation':'r'", "02-01T11:30")),
                            Fixtures.fallbacks(Fixtures.FLEX + ",'autoPlanned':" + autoPlanned))));
            assertThat(booked.findings().stream().anyMatch(finding -> finding.code() == FindingCode.FALLBACK_UNUSABLE))
                    .isEqualTo(!autoPlanned);
        }
    }
}
