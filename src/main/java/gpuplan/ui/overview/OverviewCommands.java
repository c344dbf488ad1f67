package gpuplan.ui.overview;

import gpuplan.app.edits.EditResult;
import gpuplan.app.exports.ExportFormat;
import gpuplan.app.exports.ExportOptions;
import gpuplan.app.overview.FillIdleAhead;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.status.PlanStatus;
import gpuplan.engine.status.Remedy;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.Navigator;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.editors.FreezeSheet;
import gpuplan.ui.editors.PlanForm;
import gpuplan.ui.forms.FormSheet;
import java.util.List;
import java.util.Map;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;

/** What the Overview's buttons do. */
final class OverviewCommands {
    private final PlanContext context;
    private final LatestOnly filling;

    OverviewCommands(PlanContext context) {
        this.context = context;
        filling = context.background();
    }

    /** A fix holds only for the plan that it was worked out for, which the screen can be a moment behind. */
    void follow(Remedy remedy, PlanStatus from) {
        if (remedy instanceof Remedy.Apply apply && from.evaluation().plan().equals(context.plan())) {
            context.fix(apply.fix());
        } else if (remedy instanceof Remedy.Show show) {
            context.go().toAction(show.action().id());
        } else if (remedy instanceof Remedy.Go go) {
            way(go).run();
        }
    }

    private Runnable way(Remedy.Go go) {
        Navigator navigator = context.go();
        return switch (go.place()) {
            case ITEM -> () -> navigator.toItem(go.item());
            case AUTO_PLAN -> navigator::toAutoPlan;
            case ACTUALS -> navigator::toActuals;
            case BASELINES -> this::freeze;
            case DEALS -> () -> navigator.toDeals(go.item());
            case BUDGETS -> navigator::toBudgets;
            case NEXT_QUARTER -> navigator::toNextQuarter;
            case PURCHASES -> () -> PurchasesSheet.open(context);
        };
    }

    void freeze() {
        FreezeSheet.open(
                context,
                () -> context.toasts()
                        .offer(
                                "The plan is frozen as "
                                        + Words.quoted(Lists.last(context.plan().baselines())
                                                .name()) + ".",
                                "Export it for the approver…",
                                () -> context.export(ExportFormat.HTML, ExportOptions.usualFor(context.plan()))));
    }

    void setBudget() {
        new FormSheet<>(context.plan(), List.of(PlanForm.budget()))
                .open(
                        context.dialogs(),
                        "Set a budget",
                        "Set budget",
                        typed -> context.applyOrThrow(
                                "Set the budget", new ChangePlan(plan -> plan.budget(typed.budget()))));
    }

    void fillIdle() {
        Evaluation before = context.current();
        filling.<Runnable>run(
                () -> {
                    if (FillIdleAhead.isWantedByOtherWork(before.schedule())) {
                        return this::leaveToAutoPlan;
                    }
                    EditResult result = FillIdleAhead.of(before.schedule());
                    return () -> fill(before.plan(), result);
                },
                Runnable::run);
    }

    private void leaveToAutoPlan() {
        context.go().toAutoPlan();
        context.toasts().say("Work that has no GPUs yet could use this time, so Auto-plan places it.");
    }

    /** A new pool is shown, so that it can be named. */
    private void fill(Plan workedOutFor, EditResult result) {
        if (workedOutFor.equals(context.plan())
                && context.run(result)
                && result instanceof EditResult.Change change
                && !change.addedId().isEmpty()) {
            context.go().toItem(change.addedId());
        }
    }

    void copyUpdate(PlanStatus status) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, status.update()));
        context.toasts().say("Copied the weekly update.");
    }
}
