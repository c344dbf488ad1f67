package gpuplan.app.listings;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static gpuplan.app.listings.ProviderSamples.SAMPLES;
import static gpuplan.app.listings.ProviderSamples.inputs;
import static gpuplan.app.listings.ProviderSamples.preview;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.Fixtures;
import gpuplan.app.imports.Import;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.formats.TextFiles;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Moment;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Matches a listing of what the user holds to the plan's reservations. */
class ReservationImportTest {
    private static final String VIRGINIA_BLOCK = BLOCK.replace("us-east-2", "us-east-1");

    private static Plan after(String listing, PlanningInputs inputs) {
        return Import.ofText("list", listing, inputs).preview(inputs).result();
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

    @Test
    void aListingBooksAQuoteAtItsFeeAndThenFollowsAnExtensionAndACancellation() {
        String listing = TextFiles.read(SAMPLES.resolve("aws-capacity-reservations.json"));
        PlanningInputs inputs = inputs(
                reservations(reservation(
                        "quote",
                        BLOCK.replace("us-east-2", "us-east-1"),
                        8,
                        "02-08T11:30",
                        "02-22T11:30",
                        "'status':'quoted','fee':120000")),
                workloads(h100s("train", 64, 300, runs(run("quote", "02-08T11:30")))));
        inputs = inputs.with(
                Import.ofText("list", listing, inputs).preview(inputs).result());
        Reservation booked = inputs.plan().reservation("quote").orElseThrow();
        assertThat(booked.status()).isEqualTo(Status.BOOKED);
        assertThat(booked.fee()).isEqualByComparingTo("120000");
        assertThat(booked.providerId()).isEqualTo("cr-0f1e2d3c4b5a60001");

        String later = listing.replace("2027-02-22", "2027-02-24").replace("\"active\"", "\"cancelled\"");
        inputs =
                inputs.with(Import.ofText("list", later, inputs).preview(inputs).result());
        assertThat(inputs.plan().reservations())
                .extracting(Reservation::status, Reservation::extendsId)
                .containsExactlyInAnyOrder(
                        tuple(Status.BOOKED, null), tuple(Status.CANCELLED, null), tuple(Status.BOOKED, "quote"));
        assertThat(Import.ofText("list", later, inputs).preview(inputs).result())
                .isEqualTo(inputs.plan());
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
        PlanningInputs booked = inputs(reservations(reservation(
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
            PlanningInputs booked = inputs(reservations(reservation(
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
        PlanningInputs quoted = inputs(reservations(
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
    void twoProjectsReservationsOfOneNameAreTwo() {
        String record =
                "{'kind':'compute#reservation','name':'pool','zone':'https://www.googleapis.com/compute/v1/projects/%s/zones/us-central1-a','creationTimestamp':'2026-12-01T00:00:00Z','specificReservation':{'count':'%d','instanceProperties':{'machineType':'a3-highgpu-8g'}},'status':'READY'}";
        String listing =
                ("[" + record.formatted("vision", 2) + "," + record.formatted("speech", 5) + "]").replace('\'', '"');
        Plan once = after(listing, inputs());

        assertThat(once.reservations())
                .extracting(held -> held.account() + " " + held.nodes())
                .containsExactly("vision 2", "speech 5");
        assertThat(after(listing, inputs().with(once))).isEqualTo(once);
    }

    @Test
    void aPlannedReleaseStaysUntilItHasPassed() {
        String listing = aws("cr-1", "default", "active", 1, "01-04T00:00", "");
        Plan booked = after(
                listing,
                inputs(reservations(reservation("held", Fixtures.HELD, 1, "01-04T00:00", "01-14T00:00", "'rate':10"))));
        assertThat(Fixtures.evaluate(booked).totals().expensed().exact()).isEqualTo("$2,400.00");
        assertThat(after(listing, new PlanningInputs(booked, CATALOG, NOW))).isEqualTo(booked);
        PlanningInputs later = new PlanningInputs(booked, CATALOG, Fixtures.at("01-20T00:00"));
        assertThat(after(listing, later).reservations())
                .extracting(Reservation::start, Reservation::end)
                .containsExactly(
                        tuple(Fixtures.at("01-04T00:00"), Fixtures.at("01-14T00:00")), tuple(later.now(), null));
        assertThat(changedOn("01-14T00:00", listing, later).reservations())
                .extracting(Reservation::end)
                .containsOnlyNulls();
    }

    @Test
    void whatHasExpiredIsPaidForUpToItsEnd() {
        PlanningInputs empty = inputs();
        String expired = aws("cr-1", "default", "expired", 1, "01-04T00:00", "01-05T00:00");
        Plan open = after(aws("cr-1", "default", "active", 1, "01-04T00:00", ""), empty);
        for (PlanningInputs before : List.of(empty, empty.with(open))) {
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
                "aws-capacity-block|cancelled|$480.00",
                "aws-capacity-block|unavailable|$480.00",
                "aws-capacity-block|payment-failed|$0.00",
                "aws-capacity-reservation|cancelled|$240.00",
                "aws-capacity-reservation|failed|$0.00",
                "aws-future-reservation|cancelled|$480.00",
                "aws-future-reservation|unsupported|$0.00"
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
                                new PlanningInputs(plan, CATALOG, Fixtures.at("02-02T11:30"))))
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
        Plan both = after("[" + one + "," + one.replace("central1-a", "central1-b") + "]", inputs());
        assertThat(both.reservations()).extracting(Reservation::zone).containsExactly("us-central1-a", "us-central1-b");
        assertThat(after(one.replace("READY", "INVALID"), inputs().with(both))).isEqualTo(both);

        PlanningInputs future = inputs(reservations(reservation(
                "mine",
                Fixtures.CALENDAR.replace("calendar", "future-reservation"),
                3,
                "01-05T00:00",
                "02-05T00:00",
                "'status':'booked','providerId':'pool'")));
        assertThat(after(one, future)).as("what delivers a future reservation").isEqualTo(future.plan());
    }

    private static Plan changedOn(String time, String listing, PlanningInputs inputs) {
        return ((Import.Purchases) Import.ofText("list", listing, inputs))
                .changedOn(Moment.of(Fixtures.at(time)))
                .preview(inputs)
                .result();
    }

    private static PlanningInputs on(String time, Plan plan) {
        return new PlanningInputs(plan, CATALOG, Fixtures.at(time));
    }

    private static String expensed(Plan plan) {
        return Fixtures.evaluateAt(Fixtures.at("03-01T00:00"), plan)
                .totals()
                .expensed()
                .exact();
    }

    /** Eight nodes at $10 from the quarter's start. By 1 March, 1,416 of its 2,160 hours have passed. */
    private static Plan eightHeld(String... more) {
        return Fixtures.plan(Stream.concat(
                        Stream.of(
                                reservations(
                                        "{'id':'r'," + Fixtures.HELD
                                                + ",'nodes':8,'start':'2027-01-01T00:00:00Z','status':'booked','rate':10,'providerId':'cr-1'}")),
                        Stream.of(more))
                .toArray(String[]::new));
    }

    @Test
    void aNewCountAppliesFromTheImportAndItsWorkCarriesOn() {
        String two = aws("cr-1", "default", "active", 2, "01-01T00:00", "");
        Plan plan = eightHeld(workloads(Fixtures.serving("chat", 16, runs(run("r", "01-01T00:00")))));

        Plan resized = after(two, on("03-01T00:00", plan));

        assertThat(expensed(resized)).isEqualTo("$128,160.00");
        assertThat(Fixtures.errors(Fixtures.evaluateAt(Fixtures.at("03-02T00:00"), resized)))
                .isEmpty();
        assertThat(after(two, on("03-01T00:00", resized))).isEqualTo(resized);
        assertThat(after(two, on("03-09T00:00", resized))).isEqualTo(resized);
        // Then 2 nodes for 240 hours, and 4 for the last 504.
        assertThat(expensed(after(aws("cr-1", "default", "active", 4, "01-01T00:00", ""), on("03-11T00:00", resized))))
                .isEqualTo("$138,240.00");
    }

    @Test
    void theUserCanGiveTheRealDateOfANewCount() {
        String two = aws("cr-1", "default", "active", 2, "01-01T00:00", "");
        PlanningInputs march = on("03-01T00:00", eightHeld());

        assertThat(expensed(changedOn("02-01T00:00", two, march))).isEqualTo("$87,840.00");
        assertThat(expensed(changedOn("01-01T00:00", two, march))).isEqualTo("$43,200.00");
        assertThatThrownBy(() -> changedOn("03-02T00:00", two, march)).hasMessageContaining("future");
    }

    @ParameterizedTest
    @CsvSource({"expired, 02-01T00:00", "cancelled, ''"})
    void anEndThatHasPassedCountsFromTheImportToo(String state, String end) {
        String listing = aws("cr-1", "default", state, 8, "01-01T00:00", end);
        PlanningInputs march = on("03-01T00:00", eightHeld());

        assertThat(expensed(after(listing, march))).isEqualTo("$113,280.00");
        assertThat(expensed(changedOn("02-01T00:00", listing, march))).isEqualTo("$59,520.00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2026-12-01T00:00", "02-01T00:00"})
    void anotherStartLeavesWhatHasBeenBilled(String start) {
        PlanningInputs march = on("03-01T00:00", eightHeld());
        Preview preview = Import.ofText("list", aws("cr-1", "default", "active", 8, start, ""), march)
                .preview(march);

        assertThat(preview.result().reservations().get(0).start()).isEqualTo(Fixtures.at("01-01T00:00"));
        assertThat(preview.read().get(0).details()).contains("keeps its start of 1 Jan");
    }

    @Test
    void aHeldReservationThatWasAskedForEarlyIsBilledFromItsStart() {
        String listing = aws("cr-1", "default", "active", 1, "03-01T00:00", "")
                .replace("}", ",\"CreateDate\":\"2027-01-10T00:00:00Z\"}");

        // 744 hours at $55.04.
        assertThat(expensed(after(listing, on("03-01T00:00", Fixtures.plan())))).isEqualTo("$40,949.76");
    }

    @Test
    void azuresLastUpdateIsNotItsStart() {
        String listing = """
                {"id": "/subscriptions/s/resourceGroups/ml/providers/Microsoft.Compute/capacityReservationGroups/g/capacityReservations/serve",
                 "location": "eastus", "provisioningState": "Succeeded", "provisioningTime": "2027-03-01T00:00:00Z",
                 "timeCreated": "2027-01-01T00:00:00Z", "sku": {"name": "Standard_NC24ads_A100_v4", "capacity": 4}}""";

        Plan plan = after(listing, on("03-02T00:00", Fixtures.plan()));

        // 4 nodes for 2,160 hours at $3.673.
        assertThat(expensed(plan)).isEqualTo("$31,734.72");
        assertThat(after(listing.replace("timeCreated", "other"), on("03-02T00:00", plan)))
                .isEqualTo(plan);
    }

    @Test
    void aListingBooksADraftThatWasInDoubtInTheMonthOfItsStart() {
        Plan draft =
                Fixtures.plan(reservations(reservation("r", BLOCK, 1, "01-11T11:30", "01-25T11:30", "'fee':9000")));

        Plan booked = after(
                aws("cr-1", "capacity-block", "expired", 1, "01-11T11:30", "01-25T11:30"), on("03-01T00:00", draft));

        assertThat(expensed(booked)).isEqualTo("$9,000.00");
        assertThat(booked.reservations().get(0).purchased().date(ZoneOffset.UTC))
                .isEqualTo("2027-01-11");
    }
}
