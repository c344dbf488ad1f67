package gpuplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.formats.TextFiles;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Moment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportCommandTest {
    private static final Path SAMPLES = Fixtures.RESOURCES.resolve("imports");

    @TempDir
    Path folder;

    private Call importing(Path file, Object... more) throws IOException {
        Path plan = Files.writeString(folder.resolve("plan.json"), Fixtures.json());
        return Call.of(Stream.concat(
                        Stream.of("import", file, "--into", plan, "-o", folder.resolve("new.json")),
                        Arrays.stream(more))
                .toArray());
    }

    private Plan written() {
        return Fixtures.read(TextFiles.read(folder.resolve("new.json")));
    }

    @Test
    void anAmbiguousDateWritesNothingUntilItsOrderIsGiven() throws IOException {
        Path sheet =
                Files.writeString(folder.resolve("sheet.csv"), "Name,Size,Hours,Due\nTrain,8xH100,10,02/03/2027\n");
        Call refused = importing(sheet, "--column", "Size=gpus");
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("row 2, column Due", "--dates day-first");
        assertThat(folder.resolve("new.json")).doesNotExist();
        assertThat(importing(sheet, "--column", "Size=gpus", "--dates", "day-first")
                        .out())
                .contains("1 added");
        assertThat(written().workloads().get(0).deadline()).isEqualTo(Moment.of(LocalDate.of(2027, 3, 2)));
    }

    @Test
    void anOfferIsPickedByItsNumber() throws IOException {
        Call call = importing(SAMPLES.resolve("aws-capacity-block-offerings.json"), "--offer", 1, "--json");
        assertThat(call.json().get("expensedAfter").decimalValue()).isEqualByComparingTo("137639.65");
        assertThat(written().reservations()).extracting(Reservation::status).containsExactly(Status.QUOTED);
    }

    @Test
    void aWrongChoiceIsRefused() throws IOException {
        assertThat(importing(SAMPLES.resolve("requests.xlsx"), "--sheet", "Q9").err())
                .contains("no sheet");
        assertThat(importing(SAMPLES.resolve("aws-capacity-block-offerings.json"), "--offer", 4)
                        .err())
                .contains("no offer");
        assertThat(importing(SAMPLES.resolve("gcp-advice-calendar-mode.json")).err())
                .contains("--machine and --nodes");
        assertThat(importing(SAMPLES.resolve("gcp-advice-calendar-mode.json"), "--machine", "a3-high", "--nodes", 2)
                        .err())
                .contains("a3-highgpu-8g");
        assertThat(folder.resolve("new.json")).doesNotExist();
    }

    @Test
    void aCallThatWouldQuietlyDoLessThanItSaysWritesNothing() throws IOException {
        Path unclosed = Files.writeString(
                folder.resolve("sheet.csv"), "Name,GPUs,Hours,Notes\nOne,8xH100,10,\"see the doc\nTwo,8xH100,10,x\n");

        assertThat(importing(unclosed).err()).contains("after line 1", "quotes do not match");
        assertThat(importing(SAMPLES.resolve("aws-capacity-reservations.json"), "--offer", 1)
                        .err())
                .contains("are for offers");
        assertThat(importing(SAMPLES.resolve("aws-capacity-reservations.json"), "--sheet", "a")
                        .err())
                .contains("are for requests");
        assertThat(importing(SAMPLES.resolve("aws-capacity-block-offerings.json"))
                        .err())
                .contains("pick one with --offer");
        assertThat(folder.resolve("new.json")).doesNotExist();
    }

    @Test
    void aNewCountTakesItsRealDate() throws IOException {
        Path plan = Files.writeString(
                folder.resolve("held.json"),
                Fixtures.json(
                        "'asOf':'2027-01-18T00:00:00Z'",
                        Fixtures.reservations(Fixtures.reservation(
                                "r",
                                Fixtures.HELD,
                                2,
                                "01-01T00:00",
                                "01-21T00:00",
                                "'status':'booked','rate':10,'providerId':'cr-1'"))));
        Path listing = Files.writeString(folder.resolve("list.json"), """
                {"CapacityReservationId": "cr-1", "State": "active", "TotalInstanceCount": 1, "InstanceType": "p5.48xlarge",
                 "AvailabilityZone": "us-east-2a", "StartDate": "2027-01-01T00:00:00Z"}""");

        Call call = Call.of(
                "--data-dir", folder, "import", listing, "--into", plan, "--changed-on", "2027-01-11", "--json");

        // 2 nodes for 240 hours and 1 for 240, at $10.
        assertThat(call.json().get("expensedAfter").decimalValue()).isEqualByComparingTo("7200");
        assertThat(importing(SAMPLES.resolve("requests.xlsx"), "--changed-on", "2026-12-01")
                        .err())
                .contains("is for a list of reservations");
    }
}
