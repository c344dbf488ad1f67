package gpuplan.app.listings;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.app.listings.ProviderSamples.inputs;
import static gpuplan.app.listings.ProviderSamples.preview;
import static gpuplan.app.listings.ProviderSamples.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.Fixtures;
import gpuplan.app.imports.Import;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.formats.json.JsonDocument;
import gpuplan.model.money.Money;
import gpuplan.model.time.Window;
import gpuplan.providers.ProviderDocument;
import gpuplan.providers.listings.ListedReservation;
import gpuplan.providers.listings.ParseResult;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads the records in each kind of file that comes from a provider. */
class ProviderSamplesTest {
    private static List<String> lines(ParseResult<ListedReservation> found) {
        return found.items().stream()
                .map(each -> Stream.of(
                                each.option(),
                                each.nodes(),
                                each.machine(),
                                each.region(),
                                each.zone(),
                                each.start(),
                                each.end(),
                                each.status(),
                                each.fee() == null ? null : new Money(each.fee()).exact(),
                                each.inUse())
                        .map(part -> part == null || part.equals("")
                                ? "-"
                                : part.toString().replace(":00Z", ""))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    @Test
    void capacityBlockOffers() {
        ParseResult<ListedReservation> offers =
                read("aws-capacity-block-offerings").offers();
        assertThat(lines(offers))
                .containsExactly(
                        "aws-capacity-block 25 p5.48xlarge us-east-1 us-east-1a 2027-01-11T16:13 2027-01-16T11:30 OFFERED $137,639.65 -",
                        "aws-capacity-block 25 p5.48xlarge us-east-1 us-east-1b 2027-01-18T11:30 2027-01-23T11:30 OFFERED $143,271.00 -",
                        "aws-capacity-block 25 p5.48xlarge us-east-1 us-east-1-atl-2a 2027-02-26T11:30 2027-03-03T11:30 OFFERED $143,271.00 -");
        assertThat(offers.items())
                .extracting(ListedReservation::id)
                .containsExactly("cb-0a1b2c3d4e5f60001", "cb-0a1b2c3d4e5f60002", "cb-0a1b2c3d4e5f60003");
    }

    @Test
    void awsReservations() {
        ParseResult<ListedReservation> held =
                read("aws-capacity-reservations").listing().reservations();
        assertThat(lines(held))
                .containsExactly(
                        "aws-capacity-block 8 p5.48xlarge us-east-1 us-east-1b 2027-02-08T11:30 2027-02-22T11:30 HELD - -",
                        "aws-capacity-reservation 4 p4d.24xlarge us-east-1 us-east-1a 2027-01-04T09:15 - HELD - 3",
                        "aws-capacity-reservation 2 g6e.48xlarge us-east-1 us-east-1a 2027-01-05T14:00 2027-03-31T00:00 CANCELLED - -");
        assertThat(held.items()).extracting(ListedReservation::account).containsOnly("111122223333");
    }

    @Test
    void aTrainingPlanInTwoSegmentsCostsItsFeeOnce() {
        ParseResult<ListedReservation> offers =
                read("sagemaker-training-plan-offerings").offers();
        assertThat(lines(offers))
                .containsExactly(
                        "sagemaker-training-plan 4 p5.48xlarge us-west-2 us-west-2a 2027-03-01T11:30 2027-03-11T11:30 OFFERED $52,723.95 -",
                        "sagemaker-training-plan 4 p5.48xlarge us-west-2 us-west-2a, us-west-2c 2027-03-04T11:30 2027-03-16T11:30 OFFERED $52,723.95 -");
        assertThat(offers.items().get(1).segments())
                .containsExactly(
                        new Window(Fixtures.at("03-04T11:30"), Fixtures.at("03-08T11:30")),
                        new Window(Fixtures.at("03-10T11:30"), Fixtures.at("03-16T11:30")));
        assertThat(Fixtures.evaluate(preview("sagemaker-training-plan-offerings", inputs())
                                .result())
                        .totals()
                        .expensed()
                        .exact())
                .isEqualTo("$52,723.95");
    }

    @Test
    void spotPricesAreWeightedByTime() {
        ProviderDocument history = read("aws-spot-price-history");
        assertThat(history.note()).contains("us-east-1a $26.25, lately $30.00", "us-east-1b $23.50, lately $25.50");
        assertThat(history.rates().items().get(0).price().dollars()).isEqualByComparingTo("24.875");
        assertThat(history.rates().skipped()).extracting(Preview.Skipped::place).containsExactly("SUSE Linux");
    }

    @Test
    void gcpFutureReservations() {
        ParseResult<ListedReservation> held =
                read("gcp-future-reservations").listing().reservations();
        assertThat(held.items())
                .extracting(ListedReservation::name)
                .containsExactly("pretrain-march", "finetune-week", "ablation-dropped", "spring-draft");
        assertThat(lines(held))
                .containsExactly(
                        "gcp-calendar 8 a3-highgpu-8g us-central1 us-central1-a 2027-03-08T08:00 2027-03-22T07:00 HELD - -",
                        "gcp-calendar 2 a4-highgpu-8g us-central1 us-central1-b 2027-01-25T16:00 2027-02-01T16:00 HELD - -",
                        "gcp-calendar 4 a3-ultragpu-8g europe-west1 europe-west1-b 2027-03-01T00:00 2027-03-04T00:00 CANCELLED - -",
                        "gcp-future-reservation 16 a3-megagpu-8g us-east4 us-east4-a 2027-03-24T00:00 2027-03-31T00:00 NOT_YET - -");
    }

    @Test
    void gcpAdviceGivesOneOffer() {
        ParseResult<ListedReservation> offers = read("gcp-advice-calendar-mode").offers();
        assertThat(lines(offers))
                .containsExactly(
                        "gcp-calendar 0 - us-central1 us-central1-a 2027-02-08T08:00 2027-02-22T08:00 OFFERED - -");
        assertThat(offers.skipped())
                .extracting(Preview.Skipped::place)
                .containsExactly("us-central1-b", "us-central1-c", "us-central1-f", "us-east4-a", "us-east4-b");
    }

    @Test
    void azureReservations() {
        assertThat(lines(read("azure-capacity-reservations").listing().reservations()))
                .containsExactly(
                        "azure-capacity-reservation 4 Standard_NC24ads_A100_v4 eastus 1 2027-01-06T09:30:12Z - HELD - 2",
                        "azure-capacity-reservation 2 Standard_NC4as_T4_v3 westus - 2027-01-08T17:05 - HELD - -",
                        "azure-capacity-block 8 Standard_ND96isr_H100_v5 eastus 2 2027-02-15T12:00 2027-02-22T11:30 HELD - -");
    }

    @Test
    void azurePricesInEitherOrderOfPages() {
        for (ProviderDocument pages : List.of(
                read("azure-retail-prices-page1", "azure-retail-prices-page2"),
                read("azure-retail-prices-page2", "azure-retail-prices-page1"))) {
            assertThat(pages.rates().items())
                    .extracting(
                            rate -> rate.key().offering().option(),
                            rate -> rate.key().years(),
                            rate -> rate.price().dollars().doubleValue())
                    .containsExactlyInAnyOrder(
                            tuple("azure-on-demand", null, 98.32),
                            tuple("azure-spot", null, 18.169536),
                            tuple("azure-reserved-instance", 1, 62.924772),
                            tuple("azure-reserved-instance", 3, 43.162481),
                            tuple("azure-savings-plan", 1, 73.74),
                            tuple("azure-savings-plan", 3, 54.076));
            assertThat(pages.rates().skipped()).hasSize(5);
            assertThat(pages.note()).isEmpty();
        }
        assertThat(read("azure-retail-prices-page1").note()).contains("more pages");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "aws-capacity-block-offerings",
                "aws-capacity-reservations",
                "sagemaker-training-plan-offerings",
                "aws-spot-price-history",
                "gcp-future-reservations",
                "gcp-advice-calendar-mode",
                "azure-capacity-reservations",
                "azure-retail-prices-page1",
                "azure-retail-prices-page2"
            })
    void aSecondImportChangesNothingAndTheResultCanBeSaved(String name) {
        PlanningInputs empty = inputs();
        Preview first = preview(name, empty);
        PlanningInputs later = new PlanningInputs(Fixtures.read(Fixtures.fileOf(first.result())), CATALOG, NOW);
        assertThat(first.skipped()).noneMatch(Preview.Skipped::fault);
        assertThat(later.plan()).isEqualTo(first.result());
        assertThat(preview(name, later).result()).isEqualTo(later.plan());
    }

    @Test
    void azuresMetersAreToldByTheirService() {
        String meter =
                "{'currencyCode':'USD','retailPrice':%s,'armRegionName':'eastus','effectiveStartDate':'2022-06-01T00:00:00Z','productName':'NCads A100 v4 Series %s',"
                        + "'serviceName':'Virtual Machines','unitOfMeasure':'1 Hour','type':'Consumption','armSkuName':'Standard_NC24ads_A100_v4'}";
        ProviderDocument document = read();
        for (String product : List.of("Windows", "Cloud Services", "Dedicated Host", "Linux")) {
            document.add(JsonDocument.parse(
                    "page",
                    meter.formatted(product.equals("Linux") ? "3.673" : "9", product)
                            .replace('\'', '"')));
        }
        assertThat(document.rates().items())
                .extracting(rate -> rate.price().dollars().doubleValue())
                .containsExactly(3.673);
    }

    @Test
    void anOrdinaryGcpReservationIsHeldWithNoEnd() {
        ProviderDocument document = read();
        document.add(JsonDocument.parse("list", """
        [{"name": "pool", "status": "READY", "creationTimestamp": "2027-01-04T01:00:00.000-08:00", "zone": "projects/p/zones/us-central1-a",
          "specificReservation": {"count": "3", "inUseCount": "1", "instanceProperties": {"machineType": "a3-highgpu-8g"}}}]
        """));
        assertThat(lines(document.listing().reservations()))
                .containsExactly(
                        "gcp-reservation 3 a3-highgpu-8g us-central1 us-central1-a 2027-01-04T09:00 - HELD - 1");
        assertThat(ReservationImport.preview(document.listing().reservations(), inputs().now(), inputs())
                        .tally())
                .isEqualTo("1 added");
    }

    @Test
    void aTableOfPricesSurvivesASpreadsheet() {
        PlanningInputs inputs = inputs();
        Preview preview = Import.ofText("prices.csv", """
            Option;Machine;Region;USD per hour;As of;Basis
            aws-on-demand;p5.48xlarge;us-east-2;60,5;46388;listed
            aws-on-demand;p5.48xlarge;us-east2;61,5;46388;listed
            aws-on-demand;m5.large;us-east-2;0,1;46388;listed
            Total;;;122,1;;
            """, inputs).preview(inputs);
        assertThat(preview.tally()).isEqualTo("1 added, 1 updated, 1 skipped");
        assertThat(preview.read().get(0).details()).contains("check its spelling");
        assertThat(preview.read().get(1).details()).contains("$55.04 → $60.50", "1 Jan 2027");
    }
}
