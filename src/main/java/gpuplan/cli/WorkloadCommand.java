package gpuplan.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpuplan.engine.advice.TokenAdvice;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.offers.ProposedCommitment;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.formats.Spelling;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Parameters;

/** A command about the ways to do one of a plan's workloads. */
abstract class WorkloadCommand extends PlanCommand {
    @Parameters(index = "1", paramLabel = "WORKLOAD", description = "A workload's id, or its name.")
    private String workload = "";

    abstract void report(Comparison comparison);

    abstract void report(TokenAdvice advice);

    @Override
    final int run(PlanningInputs inputs) {
        List<Item> all = Stream.<Item>concat(
                        inputs.plan().workloads().stream(), inputs.plan().tokenWorkloads().stream())
                .toList();
        List<Item> named = all.stream()
                .filter(candidate -> candidate.id().equals(workload))
                .findFirst()
                .map(List::of)
                .orElseGet(() -> all.stream()
                        .filter(candidate -> candidate.title().equalsIgnoreCase(workload))
                        .toList());
        if (named.size() != 1) {
            throw new BadInputException(
                    planArgument(),
                    "",
                    named.isEmpty()
                            ? "No workload has the id or name " + Words.quoted(workload) + "."
                                    + Spelling.suggestion(
                                            workload, all.stream().map(Item::id).toList())
                            : named.size() + " workloads have the name " + Words.quoted(workload) + ". Give an id.");
        }
        if (named.get(0) instanceof TokenWorkload tokens) {
            report(TokenAdvice.of(inputs, tokens));
        } else {
            report(Comparison.of(inputs, (Workload) named.get(0)));
        }
        return 0;
    }

    /** Such as {@code Pretrain: 64 × H100 for 300 h, 1 Feb to 28 Feb}. */
    static String demandOf(Comparison comparison) {
        Workload job = comparison.workload();
        PlanningInputs inputs = comparison.inputs();
        return heading(inputs)
                + TextTable.printable(job.title() + ": " + comparison.demand().describe(inputs.plan())) + "\n\n";
    }

    /** Adds the fields that say which row this is. */
    static ObjectNode identify(ObjectNode json, Offer offer) {
        ProposedCommitment commitment = offer.commitment();
        return json.put("option", offer.bought().id())
                .put("capacityOption", offer.option().id())
                .put("termStart", commitment == null ? null : commitment.start().toString())
                .put(
                        "termEnd",
                        commitment == null ? null : commitment.term().end().toString())
                .put("years", commitment == null ? null : commitment.years())
                .put("committedNodes", commitment == null ? null : commitment.nodes())
                .put("machine", offer.machine().name())
                .put(
                        "region",
                        offer.offering().region().isEmpty()
                                ? null
                                : offer.offering().region())
                .put(
                        "reservation",
                        offer.idleIn() == null ? null : offer.idleIn().id())
                .put("cost", offer.cost() == null ? null : offer.cost().dollars())
                .put(
                        "expectedCost",
                        Optional.ofNullable(offer.expected().total())
                                .map(Money::dollars)
                                .orElse(null));
    }

    static void addReasons(ObjectNode json, List<Objection> objections) {
        ArrayNode codes = json.putArray("reasons");
        objections.stream().map(objection -> objection.code().id()).distinct().forEach(codes::add);
        ArrayNode sentences = json.putArray("messages");
        objections.forEach(objection -> sentences.add(objection.sentence()));
    }

    static String reasonsOf(List<Objection> objections) {
        return objections.stream().map(Objection::sentence).collect(Collectors.joining(" "));
    }
}
