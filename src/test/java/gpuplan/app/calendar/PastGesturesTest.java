package gpuplan.app.calendar;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

/** No drag changes hours that have run. By now the job has run for 168 of its 400 hours. */
class PastGesturesTest {
    private static final Instant NOW = at("01-18T00:00");
    private static final SnapGrid DAYS = new SnapGrid(Duration.ofDays(1), ZoneOffset.UTC);
    private static final Plan PLAN = plan(
            reservations(
                    reservation("booked", BLOCK, 1, "02-01T11:30", "02-15T11:30", "'status':'booked','fee':9000"),
                    reservation("doubt", BLOCK, 1, "01-11T11:30", "01-25T11:30")),
            workloads(
                    h100s("w", 8, 400, "'checkpoints':true", runs(run(ON_DEMAND, "01-11T00:00"))),
                    h100s("over", 8, 24, runs(run(ON_DEMAND, "01-04T00:00"))),
                    h100s("ahead", 8, 24, runs(run(ON_DEMAND, "01-20T00:00"))),
                    h100s("maybe", 8, 300, runs(run("doubt", "01-11T11:30")))));

    private final Evaluation evaluation = evaluateAt(NOW, PLAN);

    private ResolvedRun runOf(String id) {
        return evaluation.schedule().workload(id).runs().get(0);
    }

    private ProposedEdit dragged(String id, int days) {
        return drag(id).onto(runOf(id).offering(), drag(id).startAfter(NOW, Duration.ofDays(days)));
    }

    private DragRun drag(String id) {
        return new DragRun(evaluation, DAYS, runOf(id));
    }

    private ReshapeRun reshape(String id) {
        return new ReshapeRun(evaluation.schedule(), DAYS, runOf(id));
    }

    private static List<Window> windows(ProposedEdit proposal, String id) {
        return evaluateAt(NOW, proposal.edit().applyTo(PLAN)).schedule().workload(id).runs().stream()
                .map(ResolvedRun::window)
                .toList();
    }

    @Test
    void onlyTheRestOfAStartedRunMoves() {
        Window ran = new Window(at("01-11T00:00"), NOW);
        ResolvedReservation booked = evaluation.schedule().supply().reservation("booked");

        assertThat(windows(dragged("w", 3), "w"))
                .containsExactly(ran, Window.of(at("01-21T00:00"), Duration.ofHours(232)));
        assertThat(windows(dragged("w", -3), "w")).containsExactly(ran, Window.of(NOW, Duration.ofHours(232)));
        assertThat(windows(drag("w").into(booked, at("02-01T11:30")), "w"))
                .containsExactly(ran, Window.of(at("02-01T11:30"), Duration.ofHours(232)));
        assertThat(windows(drag("w").onto(booked.offering(), at("01-11T00:00")), "w")
                        .get(0))
                .isEqualTo(ran);
        assertThat(windows(reshape("w").unplace(), "w")).containsExactly(ran);
        assertThat(dragged("w", 0).edit().applyTo(PLAN)).isEqualTo(PLAN);
    }

    @Test
    void nothingIsDraggedIntoThePastOrOutOfIt() {
        assertThat(windows(dragged("ahead", -10), "ahead")).containsExactly(Window.of(NOW, Duration.ofHours(24)));
        assertThat(List.of(
                        dragged("over", 30),
                        reshape("over").unplace(),
                        reshape("over").resize(Duration.ofDays(1)),
                        reshape("w").resize(Duration.ofDays(-12))))
                .allMatch(proposal -> proposal.edit() == null);
    }

    @Test
    void aDraftThatMayHaveBeenBoughtAsksFirst() {
        ResolvedReservation doubt = evaluation.schedule().supply().reservation("doubt");
        DragReservation reservation = new DragReservation(evaluation.schedule(), DAYS, doubt);

        assertThat(List.of(
                        reservation.move(Duration.ofDays(20), doubt.offering()),
                        reservation.resizeEnd(Duration.ofDays(7)),
                        reservation.resizeStart(Duration.ofDays(7)),
                        dragged("maybe", 20),
                        reshape("maybe").unplace()))
                .allMatch(proposal -> proposal.edit() == null && proposal.note().contains("whether it was bought"));
    }

    @Test
    void aRunPlacedAMinuteAgoMovesWhole() {
        Evaluation justPlaced = evaluateAt(at("01-20T00:01"), PLAN);

        ResolvedRun run = justPlaced.schedule().workload("ahead").runs().get(0);
        DragRun later = new DragRun(justPlaced, DAYS, run);

        ProposedEdit moved = later.onto(run.offering(), later.startAfter(NOW, Duration.ofDays(2)));

        assertThat(windows(moved, "ahead")).containsExactly(Window.of(at("01-22T00:00"), Duration.ofHours(24)));
    }
}
