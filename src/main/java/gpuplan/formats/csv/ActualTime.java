package gpuplan.formats.csv;

import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Dimension;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The days for which an export's figures are actual: those that bills cover, or covered when a month was closed. */
public final class ActualTime {
    private final Evaluation evaluation;
    private final SortedMap<String, List<Window>> byProvider = new TreeMap<>();

    public ActualTime(Evaluation evaluation) {
        this.evaluation = evaluation;
        evaluation.ledger().actuals().months().forEach(month -> add(month.provider(), month.covered()));
        evaluation
                .plan()
                .closings()
                .forEach(closing -> closing.covered().forEach(time -> add(time.provider(), time.window())));
        byProvider.replaceAll((provider, windows) -> Window.joined(
                windows.stream().sorted(Comparator.comparing(Window::start)).toList()));
    }

    private void add(String provider, Window covered) {
        if (!covered.isEmpty()) {
            byProvider.computeIfAbsent(provider, any -> new ArrayList<>()).add(covered);
        }
    }

    /** The last day of a row's month that its provider's bills cover; empty if they cover none of it. */
    public Optional<LocalDate> through(LedgerRow row) {
        ZoneId zone = evaluation.inputs().billingZone(row.key().cloud());
        Window month = Window.of(row.month(), zone);
        return byProvider.getOrDefault(row.key().cloud(), List.of()).stream()
                .filter(month::overlaps)
                .map(covered -> lastDay(covered.intersect(month), zone))
                .max(Comparator.naturalOrder());
    }

    /** The earliest such day among those of some rows that have one. */
    public Optional<LocalDate> through(List<LedgerRow> rows) {
        return rows.stream().flatMap(row -> through(row).stream()).min(Comparator.naturalOrder());
    }

    /** Such as "actual through 31 Jan 2027 for AWS and GCP"; "" where nothing is actual. */
    public String phrase() {
        Map<String, List<String>> providersByDays = new LinkedHashMap<>();
        byProvider.forEach((provider, covered) -> providersByDays
                .computeIfAbsent(days(covered, evaluation.inputs().billingZone(provider)), any -> new ArrayList<>())
                .add(Dimension.CLOUD.nameOf(provider, evaluation.inputs().rules())));
        return providersByDays.isEmpty()
                ? ""
                : providersByDays.entrySet().stream()
                        .map(same -> same.getKey() + " for " + Words.list(same.getValue(), "and"))
                        .collect(Collectors.joining("; ", "actual ", ""));
    }

    /** What every export with amounts says of itself; "" where nothing is actual. */
    public String sentence() {
        return byProvider.isEmpty() ? "" : "The figures are the forecast: " + phrase() + ". The rest is as planned.";
    }

    /** A stretch names its first day too unless it begins with the period, so that a month with no bill shows. */
    private String days(List<Window> covered, ZoneId zone) {
        LocalDate first = evaluation.plan().period().from().date(evaluation.zone());
        return Words.list(
                covered.stream()
                        .map(stretch -> {
                            LocalDate from = LocalDate.ofInstant(stretch.start(), zone);
                            return (from.isAfter(first) ? "from " + Dates.day(stretch.start(), zone) + " " : "")
                                    + "through " + Dates.full(lastDay(stretch, zone));
                        })
                        .toList(),
                "and");
    }

    private static LocalDate lastDay(Window window, ZoneId zone) {
        return LocalDate.ofInstant(window.end().minusNanos(1), zone);
    }
}
