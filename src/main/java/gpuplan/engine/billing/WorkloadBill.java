package gpuplan.engine.billing;

import gpuplan.engine.sizing.CheckpointMove;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Price;
import gpuplan.model.plan.DataLocation;
import gpuplan.model.rules.Cloud;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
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
                                usages -> usages.forEach(usage -> metered.add(
                                        labelOf(stay), stay.option().cloud(), usage, cover, situation.now())),
                                () -> addRun(stay));
            }
            if (destinations.add(List.of(stay.option().cloud(), stay.offering().region()))) {
                addTransfer("Moving data to ", progress.workload().data(), stay);
            }
        }
        CheckpointMove.of(progress)
                .forEach(move ->
                        addTransfer("Moving its checkpoint to ", CheckpointMove.leftBy(move.from()), move.to()));
        lines.addAll(0, metered.lines());
        return ItemCost.of(progress.workload().id(), lines, shares);
    }

    private static String labelOf(Stay stay) {
        return stay.option().title() + ", " + stay.offering().region();
    }

    /** A run that spans a change of price has a line for each price. */
    private void addRun(Stay stay) {
        if (stay.machine() == null) {
            addLine(
                    labelOf(stay),
                    stay,
                    stay.window(),
                    new Formula.Unknown(
                            "An unknown number of " + stay.offering().machine() + " nodes"));
        } else if (stay.speed() == null && stay.run().hours() == null) {
            addLine(
                    labelOf(stay),
                    stay,
                    stay.window(),
                    new Formula.Unknown(Words.count(stay.nodes(), "node") + " for an unknown time"));
        } else {
            List<Prices.Stretch> stretches = prices.ratesOf(stay, stay.window());
            for (Prices.Stretch stretch : stretches) {
                Window window = stretch.window();
                if (stretches.size() == 1) {
                    addLine(
                            labelOf(stay),
                            stay,
                            window,
                            Prices.usage(stay.option(), stay.nodes(), window.length(), stretch.price()));
                } else {
                    addLine(
                            labelOf(stay) + ", " + Dates.range(window, situation.zone()),
                            stay,
                            window,
                            new Formula.NodeHours(stay.nodes(), window.length(), stretch.price()));
                }
            }
        }
    }

    private void addLine(String label, Stay stay, Window window, Formula formula) {
        lines.add(new ItemCost.Line(label, formula));
        Machine machine = stay.machine();
        BigDecimal gpus = BigDecimal.valueOf(machine == null ? stay.gpus() : (long) stay.nodes() * machine.gpus());
        Price price = formula.price();
        shares.spread(
                source(
                        formula,
                        price == null ? null : price.dollars(),
                        stay.option().cloud()),
                Account.ofOwn(progress.workload(), stay.option().cloud(), stay.offering(), Charge.USED),
                window,
                part -> gpus.multiply(Hours.seconds(part.length())),
                gpus.multiply(Hours.seconds(window.length())),
                !(formula instanceof Formula.Unknown));
    }

    /** The cloud that the data leaves sends the bill, in the month of the first run at the destination. */
    private void addTransfer(String label, @Nullable DataLocation data, Stay stay) {
        Formula formula = prices.transfer(
                        data,
                        stay.option().cloud(),
                        stay.offering().region(),
                        stay.window().start())
                .orElse(null);
        if (data != null && formula != null) {
            lines.add(new ItemCost.Line(label + stay.offering().region(), formula));
            shares.charge(
                    source(formula, null, data.cloud()),
                    Account.ofOwn(
                            progress.workload(), data.cloud(), new Offering("", "", data.region()), Charge.TRANSFER),
                    stay.window().start());
        }
    }

    private Apportionment.Source source(Formula formula, @Nullable BigDecimal rate, Cloud cloud) {
        return Apportionment.Source.of(situation, progress.workload().id(), cloud, formula, rate, situation.now());
    }
}
