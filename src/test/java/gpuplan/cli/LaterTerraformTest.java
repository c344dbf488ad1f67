package gpuplan.cli;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Terraform destroys an address that is in its state and not in its files, so a later export must account for every earlier one. */
class LaterTerraformTest {
    private static final String ADDRESS = "aws_ec2_capacity_block_reservation.gpuplan-r";

    /** Written by version 1 of the program, from a plan that buys in every way. Never regenerate it. */
    private static final Path FIRST_RELEASE = Fixtures.RESOURCES.resolve("booking/first-release.tf");

    @TempDir
    Path folder;

    private static String block(String id, String... more) {
        return reservation(id, BLOCK, 2, "03-01T11:30", "03-08T11:30", more);
    }

    private String exportTo(String file, String... blocks) throws IOException {
        Path plan = Files.writeString(folder.resolve("plan.json"), Fixtures.json(reservations(blocks)));
        Path target = folder.resolve(file);
        Files.createDirectories(target.getParent());
        assertThat(Call.of("export", plan, "--as", "terraform", "-o", target, "--data-dir", folder.resolve("data"))
                        .err())
                .isEmpty();
        return Files.readString(target);
    }

    private static List<String> find(String pattern, String file) {
        return Pattern.compile(pattern)
                .matcher(file)
                .results()
                .map(match -> match.group(1) + "." + match.group(2))
                .filter(address -> !address.startsWith("terraform_data"))
                .toList();
    }

    private static List<String> bought(String file) {
        return find("resource \"(\\w+)\" \"(\\S+)\"", file);
    }

    private static List<String> forgotten(String file) {
        return find("removed \\{\\s+from = (\\w+)\\.(\\S+)\\s+lifecycle \\{\\s+destroy = false", file);
    }

    @ParameterizedTest
    @ValueSource(strings = {"booked", "cancelled"})
    void whatIsNoLongerOfferedIsForgottenWithNoHistory(String status) throws IOException {
        String file = exportTo("main.tf", block("r", "'status':'" + status + "'"));

        assertThat(bought(file)).isEmpty();
        assertThat(forgotten(file)).containsExactly(ADDRESS);
    }

    @Test
    void aDroppedRenamedOrReplacedItemIsForgottenWhereverTheFileGoes() throws IOException {
        assertThat(bought(exportTo("1/main.tf", block("r"), block("kept")))).contains(ADDRESS);

        assertThat(forgotten(exportTo("2/main.tf", block("kept")))).containsExactly(ADDRESS);
        assertThat(forgotten(exportTo("3/main.tf", block("renamed"), block("kept"))))
                .containsExactly(ADDRESS);
        assertThat(forgotten(exportTo("4/main.tf", reservation("r", HELD, 1, "02-01T00:00", "02-05T00:00"))))
                .contains(ADDRESS);
        assertThat(forgotten(exportTo("5/main.tf", block("r")))).doesNotContain(ADDRESS);
    }

    @Test
    void everyPurchaseOfTheFirstReleasesFileIsAccountedFor() throws IOException {
        String old = Files.readString(Files.copy(FIRST_RELEASE, folder.resolve("main.tf")));

        assertThat(forgotten(exportTo("main.tf")))
                .hasSizeGreaterThan(10)
                .containsExactlyInAnyOrderElementsOf(bought(old));
    }

    @Test
    void soIsTheStateInTheFolderApartFromWhatTheUserLooksAfter() throws IOException {
        String entry = "{\"mode\": \"managed\", \"type\": \"aws_ec2_capacity_block_reservation\", \"name\": \"%s\"}";
        Files.writeString(
                folder.resolve("terraform.tfstate"),
                "{\"resources\": "
                        + Stream.of("gpuplan-r", "gpuplan-mine", "theirs")
                                .map(entry::formatted)
                                .toList() + "}");
        Files.writeString(
                folder.resolve("mine.tf"), "resource \"aws_ec2_capacity_block_reservation\" \"gpuplan-mine\" {}");

        assertThat(forgotten(exportTo("main.tf"))).containsExactly(ADDRESS);
    }
}
