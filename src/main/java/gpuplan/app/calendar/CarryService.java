package gpuplan.app.calendar;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Carries a service that spans its dates. A reservation takes as much of it as fits, as its base, and pay-as-you-go runs
 * take only the overflow. Its runs fill in the order listed, so a run that moves keeps its place in the list.
 */
final class CarryService extends Carry {

    CarryService(Evaluation evaluation, SnapGrid grid, Workload workload, @Nullable ResolvedRun run) {
        super(evaluation, grid, workload, run);
    }

    @Override
    ProposedEdit into(ResolvedReservation reservation, Instant wanted) {
        if (isIn(reservation)) {
            Instant start = Instants.later(
                    wanted, schedule.supply().usableSpan(reservation).start());
            return start.equals(requireNonNull(run).start())
                    ? stays()
                    : moved(Run.on(reservation.id(), start), reservation.machine(), "Starts ", false);
        }
        Optional<Offer> idle = evaluation.market().idleOfferIn(unreserved(), reservation);
        if (idle.isEmpty() && workload.requirement().isFlat() && workload.runs().size() == (run == null ? 0 : 1)) {
            // With no room for a base it goes in whole, as a job would, and the reservation shows as overfull.
            return new CarryJob(evaluation, grid, workload, run).into(reservation, wanted);
        }
        return refusalIn(reservation)
                .or(() -> idle.map(offer -> asBase(offer, "In " + schedule.titleOf(reservation))))
                .orElseGet(() -> noRoomIn(reservation));
    }

    @Override
    ProposedEdit ontoPayAsYouGo(Offering lane, Instant wanted) {
        if (run == null) {
            return bought(leftBy(workload), lane, schedule.plan().datesOf(workload), this::taking);
        }
        if (isOn(lane)) {
            return wanted.equals(run.start())
                    ? stays()
                    : moved(Run.on(lane, wanted), machineOf(lane), "Starts ", false);
        }
        return moved(
                Run.on(lane, notInThePast(wanted)),
                machineOf(lane),
                inputs.option(lane).title() + " from ",
                true);
    }

    @Override
    ProposedEdit inNewDraft(Offering lane, Instant wanted) {
        return bought(unreserved(), lane, schedule.plan().datesOf(workload), offer -> asBase(offer, noteOf(offer)));
    }

    /** What a reservation could take: the unplaced GPUs, or all that no other reservation gives over the run's dates. */
    private Demand unreserved() {
        if (run == null) {
            return leftBy(workload);
        }
        List<ResolvedRun> replaceable = Lists.without(
                schedule.workload(workload.id()).runs(),
                other -> other.reservation() != null && other.index() != run.index());
        Window dates = run.window().from(inputs.now());
        return new Demand(PickedRuns.stopped(schedule, replaceable), dates.length(), dates.start());
    }

    /** Lists an offer's runs before any on pay-as-you-go. The run in hand stays only if it has overflow to take. */
    private ProposedEdit asBase(Offer offer, String lead) {
        List<Run> base = runsOf(offer);
        List<Run> runs = listedWith(base, past());
        Edit taken = offer.edit(schedule.plan());
        Plan alone = Edit.all(taken, new PutItem(workload.withRuns(runs))).applyTo(schedule.plan());
        ResolvedWorkload without = new Schedule(inputs.with(alone)).workload(workload.id());
        boolean lacking = without.unmet().stream()
                .anyMatch(step -> run == null || step.window().overlaps(run.window()));
        boolean overflows = lacking && run != null && run.reservation() == null;
        if (overflows) {
            runs = listedWith(base, List.of(requireNonNull(run).stated()));
        }
        int gpus = base.stream()
                .mapToInt(each -> each.gpus() == null ? workload.requirement().gpus() : each.gpus())
                .max()
                .orElse(0);
        String note = !lacking
                ? lead
                : lead + ", as a base of " + Words.count(gpus, "GPU")
                        + (overflows ? " with the overflow where it is" : " with the rest to place");
        return placed(
                Edit.all(taken, new PutItem(workload.withRuns(runs))),
                offer.running().orElseThrow(),
                note,
                Math.max(0, runs.indexOf(base.get(0))),
                true);
    }

    /** The service's runs, with the run in hand replaced, and {@code base} before the first on pay-as-you-go. */
    private List<Run> listedWith(List<Run> base, List<Run> inPlaceOfTheRun) {
        List<Run> runs = new ArrayList<>(
                run == null ? workload.runs() : Lists.splice(workload.runs(), run.index(), inPlaceOfTheRun));
        int reserved = (int)
                runs.stream().takeWhile(each -> each.reservation() != null).count();
        runs.addAll(reserved, base);
        return runs;
    }

    private ProposedEdit moved(Run target, @Nullable Machine machine, String lead, boolean leavesHome) {
        ResolvedRun held = requireNonNull(run);
        Run moved = like(rest(), target);
        Window window = moved.hours() == null
                ? Window.between(target.start(), schedule.plan().deadlineOf(workload))
                : Window.of(target.start(), Hours.toDuration(moved.hours()));
        return refusalOf(machine, window)
                .orElseGet(() -> placed(
                        held.replacedBy(Lists.plus(past(), moved)),
                        window,
                        lead + grid.text(target.start()),
                        held.index() + past().size(),
                        leavesHome));
    }
}
