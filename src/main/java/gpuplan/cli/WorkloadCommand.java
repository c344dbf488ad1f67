package gpuplan.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import gpuplan.cli.text.TextTable;
import gpuplan.engine.advice.Recommendation;
import gpuplan.engine.advice.TokenAdvice;
import gpuplan.engine.commitments.ProposedCommitment;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.formats.BadInputException;
import gpuplan.formats.Spelling;
import gpuplan.formats.planfile.PlanReader;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** A command about the ways to do one of a plan's workloads. */
abstract class WorkloadCommand extends PlanCommand {
    /** What messages call a workload that is given as JSON. */
    private static final String AS_JSON = "WORKLOAD";

    @Parameters(
            index = "1",
            paramLabel = "WORKLOAD",
            description = "A workload's id or name, or a workload as JSON, as in a plan file. The plan is not changed.")
    private String workload = "";

    abstract void report(Comparison comparison);

    abstract void report(TokenAdvice advice);

    @Override
    final int run(PlanningInputs inputs) {
        if (workload.stripLeading().startsWith("{")) {
            report(described(inputs));
            return 0;
        }
        Item item = theOneNamed(inputs.plan(), workload, planArgument());
        if (item instanceof TokenWorkload tokens) {
            report(TokenAdvice.of(inputs, tokens));
        } else {
            report(Comparison.of(inputs, (Workload) item));
        }
        return 0;
    }

    /** The workload or token workload with an id, or else those with that name. */
    static List<Item> named(Plan plan, String idOrName) {
        List<Item> all = Lists.concat(plan.workloads(), plan.tokenWorkloads());
        List<Item> withId = Lists.without(all, item -> !item.id().equals(idOrName));
        return withId.isEmpty() ? Lists.without(all, item -> !item.title().equalsIgnoreCase(idOrName)) : withId;
    }

    /** {@code source} names the plan in messages. */
    static Item theOneNamed(Plan plan, String idOrName, String source) {
        List<Item> named = named(plan, idOrName);
        if (named.size() != 1) {
            List<Item> all = Lists.concat(plan.workloads(), plan.tokenWorkloads());
            throw new BadInputException(
                    source,
                    named.isEmpty()
                            ? "No workload has the id or name " + Words.quoted(idOrName) + "."
                                    + Spelling.suggestion(
                                            idOrName, all.stream().map(Item::id).toList())
                            : named.size() + " workloads have the name " + Words.quoted(idOrName) + ". Give an id.");
        }
        return named.get(0);
    }

    /** Compares a workload that is new to the plan, or a changed form of the one with its id, whose runs it takes. */
    private Comparison described(PlanningInputs inputs) {
        Workload given = new PlanReader(inputs.rules()).workload(AS_JSON, workload, inputs.zone());
        if (!given.runs().isEmpty()) {
            throw new BadInputException(AS_JSON, "Leave out its runs. The ways to run it are what is compared.");
        }
        try {
            List<Run> runs =
                    inputs.plan().workload(given.id()).map(Workload::runs).orElse(List.of());
            return Comparison.of(inputs, given.withRuns(given.adopted(runs)));
        } catch (InvalidValueException refused) {
            throw new BadInputException(AS_JSON, refused.reason());
        }
    }

    /** Such as {@code Pretrain: 64 × H100 for 300 h, 1 Feb to 28 Feb}. */
    static String demandOf(Comparison comparison) {
        PlanningInputs inputs = comparison.inputs();
        return heading(inputs)
                + TextTable.printable(comparison.workload().title() + ": "
                        + comparison.demand().describe(comparison.market().schedule()))
                + "\n\n";
    }

    /** The JSON fields that say which offer a row is. */
    record OfferFields(
            String option,
            String capacityOption,
            Optional<Instant> termStart,
            Optional<Instant> termEnd,
            Optional<Integer> years,
            Optional<Integer> committedNodes,
            String machine,
            @Nullable String region,
            Optional<String> reservation,
            @Nullable Money cost,
            @Nullable Money expectedCost) {
        static OfferFields of(Offer offer) {
            Optional<ProposedCommitment> commitment = Optional.ofNullable(offer.commitment());
            return new OfferFields(
                    offer.bought().id(),
                    offer.option().id(),
                    commitment.map(ProposedCommitment::start),
                    commitment.map(each -> each.term().end()),
                    commitment.map(ProposedCommitment::years),
                    commitment.map(ProposedCommitment::nodes),
                    offer.machine().name(),
                    orNull(offer.offering().region()),
                    Optional.ofNullable(offer.idleIn()).map(ResolvedReservation::id),
                    offer.adds(),
                    offer.expectedAdds());
        }
    }

    /** The JSON fields that keep an offer's price in view, and say why it adds less than that. */
    record BeforeRelief(
            @Nullable Money costAtPrice,
            @Nullable Money expectedCostAtPrice,
            Money relief,
            @Nullable String reliefReason) {
        static BeforeRelief of(Offer offer) {
            return new BeforeRelief(
                    offer.cost(),
                    offer.expected().total(),
                    offer.relief().amount(),
                    orNull(offer.relief().reason()));
        }
    }

    /** The JSON fields that say how the work is laid out, and what does the part of it that the row's own offering leaves. */
    record Layout(Offer.Form form, Optional<Integer> gpus, BigDecimal gpuHours, List<Part> rest) {

        record Part(String option, String machine, String region, Optional<String> reservation, int nodes) {}

        static Layout of(Offer offer) {
            return new Layout(
                    offer.form(),
                    offer.paid().map(sized -> offer.gpus()),
                    rounded(offer.gpuHours(), 2),
                    offer.parts().stream()
                            .skip(1)
                            .map(part -> new Part(
                                    part.option().id(),
                                    part.machine().name(),
                                    part.offering().region(),
                                    Optional.ofNullable(part.idleIn()).map(ResolvedReservation::id),
                                    part.nodes()))
                            .toList());
        }
    }

    /** The JSON fields that say what rules an offer out. */
    record Objections(List<FindingCode> reasons, List<String> messages) {
        static Objections of(List<Objection> objections) {
            return new Objections(
                    objections.stream().map(Objection::code).distinct().toList(),
                    objections.stream().map(Objection::sentence).toList());
        }
    }

    /** An offer that is ruled out, as the JSON fields that identify it and then the reasons. */
    record RuledOut(
            @JsonUnwrapped Record offer,
            @JsonUnwrapped Objections objections,
            @JsonUnwrapped BeforeRelief price) {}

    static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }

    static BigDecimal rounded(Number exact, int decimals) {
        return new BigDecimal(exact.toString()).setScale(decimals, RoundingMode.HALF_UP);
    }

    static String text(Optional<Recommendation> recommendation) {
        return recommendation
                .map(best -> "Recommended: " + best.headline() + "\n" + best.why() + "\n"
                        + (best.arithmetic().isEmpty() ? "" : best.arithmetic() + "\n") + bullets("", best.cautions()))
                .orElse(Recommendation.NOTHING_WORKS + ".\n");
    }

    /** A heading over a list; "" if the list is empty. */
    static String bullets(String heading, List<String> lines) {
        return lines.isEmpty()
                ? ""
                : heading + lines.stream().map(line -> "- " + line + "\n").collect(Collectors.joining());
    }

    /** Why each of some rows adds less than its price; "" if none does. */
    static String reliefsOf(Comparison comparison, List<Offer> rows) {
        return bullets(
                "Why some add less than their price:\n",
                rows.stream()
                        .filter(row -> !row.relief().isEmpty())
                        .map(row ->
                                comparison.titleOf(row) + ", " + row.machine().name() + ", " + row.regionText() + ": "
                                        + row.relief().reason())
                        .toList());
    }

    static String reasonsOf(List<Objection> objections) {
        return objections.stream().map(Objection::sentence).collect(Collectors.joining(" "));
    }
}
