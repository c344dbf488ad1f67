package gpuplan.providers.booking;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.FLEX;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.fallbacks;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.Fixtures;
import gpuplan.RandomPlans;
import gpuplan.Seeds;
import gpuplan.app.exports.FirstExport;
import gpuplan.engine.actions.Action;
import gpuplan.engine.actions.ActionKind;
import gpuplan.engine.actions.Actions;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.plan.Plan;
import gpuplan.model.util.Lists;
import gpuplan.providers.Providers;
import gpuplan.providers.tools.Command;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The actions and commands of pools, recurring jobs, ramps and jobs that span reservations. */
class VaryingDemandTest {
    private static final String NIGHTLY = "'kind':'batch','repeats':{'rule':'FREQ=DAILY','at':'02:00','withinHours':6}";
    private static final String RAMP =
            "'ramp':[{'from':'2027-02-01','gpus':14},{'from':'2027-02-15','gpus':32},{'from':'2027-03-15','gpus':24}]";
    private static final String GCP = FLEX.replace("flex-start", "on-demand");

    private static List<Action> starts(Evaluation evaluation) {
        return Actions.of(evaluation, Providers::toolsOf).stream()
                .filter(action -> action.kind() == ActionKind.LAUNCH || action.kind() == ActionKind.SCALE)
                .toList();
    }

    private static String lines(Evaluation evaluation, Action action) {
        return Commands.of(evaluation.inputs(), action).stream()
                .map(Command::line)
                .collect(Collectors.joining("\n"));
    }

    private static List<Action> quotas(Evaluation evaluation) {
        return Lists.without(
                Actions.of(evaluation, Providers::toolsOf), action -> action.kind() != ActionKind.REQUEST_QUOTA);
    }

    @Test
    void aSeriesHasOneEntryUntilItHasBegun() {
        Plan plan =
                plan(workloads(h100s("w", 16, 4, NIGHTLY, runs(run(FLEX, "01-01T02:00"), run(FLEX, "02-01T02:00")))));
        Evaluation evaluation = evaluate(plan);

        assertThat(starts(evaluation)).singleElement().satisfies(action -> {
            assertThat(action.detail())
                    .contains("2 × a3-highgpu-8g", "every night", "for 4 h, starting at 02:00 UTC", "90 runs");
            assertThat(lines(evaluation, action)).contains("--resize-by=2 --requested-run-duration=14400s");
        });
        assertThat(FirstExport.terraform(evaluation)).contains("seconds = 14400", "resize_by              = 2");
        assertThat(Kueue.write(evaluation))
                .contains("maxRunDurationSeconds: \"14400\"", "parallelism: 2", "every night");
        assertThat(starts(evaluateAt(at("01-10T00:00"), plan))).isEmpty();
    }

    @Test
    void aSeriesInSeveralPlacesHasOneEntryWithTheDatesAndCommandsOfEach() {
        Plan plan = plan(
                reservations(reservation(
                        "r",
                        HELD,
                        2,
                        "01-11T00:00",
                        "01-21T00:00",
                        "'name':'East','status':'booked','providerId':'cr-a'")),
                workloads(h100s(
                        "w",
                        16,
                        4,
                        NIGHTLY,
                        runs(run(FLEX, "01-01T02:00"), run("r", "01-11T02:00"), run(FLEX, "01-21T02:00")))));
        Evaluation evaluation = evaluate(plan);

        assertThat(starts(evaluation)).singleElement().satisfies(action -> {
            assertThat(action.title()).isEqualTo("Schedule w in 2 places");
            assertThat(action.detail())
                    .contains(
                            "Flex-start has 80 runs: 1 Jan to 10 Jan and 21 Jan to 31 Mar.",
                            "East has 10 runs: 11 Jan to 20 Jan.");
            assertThat(Commands.of(evaluation.inputs(), action).stream()
                            .map(Command::text)
                            .collect(Collectors.joining()))
                    .containsSubsequence("For GCP Flex-start: ", "--resize-by=2", "For East: ", "cr-a");
        });
        assertThat(starts(evaluateAt(at("01-05T00:00"), plan)))
                .extracting(Action::id, Action::due)
                .containsExactly(tuple(starts(evaluation).get(0).id(), at("01-11T02:00")));
    }

    @Test
    void launchesIntoOneReservationNameItAndTheirDates() {
        assertThat(starts(evaluate(
                        reservations(reservation("r", HELD, 1, "01-01T00:00", "04-01T00:00", "'name':'East'")),
                        workloads(serving(
                                "w",
                                8,
                                runs(run("r", "01-01T00:00", "'hours':36"), run("r", "02-01T00:00", "'hours':36")))))))
                .extracting(Action::title)
                .containsExactly("Launch w into East (1 Jan to 2 Jan)", "Launch w into East (1 Feb to 2 Feb)");
    }

    @Test
    void aRampHasAnEntryForEachStepThatChangesItsNodes() {
        Plan plan = plan(workloads(serving("w", 16, RAMP, runs(run(ON_DEMAND, "01-01T00:00")))));

        assertThat(starts(evaluate(plan)))
                .extracting(Action::due, Action::title)
                .containsExactly(
                        tuple(at("01-01T00:00"), "Start w on AWS On demand"),
                        tuple(at("02-15T00:00"), "Scale w up to 4 nodes on AWS On demand"),
                        tuple(at("03-15T00:00"), "Scale w down to 3 nodes on AWS On demand"));
        assertThat(starts(evaluateAt(at("03-01T00:00"), plan)))
                .extracting(Action::id)
                .containsExactly(starts(evaluate(plan)).get(2).id());
    }

    @Test
    void aServiceThatMovesInPartIsLaunchedThereAndScaledHere() {
        Evaluation evaluation = evaluate(
                reservations(
                        reservation("a", HELD, 4, "01-01T00:00", "04-01T00:00"),
                        reservation("b", HELD, 2, "01-11T00:00", "04-01T00:00")),
                workloads(serving(
                        "w",
                        32,
                        runs(
                                run("a", "01-01T00:00", "'hours':240"),
                                run("b", "01-11T00:00", "'gpus':16"),
                                run("a", "01-11T00:00", "'gpus':16")))));

        assertThat(starts(evaluation))
                .extracting(Action::id)
                .containsExactly("launch:w/0", "scale:w/0/1", "launch:w/1");
    }

    static Stream<Arguments> resizes() {
        return Stream.of(
                Arguments.of(ON_DEMAND, "vm", "--count 2 ", "--count 2 ", "terminate-instances"),
                Arguments.of(
                        ON_DEMAND,
                        "kubernetes",
                        "desiredSize=2",
                        "gpuplan-w --scaling-config minSize=0,maxSize=4,desiredSize=4",
                        "desiredSize=3"),
                Arguments.of(
                        ON_DEMAND.replace("aws-", "sagemaker-"),
                        "sagemaker",
                        "\"InitialInstanceCount\":2",
                        "DesiredInstanceCount=4",
                        "DesiredInstanceCount=3"),
                Arguments.of(
                        GCP,
                        "vm",
                        "gpuplan-w-%g' 2)",
                        "create $(seq -f 'gpuplan-w-%g' 3 4)",
                        "delete $(seq -f 'gpuplan-w-%g' 4 4)"),
                Arguments.of(GCP, "kubernetes", "--num-nodes=2", "--num-nodes=4", "--num-nodes=3"),
                Arguments.of(GCP, "vertex", "--min-replica-count=2", "--min-replica-count=4", "undeploy-model"),
                Arguments.of(AZURE, "vm", "--instance-count 2", "--new-capacity 4", "--new-capacity 3"),
                Arguments.of(AZURE, "kubernetes", "--node-count 2", "--node-count 4", "--node-count 3"));
    }

    @ParameterizedTest
    @MethodSource("resizes")
    void eachPlatformIsResizedByItsOwnCommand(String offering, String platform, String start, String up, String down) {
        Evaluation evaluation = evaluate(
                workloads(serving("w", 16, RAMP, "'platform':'" + platform + "'", runs(run(offering, "01-01T00:00")))));

        assertThat(starts(evaluation).stream().map(action -> lines(evaluation, action)))
                .satisfiesExactly(
                        lines -> assertThat(lines).contains(start),
                        lines -> assertThat(lines).contains(up),
                        lines -> assertThat(lines).contains(down));
    }

    @Test
    void anOverflowStartsAndNeedsItsQuotaOnlyOnceItHasGpusToSupply() {
        Plan plan = plan(
                reservations(reservation("r", HELD, 2, "01-01T00:00", "04-01T00:00", "'status':'booked'")),
                workloads(serving(
                        "w", 16, RAMP, runs(run("r", "01-01T00:00", "'gpus':16"), run(VIRGINIA, "01-01T00:00")))));
        Evaluation january = evaluateAt(at("01-10T00:00"), plan);

        assertThat(starts(january))
                .extracting(Action::due, Action::kind)
                .containsExactly(
                        tuple(at("02-15T00:00"), ActionKind.LAUNCH), tuple(at("03-15T00:00"), ActionKind.SCALE));
        assertThat(quotas(january)).singleElement().satisfies(quota -> {
            assertThat(quota.title()).contains("384 vCPUs");
            assertThat(quota.due()).isEqualTo(at("02-08T00:00"));
        });
    }

    @Test
    void seriesThatNeverMeetShareAQuota() {
        assertThat(quotas(evaluate(workloads(
                        h100s("night", 16, 4, NIGHTLY, runs(run(ON_DEMAND, "01-01T02:00"))),
                        h100s("noon", 8, 4, NIGHTLY.replace("02:00", "12:00"), runs(run(ON_DEMAND, "01-01T12:00")))))))
                .singleElement()
                .satisfies(quota -> assertThat(quota.title()).contains("384 vCPUs"));
    }

    @Test
    void aPoolHasOneEntryInEachPlaceWhichMovesOnToItsNextChange() {
        String[] days = IntStream.rangeClosed(10, 29)
                .mapToObj(day -> run(ON_DEMAND, "01-" + day + "T00:00", "'hours':24,'gpus':" + (day % 2 == 0 ? 8 : 24)))
                .toArray(String[]::new);
        Plan plan = plan(workloads(
                "{'id':'w','kind':'batch','accelerator':'H100','gpus':64,'gpuHours':7680," + runs(days) + "}"));

        assertThat(starts(evaluate(plan)))
                .singleElement()
                .satisfies(action -> assertThat(action.detail())
                        .contains(
                                "1 × p5.48xlarge",
                                "3 nodes from 11 Jan at 00:00",
                                "and 7 others",
                                "ends here on 30 Jan"));
        Evaluation later = evaluateAt(at("01-20T09:00"), plan);
        assertThat(starts(later)).singleElement().satisfies(action -> {
            assertThat(action.due()).isEqualTo(at("01-21T00:00"));
            assertThat(lines(later, action)).contains("--count 2 ");
        });
    }

    @Test
    void aJobAcrossTwoBlocksLaunchesOnceOnTheNodesOfBoth() {
        Evaluation evaluation = evaluate(
                reservations(
                        reservation(
                                "a",
                                BLOCK,
                                2,
                                "02-01T11:30",
                                "02-08T11:30",
                                "'name':'East','status':'booked','providerId':'cr-a'"),
                        reservation(
                                "b",
                                BLOCK,
                                1,
                                "02-02T11:30",
                                "02-09T11:30",
                                "'name':'West','status':'booked','providerId':'cr-b'")),
                workloads(h100s(
                        "w",
                        24,
                        100,
                        fallbacks(ON_DEMAND),
                        runs(run("a", "02-02T11:30", "'gpus':16"), run("b", "02-02T11:30", "'gpus':8")))));

        assertThat(starts(evaluation)).singleElement().satisfies(action -> {
            assertThat(action.detail()).contains("must name East and West");
            assertThat(lines(evaluation, action)).containsSubsequence("--count 2 ", "cr-a", "--count 1 ", "cr-b");
        });
        assertThat(SkyPilot.write(evaluation)).contains("write 3,");
    }

    @Test
    void aFallbackIsForOneOccurrenceOrForTheFirstSize() {
        Evaluation series =
                evaluate(workloads(h100s("w", 16, 4, NIGHTLY, fallbacks(FLEX), runs(run(ON_DEMAND, "01-01T02:00")))));
        Evaluation ramp =
                evaluate(workloads(serving("w", 16, RAMP, fallbacks(AZURE), runs(run(ON_DEMAND, "01-01T00:00")))));

        assertThat(Kueue.write(series)).contains("maxRunDurationSeconds: \"14400\"", "parallelism: 2");
        assertThat(SkyPilot.write(ramp)).contains("write 2,", "aws/us-east-2", "azure/eastus");
    }

    @Test
    void anyPlanHasDistinctActionsAndAShellFileThatOnlyReads() {
        for (int seed = 0; seed < Seeds.count(40); seed++) {
            Plan plan = new RandomPlans(seed).withEveryKind();
            Evaluation evaluation = evaluateAt(seed % 2 == 0 ? Fixtures.NOW : at("02-10T09:00"), plan);
            List<Action> actions = Actions.of(evaluation, Providers::toolsOf);

            assertThat(actions).extracting(Action::id).as("seed %d", seed).doesNotHaveDuplicates();
            assertThat(actions).extracting(Action::title).as("seed %d", seed).doesNotHaveDuplicates();
            assertThat(starts(evaluation))
                    .extracting(Action::item)
                    .filteredOn(id -> plan.workload(id).orElseThrow().repeats() != null)
                    .doesNotHaveDuplicates();
            assertThat(Commands.write(evaluation).lines().filter(line -> !line.isEmpty() && !line.startsWith("#")))
                    .allMatch(line -> line.matches("(aws|gcloud|az) .*(describe|list|get-|search|advice|calculate).*"));
            assertThat(Kueue.write(evaluation)).doesNotContain("parallelism: 0");
        }
    }
}
