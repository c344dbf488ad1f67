package gpuplan.engine.matching;

import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillLine;
import gpuplan.model.plan.BillRule;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.supply.Commitment;
import gpuplan.model.util.Lists;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells which of the plan's commitments with one provider is which on that provider's bills. */
final class BilledCommitments {
    private final Rulebook rulebook;
    private final List<Commitment> planned;
    private final Set<String> plannedIds;

    /** By the id that bills give it, each commitment of the plan that they have. */
    private final Map<String, LinePlacement> found = new HashMap<>();

    BilledCommitments(Rulebook rulebook, List<Commitment> planned) {
        this.rulebook = rulebook;
        this.planned = planned;
        plannedIds = planned.stream().map(Commitment::id).collect(Collectors.toSet());
    }

    /** By id, else by tag or rule. If that leaves one in the plan, and only one on the bills could be it, by a guess. */
    void findIn(List<Bill> bills, List<BillRule> rules, Function<BillCharge, Optional<LinePlacement>> byTagOrRule) {
        if (planned.isEmpty()) {
            return;
        }
        Map<String, List<BillLine>> linesById = bills.stream()
                .flatMap(bill -> bill.lines().stream())
                .filter(line -> !line.charge().commitmentId().isEmpty())
                .collect(Collectors.groupingBy(
                        line -> line.charge().commitmentId(), LinkedHashMap::new, Collectors.toList()));
        linesById.forEach((id, lines) -> withId(id)
                .or(() -> lines.stream()
                        .map(BillLine::charge)
                        .distinct()
                        .flatMap(charge -> byTagOrRule.apply(charge).stream())
                        .filter(placement -> isPlanned(placement.item()))
                        .findFirst())
                .ifPresent(placement -> found.put(id, placement)));
        List<Commitment> missing =
                Lists.without(planned, each -> !each.providerId().isBlank() || each.isCancelled() || has(each.id()));
        if (missing.size() != 1) {
            return;
        }
        linesById
                .entrySet()
                .removeIf(each -> found.containsKey(each.getKey())
                        || rules.stream().anyMatch(rule -> rule.reservationId().equalsIgnoreCase(each.getKey()))
                        || !couldBe(missing.get(0), each.getValue()));
        if (linesById.size() == 1) {
            found.put(
                    linesById.keySet().iterator().next(),
                    LinePlacement.on(missing.get(0).id(), MatchedBy.GUESS));
        }
    }

    /** Azure bills a reservation under its order, which is an earlier part of its path. */
    private Optional<LinePlacement> withId(String billedId) {
        String id = LineMatcher.bare(billedId);
        return planned.stream()
                .filter(each -> each.providerId().isBlank()
                        ? LineMatcher.bare(each.id()).equals(id)
                        : Stream.of(each.providerId().split("/"))
                                .map(LineMatcher::bare)
                                .anyMatch(id::equals))
                .findFirst()
                .map(each -> LinePlacement.on(each.id(), MatchedBy.RESERVATION_ID));
    }

    /**
     * Whether the lines of one commitment on the bills could be a planned one's. An account also has commitments that
     * no plan of GPUs knows, such as a database's. A draft may have been bought another way, and a booking was not.
     */
    private boolean couldBe(Commitment commitment, List<BillLine> lines) {
        boolean paysForAccelerators =
                lines.stream().anyMatch(line -> line.charge().onAccelerator());
        boolean isOfAnotherKind = lines.stream()
                .map(line -> line.charge().option())
                .distinct()
                .flatMap(option -> rulebook.find(option).stream())
                .anyMatch(option -> option.commitment() != null && !option.id().equals(commitment.option()));
        boolean isForAnyMachine =
                commitment.machine().isEmpty() && commitment.family().isEmpty();
        return lines.stream().anyMatch(line -> commitment.term().overlaps(line.during()))
                && (paysForAccelerators
                        ? !(isOfAnotherKind && commitment.isLocked())
                        : isForAnyMachine && !isOfAnotherKind);
    }

    /** For a fee that has no id, as in Google's console: the only commitment with its dates and region. */
    LinePlacement guessOfFee(BillLine line) {
        String region = line.charge().region();
        List<Commitment> fitting = Lists.without(
                planned,
                each -> each.isCancelled()
                        || !each.term().overlaps(line.during())
                        || !(region.isEmpty() || region.equalsIgnoreCase(each.region())));
        return fitting.size() == 1
                ? LinePlacement.on(fitting.get(0).id(), MatchedBy.GUESS)
                : LinePlacement.without(line.charge());
    }

    /** Whether an item of the plan is one of the provider's commitments. */
    boolean isPlanned(String item) {
        return plannedIds.contains(item);
    }

    /** Whether the bills have one of the plan's commitments. */
    boolean has(String commitment) {
        return found.values().stream().anyMatch(placement -> placement.item().equals(commitment));
    }

    /** On the plan's commitment that a charge is under or for. */
    Optional<LinePlacement> placementOf(BillCharge charge) {
        return Optional.ofNullable(found.get(charge.commitmentId()));
    }

    /** That commitment's id; "" for none. */
    String idOf(BillCharge charge) {
        return found.getOrDefault(charge.commitmentId(), LinePlacement.OUTSIDE).item();
    }
}
