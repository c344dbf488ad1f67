package gpuplan.engine.matching;

import gpuplan.engine.schedule.Schedule;
import gpuplan.model.bills.Bill;
import gpuplan.model.money.Money;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A plan's bills against its ledger: the figures to show, and what the ledger must add to become the forecast. */
public record Comparison(Actuals actuals, List<Difference> differences, Replaced replaced, List<CreditBurnt> burnt) {

    /** What a provider's credits paid in a stretch of the period, of anything on its bills; positive. */
    public record CreditBurnt(String provider, Window during, Money amount) {}

    /** The lists that each provider adds to. */
    record Results(
            List<BillTotal> bills,
            List<ItemActual> items,
            List<ProviderMonth> months,
            List<Difference> differences,
            List<CreditBurnt> burnt) {}

    public static Comparison of(Schedule schedule, List<PlannedCost> planned) {
        BillCoverage coverage = new BillCoverage(schedule.inputs(), planned);
        Map<String, String> tags = LineMatcher.tagsOf(schedule.plan());
        Map<String, List<PlannedCost>> byProvider =
                planned.stream().collect(Collectors.groupingBy(cost -> coverage.provider(cost.provider())));
        Map<String, List<Bill>> bills = schedule.inputs().bills().all().stream()
                .collect(Collectors.groupingBy(
                        bill -> coverage.provider(bill.id().provider()), TreeMap::new, Collectors.toList()));
        Replaced replaced = new Replaced();
        Results results = new Results(
                new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        bills.forEach((provider, own) -> {
            List<PlannedCost> rows =
                    Lists.concat(byProvider.getOrDefault(provider, List.of()), byProvider.getOrDefault("", List.of()));
            new ProviderBills(schedule, coverage, provider, own, rows, tags, replaced).addTo(results);
        });
        results.bills().sort(Comparator.comparing(total -> total.bill().id()));
        results.items().sort(Comparator.comparing(ItemActual::month));
        results.months().sort(Comparator.comparing(ProviderMonth::month));
        return new Comparison(
                new Actuals(results.bills(), results.items(), results.months()),
                results.differences(),
                replaced,
                results.burnt());
    }
}
