package gpuplan.app.edits;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.app.edits.EditResult.FollowUp;
import gpuplan.engine.pricing.PriceKeeping;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.OtherCost;
import gpuplan.model.supply.OtherCostBuilder;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Moment;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * After an edit in the middle of a period, says whether the edit reached the past, and offers the other reading. Only
 * the user knows which was meant: a storage cost raised in February may be a correction of January too, or a rise.
 */
public record PastCorrection(PlanningInputs before, Plan after) {
    /** Empty if the edit can be read in only one way. */
    public Optional<FollowUp> offer() {
        Optional<Plan> corrected = PriceKeeping.correctingThePast(before, after);
        if (corrected.isPresent()) {
            return Optional.of(followUp(
                    "The new price applies from now. Hours that have run, and bookings, keep the one that they had.",
                    "Correct those too",
                    any -> corrected.get(),
                    "The past now has the new price too."));
        }
        if (!after.period().from().start(before.zone()).isBefore(before.now())) {
            return Optional.empty();
        }
        return Stream.of(after.otherCosts(), after.otherUsage(), after.tokenWorkloads())
                .<Item>flatMap(List::stream)
                .filter(item -> before.plan()
                        .item(item.id())
                        .filter(old -> !sizeOf(old).equals(sizeOf(item)))
                        .isPresent())
                .findFirst()
                .map(this::afterResizing);
    }

    /** The fields that hold for all of an item's dates, including dates that have passed. */
    private List<Object> sizeOf(Item item) {
        if (item instanceof OtherCost cost) {
            return List.of(cost.monthly());
        }
        if (item instanceof OtherUsage usage) {
            return List.of(usage.quantity());
        }
        // Switching to another way of paying splits a token workload at now, and the new part has no past.
        boolean hasBegun = after.item(item.id(), TokenWorkload.class)
                .filter(edited -> edited.datesIn(after.period()).start().isBefore(before.now()))
                .isPresent();
        return item instanceof TokenWorkload work && hasBegun
                ? List.of(work.inputTokens(), work.outputTokens(), work.datesIn(after.period()))
                : List.of();
    }

    /** A monthly cost can be split at the first of this month. For other items the offer is to undo the edit. */
    private FollowUp afterResizing(Item item) {
        String message = "That holds for all of " + item.title()
                + "'s dates, so it has corrected the days that have passed too.";
        LocalDate thisMonth = before.today().withDayOfMonth(1);
        Instant endOfLastMonth = Moment.of(thisMonth).start(before.zone()).minusSeconds(1);
        OtherCost old = before.plan().item(item.id(), OtherCost.class).orElse(null);
        if (item instanceof OtherCost cost
                && old != null
                && old.chargedWithin(after.period().in(before.zone()), before.zone())
                        .contains(endOfLastMonth)
                && (cost.to() == null || !cost.to().isBefore(thisMonth))) {
            OtherCost rest = OtherCostBuilder.builder(cost)
                    .id(new FreshIds(after).from(cost.id()))
                    .from(thisMonth)
                    .build();
            return followUp(
                    message,
                    "Only from " + Dates.month(YearMonth.from(thisMonth)),
                    Edit.all(new PutItem(old.endingOn(thisMonth.minusDays(1))), new PutItem(rest)),
                    "Earlier months keep the old amount.");
        }
        String news = "The past is as it was. Add a second entry for what changes from now.";
        return followUp(message, "Undo", any -> before.plan(), news);
    }

    private static FollowUp followUp(String message, String prompt, Edit other, String news) {
        return new FollowUp(null, message, prompt, Change.of(prompt, other).telling(news));
    }
}
