package gpuplan.engine.odds;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.engine.sizing.Supply;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.SpotObservations;
import gpuplan.model.edit.Lists;
import gpuplan.model.plan.Assumption;
import gpuplan.model.plan.Chance;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Status;
import gpuplan.model.rules.Platform;
import gpuplan.model.rules.Way;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the figure in force: what is settled, then the user's, then an observation, then the default. */
public final class Odds {
    public static final BigDecimal USUAL_CORRELATION = new BigDecimal("0.5");

    private static final Pattern BOUNDED_BAND = Pattern.compile("(?:<|(\\d{1,2})-)(\\d{1,2})%");
    private static final double DAYS_PER_MONTH = 730.0 / 24;

    private final Situation situation;
    private final Plan plan;

    private final Supply supply;

    public Odds(Schedule schedule) {
        this.situation = schedule.situation();
        this.supply = schedule.supply();
        this.plan = situation.plan();
    }

    public Figure of(Assumption assumption) {
        return yours(assumption).orElse(new Figure(assumption.usual(), Figure.Source.ASSUMED, null));
    }

    private Optional<Figure> yours(Assumption assumption) {
        return Optional.ofNullable(plan.assumptions().get(assumption)).map(Odds::yours);
    }

    private static Figure yours(BigDecimal value) {
        return new Figure(value, Figure.Source.YOURS, null);
    }

    public Figure correlation() {
        return Optional.ofNullable(plan.sameMarketCorrelation())
                .map(Odds::yours)
                .orElse(new Figure(USUAL_CORRELATION, Figure.Source.ASSUMED, null));
    }

    /** The default that stands for a way of buying. */
    public static Assumption chanceFor(Way way) {
        return switch (way) {
            case HELD -> Assumption.HELD_CHANCE;
            case QUEUED -> Assumption.QUEUED_CHANCE;
            case ON_DEMAND -> Assumption.ON_DEMAND_CHANCE;
            case SPOT -> Assumption.SPOT_CHANCE;
            default -> Assumption.DATED_CHANCE;
        };
    }

    /** Of getting an offering for so many GPUs when asking for it. */
    public Figure chanceOf(Offering offering, int gpus) {
        return stated(offering)
                .or(() -> launches(offering, gpus)
                        .map(seen -> new Figure(seen.shareOfTime(), Figure.Source.OBSERVED, seen.to())))
                .orElseGet(() -> of(chanceFor(situation.option(offering).way())));
    }

    /** Booking does not settle an interruptible reservation: until it ends, it is assumed to be as likely as spot. */
    public Figure chanceOf(Holding holding) {
        if (holding.reservation().interruptible()
                && holding.status() != Status.CANCELLED
                && holding.window().end().isAfter(situation.now())) {
            return of(Assumption.SPOT_CHANCE);
        }
        if (holding.reservation().isLocked()) {
            return Figure.BOOKED;
        }
        if (holding.option().way() == Way.OWN) {
            return stated(holding.offering()).orElse(yours(BigDecimal.ONE));
        }
        return stated(holding.offering())
                .orElseGet(() -> of(
                        holding.status() == Status.QUOTED
                                ? Assumption.QUOTED_CHANCE
                                : chanceFor(holding.option().way())));
    }

    /** The chance of the first request that a run still depends on. Running on a booked block does not settle a draft extension of it. */
    public Figure chanceOf(Stay stay) {
        return openRequestsOf(stay).stream()
                .findFirst()
                .map(this::chanceOf)
                .orElseGet(() -> stay.hasStarted(situation.now())
                        ? Figure.STARTED
                        : stay.holding() != null ? chanceOf(stay.holding()) : chanceOf(stay.offering(), stay.gpus()));
    }

    /** The chance that every request which a run depends on is granted, if they are independent. It is assumed if any of them is. */
    public Figure chanceOfAll(Stay stay) {
        return openRequestsOf(stay).stream()
                .map(this::chanceOf)
                .reduce(Figure::and)
                .orElseGet(() -> chanceOf(stay));
    }

    /** The unbooked reservation and extensions that a run needs, in order of time. A reservation that the run has started on was evidently granted. */
    public List<Holding> openRequestsOf(Stay stay) {
        Holding holding = stay.holding();
        return holding == null
                ? List.of()
                : Lists.without(
                        supply.unbookedUntil(holding, stay.window().end()),
                        piece -> piece.id().equals(piece.chain()) && stay.hasStarted(situation.now()));
    }

    /** The most specific of the plan's chances. A machine counts for more than a region. */
    private Optional<Figure> stated(Offering offering) {
        return plan.chances().stream()
                .filter(chance -> chance.option().equals(offering.option())
                        && (chance.machine().isEmpty() || chance.machine().equals(offering.machine()))
                        && (chance.region().isEmpty() || chance.region().equals(offering.region())))
                .min(Comparator.comparing((Chance chance) -> chance.machine().isEmpty())
                        .thenComparing(chance -> chance.region().isEmpty()))
                .map(chance -> yours(chance.chance()));
    }

    /** The region's middle zone. A trial of fewer GPUs than are wanted says nothing of the chance of them all. */
    private Optional<SpotObservations.Obtainability> launches(Offering offering, int gpus) {
        List<SpotObservations.Obtainability> zones = situation.catalog().machine(offering.machine()).stream()
                .flatMap(machine ->
                        situation.catalog().spot().obtainabilityOf(offering, machine.accelerator(), gpus).stream())
                .filter(seen -> seen.vms() >= gpus)
                .sorted(Comparator.comparing(SpotObservations.Obtainability::shareOfTime))
                .toList();
        return zones.isEmpty() ? Optional.empty() : Optional.of(zones.get((zones.size() - 1) / 2));
    }

    /** How a spot offering behaves for one job. */
    public SpotModel spot(Offering offering, int gpus, int nodes) {
        Optional<SpotModel.Fit> fit = launches(offering, gpus).flatMap(SpotModel.Fit::of);
        return new SpotModel(
                yours(Assumption.RECLAIMS_PER_DAY)
                        .or(() -> fit.map(SpotModel.Fit::reclaimsPerDay))
                        .or(() -> fromBand(offering, nodes))
                        .orElseGet(() -> of(Assumption.RECLAIMS_PER_DAY)),
                yours(Assumption.SPOT_GAP_HOURS)
                        .or(() -> fit.map(SpotModel.Fit::gapHours))
                        .orElseGet(() -> of(Assumption.SPOT_GAP_HOURS)),
                of(Assumption.CHECKPOINT_HOURS),
                of(Assumption.RESTART_HOURS));
    }

    /** From the middle of the band of instances that are reclaimed in a month. Losing any one node stops the job. The top band has no middle. */
    private Optional<Figure> fromBand(Offering offering, int nodes) {
        return situation
                .catalog()
                .spot()
                .interruptionsOf(offering)
                .filter(seen -> !situation.option(offering).platforms().contains(Platform.SAGEMAKER))
                .flatMap(seen -> {
                    Matcher band = BOUNDED_BAND.matcher(seen.monthlyBand());
                    if (!band.matches()) {
                        return Optional.empty();
                    }
                    double share =
                            (Integer.parseInt(requireNonNullElse(band.group(1), "0")) + Integer.parseInt(band.group(2)))
                                    / 200.0;
                    return Optional.of(new Figure(
                            BigDecimal.valueOf(-Math.log1p(-share) * nodes / DAYS_PER_MONTH),
                            Figure.Source.DERIVED,
                            seen.asOf()));
                });
    }
}
