package gpuplan.engine.billing;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.math.Ratios;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.DataLocation;
import gpuplan.model.rules.Cloud;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Costs what a workload pays for itself: its pay-as-you-go runs, and moving its data. */
final class WorkloadBill {
    private final Situation situation;
    private final Prices prices;
    private final Progress progress;
    private final Apportionment shares = new Apportionment();
    private final List<ItemCost.Line> lines = new ArrayList<>();

    WorkloadBill(Situation situation, Prices prices, Progress progress) {
        this.situation = situation;
        this.prices = prices;
        this.progress = progress;
    }

    ItemCost cost(Metering metering, Cover cover) {
        MeteredBill metered = new MeteredBill(situation, shares);
        Set<List<Object>> destinations = new HashSet<>();
        for (Stay stay : progress.stays()) {
            if (Window.totalLength(stay.counted()).isZero()) {
                continue;
            }
            if (stay.holding() == null) {
                metering.of(stay)
                        .ifPresentOrElse(
                                usage ->
                                        metered.add(labelOf(stay), stay.option().cloud(), usage, cover),
                                () -> addRun(stay));
            }
            if (destinations.add(List.of(stay.option().cloud(), stay.offering().region()))) {
                addTransfer(stay);
            }
        }
        lines.addAll(0, metered.lines());
        return ItemCost.of(progress.workload().id(), lines, Total.ZERO, shares);
    }

    private static String labelOf(Stay stay) {
        return stay.option().title() + ", " + stay.offering().region();
    }

    private void addRun(Stay stay) {
        Machine machine = stay.machine();
        Formula formula = formula(stay);
        lines.add(new ItemCost.Line(labelOf(stay), formula));
        BigDecimal gpus = BigDecimal.valueOf(machine == null ? stay.gpus() : (long) stay.nodes() * machine.gpus());
        Price price = formula.price();
        Apportionment.Source source = source(
                formula, price == null ? null : price.dollars(), stay.option().cloud());
        BigDecimal weightPerGpuSecond = Ratios.of(
                source.weight(), gpus.multiply(Hours.seconds(stay.window().length())));
        Account account = Account.ofOwn(progress.workload(), stay.option().cloud(), stay.offering(), Charge.USED);
        shares.spread(
                source,
                account,
                stay.window(),
                part -> gpus.multiply(Hours.seconds(part.length())),
                weightPerGpuSecond,
                !(formula instanceof Formula.Unknown));
    }

    private Formula formula(Stay stay) {
        if (stay.machine() == null) {
            return new Formula.Unknown("An unknown number of " + stay.offering().machine() + " nodes");
        }
        if (stay.speed() == null && stay.run().hours() == null) {
            return new Formula.Unknown(Words.count(stay.nodes(), "node") + " for an unknown time");
        }
        return Prices.usage(
                stay.option(),
                stay.nodes(),
                stay.window().length(),
                prices.rate(stay).orElse(null));
    }

    /** The cloud that the data leaves sends the bill, in the month of the first run at the destination. */
    private void addTransfer(Stay stay) {
        DataLocation data = progress.workload().data();
        Formula formula = prices.transfer(
                        data, stay.option().cloud(), stay.offering().region())
                .orElse(null);
        if (data != null && formula != null) {
            lines.add(new ItemCost.Line("Moving data to " + stay.offering().region(), formula));
            shares.charge(
                    source(formula, null, data.cloud()),
                    Account.ofOwn(
                            progress.workload(), data.cloud(), new Offering("", "", data.region()), Charge.TRANSFER),
                    stay.window().start());
        }
    }

    private Apportionment.Source source(Formula formula, @Nullable BigDecimal rate, Cloud cloud) {
        return new Apportionment.Source(
                formula,
                rate,
                cloud.billingZone(),
                situation.billingPeriod(cloud),
                requireNonNullElse(formula.scaledDollars(), BigDecimal.ONE));
    }
}
