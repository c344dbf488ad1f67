package gpuplan.engine.status;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.matching.ItemActual;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.usage.UsageHistory;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The period's GPU-hours by team, each on its workload's own accelerator.
 *
 * @param rows the team with the most comes first
 */
public record TeamHours(List<Row> rows, String caption) {
    private static final String NO_TEAM = "No team";

    /**
     * One team's hours.
     *
     * @param used so far: what was measured, and what the plan says of the time and the work that was not
     * @param planned in the whole period, with work that has no run yet
     * @param expected what the plan's runs do by now
     * @param source {@link Source#PLAN} unless some of {@code used} was measured
     * @param assumed the part of {@code used} that is from the plan
     */
    public record Row(String team, double used, double planned, double expected, Source source, double assumed) {
        private Row plus(Row other) {
            return new Row(
                    team,
                    used + other.used,
                    planned + other.planned,
                    expected + other.expected,
                    source.compareTo(other.source) <= 0 ? source : other.source,
                    assumed + other.assumed);
        }
    }

    /** Teams are matched by name, in any letter case. A team that a history does not name keeps the plan's hours. */
    static TeamHours of(Evaluation evaluation, Map<String, UsageHistory> usage) {
        Window period = evaluation.plan().period().in(evaluation.zone());
        Window past = Window.between(period.start(), Instants.earlier(period.end(), evaluation.now()));
        Map<String, Row> byTeam = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Map<String, Map<String, List<Window>>> recorded = new HashMap<>();
        List<Row> measured = new ArrayList<>();
        boolean plansByTeam = evaluation.plan().workloads().stream()
                .anyMatch(work -> !work.team().isBlank());
        usage.forEach((accelerator, whole) -> {
            UsageHistory history = whole.during(past);
            List<Window> covered = Window.joined(history.hours().stream()
                    .map(hour -> hour.window().intersect(past))
                    .toList());
            for (UsageHistory.Team team : history.teams()) {
                // Hours with no team would be counted twice beside the plan's teams.
                if (!plansByTeam || !team.name().isBlank()) {
                    String name = plansByTeam ? nameOf(team.name()) : NO_TEAM;
                    recorded.computeIfAbsent(accelerator, any -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER))
                            .put(name, covered);
                    measured.add(new Row(name, team.gpuHours(), 0, 0, Source.USAGE, 0));
                }
            }
        });
        for (ResolvedWorkload workload : evaluation.schedule().workloads()) {
            String team = nameOf(workload.stated().team());
            double planned = doneIn(period, workload) + workload.gpuHoursLeft().doubleValue();
            double expected = doneIn(past, workload);
            List<Window> covered = recorded.getOrDefault(workload.stated().accelerator(), Map.of())
                    .get(team);
            Row row = new Row(team, expected, planned, expected, Source.PLAN, expected);
            byTeam.merge(
                    team,
                    covered == null ? withBills(row, evaluation, workload) : outside(covered, row, workload),
                    Row::plus);
        }
        measured.forEach(row -> byTeam.merge(row.team(), row, Row::plus));
        List<Row> rows = byTeam.values().stream()
                .filter(row -> row.planned() > 0 || row.used() > 0)
                .sorted(Comparator.comparingDouble((Row row) -> Math.max(row.planned(), row.used()))
                        .reversed())
                .toList();
        return new TeamHours(rows, past.isEmpty() ? "none are used yet" : captionOf(rows));
    }

    private static String nameOf(String team) {
        return team.isBlank() ? NO_TEAM : team.strip();
    }

    private static double doneIn(Window window, ResolvedWorkload workload) {
        return window.isEmpty()
                ? 0
                : workload.gpuHoursBy(window.end())
                        .subtract(workload.gpuHoursBy(window.start()))
                        .doubleValue();
    }

    /** Keeps only the planned hours that usage history does not cover. */
    private static Row outside(List<Window> covered, Row row, ResolvedWorkload workload) {
        double rest = Math.max(
                0,
                row.expected()
                        - covered.stream()
                                .mapToDouble(window -> doneIn(window, workload))
                                .sum());
        return new Row(row.team(), rest, row.planned(), row.expected(), Source.USAGE, rest);
    }

    /** A bill tells the hours of a workload's pay-as-you-go runs, but not who used a reservation. */
    private static Row withBills(Row row, Evaluation evaluation, ResolvedWorkload workload) {
        double billed = 0;
        double replaced = 0;
        Source source = Source.PLAN;
        for (ItemActual item : evaluation.ledger().actuals().items()) {
            BigDecimal hours =
                    item.lines().isEmpty() && item.actual().signum() == 0 ? BigDecimal.ZERO : item.gpuHours();
            if (item.item().equals(workload.id()) && hours != null) {
                billed += hours.doubleValue();
                replaced += requireNonNullElse(item.plannedGpuHours(), BigDecimal.ZERO)
                        .doubleValue();
                source = Source.BILLS;
            }
        }
        double rest = Math.max(0, row.expected() - replaced);
        return new Row(row.team(), billed + rest, row.planned(), row.expected(), source, rest);
    }

    private static String captionOf(List<Row> rows) {
        List<String> sources = rows.stream()
                .map(Row::source)
                .filter(source -> source != Source.PLAN)
                .distinct()
                .sorted()
                .map(source -> source == Source.USAGE ? "usage history" : "bills")
                .toList();
        if (sources.isEmpty()) {
            return "from the plan; nothing is measured yet";
        }
        double assumed = assumedShare(rows);
        return assumed == 0
                ? "from " + Words.list(sources, "and")
                : SimulationResult.percent(assumed) + " is from the plan, the rest from " + Words.list(sources, "and");
    }

    private static double assumedShare(List<Row> rows) {
        double assumed = rows.stream().mapToDouble(Row::assumed).sum();
        return assumed < 1 ? 0 : assumed / rows.stream().mapToDouble(Row::used).sum();
    }

    /** What to call {@link Row#used}: "Used", unless most of it is only planned. */
    public String usedHeading() {
        return isMeasured() && assumedShare(rows) < 0.5 ? "Used" : "By today";
    }

    public boolean isMeasured() {
        return rows.stream().anyMatch(row -> row.source() != Source.PLAN);
    }

    /** At most so many rows, with the smallest teams together as the last. */
    public List<Row> top(int most) {
        if (rows.size() <= most) {
            return rows;
        }
        List<Row> others = rows.subList(most - 1, rows.size());
        Row none = new Row(Words.count(others.size(), "other team"), 0, 0, 0, Source.PLAN, 0);
        return Lists.plus(rows.subList(0, most - 1), others.stream().reduce(none, Row::plus));
    }
}
