package gpuplan.ui;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.LocalFeeds.text;
import static org.assertj.core.api.Assertions.assertThat;

import biweekly.Biweekly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ActionsWindowTest extends WindowTest {
    @Test
    void aPastedRequestEndsAsRemindersInACalendarFile() throws IOException {
        openPlan("'clouds':['aws']");
        clickOn("#go-workloads");
        paste(
                "Name\tAccelerator\tGPUs\tHours\tEarliest start\tDeadline\tAssurance\nPretrain\tH100\t16\t100\t2027-03-01\t2027-03-20\treserved\n");
        confirmWhenReady();
        eventually(() -> assertThat(stored().workloads()).hasSize(1));
        clickOn("#auto-plan");
        eventually(() ->
                assertThat(lookup("#accept-proposal").query().isDisabled()).isFalse());
        clickOn("#accept-proposal");
        eventually(() -> assertThat(stored().reservations()).hasSize(1));
        clickOn("#go-actions");
        expectWords("#actions", "Launch Pretrain into its AWS block");

        clickOn("#export-reminders");

        Path file = folder.resolve("test-reminders.ics");
        eventually(() -> assertThat(file).exists());
        assertThat(Biweekly.parse(Files.readString(file)).first().getEvents()).anySatisfy(event -> {
            assertThat(event.getSummary().getValue()).isEqualTo("Booking opens for AWS block for Pretrain");
            assertThat(event.getDateStart().getValue().toInstant())
                    .isEqualTo(stored().reservations().get(0).start().minus(Duration.ofDays(56)));
        });
    }

    @Test
    void anOverdueActionStandsOutUntilItIsTickedOff() throws IOException {
        openPlan(reservations(reservation(
                "b", BLOCK, 2, "02-01T11:30", "02-08T11:30", "'status':'booked','purchased':'2026-12-20'")));
        eventually(() -> assertThat(text("#overdue-count")).isEqualTo("1 late"));
        clickOn("#go-actions");
        expectWords("#actions .overdue", "Confirm that payment cleared", "4 days overdue");

        push(KeyCode.SPACE);

        eventually(() -> assertThat(text("#overdue-count")).isEmpty());
        eventually(() -> assertThat(stored().actionsDone()).hasSize(1));
        shortcut(KeyCode.Z);
        eventually(() -> assertThat(text("#actions-tally")).isEqualTo("2 to do, 1 overdue"));
    }

    @Test
    void aCommandThatStartsABillIsCopiedCommentedOutUntilItIsTurnedOn() throws IOException {
        openPlan(reservations(reservation(
                "b", BLOCK, 2, "02-01T11:30", "02-08T11:30", "'status':'quoted','fee':1000,'providerId':'cb-1'")));
        clickOn("#go-actions");
        expectWords("#actions", "Last moment to book");
        push(KeyCode.HOME);
        expectWords("#action", "Starts a bill");

        clickOn("Copy");
        eventually(() ->
                assertThat(Clipboard.getSystemClipboard().getString()).startsWith("# aws ec2 purchase-capacity-block"));
        clickOn("Turn on").clickOn("Copy");
        eventually(() -> assertThat(Clipboard.getSystemClipboard().getString())
                .startsWith("aws ec2 purchase-capacity-block --region us-east-2 --capacity-block-offering-id cb-1 "));
    }
}
