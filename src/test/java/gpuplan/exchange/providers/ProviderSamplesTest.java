package gpuplan.exchange.providers;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.Fixtures;
import gpuplan.engine.sizing.Situation;
import gpuplan.exchange.Preview;
import gpuplan.exchange.TextFiles;
import gpuplan.exchange.imports.Import;
import gpuplan.exchange.json.JsonDocument;
import gpuplan.exchange.planfile.PlanWriter;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.time.Window;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples are made up, in the providers' documented shapes. */
class ProviderSamplesTest {
    private static final Path SAMPLES = Fixtures.RESOURCES.resolve("imports");

    private static ProviderDocument read(String... names) {
        ProviderDocument document = new ProviderDocument(LocalDate.of(2027, 2, 15));
        Arrays.stream(names)
                .forEach(name ->
                        document.add(JsonDocument.parse(name, TextFiles.read(SAMPLES.resolve(name + ".json")))));
        return document;
    }

    private static List<String> lines(Found<Capacity> found) {
        return found.items().stream()
                .map(each -> Stream.of(
                                each.option(),
                                each.nodes(),
                                each.machine(),
                                each.region(),
                                each.zone(),
                                each.start(),
                                each.end(),
                                each.hold(),
                                each.fee() == null ? null : new Money(each.fee()).exact(),
                                each.inUse())
                        .map(part -> part == null || part.equals("")
                                ? "-"
                                : part.toString().replace(":00Z", ""))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    private static Situation situation(String... fields) {
        return new Situation(Fixtures.plan(fields), CATALOG, NOW);
    }

    private static Preview preview(String name, Situation situation) {
        Import found = Import.ofFiles(List.of(SAMPLES.resolve(name + ".json")), situation);
        return found instanceof Import.Offers offers
                ? offers.offers()
                        .picking(offers.offers()
                                .found()
                                .items()
                                .get(offers.offers().found().items().size() - 1)
                                .id())
                        .sized("a3-highgpu-8g", 2)
                        .preview(situation)
                : found.preview(situation);
    }

    @Test
    void capacityBlockOffers() {
        Found<Capacity> offers = read("aws-capacity-block-offerings").offers();
        assertThat(lines(offers))
                .containsExactly(
                        "aws-capacity-block 25 p5.48xlarge us-east-1 us-east-1a 2027-01-11T16:13 2027-01-16T11:30 OFFERED $137,639.65 -",
                        "aws-capacity-block 25 p5.48xlarge us-east-1 us-east-1b 2027-01-18T11:30 2027-01-23T11:30 OFFERED $143,271.00 -",
                        "aws-capacity-block 25 p5.48xlarge us-east-1 us-east-1-atl-2a 2027-02-26T11:30 2027-03-03T11:30 OFFERED $143,271.00 -");
        assertThat(offers.items())
                .extracting(Capacity::id)
                .containsExactly("cb-0a1b2c3d4e5f60001", "cb-0a1b2c3d4e5f60002", "cb-0a1b2c3d4e5f60003");
    }

    @Test
    void awsReservations() {
        Found<Capacity> held = read("aws-capacity-reservations").holdings();
        assertThat(lines(held))
                .containsExactly(
                        "aws-capacity-block 8 p5.48xlarge us-east-1 us-east-1b 2027-02-08T11:30 2027-02-22T11:30 HELD - -",
                        "aws-capacity-reservation 4 p4d.24xlarge us-east-1 us-east-1a 2027-01-04T09:15 - HELD - 3",
                        "aws-capacity-reservation 2 g6e.48xlarge us-east-1 us-east-1a 2027-01-05T14:00 2027-03-31T00:00 CANCELLED - -");
        assertThat(held.items()).extracting(Capacity::account).containsOnly("111122223333");
    }

    @Test
    void aTrainingPlanInTwoSegmentsCostsItsFeeOnce() {
        Found<Capacity> offers = read("sagemaker-training-plan-offerings").offers();
        assertThat(lines(offers))
                .containsExactly(
                        "sagemaker-training-plan 4 p5.48xlarge us-west-2 us-west-2a 2027-03-01T11:30 2027-03-11T11:30 OFFERED $52,723.95 -",
                        "sagemaker-training-plan 4 p5.48xlarge us-west-2 us-west-2a, us-west-2c 2027-03-04T11:30 2027-03-16T11:30 OFFERED $52,723.95 -");
        assertThat(offers.items().get(1).segments())
                .containsExactly(
                        new Window(Fixtures.at("03-04T11:30"), Fixtures.at("03-08T11:30")),
                        new Window(Fixtures.at("03-10T11:30"), Fixtures.at("03-16T11:30")));
        assertThat(Fixtures.evaluate(preview("sagemaker-training-plan-offerings", situation())
                                .result())
                        .totals()
                        .expensed()
                        .exact())
                .isEqualTo("$52,723.95");
    }

    @Test
    void spotPricesAreWeightedByTime() {
        ProviderDocument history = read("aws-spot-price-history");
        assertThat(history.spot().series())
                .extracting(
                        SpotHistory.Series::zone,
                        zone -> zone.latest().doubleValue(),
                        zone -> zone.mean().doubleValue())
                .containsExactlyInAnyOrder(tuple("us-east-1a", 30.0, 26.25), tuple("us-east-1b", 25.5, 23.5));
        assertThat(history.rates().items().get(0).price().dollars()).isEqualByComparingTo("24.875");
        assertThat(history.rates().skipped()).extracting(Preview.Skipped::place).containsExactly("SUSE Linux");
    }

    @Test
    void gcpFutureReservations() {
        Found<Capacity> held = read("gcp-future-reservations").holdings();
        assertThat(held.items())
                .extracting(Capacity::name)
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
        Found<Capacity> offers = read("gcp-advice-calendar-mode").offers();
        assertThat(lines(offers))
                .containsExactly(
                        "gcp-calendar 0 - us-central1 us-central1-a 2027-02-08T08:00 2027-02-22T08:00 OFFERED - -");
        assertThat(offers.skipped())
                .extracting(Preview.Skipped::place)
                .containsExactly("us-central1-b", "us-central1-c", "us-central1-f", "us-east4-a", "us-east4-b");
    }

    @Test
    void azureReservations() {
        assertThat(lines(read("azure-capacity-reservations").holdings()))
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
        Situation empty = situation();
        Preview first = preview(name, empty);
        Situation later = new Situation(Fixtures.read(PlanWriter.write(first.result())), CATALOG, NOW);
        assertThat(first.skipped()).noneMatch(Preview.Skipped::fault);
        assertThat(later.plan()).isEqualTo(first.result());
        assertThat(preview(name, later).result()).isEqualTo(later.plan());
    }

    @Test
    void aListingBooksAQuoteAtItsFeeAndThenFollowsAnExtensionAndACancellation() {
        String listing = TextFiles.read(SAMPLES.resolve("aws-capacity-reservations.json"));
        Situation situation = situation(
                reservations(reservation(
                        "quote",
                        BLOCK.replace("us-east-2", "us-east-1"),
                        8,
                        "02-08T11:30",
                        "02-22T11:30",
                        "'status':'quoted','fee':120000")),
                workloads(h100s("train", 64, 300, runs(run("quote", "02-08T11:30")))));
        situation = situation.with(
                Import.ofText("list", listing, situation).preview(situation).result());
        Reservation booked = situation.plan().reservation("quote").orElseThrow();
        assertThat(booked.status()).isEqualTo(Status.BOOKED);
        assertThat(booked.fee()).isEqualByComparingTo("120000");
        assertThat(booked.providerId()).isEqualTo("cr-0f1e2d3c4b5a60001");

        String later = listing.replace("2027-02-22", "2027-02-24").replace("\"active\"", "\"cancelled\"");
        situation = situation.with(
                Import.ofText("list", later, situation).preview(situation).result());
        assertThat(situation.plan().reservations())
                .extracting(Reservation::status, Reservation::extendsId)
                .containsExactlyInAnyOrder(
                        tuple(Status.BOOKED, null), tuple(Status.CANCELLED, null), tuple(Status.BOOKED, "quote"));
        assertThat(Import.ofText("list", later, situation).preview(situation).result())
                .isEqualTo(situation.plan());
    }

    @Test
    void anOfferForAnotherTimeLeavesAQuoteAlone() {
        Situation situation = situation();
        OfferImport offers = OfferImport.of(read("aws-capacity-block-offerings").offers());
        situation = situation.with(
                offers.picking("cb-0a1b2c3d4e5f60001").preview(situation).result());
        assertThat(offers.picking("cb-0a1b2c3d4e5f60002")
                        .preview(situation)
                        .result()
                        .reservations())
                .hasSize(2);
    }

    @Test
    void anExtensionOfferIsQuotedOntoItsBlock() {
        Situation situation = situation(reservations(
                reservation("block", BLOCK, 2, "02-01T11:30", "02-08T11:30", "'status':'booked','fee':16000")));
        Plan result = Import.ofText("offers", """
        {"CapacityBlockExtensionOfferings": [{"CapacityBlockExtensionOfferingId": "cbe-1", "InstanceType": "p5.48xlarge", "InstanceCount": 2,
          "AvailabilityZone": "us-east-2a", "StartDate": "2027-02-01T11:30:00+00:00", "CapacityBlockExtensionStartDate": "2027-02-08T11:30:00+00:00",
          "CapacityBlockExtensionEndDate": "2027-02-09T11:30:00+00:00", "UpfrontFee": "2300.0000", "CurrencyCode": "USD"}]}
        """, situation).preview(situation).result();
        assertThat(result.reservations()).extracting(Reservation::extendsId).containsExactly(null, "block");
        assertThat(Fixtures.evaluate(result).totals().expensed().exact()).isEqualTo("$18,300.00");
    }

    @Test
    void anOrdinaryGcpReservationIsHeldWithNoEnd() {
        ProviderDocument document = read();
        document.add(JsonDocument.parse("list", """
        [{"name": "pool", "status": "READY", "creationTimestamp": "2027-01-04T01:00:00.000-08:00", "zone": "projects/p/zones/us-central1-a",
          "specificReservation": {"count": "3", "inUseCount": "1", "instanceProperties": {"machineType": "a3-highgpu-8g"}}}]
        """));
        assertThat(lines(document.holdings()))
                .containsExactly(
                        "gcp-reservation 3 a3-highgpu-8g us-central1 us-central1-a 2027-01-04T09:00 - HELD - 1");
        assertThat(HoldingImport.preview(document.holdings(), "", situation()).tally())
                .isEqualTo("1 added");
    }

    @Test
    void aTableOfPricesSurvivesASpreadsheet() {
        Situation situation = situation();
        Preview preview = Import.ofText("prices.csv", """
            Option;Machine;Region;USD per hour;As of;Basis
            aws-on-demand;p5.48xlarge;us-east-2;60,5;46388;listed
            aws-on-demand;p5.48xlarge;us-east2;61,5;46388;listed
            aws-on-demand;m5.large;us-east-2;0,1;46388;listed
            Total;;;122,1;;
            """, situation).preview(situation);
        assertThat(preview.tally()).isEqualTo("1 added, 1 updated, 1 skipped");
        assertThat(preview.read().get(0).details()).contains("check its spelling");
        assertThat(preview.read().get(1).details()).contains("$55.04 → $60.50", "1 Jan 2027");
    }

    private static final String VIRGINIA_BLOCK = BLOCK.replace("us-east-2", "us-east-1");

    private static Plan after(String listing, Situation situation) {
        return Import.ofText("list", listing, situation).preview(situation).result();
    }

    /** One AWS record of p5s in us-east-2; times as {@code 02-01T11:30}. */
    private static String aws(String id, String type, String state, int nodes, String start, String end) {
        return ("{'CapacityReservationId':'" + id + "','ReservationType':'" + type + "','State':'" + state
                        + "','TotalInstanceCount':" + nodes
                        + ",'InstanceType':'p5.48xlarge','AvailabilityZone':'us-east-2a','StartDate':'"
                        + Fixtures.at(start) + "'"
                        + (end.isEmpty() ? "" : ",'EndDate':'" + Fixtures.at(end) + "'") + "}")
                .replace('\'', '"');
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "cb-0a1b2c3d4e5f60002",
                "PO 4711",
                "arn:aws:ec2:us-east-1:111122223333:capacity-reservation/cr-0f1e2d3c4b5a60001"
            })
    void aBookingIsFoundWhateverItsReferenceWas(String reference) {
        Situation booked = situation(reservations(reservation(
                "mine",
                VIRGINIA_BLOCK,
                8,
                "02-08T11:30",
                "02-22T11:30",
                "'status':'booked','fee':120000,'providerId':'" + reference + "'")));
        assertThat(preview("aws-capacity-reservations", booked).result().reservations())
                .filteredOn(each -> each.offering().option().equals("aws-capacity-block"))
                .extracting(Reservation::id, Reservation::providerId)
                .containsExactly(tuple("mine", "cr-0f1e2d3c4b5a60001"));
    }

    @Test
    void aCalendarBookingThatKeptItsAdvicesIdIsFoundButNotOneWithAnotherName() {
        for (String reference : List.of("abcdef00-0000-4000-8000-000000000001", "another")) {
            Situation booked = situation(reservations(reservation(
                    "mine",
                    Fixtures.CALENDAR,
                    8,
                    "03-08T08:00",
                    "03-22T07:00",
                    "'status':'booked','providerId':'" + reference + "'")));
            assertThat(preview("gcp-future-reservations", booked).result().reservations())
                    .hasSize(reference.equals("another") ? 3 : 2);
        }
    }

    @Test
    void aQuoteGoesToTheRecordThatFitsItBest() {
        Situation quoted = situation(reservations(
                reservation("quote", BLOCK, 8, "02-08T11:30", "02-15T11:30", "'status':'quoted','fee':60000")));
        Reservation booked = after(
                        "[" + aws("cr-small", "capacity-block", "scheduled", 2, "02-08T11:30", "02-15T11:30") + ","
                                + aws("cr-early", "capacity-block", "scheduled", 8, "02-02T11:30", "02-09T11:30") + ","
                                + aws("cr-right", "capacity-block", "scheduled", 8, "02-08T11:30", "02-15T11:30") + "]",
                        quoted)
                .reservation("quote")
                .orElseThrow();
        assertThat(booked.providerId()).isEqualTo("cr-right");
        assertThat(booked.fee()).isEqualByComparingTo("60000");
    }

    @Test
    void aPlannedReleaseStaysUntilItHasPassed() {
        String listing = aws("cr-1", "default", "active", 1, "01-04T00:00", "");
        Plan booked = after(
                listing,
                situation(reservations(
                        reservation("held", Fixtures.HELD, 1, "01-04T00:00", "01-14T00:00", "'rate':10"))));
        assertThat(Fixtures.evaluate(booked).totals().expensed().exact()).isEqualTo("$2,400.00");
        assertThat(after(listing, new Situation(booked, CATALOG, NOW))).isEqualTo(booked);
        assertThat(after(listing, new Situation(booked, CATALOG, Fixtures.at("01-20T00:00")))
                        .reservations())
                .extracting(Reservation::end)
                .containsOnlyNulls();
    }

    @Test
    void whatHasExpiredIsPaidForUpToItsEnd() {
        Situation empty = situation();
        String expired = aws("cr-1", "default", "expired", 1, "01-04T00:00", "01-05T00:00");
        Plan open = after(aws("cr-1", "default", "active", 1, "01-04T00:00", ""), empty);
        for (Situation before : List.of(empty, empty.with(open))) {
            // 24 hours at $55.04.
            assertThat(Fixtures.evaluate(after(expired, before))
                            .totals()
                            .expensed()
                            .exact())
                    .isEqualTo("$1,320.96");
        }
        assertThat(after(aws("cr-2", "default", "expired", 1, "2026-11-04T00:00", "2026-11-05T00:00"), empty)
                        .reservations())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "aws-capacity-block|unavailable|$480.00", "aws-capacity-block|payment-failed|$0.00",
                "aws-capacity-reservation|cancelled|$240.00", "aws-capacity-reservation|failed|$0.00",
                "aws-future-reservation|cancelled|$480.00", "aws-future-reservation|unsupported|$0.00"
            })
    void aBookingLosesItsCostOnlyIfItWasNeverDelivered(String option, String state, String expensed) {
        Plan plan = Fixtures.plan(reservations(reservation(
                "mine",
                BLOCK.replace("aws-capacity-block", option),
                1,
                "02-01T11:30",
                "02-03T11:30",
                "'status':'booked','rate':10,'providerId':'cr-1'")));
        assertThat(Fixtures.evaluate(after(
                                aws("cr-1", "default", state, 1, "02-01T11:30", "02-03T11:30"),
                                new Situation(plan, CATALOG, Fixtures.at("02-02T11:30"))))
                        .totals()
                        .expensed()
                        .exact())
                .isEqualTo(expensed);
    }

    @Test
    void googlesNamesHoldOnlyWithinAZone() {
        String one = """
{"name": "pool", "status": "READY", "creationTimestamp": "2027-01-04T09:00:00Z", "zone": "projects/p/zones/us-central1-a",
 "specificReservation": {"count": "3", "instanceProperties": {"machineType": "a3-highgpu-8g"}}}""";
        Plan both = after("[" + one + "," + one.replace("central1-a", "central1-b") + "]", situation());
        assertThat(both.reservations()).extracting(Reservation::zone).containsExactly("us-central1-a", "us-central1-b");
        assertThat(after(one.replace("READY", "INVALID"), situation().with(both)))
                .isEqualTo(both);

        Situation future = situation(reservations(reservation(
                "mine",
                Fixtures.CALENDAR.replace("calendar", "future-reservation"),
                3,
                "01-05T00:00",
                "02-05T00:00",
                "'status':'booked','providerId':'pool'")));
        assertThat(after(one, future)).as("what delivers a future reservation").isEqualTo(future.plan());
    }

    @Test
    void anExtensionAndANewBlockNeverStandForEachOther() {
        Situation situation = situation(reservations(
                reservation("block", BLOCK, 2, "02-01T11:30", "02-08T11:30", "'status':'booked'"),
                reservation("longer", BLOCK, 2, "02-08T11:30", "02-09T11:30", "'extends':'block'"),
                reservation("march", BLOCK, 2, "03-01T11:30", "03-08T11:30")));
        Map.of("cbe-1", "longer", "cb-1", "march").forEach((id, draft) -> {
            Capacity offer = Capacity.offer(
                    id,
                    "aws-capacity-block",
                    "p5.48xlarge",
                    "us-east-2",
                    "us-east-2a",
                    2,
                    List.of(new Window(Fixtures.at("02-08T11:30"), Fixtures.at("02-09T11:30"))),
                    null);
            assertThat(OfferImport.of(new Found<>(List.of(offer), List.of())).drafts(situation))
                    .extracting(Reservation::id)
                    .containsExactly(draft);
        });
    }
}
