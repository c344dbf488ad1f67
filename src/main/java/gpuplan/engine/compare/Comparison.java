package gpuplan.engine.compare;

import gpuplan.engine.billing.Prices;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Leg;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Shapes;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutWorkload;
import gpuplan.model.edit.RemoveReservation;
import gpuplan.model.plan.Workload;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Every way to do one workload.
 *
 * @param clearing the edit that makes way for any row: it puts the workload in the plan unplaced, and drops the drafts that held only it
 * @param rows idle time first, then what can be bought from the cheapest up, then what is ruled out
 */
public record Comparison(Market market, Demand demand, Edit clearing, List<Offer> rows) {

    /** The workload may be new to the plan, or a changed form of one of its own. Its present runs are set aside. */
    public static Comparison of(Situation situation, Workload workload) {
        Edit clearing = clearing(situation, workload);
        Situation cleared = situation.with(clearing.applyTo(situation.plan()));
        Market market = new Market(new Schedule(cleared), new Prices(cleared));
        Demand demand = Demand.wholeOf(market.schedule(), workload);
        Stream<Offer> purchases = market.allOffers(demand).stream()
                .sorted(Comparator.comparing((Offer offer) -> !offer.isEligible())
                        .thenComparing(Offer.CHEAPEST));
        return new Comparison(
                market,
                demand,
                clearing,
                Stream.concat(market.idleOffers(demand).stream(), purchases).toList());
    }

    private static Edit clearing(Situation situation, Workload workload) {
        List<Edit> edits = new ArrayList<>();
        if (situation
                .plan()
                .workload(workload.id())
                .filter(inPlan -> !inPlan.runs().isEmpty())
                .isPresent()) {
            Schedule schedule = new Schedule(situation);
            schedule.progress(workload.id())
                    .stays()
                    .forEach(stay -> schedule.draftOnlyFor(stay)
                            .ifPresent(draft -> edits.add(new RemoveReservation(draft.id()))));
        }
        edits.add(new PutWorkload(workload.withRuns(List.of())));
        return Edit.all(edits);
    }

    public Situation situation() {
        return market.situation();
    }

    public Workload workload() {
        return demand.workload();
    }

    /** The one edit that puts the workload on a row. */
    public Edit take(Offer row) {
        return Edit.all(clearing, row.edit(situation().plan()));
    }

    /** The same option, machine and split in the other regions that sell it. */
    public List<Offer> otherRegions(Offer row) {
        return rows.stream()
                .filter(other ->
                        isSameButForRegion(row, other) && !other.offering().equals(row.offering()))
                .toList();
    }

    /** Each option, machine and split that can be taken, in its best region; then the nearest miss of each other option. */
    public List<Offer> digest() {
        Set<List<Object>> seen = new HashSet<>();
        return Stream.concat(
                        rows.stream()
                                .filter(row -> row.isEligible() && (row.idleIn() != null || seen.add(kindOf(row)))),
                        nearestMisses().stream())
                .toList();
    }

    /** For each option with no row that can be taken, the one that comes nearest. */
    public List<Offer> nearestMisses() {
        Set<String> options = new HashSet<>();
        return rows.stream()
                .filter(row -> row.idleIn() == null)
                .sorted(Matrix.NEAREST_TO_WORKING)
                .filter(row -> options.add(row.option().id()) && !row.isEligible())
                .toList();
    }

    /** What tells a row from the others, and stays the same while the demand or the prices change. */
    public static Object keyOf(Offer row) {
        return List.of(
                row.offering(),
                row.isSplit(),
                row.idleIn() == null ? "" : row.idleIn().id());
    }

    public Optional<Offer> row(Object key) {
        return rows.stream().filter(row -> keyOf(row).equals(key)).findFirst();
    }

    private static boolean isSameButForRegion(Offer one, Offer other) {
        return one.idleIn() == null && other.idleIn() == null && kindOf(one).equals(kindOf(other));
    }

    /** What a row shares with its other regions. */
    public static List<Object> kindOf(Offer row) {
        return List.of(row.option().id(), row.machine().name(), row.isSplit());
    }

    /** Such as "AWS Capacity Block, 14 + 2 days", or "Idle time in Research cluster". */
    public String titleOf(Offer row) {
        return titleOf(market.schedule(), row);
    }

    public static String titleOf(Schedule schedule, Offer row) {
        Holding idleIn = row.idleIn();
        if (idleIn != null) {
            return "Idle time in " + schedule.titleOf(idleIn);
        }
        return row.option().title() + (row.legs().size() > 1 ? ", " + partsOf(row) : "");
    }

    /** Such as "14 + 2 days", "3 requests" or "2 side by side"; "" for one part. */
    public static String partsOf(Offer row) {
        List<Window> stages = row.legs().stream().map(Leg::paid).distinct().toList();
        int abreast = row.legs().size() / Math.max(1, stages.size());
        List<String> words = new ArrayList<>();
        if (stages.size() > 1) {
            List<Duration> lengths = stages.stream()
                    .map(stage -> Shapes.nominalLength(row.terms(), stage))
                    .toList();
            boolean fewAndInDays = row.option().way().reserves()
                    && stages.size() <= 3
                    && lengths.stream().allMatch(length -> length.equals(Duration.ofDays(length.toDays())));
            words.add(
                    fewAndInDays
                            ? lengths.stream()
                                            .map(length -> Long.toString(length.toDays()))
                                            .collect(Collectors.joining(" + "))
                                    + " days"
                            : stages.size() + (row.option().way().reserves() ? " in a row" : " requests"));
        }
        if (abreast > 1) {
            words.add(abreast + " side by side");
        }
        return String.join(", ", words);
    }
}
