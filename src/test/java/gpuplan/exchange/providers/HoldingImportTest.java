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
import static gpuplan.exchange.providers.ProviderSamples.SAMPLES;
import static gpuplan.exchange.providers.ProviderSamples.preview;
import static gpuplan.exchange.providers.ProviderSamples.situation;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.Fixtures;
import gpuplan.engine.sizing.Situation;
import gpuplan.exchange.TextFiles;
import gpuplan.exchange.imports.Import;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Matches a listing of what the user holds to the plan's reservations. */
class HoldingImportTest {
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
}
