package gpuplan.engine.matching;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillLine;
import gpuplan.model.bills.ItemTag;
import gpuplan.model.plan.BillRule;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.util.Lists;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Places one provider's lines: by reservation id, else by tag, else by a rule, else by a guess. */
final class LineMatcher {
    private final Schedule schedule;

    private final ZoneId zone;
    private final List<BillRule> rules = new ArrayList<>();
    private final Candidates candidates;
    private final Map<String, String> itemsByTag;
    private final Map<String, List<ResolvedReservation>> reservationsById = new HashMap<>();
    final BilledCommitments commitments;

    /** A month has many lines of one charge, and all that does not depend on their dates is worked out once. */
    private final Map<BillCharge, Function<BillLine, LinePlacement>> placers = new HashMap<>();

    LineMatcher(
            Schedule schedule,
            BillCoverage coverage,
            String provider,
            List<Bill> bills,
            List<PlannedCost> planned,
            Map<String, String> tags) {
        this.schedule = schedule;
        Plan plan = schedule.plan();
        this.itemsByTag = tags;
        this.candidates = new Candidates(schedule, planned);
        this.zone = coverage.zone(provider);
        for (BillRule rule : plan.billRules()) {
            if (coverage.provider(rule.provider()).equals(provider)
                    && (rule.item().isEmpty() || rule.item().equals(tags.get(rule.item())))) {
                rules.add(rule);
            }
        }
        for (ResolvedReservation held : schedule.reservations()) {
            if (held.option().provider().is(provider)
                    || held.option().provider().isOwn()) {
                Stream.concat(Stream.of(held.stated().providerId()), held.stated().deliveredAs().stream())
                        .map(LineMatcher::bare)
                        .filter(id -> !id.isEmpty())
                        .distinct()
                        .forEach(id -> reservationsById
                                .computeIfAbsent(id, any -> new ArrayList<>())
                                .add(held));
            }
        }
        Rulebook rulebook = schedule.inputs().rules();
        commitments = new BilledCommitments(
                rulebook,
                Lists.without(
                        plan.commitments(),
                        each -> !rulebook.option(each.option()).provider().is(provider)));
        commitments.findIn(bills, rules, this::byTagOrRule);
    }

    /** Each item's id, by itself and by the tag that exports write for it. */
    static Map<String, String> tagsOf(Plan plan) {
        Map<String, String> tags = new HashMap<>();
        plan.items().forEach(item -> tags.put(ItemTag.of(item.id()), item.id()));
        plan.items().forEach(item -> tags.put(item.id(), item.id()));
        return tags;
    }

    /** An id without the path of an ARN or a resource, in lower case. */
    static String bare(String id) {
        return id.substring(id.lastIndexOf('/') + 1).strip().toLowerCase(Locale.ROOT);
    }

    /** One placement for each line. */
    List<LinePlacement> place(List<BillLine> lines) {
        List<LinePlacement> placed = new ArrayList<>(lines.size());
        for (BillLine line : lines) {
            placed.add(placers.computeIfAbsent(line.charge(), this::placerOf).apply(line));
        }
        MachineParts.followGpus(lines, placed, zone);
        return placed;
    }

    private Function<BillLine, LinePlacement> placerOf(BillCharge charge) {
        if (charge.kind() == BillCharge.Kind.TAX) {
            return line -> LinePlacement.OUTSIDE;
        }
        LinePlacement commitment = commitments.placementOf(charge).orElse(null);
        if (commitment != null
                && BillRule.isForACommitment(charge)
                && tagged(charge).isEmpty()) {
            return line -> commitment;
        }
        List<ResolvedReservation> pieces = reservationsOf(charge);
        if (!pieces.isEmpty()) {
            return line -> LinePlacement.on(pieceOf(pieces, line), MatchedBy.RESERVATION_ID);
        }
        String tagged = itemsByTag.get(charge.tag());
        if (tagged != null) {
            return inItsReservation(LinePlacement.on(tagged, MatchedBy.TAG), charge);
        }
        Function<BillLine, LinePlacement> placer = byGuess(charge, commitment);
        for (BillRule rule : rules) {
            if (rule.holdsFor(charge)) {
                Function<BillLine, LinePlacement> ruled =
                        inItsReservation(LinePlacement.on(rule.item(), MatchedBy.RULE), charge);
                Function<BillLine, LinePlacement> earlier = placer;
                placer = line -> (rule.holdsAt(line.during(), zone) ? ruled : earlier).apply(line);
            }
        }
        return placer;
    }

    /** Those with a charge's reservation id. Google's and Azure's are names, which another region or machine may share. */
    private List<ResolvedReservation> reservationsOf(BillCharge charge) {
        List<ResolvedReservation> named = reservationsById.getOrDefault(bare(charge.reservationId()), List.of());
        List<ResolvedReservation> inRegion =
                preferring(named, held -> held.offering().region().equalsIgnoreCase(charge.region()));
        return preferring(
                inRegion,
                held -> charge.machine().isEmpty()
                        ? held.machine() != null && held.machine().accelerator().equalsIgnoreCase(charge.accelerator())
                        : held.offering().machine().equalsIgnoreCase(charge.machine()));
    }

    /** Those that are wanted, or all if none is. */
    private static List<ResolvedReservation> preferring(
            List<ResolvedReservation> all, Predicate<ResolvedReservation> wanted) {
        return all.stream().anyMatch(wanted) ? Lists.without(all, wanted.negate()) : all;
    }

    private Function<BillLine, LinePlacement> byGuess(BillCharge charge, @Nullable LinePlacement commitment) {
        if (charge.kind() == BillCharge.Kind.COMMITMENT_FEE
                && charge.commitmentId().isEmpty()
                && charge.onAccelerator()) {
            return commitments::guessOfFee;
        }

        // What a commitment pays for outside the plan is still the commitment's cost.
        LinePlacement otherwise =
                commitment != null && !charge.onAccelerator() ? commitment : LinePlacement.without(charge);
        if (BillRule.isForACommitment(charge)) {
            return line -> otherwise;
        }
        Function<BillLine, Optional<String>> guess = candidates.guessFor(charge);
        return line -> guess.apply(line)
                .map(item -> LinePlacement.on(item, MatchedBy.GUESS))
                .orElse(otherwise);
    }

    private Optional<String> tagged(BillCharge charge) {
        return Optional.ofNullable(itemsByTag.get(charge.tag()));
    }

    private Optional<LinePlacement> byTagOrRule(BillCharge charge) {
        return tagged(charge)
                .map(item -> LinePlacement.on(item, MatchedBy.TAG))
                .or(() -> rules.stream()
                        .filter(rule -> rule.holdsFor(charge))
                        .reduce((earlier, later) -> later)
                        .map(rule -> LinePlacement.on(rule.item(), MatchedBy.RULE)));
    }

    /** An extension, and each part of a resized reservation, has the id of the first. */
    private String pieceOf(List<ResolvedReservation> pieces, BillLine line) {
        if (pieces.size() == 1) {
            return pieces.get(0).id();
        }
        List<String> ids = pieces.stream().map(ResolvedReservation::id).toList();
        return tagged(line.charge())
                .filter(ids::contains)
                .filter(item -> line.during().length().toDays() > 1 || holds(item, line))
                .or(() -> line.charge().kind() == BillCharge.Kind.PREPAID_FEE
                        ? candidates.withTheFeeOf(line, ids)
                        : Optional.empty())
                .orElseGet(() -> pieces.stream()
                        .max(Comparator.comparing((ResolvedReservation piece) ->
                                        piece.life().intersect(line.during()).length())
                                .thenComparing(piece -> !piece.isFirstPiece()
                                        && piece.start().isBefore(line.during().start())))
                        .orElseThrow()
                        .id());
    }

    private boolean holds(String reservation, BillLine line) {
        return line.charge().kind() == BillCharge.Kind.PREPAID_FEE
                || schedule.supply()
                        .find(reservation)
                        .filter(piece -> piece.life().overlaps(line.during()))
                        .isPresent();
    }

    /** A workload's machines that run in a reservation are that reservation's cost, though they carry the workload's tag. */
    private Function<BillLine, LinePlacement> inItsReservation(LinePlacement named, BillCharge charge) {
        MatchedBy by = named.by();
        if (by == null || !charge.onAccelerator() || schedule.find(named.item()).isEmpty()) {
            return line -> named;
        }
        List<PlannedCost> its = candidates.fitting(charge).stream()
                .filter(cost -> cost.workload().equals(named.item()) && candidates.isBoughtSo(cost, charge))
                .toList();
        return its.stream().allMatch(cost -> cost.item().equals(named.item()))
                ? line -> named
                : line -> Candidates.onlyItem(its, cost -> Candidates.meet(cost.during(), line.during()))
                        .map(item -> LinePlacement.on(item, by))
                        .orElse(named);
    }
}
