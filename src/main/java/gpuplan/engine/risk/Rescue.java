package gpuplan.engine.risk;

import static gpuplan.engine.risk.ModelUnits.dollars;
import static gpuplan.engine.risk.ModelUnits.hours;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.NextWay;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.risk.SimulationModel.Transfer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.catalog.Location;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Terms;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The prices of finishing what one chain leaves undone: its {@link NextWay}, and an extension of its last reservation.
 * Each is worked out when a trial first needs it, and then serves every trial. Two threads may work out the same one,
 * as for a {@link Refill}.
 */
final class Rescue {

    /**
     * One way to finish. Times are hours from now, and money is dollars.
     *
     * @param title "" where no way has a price, and the planned price stands in
     * @param isCheaper whether its rate is below the planned one
     * @param prepaidOn the terms on which its fee is billed at purchase; null if it is billed as it runs
     * @param lead the hours from ordering it to its start
     * @param hoursEach the clock hours for each GPU-hour of work
     * @param perGpuHour its price for all the work that it was sized for; infinite where it has no rival
     * @param price by GPU-hours of work; infinite if so many cannot be had
     */
    record Way(
            String title,
            boolean isCheaper,
            Location location,
            @Nullable Terms prepaidOn,
            Transfer transfer,
            double notBefore,
            double lead,
            double hoursEach,
            double perGpuHour,
            DoubleUnaryOperator price) {
        private double costOf(double gpuHours) {
            return price.applyAsDouble(gpuHours) + transfer.dollars();
        }
    }

    /** A reservation that costs this many times what its used hours do has a rival in paying by the hour. */
    private static final double WASTEFUL = 1.1;

    private final Evaluation evaluation;
    private final FallbackChain chain;
    private final ModelUnits units;
    private final Once nextWay = new Once(this::priceNextWay);
    private final Once byTheHour = new Once(this::priceByTheHour);
    private final Once extension = new Once(this::extended);

    /** A way that is looked for when it is first wanted. */
    private static final class Once {
        private final Supplier<Optional<Way>> search;
        private volatile @Nullable List<Way> found;

        Once(Supplier<Optional<Way>> search) {
            this.search = search;
        }

        Optional<Way> get() {
            List<Way> known = found;
            if (known == null) {
                known = search.get().stream().toList();
                found = known;
            }
            return known.isEmpty() ? Optional.empty() : Optional.of(known.get(0));
        }
    }

    Rescue(Evaluation evaluation, FallbackChain chain) {
        this.evaluation = evaluation;
        this.chain = chain;
        this.units = new ModelUnits(evaluation.market(), SensitivityShift.NONE);
    }

    /** The next way, or one that is paid by the hour if so little work would leave much of a reservation idle. */
    Way wayFor(double gpuHours) {
        Way way = nextWay.get().orElseThrow();
        double price = way.price().applyAsDouble(gpuHours);
        return price <= WASTEFUL * way.perGpuHour() * gpuHours
                ? way
                : byTheHour
                        .get()
                        .filter(other -> other.costOf(gpuHours) < way.costOf(gpuHours))
                        .orElse(way);
    }

    /** For a job that outlasts its reservation. Without checkpoints it cannot move, so it stays if it can. */
    Way beyondItsReservation(double gpuHours) {
        Way staying = extension
                .get()
                .filter(way -> Double.isFinite(way.costOf(gpuHours)))
                .orElse(null);
        if (staying != null && !chain.workload().canPause()) {
            return staying;
        }
        Way moving = wayFor(gpuHours);
        return staying == null || (!moving.title().isEmpty() && moving.costOf(gpuHours) < staying.costOf(gpuHours))
                ? moving
                : staying;
    }

    private Optional<Way> priceNextWay() {
        return Optional.of(
                NextWay.after(evaluation.market(), chain).map(this::of).orElseGet(this::asPlanned));
    }

    private Optional<Way> priceByTheHour() {
        return NextWay.byTheHourAfter(evaluation.market(), chain)
                .filter(way -> !way.isLater())
                .map(this::of);
    }

    private Way of(NextWay way) {
        Offer offer = way.offer();
        Window running = offer.running().orElseThrow();
        double whole = offer.gpuHours().doubleValue();
        double hoursEach = hours(running.length()) / whole;
        double cost = StepModels.capacityCost(offer);
        DoubleUnaryOperator fee = StepModels.feeByLength(offer);
        boolean inWholeLengths = offer.purchaseModel().hasFixedDates()
                && offer.runCount() == 1
                && !chain.planned().repeats();
        return new Way(
                way.title(),
                way.isCheaper(),
                offer.location(),
                offer.option().prepaid() ? offer.terms() : null,
                Transfer.of(chain.planned(), dollars(offer.transfer())),
                units.time(running.start()),
                hours(offer.terms().shortestLead()),
                hoursEach,
                cost / whole,
                gpuHours -> {
                    double sold = inWholeLengths ? fee.applyAsDouble(gpuHours * hoursEach) : Double.NaN;
                    return Double.isNaN(sold) ? cost * gpuHours / whole : sold;
                });
    }

    private Way asPlanned() {
        ResolvedRun planned = chain.planned();
        double placed = chain.resolvedWorkload().runs().stream()
                .mapToDouble(run -> Load.hoursOf(run.asked()).doubleValue() * speedOf(run))
                .sum();
        double cost = dollars(
                chain.plannedCost(evaluation.schedule(), evaluation.ledger()).known());
        return wayAt(planned, "", null, gpuHours -> placed == 0 ? 0 : cost * gpuHours / placed);
    }

    private Way wayAt(ResolvedRun run, String title, @Nullable Terms prepaidOn, DoubleUnaryOperator price) {
        return new Way(
                title,
                false,
                run.location(),
                prepaidOn,
                Transfer.of(run, 0),
                0,
                0,
                hoursEachOn(run),
                Double.POSITIVE_INFINITY,
                price);
    }

    private double hoursEachOn(ResolvedRun run) {
        return 1
                / (speedOf(run)
                        * (chain.isForOneShare() ? run.gpus() : chain.workload().gpus()));
    }

    private static double speedOf(ResolvedRun run) {
        return run.speedOrSame().factor().doubleValue();
    }

    /** A job across a cluster needs every block of its last stage extended. A draft is booked by the time that it is needed. */
    private Optional<Way> extended() {
        List<ResolvedRun> last = Lists.last(chain.resolvedWorkload().stages());
        List<ResolvedReservation> blocks = last.stream()
                .flatMap(run -> Stream.ofNullable(run.reservation()))
                .map(evaluation.schedule().supply()::lastPiece)
                .distinct()
                .toList();
        if (chain.isForOneShare()
                || blocks.isEmpty()
                || !blocks.stream().allMatch(block -> block.option().extension() != null)) {
            return Optional.empty();
        }
        ResolvedRun run = last.get(0);
        Map<Long, Double> byHours = new ConcurrentHashMap<>();
        return Optional.of(wayAt(
                run,
                "An extension",
                run.option().prepaid() ? blocks.get(0).terms() : null,
                gpuHours -> byHours.computeIfAbsent(
                        Math.max(1, (long) Math.ceil(gpuHours * hoursEachOn(run) - Trial.NEGLIGIBLE)),
                        hours -> priceOfExtending(blocks, Duration.ofHours(hours)))));
    }

    private double priceOfExtending(List<ResolvedReservation> blocks, Duration wanted) {
        PlanningInputs inputs = evaluation.inputs();
        Prices prices = evaluation.market().prices();
        Total price = Total.sum(blocks, block -> {
            ResolvedReservation draft =
                    ResolvedReservation.alone(inputs, ReservationEdits.extension(inputs, block, wanted));
            Duration length = draft.window().length();
            return length.compareTo(wanted) < 0
                    ? Total.UNKNOWN
                    : Total.of(prices.formula(draft, length).amount());
        });
        return price.complete() ? dollars(price.known()) : Double.POSITIVE_INFINITY;
    }
}
