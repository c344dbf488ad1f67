package gpuplan.engine.risk;

import gpuplan.engine.fallback.GpuMarket;
import gpuplan.engine.odds.SourcedEstimate;
import gpuplan.engine.odds.SpotModel;
import gpuplan.engine.offers.Market;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.risk.SimulationModel.HourSpan;
import gpuplan.engine.risk.SimulationModel.Spot;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Puts times, money and odds into the units of a {@link SimulationModel}, with one input perhaps moved. */
record ModelUnits(Market market, SensitivityShift shift) {

    /** Hours from now. */
    double time(Instant instant) {
        return hours(Duration.between(market.inputs().now(), instant));
    }

    HourSpan span(Window window) {
        return new HourSpan(time(window.start()), time(window.end()));
    }

    /** Infinite for a limit that does not exist. */
    static double hours(@Nullable Duration length) {
        return length == null
                ? Double.POSITIVE_INFINITY
                : (length.toSeconds() + length.toNanosPart() / 1e9) / EpochSpan.HOUR;
    }

    static double dollars(@Nullable Money amount) {
        return amount == null ? 0 : amount.dollars().doubleValue();
    }

    static double dollars(@Nullable Formula formula) {
        return formula == null ? 0 : dollars(formula.amount());
    }

    /** The name decides the request's luck, so a plan and its scenario must give a request the same one. */
    TrialRandom.Request request(String name, Offering offering, SourcedEstimate chance) {
        PlanningInputs inputs = market.inputs();
        return TrialRandom.Request.of(
                name, GpuMarket.of(inputs, offering), shift.chance(inputs.purchaseModel(offering), chance));
    }

    /** Null for capacity that cannot be reclaimed. */
    @Nullable
    Spot spot(BuyingOption option, Offering offering, int gpus, int nodes) {
        if (!option.purchaseModel().canBeReclaimed()) {
            return null;
        }
        SpotModel model = market.odds().spot(offering, gpus, nodes);
        return new Spot(
                1 / shift.scaled(Input.RECLAIMS, 1 / model.meanSpellHours()),
                shift.scaled(Input.SPOT_GAPS, model.gapHours().value().doubleValue()));
    }
}
