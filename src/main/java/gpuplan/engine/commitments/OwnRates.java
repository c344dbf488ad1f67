package gpuplan.engine.commitments;

import gpuplan.engine.billing.Meter;
import gpuplan.engine.billing.Usage;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Price;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.util.Optional;

/** Tells how long use keeps the rate of its own reservation or run, and what it costs when it repeats after that. */
public record OwnRates(Schedule schedule, Prices prices) {
    /** The rate per node-hour once a reservation's or run's own has ended: today's, or its own if none is listed. */
    public Price after(Offering offering, Price own) {
        return prices.rate(offering).orElse(own);
    }

    Instant endOf(Usage usage) {
        return schedule.supply()
                .find(usage.key().item())
                .map(reservation -> reservation.stated().endOrNever())
                .or(() -> usage.units().span().map(Window::end))
                .orElse(Instant.MIN);
    }

    /** The same use at today's rate; empty if that is what it pays already. Other usage has only the rate that the user gave it. */
    Optional<Usage> atTodaysRate(Usage usage) {
        Meter meter = usage.meter();
        Price own = meter.price();
        if (meter.usage() != null || own == null) {
            return Optional.empty();
        }
        return Optional.of(after(meter.offering(), own))
                .filter(today -> today.dollars().compareTo(own.dollars()) != 0)
                .map(today -> new Usage(
                        usage.key(),
                        new Meter(meter.offering(), meter.family(), today, null),
                        usage.units(),
                        usage.gpusPerUnit()));
    }
}
