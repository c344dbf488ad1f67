package gpuplan.ui.calendar.paint;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Coverage;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.Severity;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Provider;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What the painters need from an evaluation, worked out once and not for every frame.
 *
 * @param faulty the ids of the items with an error
 */
public record CalendarData(
        Evaluation evaluation, Coverage coverage, Map<Provider, Total> expensed, Set<String> faulty) {
    public static CalendarData of(Evaluation evaluation) {
        Ledger ledger = evaluation.ledger();
        Map<Provider, Total> expensed = new TreeMap<>();
        ledger.rows()
                .forEach(row -> ledger.providerOf(row)
                        .ifPresent(provider -> expensed.merge(provider, ledger.expensedInPeriod(row), Total::plus)));
        Set<String> faulty = evaluation.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .map(Finding::subject)
                .collect(Collectors.toSet());
        return new CalendarData(evaluation, Coverage.of(evaluation.schedule()), expensed, faulty);
    }
}
