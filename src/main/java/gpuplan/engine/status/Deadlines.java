package gpuplan.engine.status;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.checks.Fix;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.WorkErrors;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.fallback.FallbackSuggestions;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges each workload that is still to finish. */
final class Deadlines {
    /** The least chance that reads as 90%. */
    private static final double SAFE = 0.895;

    private static final Comparator<Deadline> RISKIEST_FIRST = Comparator.comparingDouble(Deadlines::chanceOf)
            .thenComparing(deadline -> deadline.workload().priority())
            .thenComparing(Deadline::outlook)
            .thenComparing(Deadline::due);

    private Deadlines() {}

    static List<Deadline> of(Evaluation evaluation) {
        WorkErrors errors = new WorkErrors(evaluation);
        return evaluation.schedule().workloads().stream()
                .filter(workload -> !isOver(workload, evaluation.now()))
                .map(workload -> of(evaluation, workload, errors))
                .sorted(RISKIEST_FIRST)
                .toList();
    }

    static boolean isOver(ResolvedWorkload workload, Instant now) {
        return workload.isFinished()
                || (!lacksGpus(workload)
                        && workload.runs().stream()
                                .allMatch(run ->
                                        run.outside().isZero() && !run.end().isAfter(now)));
    }

    /** A pool that is not {@code must} may be trimmed, and is then judged on the hours that are placed. */
    static boolean lacksGpus(ResolvedWorkload workload) {
        Workload stated = workload.stated();
        return workload.hasWorkLeft()
                && !(workload.isPlaced() && stated.gpuHours() != null && stated.priority() != Priority.MUST);
    }

    private static Deadline of(Evaluation evaluation, ResolvedWorkload workload, WorkErrors errors) {
        ZoneId zone = evaluation.zone();
        String reason = errors.reasonFor(workload.id());
        Deadline.Outlook outlook = evaluation.findingsAbout(workload.id()).stream()
                        .anyMatch(error -> error.code() == FindingCode.MISSES_DEADLINE)
                ? Deadline.Outlook.LATE
                : lacksGpus(workload)
                        ? Deadline.Outlook.NO_GPUS
                        : errors.isInDoubt(workload.id())
                                ? Deadline.Outlook.IN_DOUBT
                                : reason.isEmpty() ? Deadline.Outlook.ON_TIME : Deadline.Outlook.BLOCKED;
        Backup backup = FallbackChain.of(evaluation.market(), workload)
                .map(chain -> switch (outlook) {
                    case BLOCKED -> blocked(evaluation, workload, reason);
                    case IN_DOUBT -> new Backup("It rests on a draft that may not have been bought", null);
                    default -> backupOf(evaluation, chain);
                })
                .orElse(new Backup("Not placed", new Remedy.Go("Auto-plan", Remedy.Place.AUTO_PLAN)));
        return new Deadline(
                workload.stated(),
                lacksGpus(workload)
                        ? null
                        : Days.last(workload.window().orElseThrow().end(), zone),
                Days.last(evaluation.plan().deadlineOf(workload.stated()), zone),
                outlook,
                null,
                backup.text(),
                backup.remedy());
    }

    private record Backup(String text, @Nullable Remedy remedy) {}

    /** No fallback mends an error, so this says what is wrong instead. */
    private static Backup blocked(Evaluation evaluation, ResolvedWorkload workload, String error) {
        Remedy show = evaluation.findingsAbout(workload.id()).stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .flatMap(finding -> Stream.ofNullable(finding.fix()))
                .<Remedy>map(Remedy.Apply::new)
                .findFirst()
                .orElse(new Remedy.Go("Show it", Remedy.Place.ITEM, workload.id()));
        if (workload.runs().stream().anyMatch(run -> !run.outside().isZero())) {
            return new Backup("It runs outside its reservation", show);
        }
        return new Backup(error.replaceFirst("\\.$", ""), show);
    }

    private static Backup backupOf(Evaluation evaluation, FallbackChain chain) {
        ResolvedRun run = chain.planned();
        ResolvedReservation held = run.reservation();
        if (!run.outside().isZero() || !run.end().isAfter(evaluation.now())) {
            return new Backup(
                    "It stops unfinished",
                    new Remedy.Go("Show it", Remedy.Place.ITEM, chain.workload().id()));
        }
        if (chain.chance().isSettled() && chain.chance().value().signum() > 0) {
            return new Backup(
                    held == null ? "Running on " + run.option().title() : "Held in " + evaluation.titleOf(held.id()),
                    null);
        }
        FallbackStep step = chain.stepsToTry().stream()
                .min(Comparator.comparing(FallbackStep::isTooLate))
                .orElse(null);
        if (step == null) {
            return new Backup(
                    chain.steps().isEmpty() ? "No fallback" : "No fallback that can be taken",
                    new Remedy.Apply(
                            "Suggest one",
                            new Fix(
                                    "Suggest fallbacks for " + chain.workload().title(),
                                    () -> FallbackSuggestions.edit(evaluation.market(), chain))));
        }
        Instant decideBy = step.decideBy();
        return new Backup(
                placeOf(evaluation, step)
                        + (step.isTooLate() || decideBy == null
                                ? ", but late"
                                : ", decide by "
                                        + Days.text(
                                                LocalDate.ofInstant(decideBy, evaluation.zone()),
                                                evaluation.inputs().today())),
                null);
    }

    /** Such as "AWS Capacity Block in us-east-1". */
    static String placeOf(Evaluation evaluation, FallbackStep step) {
        Offer offer = step.sized();
        String region = offer.offering().region();
        return offer.idleIn() != null
                ? "Idle time in " + evaluation.schedule().titleOf(offer.idleIn())
                : offer.option().title() + (region.equals(Offering.ANY_REGION) ? "" : " in " + region);
    }

    static List<Deadline> judged(List<Deadline> deadlines, SimulationResult trials) {
        Map<String, Double> onTime = trials.workloads().stream()
                .collect(Collectors.toMap(
                        outcome -> outcome.chain().workload().id(), SimulationResult.WorkloadOutcome::onTime));
        return deadlines.stream()
                .map(each -> {
                    Double chance = each.outlook() == Deadline.Outlook.IN_DOUBT
                            ? null
                            : onTime.get(each.workload().id());
                    boolean atRisk = each.outlook() == Deadline.Outlook.ON_TIME && chance != null && chance < SAFE;
                    return new Deadline(
                            each.workload(),
                            each.finishes(),
                            each.due(),
                            atRisk ? Deadline.Outlook.AT_RISK : each.outlook(),
                            chance,
                            each.ifRefused(),
                            each.remedy());
                })
                .sorted(RISKIEST_FIRST)
                .toList();
    }

    /** Work that the plan itself shows to be in trouble ranks as having no chance, whatever the trials say. */
    private static double chanceOf(Deadline deadline) {
        return deadline.outlook().compareTo(Deadline.Outlook.AT_RISK) < 0
                ? -1
                : requireNonNullElse(deadline.onTime(), 1.0);
    }
}
