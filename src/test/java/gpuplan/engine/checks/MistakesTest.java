package gpuplan.engine.checks;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.DAYTIME_PEAK;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.codes;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.tokens;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.Severity;
import gpuplan.model.plan.Plan;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The costly mistakes with commitments, Bedrock and things that only look like capacity. */
class MistakesTest {
    private static final String COMPUTE = commitments(commitment("c", "aws-compute-savings-plan", "'hourly':43.344"));
    private static final String PROVISIONED =
            "'option':'bedrock-provisioned','termMonths':1,'unitTokensPerMinute':1000000";

    private static final String A3 = "'machine':'a3-highgpu-8g','region':'us-central1'";

    private static Arguments mistake(String code, String subject, String words, String... fields) {
        return Arguments.of(code, subject, words, plan(fields));
    }

    private static String api(String offering, String... more) {
        return workloads(serving(
                "api",
                8,
                Stream.concat(Stream.of(runs(run(offering, "01-01T00:00"))), Stream.of(more))
                        .toArray(String[]::new)));
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                mistake(
                        "commitment-mismatch",
                        "c",
                        "SageMaker",
                        COMPUTE,
                        api(VIRGINIA.replace("aws", "sagemaker"), "'platform':'sagemaker'")),
                mistake("commitment-mismatch", "c", "Bedrock", COMPUTE, tokens("1e9", "0")),
                mistake("commitment-mismatch", "c", "Spot", COMPUTE, api(VIRGINIA.replace("on-demand", "spot"))),
                mistake(
                        "commitment-mismatch",
                        "c",
                        "Capacity Block",
                        COMPUTE,
                        reservations(reservation("block", BLOCK, 1, "02-01T11:30", "02-02T11:30")),
                        workloads(h100s("job", 8, 10, runs(run("block", "02-01T11:30"))))),
                mistake(
                        "commitment-mismatch",
                        "c",
                        "us-east-2",
                        commitments(commitment(
                                "c", "aws-instance-savings-plan", "'hourly':30,'family':'p5','region':'us-east-1'")),
                        api(ON_DEMAND)),
                mistake("commitment-unused", "c", "100% unused", COMPUTE),
                mistake(
                        "committed-to-peak",
                        "c",
                        "floor",
                        COMPUTE.replace("43.344", "130.032"),
                        workloads(serving("api", 24, DAYTIME_PEAK, runs(run(VIRGINIA, "01-01T00:00"))))),
                mistake(
                        "commitment-needs-reservation",
                        "c",
                        "2 nodes",
                        commitments(commitment(
                                "c",
                                "gcp-committed-use",
                                "'machine':'a3-highgpu-8g','region':'us-central1','nodes':2"))),
                mistake(
                        "commitment-needs-reservation",
                        "d",
                        "2 nodes",
                        commitments(
                                commitment("c", "gcp-committed-use", A3, "'nodes':2"),
                                commitment("d", "gcp-committed-use", A3, "'nodes':2")),
                        reservations(reservation(
                                "pool", "'option':'gcp-reservation'," + A3, 2, "01-01T00:00", "04-02T00:00"))),
                mistake(
                        "committed-rate-too-high",
                        "c",
                        "$500.00",
                        COMPUTE,
                        api(VIRGINIA),
                        "'prices':[{" + VIRGINIA.replace("on-demand", "compute-savings-plan")
                                + ",'years':1,'rate':500}]"),
                mistake("too-late-to-book", "c", "past", COMPUTE.replace("2027-01-01", "2026-12-01")),
                mistake("discount-not-capacity", "api", "holds no GPUs", COMPUTE, api(VIRGINIA)),
                mistake(
                        "quota-not-capacity",
                        "api",
                        "quota",
                        "'quotas':[{'option':'aws-on-demand','region':'us-east-1','accelerator':'H100','gpus':64}]",
                        api(VIRGINIA)),
                mistake(
                        "draft-not-booked",
                        "pool",
                        "Book it by 1 Jan",
                        reservations(reservation("pool", HELD, 1, "01-01T00:00", "04-01T00:00")),
                        api("pool")),
                mistake(
                        "held-after-work",
                        "pool",
                        "80 days",
                        reservations(reservation("pool", HELD, 1, "01-01T00:00", "04-01T00:00")),
                        api("pool", "'hours':240")),
                mistake("no-cost-center", "api", "$118,886", api(VIRGINIA)),
                mistake(
                        "provisioned-for-spiky",
                        "chat",
                        "spiky",
                        tokens("1e11", "0", PROVISIONED, "'units':4,'traffic':'spiky'")),
                mistake("too-few-units", "chat", "needs 2", tokens("2e11", "0", PROVISIONED, "'units':1")),
                mistake("too-many-units", "chat", "needs 1", tokens("1e11", "0", PROVISIONED, "'units':3")),
                mistake("below-break-even", "chat", "above 49%", tokens("1e10", "0", PROVISIONED, "'units':1")),
                mistake(
                        "unknown-throughput",
                        "chat",
                        "account manager",
                        tokens("1e10", "0", "'option':'bedrock-provisioned','units':1")),
                mistake("renews-itself", "chat", "1 Apr 2027", tokens("1e11", "0", PROVISIONED, "'units':1")),
                mistake("batch-too-slow", "chat", "urgent", tokens("1e9", "0", "'option':'bedrock-batch'")),
                mistake("tokens-could-cost-less", "chat", "$360 less", tokens("1e9", "0", "'urgent':false")));
    }

    @ParameterizedTest(name = "{0}: {2}")
    @MethodSource("mistakes")
    void aMistakeIsFoundAndItsFixRemovesIt(String code, String subject, String words, Plan plan) {
        List<Finding> found = evaluate(plan).findings().stream()
                .filter(finding -> finding.code().id().equals(code))
                .toList();
        assertThat(found).extracting(Finding::subject).containsExactly(subject);
        assertThat(found.get(0).message()).contains(words);
        Optional.ofNullable(found.get(0).fix())
                .ifPresent(fix -> assertThat(codes(evaluate(fix.edit().get().applyTo(plan))))
                        .doesNotContain(code));
    }

    @Test
    void aCommitmentToTheFloorAndWellUsedUnitsRaiseNoWarning() {
        Evaluation sound = evaluate(
                COMPUTE,
                tokens("1e11", "0", PROVISIONED, "'units':1"),
                workloads(serving("api", 24, DAYTIME_PEAK, "'priority':'should'", runs(run(VIRGINIA, "01-01T00:00")))));
        assertThat(sound.findings()).allMatch(finding -> finding.severity() == Severity.NOTE);
    }
}
