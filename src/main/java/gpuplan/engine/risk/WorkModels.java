package gpuplan.engine.risk;

import static gpuplan.engine.risk.ModelUnits.dollars;
import static gpuplan.engine.risk.ModelUnits.hours;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.SideBySide;
import gpuplan.engine.odds.RunShare;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.risk.SimulationModel.Cover;
import gpuplan.engine.risk.SimulationModel.Divided;
import gpuplan.engine.risk.SimulationModel.Fallback;
import gpuplan.engine.risk.SimulationModel.Forerunners;
import gpuplan.engine.risk.SimulationModel.Occurrence;
import gpuplan.engine.risk.SimulationModel.QuotaClaim;
import gpuplan.engine.risk.SimulationModel.Run;
import gpuplan.engine.risk.SimulationModel.Scope;
import gpuplan.engine.risk.SimulationModel.Series;
import gpuplan.engine.risk.SimulationModel.SeriesRun;
import gpuplan.engine.risk.SimulationModel.Share;
import gpuplan.engine.risk.SimulationModel.Staged;
import gpuplan.engine.risk.SimulationModel.Work;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reduces one placed workload to what a trial needs, in the form that suits its kind. */
final class WorkModels {

    private final Evaluation evaluation;
    private final ModelUnits units;
    private final WorkloadChains chains;
    private final ResolvedWorkload resolved;
    private final Workload workload;
    private final RunModels runs;
    private final StepModels steps;
    private final Forerunners after;
    private final double deadline;
    private final RunModels.Positions positions;
    private final Map<Integer, Optional<Cover>> covers = new ConcurrentHashMap<>();

    WorkModels(ModelUnits units, RunModels.Positions positions, WorkloadChains chains) {
        this.evaluation = chains.evaluation();
        this.positions = positions;
        this.units = units;
        this.chains = chains;
        this.resolved = chains.first().resolvedWorkload();
        this.workload = resolved.stated();
        this.runs = new RunModels(evaluation, units, positions, resolved);
        this.steps = new StepModels(units);
        this.deadline = units.time(evaluation.plan().deadlineOf(workload));
        Map<String, Integer> placed = positions.ofWorkloads();
        this.after = new Forerunners(
                workload.after().stream()
                        .map(placed::get)
                        .filter(Objects::nonNull)
                        .toList(),
                !placed.keySet().containsAll(workload.after()) && !resolved.hasStarted(evaluation.now()));
    }

    /** {@code claims} are what the whole workload takes of the plan's quotas. */
    Work build(List<QuotaClaim> claims) {
        if (workload.requirement() instanceof Requirement.Recurring job) {
            return series(job);
        }
        return chains.first().isForOneShare() ? divided() : staged(claims);
    }

    private long key(String part) {
        return TrialRandom.keyOf("work " + workload.id() + part);
    }

    private double overrunShare() {
        return units.shift().scaled(Input.OVERRUNS, workload.requirement().overrunShare());
    }

    private double plannedEnd() {
        return units.time(resolved.window().orElseThrow().end());
    }

    private Staged staged(List<QuotaClaim> claims) {
        double work = hours(chains.first().workAhead(evaluation.schedule()));
        List<List<ResolvedRun>> ahead = Lists.without(resolved.stages(), stage -> runs.hoursLeft(stage.get(0)) <= 0);
        List<List<Run>> stages = new ArrayList<>();
        for (List<ResolvedRun> stage : ahead) {
            boolean capped = stages.size() < ahead.size() - 1 || resolved.hasWorkLeft();
            stages.add(stage.stream().map(run -> runs.of(run, capped)).toList());
        }
        double placed = stages.stream()
                .map(Run::leadOf)
                .mapToDouble(run -> run.hours() * run.speed())
                .sum();
        return new Staged(
                key(""),
                after,
                !resolved.hasWorkLeft(),
                Math.max(0, units.time(evaluation.plan().datesOf(workload).start())),
                deadline,
                work,
                work * overrunShare(),
                workload.requirement().spansItsDates(),
                workload.canPause(),
                plannedEnd(),
                stages,
                steps.of(chains.first()),
                claims,
                new Scope(
                        chains.rescueOf(chains.first()),
                        gpusOfEachHour(),
                        workload.requirement()
                                .hours()
                                .map(whole -> Math.max(0, hours(whole.length()) - work))
                                .orElse(0.0),
                        resolved.hasWorkLeft() ? Math.max(0, work - placed) : 0,
                        stages.isEmpty() ? 1 : shareInPeriod(ahead.stream().map(stage -> stage.get(0)))));
    }

    /** A service with a daily shape has fewer GPUs than its most in some hours. */
    private double gpusOfEachHour() {
        Demand demand = chains.first().demand();
        return demand.spansItsDates() && !demand.isDone()
                ? demand.gpuHours(evaluation.schedule()).doubleValue() / hours(demand.work())
                : workload.gpus();
    }

    /** The share of some runs' GPU-hours still to come that lies in the period. */
    private double shareInPeriod(Stream<ResolvedRun> planned) {
        Window period = evaluation.plan().period().in(evaluation.zone());
        double all = 0;
        double inside = 0;
        for (Load.Step step : planned.flatMap(run -> RunShare.askedFrom(run, evaluation.now()).stream())
                .toList()) {
            all += step.count() * hours(step.window().length());
            inside += step.window().overlaps(period)
                    ? step.count() * hours(step.window().intersect(period).length())
                    : 0;
        }
        return all == 0 ? 1 : inside / all;
    }

    private Divided divided() {
        List<Share> shares = workload.gpuHours() == null
                ? serviceSharesFrom(0)
                : chains.byShare().stream()
                        .map(chain -> share(
                                chain,
                                chain.planned(),
                                runs.of(chain.planned(), false),
                                deadline,
                                steps.of(chain),
                                Optional::empty))
                        .toList();
        double endedAt = resolved.runs().stream()
                .filter(run -> run.endsBy(evaluation.now()))
                .mapToDouble(run -> units.time(run.end()))
                .max()
                .orElse(Double.NEGATIVE_INFINITY);
        return new Divided(!Shortfall.of(resolved).isFatal(), endedAt, deadline, shares);
    }

    /** In the order in which the runs fill, from the run with this index on. */
    private List<Share> serviceSharesFrom(int firstRun) {
        return chains.byShare().stream()
                .filter(chain -> chain.planned().index() >= firstRun)
                .sorted(Comparator.comparingInt(chain -> chain.planned().index()))
                .flatMap(this::sharesOfService)
                .toList();
    }

    /** The GPUs that a run holds already, if it is still to grow, and those that may be refused. */
    private Stream<Share> sharesOfService(FallbackChain chain) {
        ResolvedRun planned = chain.planned();
        RunShare share = RunShare.of(evaluation.schedule(), planned);
        Supplier<Optional<Cover>> ifLost = () -> Refill.remembered(covers, planned.index(), () -> coverFor(planned));
        return Stream.concat(
                Stream.ofNullable(share.held()).flatMap(held -> supplying(chain, held, List.of(), Optional::empty)),
                supplying(chain, share.atRisk(), steps.of(chain), ifLost));
    }

    private Optional<Cover> coverFor(ResolvedRun lost) {
        return chains.without(lost).map(refilled -> {
            Evaluation wider = refilled.evaluation();
            WorkModels models = new WorkModels(
                    new ModelUnits(wider.market(), units.shift()), positions.in(wider.schedule()), refilled);
            ChargeChanges billed = ChargeChanges.empty(positions.accounts());
            wider.ledger().accounts().forEach(account -> billed.add(account.cloud(), account.charges(), 1));
            evaluation.ledger().accounts().forEach(account -> billed.add(account.cloud(), account.charges(), -1));
            return new Cover(
                    dollars(chargedIn(wider).minus(chargedIn(evaluation))),
                    billed,
                    !models.resolved.hasWorkLeft(),
                    Math.max(
                            0,
                            models.resolved
                                    .gpuHoursLeft()
                                    .subtract(resolved.gpuHoursLeft())
                                    .doubleValue()),
                    models.serviceSharesFrom(lost.index() + 1));
        });
    }

    private static Money chargedIn(Evaluation plan) {
        return plan.totals().beforeCredits().known().minus(plan.totals().shortfall());
    }

    private Stream<Share> supplying(
            FallbackChain chain, ResolvedRun part, List<Fallback> fallbacks, Supplier<Optional<Cover>> ifLost) {
        return RunShare.span(part, evaluation.now()).stream()
                .filter(span -> hours(span.length()) > Trial.NEGLIGIBLE)
                .map(span -> share(
                        chain,
                        part,
                        runs.supplying(chain.planned(), part, span),
                        units.time(span.end()),
                        fallbacks,
                        ifLost));
    }

    private Share share(
            FallbackChain chain,
            ResolvedRun planned,
            Run run,
            double due,
            List<Fallback> fallbacks,
            Supplier<Optional<Cover>> ifLost) {
        double work = run.hours() * run.speed();
        double gpus = workload.gpuHours() != null
                ? planned.gpus()
                : Load.hoursOf(RunShare.askedFrom(planned, evaluation.now())).doubleValue() / run.hours();
        Staged staged = new Staged(
                key(" run " + planned.index()),
                after,
                true,
                run.start(),
                due,
                work < Trial.NEGLIGIBLE ? 0 : work,
                0,
                workload.requirement().spansItsDates(),
                workload.canPause(),
                units.time(planned.end()),
                List.of(List.of(run)),
                fallbacks,
                claimsOf(planned),
                new Scope(chains.rescueOf(chain), gpus, 0, 0, shareInPeriod(Stream.of(planned))));
        return new Share(staged, ifLost);
    }

    /** What one pay-as-you-go run takes of the plan's quotas from now on. */
    private List<QuotaClaim> claimsOf(ResolvedRun run) {
        Machine machine = run.machine();
        if (run.reservation() != null || machine == null) {
            return List.of();
        }
        return evaluation
                .market()
                .quotaUsage()
                .quotasOn(run.option(), machine, run.offering().region())
                .stream()
                .flatMap(quota -> RunShare.askedFrom(run, evaluation.now()).stream()
                        .map(step -> new QuotaClaim(
                                quota,
                                units.time(step.window().start()),
                                units.time(step.window().end()),
                                (long) machine.nodesFor((int) step.count()) * machine.gpus())))
                .toList();
    }

    private Series series(Requirement.Recurring job) {
        List<SeriesRun> parts = chains.byShare().stream()
                .map(chain -> new SeriesRun(
                        SideBySide.with(resolved, chain.planned()).stream()
                                .map(run -> runs.of(run, true))
                                .toList(),
                        occurrencesOf(chain.planned()),
                        steps.of(chain),
                        chains.rescueOf(chain)))
                .toList();
        int taken = parts.stream().mapToInt(part -> part.occurrences().size()).sum();
        return new Series(
                key(""),
                after,
                workload.gpus(),
                overrunShare(),
                workload.canPause(),
                taken + Shortfall.untaken(resolved, job),
                plannedEnd(),
                parts);
    }

    private List<Occurrence> occurrencesOf(ResolvedRun run) {
        Instant now = evaluation.now();
        List<Occurrence> ahead = new ArrayList<>();
        for (int index = 0; index < run.stretches().size(); index++) {
            Window stretch = run.stretches().get(index);
            if (stretch.end().isAfter(now)) {
                ahead.add(new Occurrence(
                        TrialRandom.keyOf(run.occurrences().get(index).day().toString()),
                        Math.max(0, units.time(stretch.start())),
                        hours(stretch.from(now).length()),
                        units.time(run.occurrences().get(index).window().end()),
                        stretch.start().isBefore(now)));
            }
        }
        return ahead;
    }
}
