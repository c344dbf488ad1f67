package gpuplan.ui.actions;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.actions.Action;
import gpuplan.engine.actions.ActionKind;
import gpuplan.engine.actions.Actions;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.providers.Providers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ActionsViewModelTest {
    private final Evaluation booked = evaluate(plan(reservations(
            reservation("b", BLOCK, 2, "02-01T11:30", "02-08T11:30", "'status':'booked','purchased':'2026-12-20'"))));
    private final ActionsViewModel model = new ActionsViewModel(booked.inputs());

    private void show(Evaluation evaluation) {
        model.update(Actions.of(evaluation, Providers::toolsOf), evaluation.inputs());
    }

    @Test
    void aTickMovesAnActionToTheDoneListAndTheSelectionToTheNext() {
        show(booked);
        Action confirm = model.shown().get(0);
        Action alert = model.shown().get(1);
        assertThat(confirm.kind()).isEqualTo(ActionKind.CONFIRM);
        assertThat(ActionsViewModel.howSoon(confirm, booked.inputs())).isEqualTo("4 days overdue");
        assertThat(model.tally()).isEqualTo("2 to do, 1 overdue");
        assertThat(model.rowFor(alert, 0)).isEqualTo(1);

        show(evaluate(confirm.ticked(true).applyTo(booked.plan())));

        assertThat(model.tally()).isEqualTo("1 to do");
        assertThat(model.shown().get(model.rowFor(confirm, 0)).id()).isEqualTo(alert.id());
        model.showDone(true);
        assertThat(model.shown()).extracting(Action::kind).containsExactly(ActionKind.BOOK, ActionKind.CONFIRM);
    }

    @Test
    void decisionsStandAboveRoutineStepsAndOneCanBeAskedForBeforeTheListHasIt() {
        model.want("book:b");
        assertThat(model.rowFor(null, 0)).isZero();

        show(evaluate(plan(reservations(reservation("b", BLOCK, 2, "02-01T11:30", "02-08T11:30")))));

        assertThat(model.shown())
                .extracting(Action::kind)
                .containsExactly(
                        ActionKind.BOOKING_OPENS, ActionKind.BOOK, ActionKind.REQUEST_QUOTA, ActionKind.BUDGET_ALERT);
        assertThat(IntStream.range(0, 4).mapToObj(model::headingAbove))
                .containsExactly("Decisions", "", "Routine steps", "");
        assertThat(model.rowFor(null, 0)).isEqualTo(1);
    }

    @Test
    void onlyThePurchaseOfADraftCanBeMarkedBooked() {
        Evaluation draft = evaluate(plan(reservations(reservation("b", BLOCK, 2, "02-01T11:30", "02-08T11:30"))));
        show(draft);
        assertThat(model.shown())
                .filteredOn(action -> ActionsViewModel.canBeMarkedBooked(action, draft.plan()))
                .extracting(Action::id)
                .containsExactly("booking-opens:b", "book:b");
        assertThat(Actions.of(booked, Providers::toolsOf))
                .noneMatch(action -> ActionsViewModel.canBeMarkedBooked(action, booked.plan()));
    }
}
