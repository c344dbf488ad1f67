package gpuplan.engine.versions;

import gpuplan.engine.billing.ClosedMonths;
import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.WorkloadLine;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.pricing.PriceKeeping;
import gpuplan.engine.schedule.Amendment;
import gpuplan.engine.schedule.ElapsedUse;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.basics.Item;
import gpuplan.model.bills.Bills;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Handover;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Credit;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.SpendCommitment;
import gpuplan.model.text.Words;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Freezing a plan as a baseline, and going back to an earlier version. */
public final class Versions {
    private Versions() {}

    /** Freezes the plan's own figures. What bills say beside them is variance, which a new baseline does not erase. */
    public static Baseline freeze(Evaluation evaluation, String name) {
        PlanningInputs inputs = planAlone(evaluation.inputs());
        Ledger ledger = ledgerOfPlanAlone(evaluation);
        ClosedMonths calendar = new ClosedMonths(ledger, inputs);
        List<Baseline.Line> lines = ledger.items().stream()
                .filter(item -> !item.lines().isEmpty())
                .map(item -> new Baseline.Line(
                        item.id(),
                        evaluation.titleOf(item.id()),
                        item.lines().stream().map(Versions::arithmetic).collect(Collectors.joining(" + ")),
                        item.total(),
                        item.rows().stream()
                                .filter(row -> !ledger.expensedInPeriod(row).equals(Total.ZERO))
                                .collect(Collectors.toMap(calendar::monthOf, ledger::expensedInPeriod, Total::plus))))
                .toList();
        Plan frozen = inputs.plan()
                .with(copy -> copy.baselines(List.of()).scenarios(List.of()).billRules(List.of()));
        return new Baseline(name, evaluation.now(), frozen, ledger.figures(), lines);
    }

    /** The plan's costs as they would be with no bill and no closed month. */
    public static Ledger ledgerOfPlanAlone(Evaluation evaluation) {
        return isPlanAlone(evaluation.inputs()) ? evaluation.ledger() : Ledger.of(planAlone(evaluation.inputs()));
    }

    static boolean isPlanAlone(PlanningInputs inputs) {
        return inputs.bills().isEmpty() && inputs.plan().closings().isEmpty() && !ClosedMonths.affect(inputs.plan());
    }

    static PlanningInputs planAlone(PlanningInputs inputs) {
        Handover handover = inputs.plan().handover();
        return isPlanAlone(inputs)
                ? inputs
                : inputs.with(Bills.NONE)
                        .with(inputs.plan()
                                .with(copy -> copy.closings(List.of())
                                        .handover(
                                                handover == null
                                                        ? null
                                                        : new Handover(handover.at(), handover.countedUntil()))));
    }

    /** A copy that is to replace the present plan. It brings its own closings only if they carry on from the present ones. */
    public static Plan keepingClosings(Plan present, Plan copy) {
        boolean carriesOn = present.closings().stream()
                .allMatch(known -> copy.closings().stream()
                        .anyMatch(sent -> sent.equals(known)
                                || (known.stands()
                                        && !sent.stands()
                                        && sent.month().equals(known.month())
                                        && sent.closedAt().equals(known.closedAt()))));
        return carriesOn ? copy : copy.withClosingsOf(present);
    }

    private static String arithmetic(ItemCost.Line line) {
        Price price = line.formula().price();
        return line.formula().text()
                + (price == null || line.formula() instanceof Formula.Stated
                        ? ""
                        : " (" + Words.uncapitalized(price.evidence()) + ")");
    }

    /**
     * The older version, with everything that has been bought or has run since: going back does not get that money
     * back. The plan keeps its present name, date, past prices, scenarios, baselines, closings and rules for bills.
     */
    public static Plan restored(PlanningInputs inputs, Plan older) {
        Plan present = inputs.plan();
        Schedule now = new Schedule(inputs);
        Schedule then = new Schedule(inputs.with(older));
        // Work that the older version would have begun by now, but that was put off, must not come back as hours run.
        Set<String> putOff = then.workloads().stream()
                .filter(resolved -> resolved.hasStarted(inputs.now()))
                .map(resolved -> resolved.id())
                .collect(Collectors.toSet());
        List<ResolvedWorkload> started = now.workloads().stream()
                .filter(resolved -> resolved.hasStarted(inputs.now()) || putOff.contains(resolved.id()))
                .toList();
        Set<String> inUse = started.stream()
                .flatMap(resolved -> resolved.stated().runs().stream())
                .map(Run::reservation)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        List<Item> kept = Stream.concat(bought(inputs), present.items().filter(item -> inUse.contains(item.id())))
                .toList();
        Plan back = KeptProviders.in(
                        older.withClosingsOf(present),
                        inputs,
                        Lists.concat(
                                kept,
                                started.stream().map(ResolvedWorkload::stated).toList()))
                .with(copy -> {
                    copy.handover(present.handover());
                    copy.billRules(present.billRules());
                    copy.name(present.name());
                    copy.asOf(present.asOf());
                    copy.scenarios(present.scenarios());
                    copy.baselines(present.baselines());
                    copy.catalog(present.catalog());
                    copy.actionsDone(present.actionsDone());
                    copy.dismissed(present.dismissed());
                    // A term that has begun stays, and no other may overlap it.
                    copy.spendCommitments(Lists.without(
                            older.spendCommitments(),
                            was -> kept.stream()
                                    .anyMatch(item -> item instanceof SpendCommitment is
                                            && !is.id().equals(was.id())
                                            && is.cloud().equals(was.cloud())
                                            && is.term().overlaps(was.term()))));
                });
        Plan supplied = Edit.all(kept.stream()
                        .sorted(Comparator.comparing(
                                item -> item instanceof Reservation reservation ? reservation.start() : Instant.MIN))
                        .map(item -> new PutItem(describedAsIn(older, item)))
                        .toList())
                .applyTo(back);
        Schedule restored = new Schedule(inputs.with(supplied));
        return PriceKeeping.inheriting(
                inputs,
                Edit.all(started.stream()
                                .map(ResolvedWorkload::stated)
                                .map(workload -> new PutItem(older.workload(workload.id())
                                        .map(was -> WorkloadLine.varies(was) || WorkloadLine.varies(workload)
                                                ? keepingWhatHasRun(
                                                        restored, then.workload(was.id()), now.workload(was.id()))
                                                : withThePastOf(now, then.workload(was.id())))
                                        .orElseGet(() -> workload.with(copy -> copy.after(List.of())))))
                                .toList())
                        .applyTo(supplied));
    }

    /**
     * The older workload, with the hours that have really run in place of its own past. Its later runs come back too,
     * as far as they can follow on from those hours.
     */
    private static Workload withThePastOf(Schedule schedule, ResolvedWorkload older) {
        ResolvedWorkload present = schedule.workload(older.id());
        Instant now = schedule.now();
        Workload was = older.stated();
        Workload is = present.stated();

        List<Run> elapsed = present.runsKept(now, Instant.MIN);
        if (was.gpus() != is.gpus()
                || !was.accelerator().equals(is.accelerator())
                || !Objects.equals(was.shape(), is.shape())
                || present.isFinished()
                || elapsed.isEmpty()) {
            return describedAs(was, is);
        }
        if (elapsed.equals(older.runsKept(now, Instant.MIN))) {
            return was;
        }
        Stream<Run> later = was.checkpoints() ? runsAfter(now, older) : Stream.empty();
        List<Run> runs = Stream.concat(elapsed.stream(), later).toList();
        // Without checkpoints it cannot move, so it carries on where it is.
        return runs.size() > elapsed.size()
                ? was.withRuns(runs)
                : Amendment.of(schedule, was.withRuns(is.runs())).workload();
    }

    /**
     * For a pool, a recurring job or a ramp: the older workload as it was, or else with the runs that have really run
     * before its later ones. If neither has the same past, as under another rule, only its description comes back.
     *
     * @param restored has the reservations that either version's runs name
     */
    private static Workload keepingWhatHasRun(Schedule restored, ResolvedWorkload older, ResolvedWorkload present) {
        Instant now = restored.now();
        Workload was = older.stated();
        Workload is = present.stated();
        if (present.isFinished()
                || !present.hasStarted(now)
                || was.requirement().getClass() != is.requirement().getClass()
                || !was.accelerator().equals(is.accelerator())) {
            return describedAs(was, is);
        }
        ElapsedUse past = ElapsedUse.of(present, now);
        List<Run> joined = Stream.concat(present.runsKept(now, Instant.MIN).stream(), runsAfter(now, older))
                .toList();
        return Stream.of(was, was.withRuns(joined))
                .filter(form -> ElapsedUse.of(restored.layOut(form), now).equals(past))
                .findFirst()
                .orElseGet(() -> describedAs(was, is));
    }

    /** What is still to run of a workload's runs, in the order listed. */
    private static Stream<Run> runsAfter(Instant now, ResolvedWorkload workload) {
        return workload.runsAsListed().stream()
                .filter(run -> !run.endsBy(now))
                .flatMap(run ->
                        run.start().isBefore(now) ? run.splitAt(now).stream().skip(1) : Stream.of(run.stated()));
    }

    /**
     * The started workload with the older one's description. It keeps the size, dates and runs that decide its cost.
     */
    private static Workload describedAs(Workload older, Workload started) {
        return started.with(copy -> {
            copy.name(older.name());
            copy.notes(older.notes());
            copy.team(older.team());
            copy.costCenter(older.costCenter());
            copy.priority(older.priority());
            copy.after(older.after());
            copy.fallbacks(older.fallbacks());
            copy.pinned(older.pinned());
        });
    }

    /** A booking keeps all that was agreed with the provider. Its name and cost center go back. */
    private static Item describedAsIn(Plan older, Item bought) {
        return bought instanceof Reservation booked
                ? older.reservation(booked.id())
                        .map(was -> booked.with(copy -> copy.name(was.name()).costCenter(was.costCenter())))
                        .orElse(booked)
                : bought;
    }

    /** The items that have been bought, and the Bedrock workloads, credits and spend commitments whose dates have begun. */
    private static Stream<Item> bought(PlanningInputs inputs) {
        Plan plan = inputs.plan();
        return plan.items()
                .filter(item -> item.isLocked()
                        || (item instanceof TokenWorkload work
                                && work.datesIn(plan.period()).start().isBefore(inputs.now()))
                        || (item instanceof Credit credit && hasBegun(credit.validIn(plan.period()), inputs))
                        || (item instanceof SpendCommitment promise && hasBegun(promise.term(), inputs)));
    }

    /** Whether some of a window's hours in the period have elapsed. */
    private static boolean hasBegun(Window window, PlanningInputs inputs) {
        return window.overlaps(Window.between(inputs.plan().period().from().start(inputs.zone()), inputs.now()));
    }
}
