package gpuplan.ui;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class ExportWindowTest extends WindowTest {
    private static final String SEMICOLONS = "CSV with semicolons and decimal commas";

    @Test
    void theFinancePackIsWrittenFromTheMenuAndTheCsvStyleSticks() throws IOException {
        openPlan(reservations(reservation("r", BLOCK, 2, "02-01T11:30", "02-08T11:30", "'fee':1234.5")));
        clickOn("#export").clickOn(SEMICOLONS);
        shortcut(KeyCode.E);
        eventually(() -> assertThat(folder.resolve("test-ledger.csv"))
                .content(StandardCharsets.UTF_8)
                .contains(";1234,50;"));
        clickOn("#export").clickOn("Finance workbook (XLSX)…");
        eventually(() -> assertThat(folder.resolve("test-finance.xlsx")).isNotEmptyFile());
        clickOn("#export").clickOn("Summary for the approver (HTML)…");
        eventually(() -> assertThat(folder.resolve("test-approval.html"))
                .content(StandardCharsets.UTF_8)
                .contains("$1,234.50"));

        clickOn("File").clickOn("Export");
        Menu file = lookup(".menu-bar").<MenuBar>query().getMenus().get(0);
        eventually(() -> assertThat(file.getItems().stream()
                        .filter(Menu.class::isInstance)
                        .flatMap(item -> ((Menu) item).getItems().stream()))
                .anyMatch(item -> item instanceof CheckMenuItem check && check.isSelected()));
        push(KeyCode.ESCAPE).push(KeyCode.ESCAPE).push(KeyCode.ESCAPE);
    }

    @Test
    void aSaveDialogReplacesNeitherAPlanNorAnImportedSheet() throws IOException {
        openPlan();
        Path plan = Files.writeString(folder.resolve("test-ledger.csv"), Fixtures.json());
        clickOn("#export").clickOn("Ledger (CSV)…");
        eventually(() -> assertThat(wordsIn("#toast")).contains("holds a plan"));
        assertThat(plan).hasContent(Fixtures.json());

        String requests = "Name,GPU type,GPUs,Hours\nTune,H100,8,10\n";
        toImport = List.of(Files.writeString(folder.resolve("test-workloads.csv"), requests));
        shortcut(KeyCode.I);
        eventually(() -> assertThat(lookup("#confirm").tryQuery()).isPresent());
        confirmWhenReady();
        clickOn("#export").clickOn("Workloads (CSV)…");
        eventually(() -> assertThat(wordsIn("#toast")).contains("the file that is read"));
        assertThat(toImport.get(0)).hasContent(requests);
    }

    @Test
    void remindersKeepTheirIdsThroughARename() throws IOException {
        openPlan(reservations(reservation("r", BLOCK, 2, "02-01T11:30", "02-08T11:30")));
        clickOn("File").clickOn("Rename plan…");
        fill("name", "Renamed");
        push(KeyCode.ENTER);

        clickOn("#export").clickOn("Reminders (ICS)…");

        // The id that the first release gave this action in a plan called "Test".
        String uid = UUID.nameUUIDFromBytes("Test\nbook:r".getBytes(StandardCharsets.UTF_8)) + "@gpuplan";
        eventually(() ->
                assertThat(folder.resolve("renamed-reminders.ics")).content().contains(uid));
    }

    @Test
    void aSlowExportShowsProgressAndCanBeCancelled() throws IOException {
        openPlan(reservations(IntStream.range(0, 400)
                .mapToObj(index -> reservation("r" + index, BLOCK, 1, "02-01T11:30", "03-01T11:30"))
                .toArray(String[]::new)));
        Path picture = Files.writeString(folder.resolve("test-calendar.png"), "old");

        clickOn("#export").clickOn("Calendar picture (PNG)…");
        eventually(() -> assertThat(lookup("#doing").tryQuery()).isPresent());
        interact(() -> lookup("#sheets .button").queryButton().fire());

        eventually(() -> assertThat(wordsIn("#toast")).contains("cancelled"));
        assertThat(picture).hasContent("old");
    }

    @Test
    void aVeryTallPictureIsScaledDownToFortyMillionPixels() throws IOException {
        openPlan(reservations(IntStream.range(0, 200)
                .mapToObj(index -> reservation("r" + index, BLOCK, 1, "02-01T11:30", "03-01T11:30"))
                .toArray(String[]::new)));
        clickOn("#export").clickOn("Calendar picture (PNG)…");
        eventually(() -> assertThat(folder.resolve("test-calendar.png")).exists());
        BufferedImage image = ImageIO.read(folder.resolve("test-calendar.png").toFile());
        assertThat(image.getWidth()).isLessThan(3200);
        assertThat(image.getWidth() * image.getHeight()).isBetween(39_900_000, 40_000_000);
    }

    /** Twenty reservations at one time make a lane far taller than the window, and than one strip of the picture. */
    @Test
    void thePictureHasWhatIsScrolledOutOfView() throws IOException {
        openPlan(reservations(Stream.concat(
                        IntStream.range(0, 20)
                                .mapToObj(index -> reservation("r" + index, BLOCK, 1, "02-01T11:30", "03-01T11:30")),
                        Stream.of(reservation(
                                "late", Fixtures.CALENDAR, 1, "06-01T00:00", "06-20T00:00", "'status':'booked'")))
                .toArray(String[]::new)));
        clickOn("#export").clickOn("Calendar picture (PNG)…");
        eventually(() -> assertThat(folder.resolve("test-calendar.png")).exists());
        BufferedImage image = ImageIO.read(folder.resolve("test-calendar.png").toFile());
        assertThat(image.getHeight()).isGreaterThan(2048);
        int side = 500;
        int gcpColor = 0xFF13777E;
        assertThat(Arrays.stream(image.getRGB(
                                image.getWidth() - side, image.getHeight() - side, side, side, null, 0, side))
                        .filter(pixel -> pixel == gcpColor)
                        .count())
                .isGreaterThan(200);
    }
}
