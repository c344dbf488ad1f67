package gpuplan.engine.matching;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillLine;
import gpuplan.model.bills.ItemTag;
import gpuplan.model.plan.BillRule;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Commitment;
import gpuplan.model.util.Lists;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Places one provider's lines: by reservation id, else by tag, else by a rule, else by a guess. */
final class Matcher {
    private final Schedule schedule;

    private final ZoneId zone;
    private final List<BillRule> rules = new ArrayList<>();
    private final Candidates candidates;
    private final Map<String, String> itemsByTag;
    private final Map<String, List<ResolvedReservation>> reservationsById = new HashMap<>();
    private final List<Commitment> commitments;
    private final Set<String> commitmentIds;

    /** By the id that bills give it, each commitment of the plan that they have. */
    private final Map<String, Placement> commitmentsOnBills = new HashMap<>();

    /** A month has many lines of one charge, and all that does not depend on their dates is worked out once. */
    private final Map<BillCharge, Function<BillLine, Placement>> ways = new HashMap<>();

    Matcher(
            Schedule schedule,
            BillCoverage coverage,
            String provider,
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
                        .map(Matcher::bare)
                        .filter(id -> !id.isEmpty())
                        .distinct()
                        .forEach(id -> reservationsById
                                .computeIfAbsent(id, any -> new ArrayList<>())
                                .add(held));
            }
        }
        this.commitments = plan.commitments().stream()
                .filter(each -> schedule.inputs()
                        .rules()
                        .option(each.option())
                        .provider()
                        .is(provider))
                .toList();
        this.commitmentIds = commitments.stream().map(Commitment::id).collect(Collectors.toSet());
    }

    /** Each item's id, by itself and by the tag that exports write for it. */
    static Map<String, String> tagsOf(Plan plan) {
        Map<String, String> tags = new HashMap<>();
        plan.items().forEach(item -> tags.put(ItemTag.of(item.id()), item.id()));
        plan.items().forEach(item -> tags.put(item.id(), item.id()));
        return tags;
    }

    /** An id without the path of an ARN or a resource, in lower case. */
    private static String bare(String id) {
        return id.substring(id.lastIndexOf('/') + 1).strip().toLowerCase(Locale.ROOT);
    }

    /** Finds the plan's commitments on the provider's bills, which must be done before any line is placed. */
    void findCommitmentsIn(List<Bill> bills) {
        if (commitments.isEmpty()) {
            return;
        }
        List<BillLine> lines = bills.stream()
                .flatMap(bill -> bill.lines().stream())
                .filter(line -> !line.charge().commitmentId().isEmpty())
                .toList();
        List<BillCharge> charges =
                lines.stream().map(BillLine::charge).distinct().toList();

        for (BillCharge charge : charges) {
            named(charge).ifPresent(found -> commitmentsOnBills.putIfAbsent(charge.commitmentId(), found));
        }
        List<BillCharge> unknown = Lists.without(
                charges, charge -> commitmentsOnBills.containsKey(charge.commitmentId()) || isRuledOut(charge));
        List<Commitment> missing = Lists.without(
                commitments, each -> !each.providerId().isBlank() || each.isCancelled() || hasOnBills(each.id()));
        if (missing.size() == 1
                && unknown.stream().map(BillCharge::commitmentId).distinct().count() == 1
                && lines.stream()
                        .anyMatch(line -> line.charge()
                                        .commitmentId()
                                        .equals(unknown.get(0).commitmentId())
                                && missing.get(0).term().overlaps(line.during()))) {
            commitmentsOnBills.put(
                    unknown.get(0).commitmentId(), Placement.on(missing.get(0).id(), MatchedBy.GUESS));
        }
    }

    private boolean isRuledOut(BillCharge charge) {
        return rules.stream().anyMatch(rule -> rule.reservationId().equalsIgnoreCase(charge.commitmentId()));
    }

    /** Azure bills a reservation under its order, which is an earlier part of its path. */
    private Optional<Placement> named(BillCharge charge) {
        String id = bare(charge.commitmentId());
        return commitments.stream()
                .filter(each -> each.providerId().isBlank()
                        ? bare(each.id()).equals(id)
                        : Stream.of(each.providerId().split("/"))
                                .map(Matcher::bare)
                                .anyMatch(id::equals))
                .findFirst()
                .map(each -> Placement.on(each.id(), MatchedBy.RESERVATION_ID))
                .or(() -> byTagOrRule(charge).filter(found -> isCommitment(found.item())));
    }

    boolean isCommitment(String item) {
        return commitmentIds.contains(item);
    }

    boolean hasOnBills(String commitment) {
        return commitmentsOnBills.values().stream()
                .anyMatch(found -> found.item().equals(commitment));
    }

    /** The id of the plan's commitment that a charge is under or for; "" for none. */
    String commitmentOf(BillCharge charge) {
        return commitmentsOnBills
                .getOrDefault(charge.commitmentId(), Placement.OUTSIDE)
                .item();
    }

    /** One placement for each line. A machine's cores, memory and disk go where that day's GPUs go. */
    List<Placement> place(List<BillLine> lines) {
        List<Placement> placed = new ArrayList<>(lines.size());
        List<Integer> parts = new ArrayList<>();
        for (BillLine line : lines) {
            Placement placement =
                    ways.computeIfAbsent(line.charge(), this::wayOf).apply(line);
            if (isPart(line) && (placement.by() == null || placement.by() == MatchedBy.GUESS)) {
                parts.add(placed.size());
            }
            placed.add(placement);
        }
        if (!parts.isEmpty()) {
            Map<List<Object>, Optional<Placement>> ofGpus = new HashMap<>();
            for (int index = 0; index < lines.size(); index++) {
                if (lines.get(index).gpuHours() != null) {
                    ofGpus.merge(
                            machineOf(lines.get(index)),
                            Optional.of(placed.get(index)),
                            (one, other) -> one.equals(other) ? one : Optional.empty());
                }
            }
            for (int part : parts) {
                ofGpus.getOrDefault(machineOf(lines.get(part)), Optional.empty())
                        .ifPresent(placement -> placed.set(part, placement));
            }
        }
        return placed;
    }

    private static boolean isPart(BillLine line) {
        BillCharge charge = line.charge();
        return charge.onAccelerator()
                && line.gpuHours() == null
                && (charge.kind() == BillCharge.Kind.USAGE || charge.kind() == BillCharge.Kind.UNUSED);
    }

    private static List<Object> machineOf(BillLine line) {
        BillCharge charge = line.charge();
        return List.of(
                charge.machine(),
                charge.region(),
                charge.option(),
                charge.tag(),
                charge.reservationId(),
                line.during().start().truncatedTo(ChronoUnit.DAYS));
    }

    private Function<BillLine, Placement> wayOf(BillCharge charge) {
        if (charge.kind() == BillCharge.Kind.TAX) {
            return line -> Placement.OUTSIDE;
        }
        Placement commitment = commitmentsOnBills.get(charge.commitmentId());
        if (commitment != null
                && BillRule.isForACommitment(charge)
                && tagged(charge).isEmpty()) {
            return line -> commitment;
        }
        List<ResolvedReservation> pieces = reservationsById.getOrDefault(bare(charge.reservationId()), List.of());
        if (!pieces.isEmpty()) {
            return line -> Placement.on(pieceOf(pieces, line), MatchedBy.RESERVATION_ID);
        }
        String tagged = itemsByTag.get(charge.tag());
        if (tagged != null) {
            return inItsReservation(Placement.on(tagged, MatchedBy.TAG), charge);
        }
        Function<BillLine, Placement> way = byGuess(charge, commitment);
        for (BillRule rule : rules) {
            if (rule.holdsFor(charge)) {
                Function<BillLine, Placement> ruled =
                        inItsReservation(Placement.on(rule.item(), MatchedBy.RULE), charge);
                Function<BillLine, Placement> earlier = way;
                way = line -> (rule.holdsAt(line.during(), zone) ? ruled : earlier).apply(line);
            }
        }
        return way;
    }

    private Function<BillLine, Placement> byGuess(BillCharge charge, @Nullable Placement commitment) {
        if (charge.kind() == BillCharge.Kind.COMMITMENT_FEE
                && charge.commitmentId().isEmpty()
                && charge.onAccelerator()) {
            return line -> {
                List<Commitment> fitting = Lists.without(
                        commitments,
                        each -> each.isCancelled()
                                || !each.term().overlaps(line.during())
                                || !(charge.region().isEmpty()
                                        || charge.region().equalsIgnoreCase(each.region())));
                return fitting.size() == 1
                        ? Placement.on(fitting.get(0).id(), MatchedBy.GUESS)
                        : Placement.without(charge);
            };
        }

        // What a commitment pays for outside the plan is still the commitment's cost.
        Placement otherwise = commitment != null && !charge.onAccelerator() ? commitment : Placement.without(charge);
        if (BillRule.isForACommitment(charge)) {
            return line -> otherwise;
        }
        Function<BillLine, Optional<String>> guess = candidates.guessFor(charge);
        return line -> guess.apply(line)
                .map(item -> Placement.on(item, MatchedBy.GUESS))
                .orElse(otherwise);
    }

    private Optional<String> tagged(BillCharge charge) {
        return Optional.ofNullable(itemsByTag.get(charge.tag()));
    }

    private Optional<Placement> byTagOrRule(BillCharge charge) {
        return tagged(charge)
                .map(item -> Placement.on(item, MatchedBy.TAG))
                .or(() -> rules.stream()
                        .filter(rule -> rule.holdsFor(charge))
                        .reduce((earlier, later) -> later)
                        .map(rule -> Placement.on(rule.item(), MatchedBy.RULE)));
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
    private Function<BillLine, Placement> inItsReservation(Placement named, BillCharge charge) {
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
                        .map(item -> Placement.on(item, by))
                        .orElse(named);
    }
}
