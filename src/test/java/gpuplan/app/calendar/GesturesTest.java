package gpuplan.app.calendar;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CALENDAR;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.app.edits.PlanImpact;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Run;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class GesturesTest {
    private static final SnapGrid DAYS = new SnapGrid(Duration.ofDays(1), ZoneOffset.UTC);
    private static final Offering CALENDAR_LANE = new Offering("gcp-calendar", "a3-highgpu-8g", "us-central1");
    private static final String FORTNIGHT = reservation("r", BLOCK, 2, "02-01T11:30", "02-15T11:30");
    private static final String WORK = workloads(h100s("w", 16, 300, runs(run("r", "02-01T11:30"))));

    private Evaluation evaluation;

    private DragReservation reservationOf(String... fields) {
        evaluation = evaluate(fields);
        return new DragReservation(evaluation.schedule(), DAYS, resolved("r"));
    }

    private DragRun fromTray(String... fields) {
        evaluation = evaluate(fields);
        return new DragRun(evaluation, DAYS, evaluation.schedule().workload("w"));
    }

    @Test
    void workFromTheTrayIsNotDroppedBeyondThePeriod() {
        DragRun work = fromTray(
                reservations(reservation("r", HELD, 1, "01-01T00:00", "07-01T00:00")),
                workloads(serving("full", 8, runs(run("r", "01-01T00:00"))), h100s("w", 8, 72)));

        // The reservation's first idle hour is on 1 April.
        assertThat(work.into(resolved("r"), at("02-15T00:00")).window().start()).isEqualTo(at("02-15T00:00"));
        assertThat(work.startAfter(at("04-01T00:00"), Duration.ZERO)).isEqualTo(at("03-29T00:00"));
    }

    @Test
    void idleTimeThatMeetsTheDeadlineComesBeforeLaterIdleTime() {
        DragRun work = fromTray(
                reservations(reservation("r", HELD, 1, "02-01T00:00", "07-01T00:00")),
                workloads(
                        h100s("full", 8, 480, runs(run("r", "02-10T00:00"))),
                        h100s("w", 8, 72, "'deadline':'2027-02-19'")));

        assertThat(work.into(resolved("r"), at("02-15T00:00")).window().start()).isEqualTo(at("02-01T00:00"));
    }

    private ResolvedReservation resolved(String id) {
        return evaluation.schedule().supply().reservation(id);
    }

    private ResolvedRun onlyRun() {
        return evaluation.schedule().workload("w").runs().get(0);
    }

    private Evaluation after(ProposedEdit proposal) {
        return evaluate(proposal.edit().applyTo(evaluation.plan()));
    }

    private String note(ProposedEdit proposal) {
        return proposal.noteWith(new PlanImpact(evaluation, after(proposal)));
    }

    @Test
    void aResizeDropsAFeeThatWasForAnotherLength() {
        ProposedEdit longer = reservationOf(reservations(FORTNIGHT.replace("}", ",'status':'quoted','fee':30000}")))
                .stepEnd(true);
        // 2 × 504 × 47.757 = 48,139.06
        assertThat(note(longer)).isEqualTo("15 days is not sold: snaps to 21 days, gives up the quote, +$18,139");
    }

    @Test
    void aContractThatIsDrawnAsksForItsPrice() {
        evaluation = evaluate("'clouds':['coreweave']");
        ProposedEdit drawn = new DrawOnLane(
                        evaluation.inputs(), DAYS, new Offering("coreweave-contract", "hgx-h100", "any"))
                .between(at("02-01T00:00"), at("08-01T00:00"));
        assertThat(note(drawn)).isEqualTo("1 node from 1 Feb for 181 days. " + ProposedEdit.ASK_FOR_A_PRICE);
        assertThat(errors(after(drawn))).containsExactly("no-price reservation");
    }

    @Test
    void workDroppedOnABookedContractAddsNothing() {
        DragRun work = fromTray(
                "'clouds':['coreweave']",
                reservations(reservation(
                        "r",
                        "'option':'coreweave-contract','machine':'hgx-h100','region':'any'",
                        2,
                        "01-01T00:00",
                        "2030-01-01T00:00",
                        "'rate':20,'status':'booked'")),
                workloads(h100s("w", 16, 300)));
        assertThat(note(work.into(resolved("r"), at("02-01T00:00")))).endsWith("from 1 Feb, no change in cost");
        assertThat(work.onto(resolved("r").offering(), at("02-01T00:00")).note())
                .startsWith("A new contract needs a price.");
    }

    @Test
    void aContractsTermsStayBehindWhenItMovesToAnotherOption() {
        ProposedEdit moved = reservationOf(reservations(reservation(
                        "r",
                        "'option':'coreweave-contract','machine':'hgx-h100','region':'any'",
                        2,
                        "02-01T00:00",
                        "02-15T00:00",
                        "'rate':20,'prepaid':0.25,'noticeBy':'2027-02-10'")))
                .move(Duration.ZERO, CALENDAR_LANE);
        assertThat(after(moved).plan().reservation("r").orElseThrow())
                .extracting("rate", "prepaid", "noticeBy")
                .containsOnlyNulls();
    }

    @Test
    void shorteningByKeyStepsDownToTheNextLengthSold() {
        ProposedEdit shorter =
                reservationOf(reservations(FORTNIGHT.replace("02-15", "02-22"))).stepEnd(false);
        assertThat(shorter.window().end()).isEqualTo(at("02-15T11:30"));
    }

    @Test
    void draggingTheStartLeavesTheEndAndTheWork() {
        Evaluation after = after(reservationOf(reservations(FORTNIGHT), WORK).resizeStart(Duration.ofHours(-30)));
        assertThat(after.schedule().supply().reservation("r").window())
                .isEqualTo(new Window(at("01-25T11:30"), at("02-15T11:30")));
        assertThat(after.plan().workloads()).isEqualTo(evaluation.plan().workloads());
    }

    @Test
    void aDraftMovesToAnotherCloudWithItsWork() {
        Evaluation after = after(reservationOf(reservations(FORTNIGHT), WORK).move(Duration.ofDays(2), CALENDAR_LANE));
        assertThat(errors(after)).isEmpty();
        assertThat(after.totals().expensed().exact()).as("2 × 336 × 41.60").isEqualTo("$27,955.20");
    }

    @Test
    void aBookingNeitherMovesNorShrinks() {
        DragReservation gestures = reservationOf(reservations(FORTNIGHT.replace("}", ",'status':'booked','fee':1}")));
        assertThat(List.of(
                        gestures.move(Duration.ofDays(1), resolved("r").offering()),
                        gestures.resizeStart(Duration.ofDays(1)),
                        gestures.stepEnd(false)))
                .allSatisfy(proposal -> {
                    assertThat(proposal.edit()).isNull();
                    assertThat(proposal.note()).contains("booked");
                });
    }

    @Test
    void aRunDroppedInAnotherReservationWaitsForFreeGpusAndTakesAwayItsOwnDraft() {
        evaluation = evaluate(
                reservations(
                        FORTNIGHT,
                        reservation("pool", CALENDAR, 2, "02-01T00:00", "03-01T00:00", "'status':'booked','rate':40")),
                workloads(
                        h100s("w", 16, 300, runs(run("r", "02-01T11:30"))),
                        h100s("first", 8, 100, runs(run("pool", "02-01T00:00")))));
        Evaluation after = after(new DragRun(evaluation, DAYS, onlyRun()).into(resolved("pool"), at("02-02T00:00")));
        assertThat(after.plan().workload("w").orElseThrow().runs()).containsExactly(Run.on("pool", at("02-05T04:00")));
        assertThat(after.plan().reservations()).extracting(Reservation::id).containsExactly("pool");
    }

    @Test
    void workIsNotDroppedOnAnAcceleratorThatItCannotUse() {
        DragRun runs = fromTray(workloads(h100s("w", 8, 10)));
        ProposedEdit proposal =
                runs.onto(new Offering("aws-on-demand", "p4d.24xlarge", "us-east-1"), at("02-01T00:00"));

        assertThat(proposal.edit()).isNull();
        assertThat(proposal.note()).isEqualTo("w runs on H100, but p4d.24xlarge has A100-40GB.");
    }

    @Test
    void theNoteNeverCallsAnUnknownCostNoChange() {
        evaluation = evaluate();
        Offering lane = new Offering("azure-capacity-block", "Standard_ND96isr_H100_v5", "eastus");
        ProposedEdit draft =
                new DrawOnLane(evaluation.inputs(), DAYS, lane).between(at("02-01T10:00"), at("02-04T10:00"));
        assertThat(note(draft)).startsWith("1 node from 1 Feb for 3 days, change in cost unknown");
    }

    @Test
    void stretchingARunAddsWorkAndWarnsOfWhatThatBreaks() {
        evaluation = evaluate(reservations(FORTNIGHT), WORK);
        assertThat(note(new ReshapeRun(evaluation.schedule(), DAYS, onlyRun()).resize(Duration.ofDays(2))))
                .startsWith("Work: 348 h, was 300 h")
                .contains("runs 12.5 h past its AWS block");
    }

    @Test
    void workDroppedLateInABlockIsDrawnBackUntilItFits() {
        DragRun runs = fromTray(reservations(FORTNIGHT), workloads(h100s("w", 64, 300)));
        assertThat(runs.into(resolved("r"), at("02-10T00:00")).window().end()).isEqualTo(at("02-15T11:00"));
    }
}
