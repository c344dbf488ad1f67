package gpuplan.engine.evaluation;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.codes;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.fallbacks;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.findings.FindingCode;
import gpuplan.model.basics.Item;
import gpuplan.model.time.Window;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EvaluationTest {
    private static Evaluation jobOf(int gpus, String limit) {
        return evaluate(limit, workloads(h100s("job", gpus, 10, runs(run(ON_DEMAND, "02-01T00:00")))));
    }

    @Test
    void anErrorThatGrowsIsWorseButNotNew() {
        // 8 GPUs cost $550.40, and each further 8 as much again.
        String quota = "'quotas':[{'option':'aws-on-demand','region':'us-east-2','accelerator':'H100','gpus':8}]";
        for (String limit : List.of("'budget':1000", quota)) {
            assertThat(jobOf(16, limit).newErrorsSince(jobOf(8, limit))).hasSize(1);
            assertThat(jobOf(24, limit).newErrorsSince(jobOf(16, limit))).isEmpty();
            assertThat(jobOf(24, limit).newOrWorseErrorsSince(jobOf(16, limit))).hasSize(1);
            assertThat(jobOf(16, limit).newOrWorseErrorsSince(jobOf(24, limit))).isEmpty();
        }
    }

    @Test
    void aWarningThatBecomesAnErrorIsANewError() {
        String follower = h100s("second", 8, 10, "'after':['first']", runs(run(ON_DEMAND, "02-01T00:00")));
        Evaluation before = evaluate(workloads(h100s("first", 8, 10), follower));
        Evaluation after = evaluate(workloads(h100s("first", 8, 10, runs(run(ON_DEMAND, "02-05T00:00"))), follower));
        assertThat(codes(before)).contains("dependency-order");
        assertThat(after.newErrorsSince(before))
                .extracting(Finding::code)
                .containsExactly(FindingCode.DEPENDENCY_ORDER);
    }

    @Test
    void moneyIsOwedForBookingsAndForCancellationsThatCameTooLate() {
        String late = "'status':'cancelled','cancelledAt':'2027-01-05'";
        Evaluation evaluation = evaluate(
                reservations(
                        block("draft", "'status':'draft'"),
                        block("booked", "'status':'booked'"),
                        block("late", late),
                        block("refunded", late + ",'refunded':true")),
                commitments(
                        commitment("begun", "aws-compute-savings-plan", "'hourly':1", late),
                        commitment("in-time", "aws-compute-savings-plan", "'hourly':1", late.replace("2027", "2026"))));
        assertThat(evaluation.plan().items().filter(evaluation::isOwed).map(Item::id))
                .containsExactly("booked", "late", "begun");
    }

    private static String block(String id, String fields) {
        return reservation(id, BLOCK, 1, "02-01T11:30", "02-02T11:30", fields);
    }

    @Test
    void coverageCountsUnplacedWorkFromItsEarliestStart() {
        Coverage coverage = Coverage.byAccelerator(evaluate(
                                reservations(block("block", "'status':'booked'")),
                                workloads(
                                        h100s("placed", 4, 10, runs(run("block", "02-01T11:30"))),
                                        h100s("waiting", 16, 10)))
                        .schedule())
                .get(0);
        Window february = new Window(at("02-01T00:00"), at("03-01T00:00"));
        assertThat(coverage.held().peakIn(february)).isEqualTo(8);
        assertThat(coverage.needed().peakIn(february)).isEqualTo(4);
        assertThat(coverage.needed().peakIn(new Window(at("01-01T00:00"), at("01-02T00:00"))))
                .isEqualTo(16);
    }

    @Test
    void aFallbackThatPassesTheQuotaByItselfIsReported() {
        String quota = "'quotas':[{'option':'aws-on-demand','region':'us-east-1','accelerator':'H100','gpus':16}]";
        Evaluation evaluation = evaluate(
                quota,
                workloads(
                        serving("api", 8, runs(run(VIRGINIA, "01-01T00:00"))),
                        h100s("job", 16, 10, fallbacks(VIRGINIA), runs(run(ON_DEMAND, "02-01T00:00")))));
        assertThat(evaluation.findingsAbout("job"))
                .extracting(Finding::message)
                .anyMatch(message -> message.contains("24 GPUs at once"));
    }

    @Test
    void theManualListsEveryFindingCode() throws IOException {
        assertThat(Files.readString(Path.of("docs/findings.md")))
                .contains(Stream.of(FindingCode.values())
                        .map(code -> "`" + code.id() + "`")
                        .toList());
    }
}
