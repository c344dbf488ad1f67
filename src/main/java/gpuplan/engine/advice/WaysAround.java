package gpuplan.engine.advice;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.compare.Comparison;
import gpuplan.engine.eligibility.Code;
import gpuplan.engine.eligibility.Fitness;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.catalog.Accelerator;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.Machine;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Assurance;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What could be done where the hard limits leave nothing, or nothing on one cloud. */
public final class WaysAround {
    private final Advice advice;
    private final Comparison comparison;
    private final Situation situation;

    private WaysAround(Advice advice) {
        this.advice = advice;
        this.comparison = advice.comparison();
        this.situation = comparison.situation();
    }

    /** Each is one or two whole sentences. */
    public static List<String> of(Advice advice) {
        WaysAround ways = new WaysAround(advice);
        return Stream.of(
                        ways.aroundDeadline().stream(),
                        ways.aroundExclusions().stream(),
                        aroundMissingRates(advice).stream())
                .flatMap(sentences -> sentences)
                .toList();
    }

    /** Where only time is short: the deadline, or the GPUs, with which the soonest row would do. */
    private Optional<String> aroundDeadline() {
        return comparison.rows().stream()
                .filter(row -> advice.ranking().isEmpty()
                        && row.cost() != null
                        && row.objections().size() == 1
                        && row.has(Code.MISSES_DEADLINE))
                .min(Comparator.comparing(
                                (Offer row) -> row.running().orElseThrow().end())
                        .thenComparing(Offer.CHEAPEST))
                .map(soonest -> "With a deadline of "
                        + Dates.lastDay(soonest.running().orElseThrow().end(), situation.zone()) + ", "
                        + comparison.titleOf(soonest) + " would do it for "
                        + requireNonNull(soonest.cost()).whole() + "." + moreGpus(soonest));
    }

    /** A commitment without a rate is never ranked, though it is often the answer for work that goes on. */
    public static Optional<String> aroundMissingRates(Advice advice) {
        List<BuyingOption> unpriced = advice.ruledOut().stream()
                .filter(row -> row.pledge() != null && row.needsOnlyAQuote())
                .map(Offer::bought)
                .toList();
        return unpriced.isEmpty()
                        || advice.best()
                                .filter(best -> best.offer().pledge() != null)
                                .isPresent()
                ? Optional.empty()
                : Optional.of(
                        Words.list(unpriced.stream().map(BuyingOption::title).toList(), "or")
                                + " would cover this, and may cost less. Enter its rate to have it ranked."
                                + (unpriced.size() == 1 ? unpriced.get(0).advertisedSaving() : ""));
    }

    private String moreGpus(Offer late) {
        Workload workload = comparison.workload();
        Window running = late.running().orElseThrow();
        long secondsLeft = Duration.between(running.start(), situation.plan().deadlineOf(workload))
                .toSeconds();
        if (!workload.kind().isAmountOfWork() || secondsLeft <= 0) {
            return "";
        }
        long nodes = (long) Math.ceil((double) workload.gpus()
                * running.length().toSeconds()
                / secondsLeft
                / late.machine().gpus());
        return " To keep the deadline it needs "
                + Words.number(nodes * late.machine().gpus()) + " "
                + late.machine().accelerator() + " GPUs, assuming that it scales perfectly.";
    }

    /** For each allowed cloud that cannot guarantee a start where one is required: why not, and what else could be done. */
    private List<String> aroundExclusions() {
        Workload workload = comparison.workload();
        if (workload.assurance() != Assurance.RESERVED) {
            return List.of();
        }
        return Cloud.PUBLIC.stream()
                .filter(cloud -> Fitness.allowsCloud(situation.plan(), workload, cloud))
                .filter(cloud -> advice.scored().stream()
                        .noneMatch(scored -> scored.offer().option().cloud() == cloud))
                .flatMap(cloud -> advice.ruledOut().stream()
                        .filter(row -> row.option().cloud() == cloud
                                && row.bought().way() == Way.HELD
                                && row.has(Code.NOT_OFFERED)))
                .map(this::aroundExclusion)
                .toList();
    }

    private String aroundExclusion(Offer unsold) {
        BuyingOption held = unsold.option();
        Catalog catalog = situation.catalog();
        String chip = unsold.machine().accelerator();
        Map<Boolean, List<Machine>> covered = catalog.machines().stream()
                .filter(machine -> machine.cloud() == held.cloud())
                .collect(Collectors.partitioningBy(machine -> held.covers(machine.name(), machine.family())));
        List<String> excluded = requireNonNull(covered.get(false)).stream()
                .filter(machine -> machine.accelerator().startsWith(chip))
                .map(WaysAround::familyOf)
                .distinct()
                .toList();
        List<String> ways = new ArrayList<>();
        advice.ruledOut().stream()
                .filter(row -> row.option().cloud() == held.cloud() && row.pledge() == null && row.needsOnlyAQuote())
                .forEach(row -> ways.add("ask for a quote for " + row.option().title()));
        requireNonNull(covered.get(true)).stream()
                .max(Comparator.comparing(machine -> catalog.accelerator(machine.accelerator())
                        .map(Accelerator::speedVsH100)
                        .orElse(BigDecimal.ZERO)))
                .ifPresent(fastest -> ways.add("hold " + familyOf(fastest) + " instead"));
        Workload anywhere = comparison.workload().with(copy -> {
            copy.clouds = List.of();
            copy.regions = List.of();
        });
        comparison.market().bestOffers(Demand.wholeOf(comparison.market().schedule(), anywhere)).stream()
                .filter(offer -> offer.option().cloud() != held.cloud())
                .findFirst()
                .ifPresent(offer ->
                        ways.add("use another cloud, such as " + offer.option().title() + " for "
                                + requireNonNull(offer.cost()).whole()));
        return held.cloud().label() + "'s held reservations exclude "
                + (excluded.isEmpty() ? chip : Words.list(excluded, "and")) + "."
                + (ways.isEmpty() ? "" : " You could " + Words.list(ways, "or") + ".");
    }

    private static String familyOf(Machine machine) {
        return machine.family().replace('_', ' ');
    }
}
