package gpuplan.cli;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static org.assertj.core.api.Assertions.assertThat;

import biweekly.Biweekly;
import biweekly.ICalVersion;
import biweekly.ICalendar;
import biweekly.component.VEvent;
import gpuplan.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Imports one export after another into a model of a calendar, and looks at the reminders that it is left with. */
class LaterRemindersTest {
    /** Written by version 1 of the program, from the plan "Test" with the blocks Alpha and Beta. Never regenerate it. */
    private static final Path FIRST_RELEASE = Fixtures.RESOURCES.resolve("booking/first-release.ics");

    private static final String ALPHA = block("Alpha");
    private static final String BETA = block("Beta");

    @TempDir
    Path folder;

    private final Map<String, VEvent> calendar = new HashMap<>();

    private static String block(String name, String... more) {
        return reservation(
                name,
                BLOCK,
                2,
                "03-01T11:30",
                "03-08T11:30",
                Stream.concat(Stream.of("'name':'" + name + "'"), Stream.of(more))
                        .toArray(String[]::new));
    }

    private Path plan(String file, String name, String... blocks) throws IOException {
        return Files.writeString(
                folder.resolve(file), Fixtures.json(reservations(blocks)).replace("\"Test\"", '"' + name + '"'));
    }

    private Call call(Path plan, Object... more) {
        return Call.of(Stream.concat(
                        Stream.of(
                                "export",
                                plan,
                                "--as",
                                "ics",
                                "--catalog",
                                Fixtures.PINNED_PRICES,
                                "--data-dir",
                                folder.resolve("data")),
                        Stream.of(more))
                .toArray());
    }

    private void export(Path plan, Object... more) {
        take(call(plan, more).out());
    }

    private void exportTo(Path file, Path plan) throws IOException {
        assertThat(call(plan, "-o", file).status()).isZero();
        take(Files.readString(file));
    }

    /** As calendars do, it takes a known event only with a higher sequence number. */
    private void take(String text) {
        ICalendar file = Biweekly.parse(text).first();
        assertThat(file.validate(ICalVersion.V2_0).getWarnings()).isEmpty();
        for (VEvent event : file.getEvents()) {
            assertThat(isCancelled(event) && !event.getAlarms().isEmpty()).isFalse();
            calendar.merge(
                    event.getUid().getValue(),
                    event,
                    (old, fresh) ->
                            fresh.getSequence().getValue() > old.getSequence().getValue() ? fresh : old);
        }
    }

    private static boolean isCancelled(VEvent event) {
        return event.getStatus() != null && event.getStatus().isCancelled();
    }

    private List<String> live(String start) {
        return calendar.values().stream()
                .filter(event -> !isCancelled(event))
                .map(event -> event.getSummary().getValue())
                .filter(title -> title.startsWith(start))
                .map(title -> title.substring(start.length()))
                .sorted()
                .toList();
    }

    private List<String> toBook() {
        return live("Last moment to book ");
    }

    /** The file was written later than the tests' clock stands, which its sequence numbers must not show. */
    private static String firstRelease() throws IOException {
        return Files.readString(FIRST_RELEASE).replaceAll("SEQUENCE:\\d+", "SEQUENCE:1");
    }

    private Path importFirstRelease() throws IOException {
        take(firstRelease());
        return Files.copy(FIRST_RELEASE, folder.resolve("old.ics"));
    }

    @Test
    void aDroppedPurchaseIsCancelledAndComesBackWithItsItem() throws IOException {
        export(plan("a.json", "Test", ALPHA, BETA));
        export(plan("a.json", "Test", ALPHA));
        assertThat(toBook()).containsExactly("Alpha");

        export(plan("a.json", "Test", ALPHA, BETA));
        assertThat(toBook()).containsExactly("Alpha", "Beta");
    }

    @Test
    void aFileThatWasNeverImportedLosesNoCancellation() throws IOException {
        export(plan("a.json", "Test", ALPHA, BETA));
        call(plan("a.json", "Test", ALPHA));
        export(plan("a.json", "Test"));

        assertThat(live("")).isEmpty();
    }

    @Test
    void aRenameByHandKeepsTheIdsAndChangesNoPlan() throws IOException {
        export(plan("a.json", "Test", ALPHA, BETA));
        export(plan("optimized.json", "Test", ALPHA, BETA));
        Path renamed = plan("a.json", "Renamed", ALPHA);
        String text = Files.readString(renamed);
        export(renamed);

        assertThat(toBook()).containsExactly("Alpha");
        assertThat(renamed).hasContent(text);
    }

    @Test
    void soDoesRenamingTheFileWithThePlan() throws IOException {
        export(plan("a.json", "Test", ALPHA, BETA));
        Files.delete(folder.resolve("a.json"));
        export(plan("b.json", "Renamed", ALPHA, BETA));

        assertThat(toBook()).containsExactly("Alpha", "Beta");
    }

    @Test
    void aLaterVersionInAnotherFileCarriesOn() throws IOException {
        export(plan("a.json", "Test", ALPHA, BETA));
        export(plan("b.json", "Test", BETA));

        assertThat(toBook()).containsExactly("Beta");
    }

    @Test
    void twoPlansLeaveEachOtherAloneWhateverTheyShare() throws IOException {
        Path shared = folder.resolve("reminders.ics");
        exportTo(shared, plan("a.json", "Test", ALPHA));
        exportTo(shared, plan("same-name.json", "Test", BETA));
        exportTo(shared, plan("same-items.json", "Variant", ALPHA));
        exportTo(shared, plan("a.json", "Saved over it", block("Gamma")));

        assertThat(toBook()).containsExactly("Alpha", "Alpha", "Beta", "Gamma");
        assertThat(live("Set a budget alert")).hasSize(4);
    }

    @Test
    void whatHasOnlyPassedIsNotCancelled() throws IOException {
        export(plan("a.json", "Test", ALPHA, BETA));
        export(plan("a.json", "Test", ALPHA), "--now", "2027-03-20");

        assertThat(live("Booking opens for ")).containsExactly("Alpha");
        assertThat(live("Say whether ")).containsExactly("Alpha was bought");
    }

    @Test
    void theFirstReleasesEventsAreUpdatedNotDuplicated() throws IOException {
        take(firstRelease());
        export(plan("a.json", "Test", ALPHA, BETA));

        assertThat(toBook()).containsExactly("Alpha", "Beta");
    }

    @Test
    void theFirstReleasesFileIsCarriedOnWhenItIsReplacedAfterARename() throws IOException {
        exportTo(importFirstRelease(), plan("a.json", "Renamed", ALPHA));

        assertThat(toBook()).containsExactly("Alpha");
    }

    @Test
    void theFirstReleasesFileIsFoundBesideTheNewOne() throws IOException {
        importFirstRelease();
        exportTo(folder.resolve("new.ics"), plan("a.json", "Test", ALPHA));

        assertThat(toBook()).containsExactly("Alpha");
    }

    @Test
    void anotherPlanThatReplacesTheFirstReleasesFileLeavesItsEvents() throws IOException {
        exportTo(importFirstRelease(), plan("a.json", "Other", block("Gamma")));

        assertThat(toBook()).containsExactly("Alpha", "Beta", "Gamma");
    }

    @Test
    void aCancelledItemNeedsNoHistory() throws IOException {
        take(firstRelease());
        export(plan("a.json", "Test", ALPHA, block("Beta", "'status':'cancelled'")));

        assertThat(toBook()).containsExactly("Alpha");
    }

    @Test
    void aLongFileHoldsEveryEventOnce() throws IOException {
        export(plan(
                "a.json",
                "Test",
                IntStream.range(0, 300).mapToObj(index -> block("b" + index)).toArray(String[]::new)));

        assertThat(toBook()).hasSize(300).doesNotHaveDuplicates();
    }

    @Test
    void aDataFolderThatCannotBeWrittenIsToldOfAndStopsNothing() throws IOException {
        Files.writeString(folder.resolve("data"), "in the way");

        Call call = call(plan("a.json", "Test", ALPHA));

        assertThat(call.out()).contains("Last moment to book Alpha");
        assertThat(call.err()).contains("could not be recorded");
    }

    @Test
    void aDamagedHistoryIsNamed() throws IOException {
        Path plan = plan("a.json", "Test", ALPHA);
        call(plan);
        try (Stream<Path> files = Files.list(folder.resolve("data/export-history/ics"))) {
            Path damaged = Files.writeString(files.findFirst().orElseThrow(), "{");

            assertThat(call(plan).err()).contains(damaged.toString(), "damaged");
        }
    }
}
