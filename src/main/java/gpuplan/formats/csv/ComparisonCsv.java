package gpuplan.formats.csv;

import gpuplan.engine.compare.CancellationOption;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.offers.ProposedCommitment;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Rows of a comparison, for a spreadsheet. */
public final class ComparisonCsv {
    private static final List<String> COLUMNS = List.of(
            "cloud",
            "option",
            "machine",
            "accelerator",
            "region",
            "reservation",
            "eligible",
            "reasons",
            "nodes",
            "parts",
            "start",
            "end",
            "finish",
            "cost",
            "per_gpu_hour",
            "rate",
            "price_date",
            "price_basis",
            "guarantee",
            "can_cancel",
            "booking_opens",
            "currency",
            "capacity_option",
            "years",
            "committed_nodes",
            "expected_cost");

    private ComparisonCsv() {}

    public static CsvSheet sheet(Comparison comparison, List<Offer> rows) {
        PlanningInputs inputs = comparison.inputs();
        CsvSheet sheet = new CsvSheet(COLUMNS);
        for (Offer row : rows) {
            Optional<Price> rate = Optional.ofNullable(row.rate());
            ProposedCommitment commitment = row.commitment();
            boolean sized = !row.legs().isEmpty();
            sheet.row(
                    row.option().provider().id(),
                    row.bought().id(),
                    row.machine().name(),
                    row.machine().accelerator(),
                    row.offering().region(),
                    row.idleIn() == null ? null : row.idleIn().id(),
                    row.isEligible(),
                    row.objections().stream()
                            .map(objection -> objection.code().id())
                            .distinct()
                            .collect(Collectors.joining(" ")),
                    sized ? row.nodes() : null,
                    sized ? row.legs().size() : null,
                    time(row.paid().map(Window::start)),
                    time(row.paid().map(Window::end)),
                    time(row.running().map(Window::end)),
                    row.cost(),
                    row.perGpuHour().orElse(null),
                    rate.map(Price::dollars).orElse(null),
                    rate.map(Price::asOf).orElse(null),
                    rate.map(price -> price.basis().id()).orElse(null),
                    Guarantee.of(row, inputs.now()).id(),
                    CancellationOption.of(row, inputs).canCancel(),
                    time(row.bookingOpens()),
                    Money.CURRENCY,
                    row.option().id(),
                    commitment == null ? null : commitment.years(),
                    commitment == null ? null : commitment.nodes(),
                    row.expected().total());
        }
        return sheet;
    }

    private static @Nullable Instant time(Optional<Instant> instant) {
        return instant.map(Instants::toTheSecond).orElse(null);
    }
}
