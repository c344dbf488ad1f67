package gpuplan.providers.booking;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.ON_DEMAND;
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
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import gpuplan.app.exports.FirstExport;
import gpuplan.engine.actions.Actions;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.rules.Platform;
import gpuplan.providers.Providers;
import gpuplan.providers.tools.Command;
import gpuplan.providers.tools.CommandTemplates;
import gpuplan.providers.tools.JsonArgument;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaunchCommandsTest {
    private static final Evaluation PLATFORMS = evaluate(EveryPurchase.onEveryPlatform());

    private static List<Command> commands(Evaluation evaluation, String actionId) {
        return Commands.of(
                evaluation.inputs(),
                Actions.of(evaluation, Providers::toolsOf).stream()
                        .filter(action -> action.id().equals(actionId))
                        .findFirst()
                        .orElseThrow());
    }

    private static String lines(Evaluation evaluation, String actionId) {
        return commands(evaluation, actionId).stream().map(Command::line).collect(Collectors.joining("\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            launch:eks-block/0       | --capacity-type CAPACITY_BLOCK
            launch:eks-ultra/0       | desiredSize=18
            confirm:ultra            | describe-capacity-blocks --region us-east-1
            launch:eks-spot/0        | --capacity-type SPOT
            launch:gke-calendar/0    | --num-nodes=2 --reservation-affinity=specific --reservation=gpuplan-calendar
            launch:aks-held/0        | capacityReservationGroups/gpuplan-azure-held
            launch:plan-endpoint/0   | "CapacityReservationPreference":"capacity-reservations-only"
            book:serving-plan        | --target-resources endpoint
            book:shared-plan         | --target-resources hyperpod-cluster
            book:gcp-held            | --reservation-sharing-policy=ALLOW_ALL
            launch:vertex-calendar/0 | --reservation-sharing-policy=ALLOW_ALL
            launch:vertex-flex/0     | "strategy":"FLEX_START","timeout":"108000s"
            launch:batch-calendar/0  | "provisioningModel":"RESERVATION_BOUND"
            launch:vm-h200/0         | --boot-disk-type=hyperdisk-balanced
            launch:vm-lent/0         | MarketType=interruptible-capacity-reservation
            request-quota:aws/us-east-2/spot-p5            | --quota-code L-C4BD4855
            request-quota:aws/us-west-2/spot-p5            | list-service-quotas
            request-quota:aws/us-east-2/p5-capacity-blocks | --quota-code L-8131B2C6 --desired-value 384
            """)
    void aCommandNamesWhatItsProviderNeeds(String action, String needed) {
        assertThat(lines(PLATFORMS, action)).contains(needed);
    }

    @Test
    void onlyAWorkloadOnVirtualMachinesGetsPlainOnes() {
        assertThat(PLATFORMS.plan().workloads())
                .allSatisfy(workload -> assertThat(lines(PLATFORMS, "launch:" + workload.id() + "/0")
                                .matches("(?s).*(run-instances|instances create|resize-requests|vmss create).*"))
                        .as(workload.id())
                        .isEqualTo(workload.platform() == Platform.VM));
        assertThat(SkyPilot.write(PLATFORMS)).contains("ordered: []");
        assertThat(FirstExport.terraform(PLATFORMS))
                .doesNotContain("resource \"google_compute_resize_request\" \"gpuplan-vertex-flex\"")
                .contains("from = google_compute_resize_request.gpuplan-vertex-flex");
    }

    @Test
    void everyListingOfOffersOrPurchasesAsksForJson() {
        assertThat(
                        (Commands.write(PLATFORMS) + Commands.write(evaluate(EveryPurchase.plan())))
                                .lines()
                                .filter(line -> line.matches("(aws|gcloud|az) .*"))
                                .filter(
                                        line -> !line.matches(
                                                ".*(quota|list-usage|list-skus|calculate|savings-plans-offerings|instances-offerings).*")))
                .hasSizeGreaterThan(20)
                .allMatch(line -> line.endsWith(line.startsWith("gcloud") ? " --format=json" : " --output json"));
    }

    @Test
    void aPurchaseWhoseStartHasPassedIsLookedUpAndNotBoughtAgain() {
        Evaluation late = evaluateAt(
                at("03-02T00:00"), plan(reservations(reservation("b", BLOCK, 1, "03-01T11:30", "03-08T11:30"))));

        assertThat(lines(late, "book:b"))
                .startsWith("aws ec2 describe-capacity-reservations")
                .doesNotContain("purchase");
    }

    /** The pinned files have none of these. A reservation that starts on 1 December is past, so it is looked up. */
    @ParameterizedTest
    @CsvSource({
        "gcp-calendar, tpu-v6e, us-east5, 2027-02-10, calendar-mode --region=us-east5 --tpu-version=V6E --chip-count=1 ",
        "gcp-calendar, tpu-v6e, us-east5, 2027-02-10, --tpu-version=V6E --chip-count=1 --start-time=2027-02-10T11:30:00Z",
        "sagemaker-training-plan, u-p6e-gb200x72, us-east-1, 2027-02-10, --ultra-server-type ml.u-p6e-gb200x72 --ultra-server-count 1",
        "gcp-reservation, a3-highgpu-8g, us-central1, 2026-12-01, gcloud compute reservations list --format=json",
        "azure-capacity-reservation, Standard_NC24ads_A100_v4, eastus, 2026-12-01, az capacity reservation list -c gpuplan-r -g"
    })
    void aRarePurchaseHasItsCommand(String option, String machine, String region, String day, String expected) {
        Evaluation evaluation = evaluate(reservations(
                reservation("r", EveryPurchase.on(option, machine, region), 1, "02-10T11:30", "02-12T11:30")
                        .replace("2027-02-10", day)));

        assertThat(lines(evaluation, "book:r")).contains(expected);
    }

    @Test
    void skyPilotGetsAnUltraServersInstancesAndItsLocalZone() {
        String ultraServer = EveryPurchase.on("aws-capacity-block", "u-p6e-gb200x72", "us-east-1-dfw-2a");

        assertThat(SkyPilot.write(evaluate(
                        reservations(reservation("u", ultraServer, 1, "02-10T11:30", "02-12T11:30")),
                        workloads(h100s(
                                "w",
                                72,
                                24,
                                "'speeds':{'GB200':2}",
                                runs(run("u", "02-10T11:30")),
                                fallbacks(ON_DEMAND))))))
                .contains(
                        "write 18,",
                        "infra: \"aws/us-east-1/us-east-1-dfw-2a\"",
                        "instance_type: \"p6e-gb200.36xlarge\"");
    }

    private static String output(Command command, String variables) throws Exception {
        Process shell = new ProcessBuilder("sh", "-c", "gcloud() { echo ran; cat; }; " + variables + command.line())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        return new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aPipedDocumentKeepsTextAsTextAndNeedsItsVariables() throws Exception {
        String text = "it's \"$(echo no)\" \\n %s";
        Command command = CommandTemplates.of("gcp")
                .with("name", "job")
                .with("region", "us-central1")
                .with("document", JsonArgument.object("text", text).and("image", Command.ask("IMAGE")))
                .write("batch-job")
                .get(0);

        assertThat(command.variables()).containsExactly("IMAGE");
        assertThat(new ObjectMapper()
                        .readValue(output(command, "IMAGE=mine; ").substring("ran".length()), Object.class))
                .isEqualTo(Map.of("text", text, "image", "mine"));
        assertThat(output(command, "unset IMAGE; ")).isEmpty();
    }
}
