package gpuplan.app.edits;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.app.edits.EditResult.FollowUp;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.Amendment;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveItems;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes a workload from now on. Changing the hours that have run too is a second, explicit step. */
public final class ChangeWorkload {
    private ChangeWorkload() {}

    /**
     * Offers the correction only if it differs from the change from now on.
     *
     * @throws InvalidValueException if the plan cannot hold the changed workload, for a form to show beside its field
     */
    public static EditResult of(Evaluation current, String label, Workload changed) {
        // A workload that the plan refuses outright is an error in the form, and no matter of the past.
        new PutItem(changed).applyTo(current.plan());
        Workload before = current.plan().workload(changed.id()).orElse(changed);
        Edit corrected = new PutItem(Amendment.correction(current.schedule(), changed));
        Amendment amendment;
        try {
            amendment = Amendment.orSplit(current.schedule(), changed);
        } catch (InvalidValueException reachesBack) {
            return onlyThePast(reachesBack.reason(), Change.of(label, corrected));
        }
        String effects = sideEffects(current, before, amendment);
        Change fromNow = Change.of(label, amendment.edit());
        if (!amendment.keepsThePast()) {
            return fromNow.telling(effects);
        }
        if (amendment.workload().equals(before)) {
            return onlyThePast("That would only alter hours that have run.", Change.of(label, corrected));
        }
        String message = changed.title() + " changes from now on. The hours that have run stay as they were"
                + amendment
                        .earlier()
                        .map(earlier -> ", in " + Words.quoted(earlier.title()))
                        .orElse("") + ". " + effects;
        Edit correction = amendment
                .earlier()
                .map(earlier -> Edit.all(new RemoveItems(earlier.id()), corrected))
                .orElse(corrected);
        return new FollowUp(fromNow, message.strip(), "Correct those too", Change.of(label, correction));
    }

    private static FollowUp onlyThePast(String reason, Change correction) {
        return new FollowUp(null, "Nothing was changed. " + reason, "Correct the past", correction);
    }

    /** What the change does beyond the field that was edited; "" if nothing. */
    private static String sideEffects(Evaluation current, Workload before, Amendment amendment) {
        Workload after = amendment.workload();
        boolean converted = !DemandType.of(after).includes(before);
        boolean unplaced = (converted || after.repeats() != null)
                && !current.schedule()
                        .find(before.id())
                        .map(ResolvedWorkload::hasWorkLeft)
                        .orElse(true)
                && current.schedule().layOut(after).hasWorkLeft();
        boolean trimmed = !converted
                && after.gpuHours() != null
                && !amendment.keepsThePast()
                && !after.runs().equals(before.runs());
        return Stream.of(
                        converted
                                ? "It is now a "
                                        + Words.uncapitalized(
                                                DemandType.of(after).label()) + "."
                                : "",
                        new ConvertDemand(current.inputs(), before).lostBy(after),
                        unplaced ? "Its runs no longer do all of its work, so place the rest." : "",
                        trimmed ? "Its runs were cut to fit." : "")
                .filter(sentence -> !sentence.isEmpty())
                .collect(Collectors.joining(" "));
    }
}
