package gpuplan.engine.compare;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.compare;
import static gpuplan.Fixtures.csv;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.csv.ComparisonCsv;
import gpuplan.formats.csv.CsvStyle;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Run;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.Reservation;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private static final String FEBRUARY = "'earliestStart':'2027-02-01','deadline':'2027-02-28'";

    private static Offer row(Comparison comparison, String option, String region, boolean split) {
        return comparison.rows().stream()
                .filter(row -> row.option().id().equals(option)
                        && row.offering().region().equals(region)
                        && row.isSplit() == split
                        && row.machine().gpus() == 8
                        && row.idleIn() == null)
                .findFirst()
                .orElseThrow();
    }

    private static List<String> availability(Comparison comparison, Offer row) {
        return new Availability(comparison, row)
                .facts().stream()
                        .map(part -> part.aspect() + ": " + part.statement() + " [" + part.source() + "]")
                        .toList();
    }

    @Test
    void idleTimeComesFirstAndAddsNothing() {
        Comparison comparison = compare(
                reservations(
                        reservation("block", BLOCK, 4, "02-01T11:30", "02-15T11:30", "'status':'booked','fee':60000")),
                workloads(h100s("first", 24, 100, runs(run("block", "02-01T11:30"))), h100s("job", 16, 200, FEBRUARY)));
        Offer first = comparison.rows().get(0);
        assertThat(first.idleIn().id()).isEqualTo("block");
        assertThat(first.cost()).isEqualTo(Money.ZERO);
        assertThat(first.running().orElseThrow().start()).isEqualTo(at("02-05T15:30"));
    }

    @Test
    void aBlocksCostIsItsWorkAndItsRoundingUp() {
        Comparison comparison = compare(workloads(h100s("job", 64, 380, FEBRUARY, "'checkpoints':true")));
        assertThat(Breakdown.of(row(comparison, "aws-capacity-block", "us-east-2", false)))
                .extracting(line -> line.formula().text())
                .containsExactly("8 nodes × 380 h × $47.757", "8 nodes × 124 h × $47.757");
        Offer split = row(comparison, "aws-capacity-block", "us-east-2", true);
        assertThat(comparison.titleOf(split)).isEqualTo("AWS Capacity Block, 14 + 2 days");
        // 8 × 47.757 × 336 = 128,370.816 and × 48 = 18,338.688, each rounded as a reservation.
        assertThat(split.cost().exact()).isEqualTo("$146,709.51");
    }

    @Test
    void takingARowReplacesTheRunAndTheDraftThatHeldOnlyIt() {
        Plan plan = plan(
                reservations(
                        reservation("own", BLOCK, 1, "02-01T11:30", "02-03T11:30"),
                        reservation("bystander", BLOCK, 1, "03-01T11:30", "03-03T11:30")),
                workloads(h100s("job", 8, 40, FEBRUARY, runs(run("own", "02-01T11:30")))));
        Comparison comparison = Comparison.of(
                new PlanningInputs(plan, CATALOG, NOW), plan.workloads().get(0));
        Plan after = comparison
                .take(row(comparison, "aws-on-demand", "us-east-2", false))
                .applyTo(plan);
        assertThat(after.reservations()).extracting(Reservation::id).containsExactly("bystander");
        assertThat(after.workloads().get(0).runs())
                .extracting(Run::offering)
                .containsExactly(new Offering("aws-on-demand", "p5.48xlarge", "us-east-2"));
    }

    @Test
    void theMatrixMarksTheCheapestAndKeepsCellsThatCannotWork() {
        Matrix matrix =
                new Matrix(compare(workloads(h100s("job", 64, 100, FEBRUARY))).rows(), NOW);
        assertThat(matrix.cheapest().orElseThrow().cost().exact())
                .as("8 × 100 × 38.32")
                .isEqualTo("$30,656.00");
        assertThat(matrix.cheapestGuaranteed().orElseThrow().cost().exact())
                .as("8 × 100 × 41.60")
                .isEqualTo("$33,280.00");
        assertThat(matrix.cell(Matrix.Way.of(PurchaseModel.DATED), Fixtures.MICROSOFT)
                        .orElseThrow()
                        .needsOnlyAQuote())
                .isTrue();
        assertThat(matrix.cell(Matrix.Way.of(PurchaseModel.HELD), Fixtures.MICROSOFT)
                        .orElseThrow()
                        .has(FindingCode.NOT_OFFERED))
                .isTrue();
        assertThat(matrix.cell(Matrix.Way.of(PurchaseModel.SPOT), Fixtures.AWS)
                        .orElseThrow()
                        .has(FindingCode.NEEDS_CHECKPOINTS))
                .isTrue();
        assertThat(matrix.cell(Matrix.Way.of(PurchaseModel.QUEUED), Fixtures.AWS))
                .isEmpty();
    }

    @Test
    void availabilitySaysWhatEachPartRestsOn() {
        Comparison comparison = compare(
                "'quotas':[{'option':'aws-on-demand','region':'us-east-2','accelerator':'H100','gpus':24}]",
                workloads(h100s("job", 16, 100, "'earliestStart':'2027-03-01','checkpoints':true,'assurance':'any'")));
        assertThat(availability(comparison, row(comparison, "aws-on-demand", "us-east-2", false)))
                .contains("Quota: 8 GPUs to spare [yours]");
        assertThat(availability(comparison, row(comparison, "gcp-on-demand", "us-central1", false)))
                .anyMatch(part -> part.startsWith("Quota: Unknown"));
        assertThat(availability(comparison, row(comparison, "aws-capacity-block", "us-east-2", false)))
                .contains("Booking: Opens 4 Jan, closes 1 Mar, 11:00 UTC [provider rule]");
        assertThat(availability(comparison, row(comparison, "azure-capacity-block", "eastus", false)))
                .contains("Guarantee: Guaranteed once booked [assumed]");
        assertThat(availability(comparison, row(comparison, "azure-spot", "eastus", false)))
                .contains("Reclaimed: No observations [unknown]");
        assertThat(availability(comparison, row(comparison, "aws-spot", "us-east-2", false)))
                .anyMatch(part -> part.matches("Reclaimed: .*% of instances a month \\[observed .*"));
    }

    @Test
    void equalPricesPreferARegionThatThePlanUses() {
        Comparison comparison = compare(
                reservations(
                        reservation("old", BLOCK.replace("us-east-2", "eu-north-1"), 1, "01-05T11:30", "01-06T11:30")),
                workloads(h100s("job", 16, 100, FEBRUARY, "'clouds':['aws']")));
        assertThat(new Matrix(comparison.rows(), NOW)
                        .cell(Matrix.Way.of(PurchaseModel.DATED), Fixtures.AWS)
                        .orElseThrow()
                        .offering()
                        .region())
                .isEqualTo("eu-north-1");
    }

    @Test
    void theCsvLeavesAnUnknownCostEmpty() {
        Comparison comparison = compare(workloads(h100s("job", 8, 10, FEBRUARY)));
        assertThat(csv(ComparisonCsv.sheet(
                                comparison,
                                List.of(
                                        row(comparison, "azure-capacity-block", "eastus", false),
                                        row(comparison, "aws-on-demand", "us-east-2", false)))
                        .text(CsvStyle.COMMA)))
                .extracting(line -> line.get("cost") + "|" + line.get("per_gpu_hour") + "|" + line.get("reasons"))
                .containsExactly("||no-price", "550.40|6.88|");
    }
}
