package gpuplan.ui.editors;

import gpuplan.app.edits.DefaultOffering;
import gpuplan.app.edits.DemandType;
import gpuplan.app.edits.RecordFallThrough;
import gpuplan.engine.checks.Fix;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.fallback.FallbackSuggestions;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.FallbackBuilder;
import gpuplan.model.edit.PutItem;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.Reservation;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.forms.RecordFields;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** What can be done to one workload's fallbacks. */
public record FallbackCommands(PlanContext context, String id) {
    private Optional<FallbackChain> chain(Evaluation evaluation) {
        return evaluation.schedule().find(id).flatMap(workload -> FallbackChain.of(evaluation.market(), workload));
    }

    public void suggest() {
        Evaluation evaluation = context.current();
        chain(evaluation)
                .ifPresent(chain -> context.fix(
                        new Fix("Suggest fallbacks", () -> FallbackSuggestions.edit(evaluation.market(), chain))));
    }

    public void add() {
        Evaluation evaluation = context.current();
        Fallback first = chain(evaluation)
                .flatMap(chain -> FallbackSuggestions.after(evaluation.market(), chain).stream()
                        .findFirst())
                .map(FallbackStep::fallback)
                .orElseGet(() -> Fallback.of(new DefaultOffering(evaluation).likely(PurchaseModel::isOnDemand)));
        open(
                first,
                "Add a fallback for " + evaluation.titleOf(id),
                "Add fallback",
                step -> change("Add fallback", steps -> Lists.plus(steps, step)));
    }

    public void edit(int index) {
        context.plan()
                .workload(id)
                .ifPresent(workload -> open(
                        workload.fallbacks().get(index),
                        "Fallback " + (index + 1) + " of " + workload.title(),
                        "Save",
                        step -> change("Change fallback", steps -> Lists.splice(steps, index, List.of(step.asOwn())))));
    }

    private void open(Fallback initial, String title, String confirm, Consumer<Fallback> onConfirm) {
        Choices choices = new Choices(context);
        List<Offering> own = context.plan().reservations().stream()
                .map(Reservation::offering)
                .filter(choices::isOwn)
                .distinct()
                .toList();
        RecordFields<Fallback, FallbackBuilder> field =
                new RecordFields<>(FallbackBuilder::builder, FallbackBuilder::build, context::plan);
        List<Field<Fallback>> offering = choices.offeringFields(
                model -> model.suppliesGpus() && (model.isBought() || !own.isEmpty()),
                Fallback::offering,
                field.setting((copy, picked) ->
                        copy.offering(choices.isOwn(picked) && !own.contains(picked) ? own.get(0) : picked)));
        List<Field<Fallback>> limits = List.of(
                field.optionalCount("GPUs", Fallback::gpus, FallbackBuilder::gpus)
                        .prompt("All of its own")
                        .help("Fewer GPUs for as much longer, assuming that it scales perfectly.")
                        .shownIf(step -> step.gpus() != null || canNarrow()),
                field.moment("Not before", Fallback::notBefore, FallbackBuilder::notBefore)
                        .prompt("As soon as it can"));
        new FormSheet<>(initial, Field.join(offering, limits)).open(context.dialogs(), title, confirm, onConfirm);
    }

    /** A service and a recurring job are tied to their times, and cannot trade GPUs for hours. */
    private boolean canNarrow() {
        return context.plan()
                .workload(id)
                .filter(workload -> DemandType.JOB.includes(workload) || DemandType.POOL.includes(workload))
                .isPresent();
    }

    public void change(String label, UnaryOperator<List<Fallback>> change) {
        context.plan()
                .workload(id)
                .ifPresent(workload -> context.apply(
                        label, new PutItem(workload.with(copy -> copy.fallbacks(change.apply(workload.fallbacks()))))));
    }

    /** For the run at one position in the list of a workload whose runs are had or lost one by one. */
    public void fellThrough(int runIndex) {
        Evaluation before = context.current();
        ResolvedWorkload workload = before.schedule().workload(id);
        workload.run(runIndex)
                .map(run -> FallbackChain.of(before.market(), workload, run))
                .ifPresent(chain -> context.run(RecordFallThrough.of(before, chain)));
    }

    public void fellThrough() {
        Evaluation before = context.current();
        chain(before).ifPresent(chain -> context.run(RecordFallThrough.of(before, chain)));
    }
}
