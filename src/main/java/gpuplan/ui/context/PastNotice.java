package gpuplan.ui.context;

import gpuplan.engine.billing.PriceKeeping;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.OtherCost;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Moment;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** After an edit in the middle of a period, says whether it reached the past, and offers the other reading. Only the user knows which was meant. */
final class PastNotice {
    private final PlanContext context;
    private final PlanningInputs before;
    private final Plan after;

    PastNotice(PlanContext context, PlanningInputs before) {
        this.context = context;
        this.before = before;
        this.after = context.plan();
    }

    void show() {
        Optional<Plan> corrected = PriceKeeping.correctingThePast(before, after);
        if (corrected.isPresent()) {
            offer(
                    "The new price applies from now. Hours that have run, and bookings, keep the one that they had.",
                    "Correct those too",
                    corrected.get(),
                    "The past now has the new price too.");
        } else if (after.period().from().start(before.zone()).isBefore(before.now())) {
            Stream.of(after.otherCosts(), after.otherUsage(), after.tokenWorkloads())
                    .<Item>flatMap(List::stream)
                    .filter(item -> before.plan()
                            .item(item.id())
                            .filter(old -> !sizeOf(old).equals(sizeOf(item)))
                            .isPresent())
                    .findFirst()
                    .ifPresent(this::tellOfCorrection);
        }
    }

    /** The fields that hold for all of an item's dates, those that have passed included. */
    private List<Object> sizeOf(Item item) {
        if (item instanceof OtherCost cost) {
            return List.of(cost.monthly());
        }
        if (item instanceof OtherUsage usage) {
            return List.of(usage.quantity());
        }
        // A switch to another way of paying has split the workload at now, and so has not begun.
        return item instanceof TokenWorkload work
                        && after.item(work.id(), TokenWorkload.class)
                                .filter(is -> is.datesIn(after.period()).start().isBefore(before.now()))
                                .isPresent()
                ? List.of(work.inputTokens(), work.outputTokens(), work.datesIn(after.period()))
                : List.of();
    }

    private void tellOfCorrection(Item item) {
        String message = "That holds for all of " + item.title()
                + "'s dates, so it has corrected the days that have passed too.";
        LocalDate thisMonth = before.today().withDayOfMonth(1);
        OtherCost old = before.plan().item(item.id(), OtherCost.class).orElse(null);
        if (item instanceof OtherCost cost
                && old != null
                && old.chargedWithin(after.period().in(before.zone()), before.zone())
                        .contains(Moment.of(thisMonth).start(before.zone()).minusSeconds(1))
                && (cost.to() == null || !cost.to().isBefore(thisMonth))) {
            OtherCost rest = new OtherCost(
                    new FreshIds(after).from(cost.id()),
                    cost.name(),
                    cost.monthly(),
                    cost.costCenter(),
                    cost.notes(),
                    thisMonth,
                    cost.to());
            offer(
                    message,
                    "Only from " + Dates.month(YearMonth.from(thisMonth)),
                    Edit.all(new PutItem(old.endingOn(thisMonth.minusDays(1))), new PutItem(rest))
                            .applyTo(after),
                    "Earlier months keep the old amount.");
        } else {
            offer(
                    message,
                    "Undo",
                    before.plan(),
                    "The past is as it was. Add a second entry for what changes from now.");
        }
    }

    private void offer(String message, String action, Plan other, String done) {
        context.services().toasts().offer(message, action, () -> {
            if (context.plan().equals(after)) {
                context.applyAndTell(action, any -> other, done);
            }
        });
    }
}
