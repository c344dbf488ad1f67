package gpuplan.engine.billing;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.tokens;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.pricing.Formula;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Moment;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The providers' own worked examples of commitments. */
class CommitmentExamplesTest {
    private static final String COMPUTE = "aws-compute-savings-plan";
    private static final String P5 = "'machine':'p5.48xlarge','region':'us-east-1'";
    private static final String AZURE_NC = "'machine':'Standard_NC24ads_A100_v4','region':'eastus'";

    /** AWS's illustrative hour of EC2, Fargate and Lambda. */
    private static final String AWS_USAGE = "'otherUsage':["
            + String.join(
                    ",",
                    usage("r5", "ec2", "r5.4xlarge", "4", "1.00", "0.70", "0.60"),
                    usage("m5", "ec2", "m5.24xlarge", "1", "10.00", "8.20", "7.80"),
                    usage("vcpu", "fargate", "", "400", "0.04", "0.03", null),
                    usage("gb", "fargate", "", "1600", "0.004", "0.003", null),
                    usage("seconds", "lambda", "", "1500000", "0.000015", "0.00001275", null),
                    usage("requests", "lambda", "", "1", "0.20", "0.20", null))
            + "]";

    private static String usage(
            String id, String service, String machine, String quantity, String rate, String compute, String instance) {
        return "{'id':'" + id + "','service':'" + service + "','machine':'" + machine
                + "','region':'us-east-1','quantity':" + quantity + ",'rate':" + rate + ",'committedRates':[{'option':'"
                + COMPUTE + "','years':1,'rate':" + compute + "}"
                + (instance == null ? "" : ",{'option':'aws-instance-savings-plan','years':1,'rate':" + instance + "}")
                + "]}";
    }

    private static Evaluation inOneHour(String... commitments) {
        return evaluate(plan(AWS_USAGE, commitments(commitments))
                .with(copy -> copy.period(new PlanPeriod(Moment.of(at("01-01T00:00")), Moment.of(at("01-01T01:00"))))));
    }

    private static Stream<Formula> formulas(Evaluation evaluation, Predicate<String> label) {
        return evaluation.ledger().items().stream()
                .flatMap(item -> item.lines().stream())
                .filter(line -> label.test(line.label()))
                .map(ItemCost.Line::formula);
    }

    private static String sum(Evaluation evaluation, Predicate<String> label) {
        return Formula.sum(formulas(evaluation, label).toList()).exact();
    }

    private static String onDemand(Evaluation evaluation) {
        return sum(evaluation, "On demand"::equals);
    }

    private static List<String> arithmetic(Evaluation evaluation, String id) {
        return evaluation.ledger().item(id).lines().stream()
                .map(line -> line.formula().text())
                .toList();
    }

    @Test
    void awsWithNoPlan() {
        assertThat(onDemand(inOneHour())).isEqualTo("$59.10");
    }

    @Test
    void awsScenario1CoversEverything() {
        Evaluation hour = inOneHour(commitment("sp", COMPUTE, "'hourly':50"));
        assertThat(sum(hour, label -> label.endsWith("under sp"))).isEqualTo("$47.13");
        assertThat(onDemand(hour)).isEqualTo("$0.00");
        assertThat(sum(hour, label -> !label.startsWith("Not planned") && !label.equals("Rounding")))
                .isEqualTo("$50.00");
    }

    @Test
    void awsScenario2CoversPartOfTheLargestSaving() {
        Evaluation hour = inOneHour(commitment("sp", COMPUTE, "'hourly':2"));
        assertThat(arithmetic(hour, "r5"))
                .containsExactly("2.85714 instance-hours × $0.70", "1.14286 instance-hours × $1.00");
        assertThat(onDemand(hour)).isEqualTo("$56.24");
        assertThat(hour.totals().expensed().exact()).isEqualTo("$58.24");
    }

    @Test
    void awsScenario3CoversR5AndThenFargate() {
        Evaluation hour = inOneHour(commitment("sp", COMPUTE, "'hourly':19.60"));
        assertThat(onDemand(hour)).isEqualTo("$32.70");
        assertThat(hour.totals().expensed().exact()).isEqualTo("$52.30");
    }

    @Test
    void anEqualSavingGoesToTheLowerRate() {
        Evaluation hour = inOneHour(commitment("sp", COMPUTE, "'hourly':7.60"));
        assertThat(arithmetic(hour, "gb")).containsExactly("1,600 units × $0.003");
        assertThat(arithmetic(hour, "vcpu")).containsExactly("400 units × $0.04");
    }

    @Test
    void awsScenario4AppliesReservedInstancesFirst() {
        Evaluation hour = inOneHour(
                commitment("sp", COMPUTE, "'hourly':18.20"),
                commitment(
                        "ri", "aws-standard-ri", "'machine':'r5.4xlarge','region':'us-east-1','nodes':2,'rate':0.55"));
        assertThat(onDemand(hour)).isEqualTo("$32.70");
        assertThat(sum(hour, label -> !label.endsWith("under ri") && !label.startsWith("Not planned")))
                .isEqualTo("$50.90");
    }

    @Test
    void awsScenario5AppliesTheInstancePlanFirst() {
        Evaluation hour = inOneHour(
                commitment("sp", COMPUTE, "'hourly':16.80"),
                commitment("isp", "aws-instance-savings-plan", "'hourly':3,'family':'r5','region':'us-east-1'"));
        assertThat(sum(hour, label -> label.endsWith("under isp"))).isEqualTo("$2.40");
        assertThat(onDemand(hour)).isEqualTo("$32.70");
        assertThat(hour.totals().expensed().exact()).isEqualTo("$52.50");
    }

    @ParameterizedTest
    @CsvSource({"1, 1 node-hours × $30.00|3 node-hours × $55.04", "0.25, 1 node-hours × $30.00"})
    void anAwsReservedInstanceGives3600SecondsInAClockHour(double hours, String expected) {
        Evaluation four = evaluate(
                workloads(h100s("job", 32, hours, runs(run(VIRGINIA, "01-04T10:00")))),
                commitments(commitment("ri", "aws-standard-ri", P5, "'nodes':1,'rate':30")));
        assertThat(String.join("|", arithmetic(four, "job"))).isEqualTo(expected);
    }

    private static String azureVms(String id, int vms, double hours, String start) {
        return "{'id':'" + id + "','kind':'development','accelerator':'A100-80GB','gpus':" + vms + ",'hours':" + hours
                + "," + runs(run(id.equals("held") ? "pool" : "'option':'azure-on-demand'," + AZURE_NC, start)) + "}";
    }

    private static BigDecimal hoursAt(Evaluation evaluation, String label) {
        return formulas(evaluation, text -> text.contains(label))
                .map(formula -> ((Formula.Metered) formula).unitSeconds())
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .divide(Hours.SECONDS_PER_HOUR, 6, RoundingMode.HALF_UP);
    }

    @ParameterizedTest
    @CsvSource({"0.75, 0.5, 0.25", "1, 1, 1", "0.5, 1, 0.5"})
    void azureMatchesAReservedInstanceHourByHour(double first, double second, String payAsYouGo) {
        Evaluation hour = evaluate(
                workloads(azureVms("a", 1, first, "01-04T10:00"), azureVms("b", 1, second, "01-04T10:00")),
                commitments(commitment("ri", "azure-reserved-instance", AZURE_NC, "'nodes':1,'rate':2")));
        assertThat(hoursAt(hour, "On demand")).isEqualByComparingTo(payAsYouGo);
        assertThat(hoursAt(hour, "under ri")).isEqualByComparingTo("1");
    }

    @ParameterizedTest
    @CsvSource({"10, 6, 2, 8", "2, 0, 1, 1"})
    void azureDiscountsAReservationUsedOrNot(int reserved, int running, int committed, String billed) {
        Evaluation hour = evaluate(
                reservations(reservation(
                        "pool",
                        "'option':'azure-capacity-reservation'," + AZURE_NC,
                        reserved,
                        "01-04T10:00",
                        "01-04T11:00")),
                running == 0 ? workloads() : workloads(azureVms("held", running, 1, "01-04T10:00")),
                commitments(commitment("ri", "azure-reserved-instance", AZURE_NC, "'rate':2,'nodes':" + committed)));
        assertThat(hoursAt(hour, "under ri")).isEqualByComparingTo(BigDecimal.valueOf(committed));
        assertThat(hoursAt(hour, "Capacity reservation")).isEqualByComparingTo(billed);
    }

    @Test
    void googleCoversRunningMachinesBeforeIdleOnes() {
        String a3 = "'machine':'a3-highgpu-8g','region':'us-central1'";
        Evaluation hour = evaluate(
                reservations(reservation(
                        "pool", "'option':'gcp-reservation'," + a3, 10, "01-04T10:00", "01-04T11:00", "'rate':100")),
                workloads(h100s("job", 40, 1, runs(run("pool", "01-04T10:00")))),
                commitments(commitment("cud", "gcp-committed-use", a3, "'nodes':3,'rate':60")));
        assertThat(hour.ledger().item("pool").rows())
                .extracting(row -> row.key().charge().id() + ": " + row.arithmetic())
                .containsExactly(
                        "used: 3 node-hours × $60.00", "used: 2 node-hours × $100.00", "idle: 5 node-hours × $100.00");
    }

    @Test
    void aGoogleCommitmentStartsAtTheNextPacificMidnight() {
        assertThat(CATALOG.rules()
                        .option("gcp-committed-use")
                        .commitmentTerms()
                        .firstStart(Instant.parse("2024-01-21T06:00:00Z"), Fixtures.GCP.billingZone()))
                .isEqualTo("2024-01-21T08:00:00Z");
    }

    @Test
    void aMonthOfOneBedrockUnit() {
        assertThat(evaluate(
                                tokens(
                                        "1e9",
                                        "0",
                                        "'option':'bedrock-provisioned','termMonths':1,'units':1,'to':'2027-01-20','rates':{'unit-1-month':39.60}"))
                        .totals()
                        .expensed()
                        .exact())
                .isEqualTo("$29,462.40");
    }
}
