package gpuplan.app.bills;

import gpuplan.app.edits.EditResult;
import gpuplan.app.edits.EditResult.Change;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.matching.MatchedBy;
import gpuplan.engine.matching.MatchedLine;
import gpuplan.engine.matching.Standing;
import gpuplan.model.basics.Item;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.money.Money;
import gpuplan.model.plan.BillRule;
import gpuplan.model.supply.Credit;
import gpuplan.model.supply.SpendCommitment;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says which item some bill rows are for. That makes a rule, which later bills follow too. */
public record AssignRows(Evaluation evaluation) {
    /** In place of an item's id: the rows are outside the plan. */
    public static final String OUTSIDE = "";

    /** Rows that one rule would place, and what they expense. The rule names no item yet. */
    public record Alike(BillRule rule, List<MatchedLine> lines) {
        public Money amount() {
            return new Money(lines.stream().map(MatchedLine::expensed).reduce(BigDecimal.ZERO, BigDecimal::add));
        }
    }

    private Stream<MatchedLine> lines() {
        return evaluation.ledger().actuals().bills().stream().flatMap(bill -> bill.lines().stream());
    }

    /** The rows of some months that match nothing, the dearest first. */
    public List<Alike> unmatched(Collection<YearMonth> months) {
        return alike(months, line -> line.standing() == Standing.UNMATCHED);
    }

    /** The rows of some months that are only guessed to be an item's, the dearest first. */
    public List<Alike> guessedFor(String item, Collection<YearMonth> months) {
        return alike(months, line -> line.by() == MatchedBy.GUESS && line.item().equals(item));
    }

    private List<Alike> alike(Collection<YearMonth> months, Predicate<MatchedLine> wanted) {
        Map<BillRule, List<MatchedLine>> byRule = lines().filter(wanted)
                .filter(line ->
                        months.contains(line.month()) && line.line().charge().kind() != BillCharge.Kind.CREDIT)
                .collect(Collectors.groupingBy(
                        line -> ruleLike(line, OUTSIDE), LinkedHashMap::new, Collectors.toList()));
        return byRule.entrySet().stream()
                .map(each -> new Alike(each.getKey(), each.getValue()))
                .sorted(Comparator.comparing(Alike::amount).reversed())
                .toList();
    }

    private static BillRule ruleLike(MatchedLine line, String item) {
        return BillRule.like(line.bill().provider(), line.line().charge(), item);
    }

    /** The ids of the items that the plan buys from the rows' provider. */
    public List<String> likelyItems(Alike rows) {
        return evaluation.ledger().items().stream()
                .flatMap(item -> item.rows().stream())
                .filter(row -> row.key().cloud().equals(rows.rule().provider()))
                .map(row -> row.key().item())
                .filter(buyers()::contains)
                .distinct()
                .toList();
    }

    /** The rest, such as work that was planned at another provider or not placed at all. */
    public List<String> otherItems(Alike rows) {
        return Lists.without(List.copyOf(buyers()), Set.copyOf(likelyItems(rows))::contains);
    }

    private Set<String> buyers() {
        return evaluation
                .plan()
                .items()
                .filter(item -> !(item instanceof Credit || item instanceof SpendCommitment))
                .map(Item::id)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public EditResult to(String item, List<Alike> rows) {
        List<BillRule> rules =
                rows.stream().flatMap(each -> rulesFor(each, item).stream()).toList();
        BillWords words = new BillWords(evaluation.inputs());
        String news =
                "Rows of " + Words.someOf(rules.stream().map(words::rowsOf).toList(), 2)
                        + (item.equals(OUTSIDE) ? " are outside the plan" : " go to " + evaluation.titleOf(item))
                        + (rules.stream().allMatch(rule -> rule.from() == null) ? ", on later bills too." : ".");
        return Change.of(
                        "Assign bill rows",
                        new ChangePlan(plan -> plan.billRules(Stream.concat(plan.billRules().stream(), rules.stream())
                                .distinct()
                                .toList())))
                .telling(news);
    }

    /** One rule for all days, unless that would take another item's rows: then one for each stretch between those. */
    private List<BillRule> rulesFor(Alike rows, String item) {
        BillRule always = ruleLike(rows.lines().get(0), item);
        ZoneId zone = evaluation.inputs().billingZone(always.provider());
        Function<MatchedLine, LocalDate> dayOf =
                line -> LocalDate.ofInstant(line.line().during().start(), zone);
        Set<MatchedLine> assigned = Set.copyOf(rows.lines());
        NavigableSet<LocalDate> taken = lines().filter(
                        line -> line.by() == MatchedBy.GUESS || line.by() == MatchedBy.RULE)
                .filter(line -> !line.item().equals(item) && !assigned.contains(line))
                .filter(line -> line.bill().provider().equals(always.provider())
                        && always.holdsFor(line.line().charge()))
                .map(dayOf)
                .collect(Collectors.toCollection(TreeSet::new));
        plannedStarts(always).forEach(start -> taken.add(LocalDate.ofInstant(start, zone)));
        if (taken.isEmpty()) {
            return List.of(always);
        }
        Map<Integer, List<LocalDate>> stretches = rows.lines().stream()
                .map(dayOf)
                .sorted()
                .collect(Collectors.groupingBy(day -> taken.headSet(day).size(), TreeMap::new, Collectors.toList()));
        return stretches.values().stream()
                .map(days -> always.during(days.get(0), Lists.last(days)))
                .toList();
    }

    /** When other items that no bill has named by a tag or an id are planned on a rule's machine and region. */
    private Stream<Instant> plannedStarts(BillRule rule) {
        Set<String> named = lines().filter(line -> line.by() == MatchedBy.TAG || line.by() == MatchedBy.RESERVATION_ID)
                .map(MatchedLine::item)
                .collect(Collectors.toSet());
        return evaluation.ledger().items().stream()
                .filter(item ->
                        !rule.machine().isEmpty() && !item.id().equals(rule.item()) && !named.contains(item.id()))
                .flatMap(item -> item.rows().stream())
                .filter(row -> row.key().offering().machine().equals(rule.machine())
                        && row.key().offering().region().equals(rule.region()))
                .map(row -> row.during().start());
    }

    public static EditResult withoutRule(BillRule rule) {
        return Change.of(
                "Remove a bill rule",
                new ChangePlan(plan -> plan.billRules(Lists.without(plan.billRules(), rule::equals))));
    }
}
