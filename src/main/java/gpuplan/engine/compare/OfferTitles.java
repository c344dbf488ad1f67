package gpuplan.engine.compare;

import gpuplan.engine.commitments.ProposedCommitment;
import gpuplan.engine.offers.Leg;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.demand.Requirement;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;

/** What to call an offer, and how it is laid out, in a few words. */
public final class OfferTitles {

    private static final int RESERVATIONS_NAMED = 2;

    private OfferTitles() {}

    /** Such as "AWS Capacity Block, 14 + 2 days", or "Idle time in Research cluster + AWS On demand". */
    public static String of(Schedule schedule, Offer row) {
        if (row.idleIn() != null) {
            Offer last = Lists.last(row.parts());
            return "Idle time in " + reservationsOf(schedule, row) + (row.buysNothing() ? "" : " + " + last.title());
        }
        ProposedCommitment commitment = row.commitment();
        if (commitment != null) {
            String held = row.rest() == null ? ", with a reservation" : ", with a reserved floor";
            return commitment.years() + "-year " + commitment.option().title()
                    + (row.purchaseModel().isHeldUntilReleased() ? held : "");
        }
        String layout = layoutOf(row);
        return row.title()
                + (layout.isEmpty() ? "" : ", " + layout)
                + (row.waitsFor() == null
                        ? ""
                        : ", " + waitOf(row, schedule.inputs().zone()));
    }

    /** Such as "put off to 1 Feb", for an offer that waits for a credit or a spend commitment's term; otherwise "". */
    public static String waitOf(Offer row, ZoneId zone) {
        return row.waitsFor() == null
                ? ""
                : "put off to " + Dates.day(row.running().orElseThrow().start(), zone);
    }

    /** The names of the plan's reservations whose idle time it takes. */
    public static String reservationsOf(Schedule schedule, Offer row) {
        return Words.someOf(
                row.parts().stream()
                        .flatMap(part -> part.reservations().stream())
                        .map(schedule::titleOf)
                        .toList(),
                RESERVATIONS_NAMED);
    }

    /** Such as "14 + 2 days", "2 side by side", "floor of 16 GPUs" or a pool's "on 128 GPUs"; "" where there is nothing to say. */
    public static String layoutOf(Offer row) {
        if (row.legs().isEmpty() || row.idleIn() != null) {
            return "";
        }
        Requirement requirement = row.workload().requirement();
        List<Leg> bought = Lists.without(row.legs(), leg -> leg.nodes() == 0);
        List<Window> stages = bought.stream().map(Leg::paid).distinct().toList();
        if (requirement instanceof Requirement.Pool && row.form() != Offer.Form.FLOOR) {
            long fewest = row.asked().stream().mapToLong(Load.Step::count).min().orElse(0);
            boolean inARow = fewest == row.gpus()
                    && stages.size() > 1
                    && row.purchaseModel().hasFixedDates();
            return "on " + (fewest == row.gpus() ? "" : Words.number(fewest) + " to ") + Words.count(row.gpus(), "GPU")
                    + (inARow ? ", " + partsOf(row, stages) : "");
        }
        String inTime = switch (row.form()) {
            case IN_STEPS -> Words.count(stages.size(), "step");
            case FLOOR ->
                "floor of " + Words.count(bought.stream().mapToInt(Leg::gpus).sum(), "GPU");
            case FLOOR_IN_STEPS -> "floor in " + Words.count(stages.size(), "step");
            case IN_PARTS ->
                requirement instanceof Requirement.Recurring ? "one for each occurrence" : partsOf(row, stages);
            default -> "";
        };
        int abreast = mostSideBySide(row);
        return String.join(
                ", ", Lists.without(List.of(inTime, abreast > 1 ? abreast + " side by side" : ""), String::isEmpty));
    }

    /** Such as "8", or "2 + 6" for an offer with a rest. */
    public static String nodesOf(Offer row) {
        return row.parts().stream().map(part -> Words.number(part.nodes())).collect(Collectors.joining(" + "));
    }

    /** The most reservations that it buys for one window, because one cannot be large enough. */
    public static int mostSideBySide(Offer row) {
        return row.legs().stream()
                .filter(leg -> leg.idleIn() == null && leg.nodes() > 0)
                .collect(Collectors.groupingBy(leg -> List.of(leg.paid(), leg.running()), Collectors.counting()))
                .values()
                .stream()
                .mapToInt(Long::intValue)
                .max()
                .orElse(0);
    }

    private static String partsOf(Offer row, List<Window> stages) {
        if (!row.purchaseModel().reserves()) {
            return stages.size() + " requests";
        }
        List<Duration> lengths = stages.stream()
                .map(stage -> SaleableShapes.nominalLength(row.terms(), stage))
                .toList();
        return stages.size() <= 3
                        && lengths.stream().allMatch(length -> length.equals(Duration.ofDays(length.toDays())))
                ? lengths.stream()
                        .map(length -> Long.toString(length.toDays()))
                        .collect(Collectors.joining(" + ", "", " days"))
                : stages.size() + " in a row";
    }
}
