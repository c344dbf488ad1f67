package gpuplan.ui.autoplan;

import gpuplan.engine.optimize.Proposal;
import gpuplan.engine.optimize.bound.SolutionQuality;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a goal's card says. The money is known from the first plan on, and the rest once there is a proposal.
 *
 * @param plan the plan that is being auto-planned
 */
record CardText(Plan plan, Optional<SolutionQuality> quality, Optional<Proposal> proposal) {
    private static final String NOT_YET = "–";

    String expensed() {
        return quality.map(best -> best.spend().expensed().whole()).orElse(NOT_YET);
    }

    /** Follows the expense: "of $3,000,000 budget". */
    String budget() {
        return quality.isEmpty()
                ? ""
                : plan.budget() == null
                        ? "this " + plan.period().noun(plan.timeZone())
                        : "of " + new Money(plan.budget()).whole() + " budget";
    }

    /** Stands under the expense: "After credits; $88,490 before". Empty for a plan with no credit and no shortfall. */
    Optional<String> deals() {
        return quality.map(SolutionQuality::spend)
                .map(spend -> Stream.of(
                                plan.credits().isEmpty()
                                        ? ""
                                        : spend.credits().signum() == 0
                                                ? "No credit is used"
                                                : "After credits; "
                                                        + spend.beforeCredits().whole() + " before",
                                spend.shortfall().signum() == 0
                                        ? ""
                                        : "With a shortfall of "
                                                + spend.shortfall().whole())
                        .filter(line -> !line.isEmpty())
                        .collect(Collectors.joining("\n")))
                .filter(text -> !text.isEmpty());
    }

    boolean isOverBudget() {
        BigDecimal budget = plan.budget();
        return budget != null
                && quality.filter(best -> best.spend().expensed().known().exceeds(new Money(budget)))
                        .isPresent();
    }

    String newSpend() {
        return quality.map(best -> best.spend().newSpend().whole() + " new spend"
                        + proposal.map(CardText::saving).orElse(", best so far"))
                .orElse("");
    }

    /** Such as " · saves $63,805". Leaving work out is no saving. */
    private static String saving(Proposal done) {
        Total extra = done.extraCost();
        boolean saves = extra.complete()
                && extra.known().signum() < 0
                && done.leftOut().isEmpty()
                && done.trimmed().isEmpty();
        return saves ? " · saves " + Money.ZERO.minus(extra.known()).whole() : "";
    }

    /** How the three amounts are related. */
    Optional<String> aboutTheMoney() {
        return quality.map(SolutionQuality::spend)
                .map(spend -> "Expensed this " + plan.period().noun(plan.timeZone()) + ": "
                        + spend.expensed().whole()
                        + (spend.credits().signum() == 0
                                ? ""
                                : " (" + spend.beforeCredits().whole() + " less "
                                        + spend.credits().whole() + " of credits)")
                        + "\nCost over every item's whole life: " + spend.cost().whole()
                        + (spend.keptCredit().signum() == 0
                                ? ""
                                : ", before " + spend.keptCredit().whole() + " of credit that could be spent later")
                        + "\nLess what can no longer be avoided: "
                        + spend.cost().minus(spend.newSpend()).known().whole()
                        + "\nNew spend: " + spend.newSpend().whole()
                        + (spend.relief().signum() <= 0
                                ? ""
                                : " (priced at " + spend.newAtItsPrice().whole() + ", less "
                                        + spend.relief().whole() + " that would be lost anyway)")
                        + (spend.newBeforePeriod().signum() > 0
                                ? ", of which " + spend.newBeforePeriod().whole() + " is for time before this "
                                        + plan.period().noun(plan.timeZone())
                                : ""));
    }

    Optional<String> proof() {
        String cut = proposal.filter(Proposal::cutShort).isPresent() ? ". Cut short by the time limit" : "";
        return quality.map(best -> best.verdict() + cut);
    }

    Optional<String> aboutTheProof() {
        return quality.filter(SolutionQuality::isProved)
                .map(best -> "No plan of this work has under "
                        + best.leastNewSpend().whole() + " of new spend. " + SolutionQuality.BOUND_ASSUMES);
    }

    /** Such as "3 regions · 1 left out · 2 pools trimmed · 4 fixed". */
    String reach() {
        return proposal.map(done -> Words.count(done.regions().size(), "region")
                        + (done.leftOut().isEmpty()
                                ? ""
                                : " · " + Words.number(done.leftOut().size()) + " left out")
                        + (done.trimmed().isEmpty()
                                ? ""
                                : " · " + Words.count(done.trimmed().size(), "pool") + " trimmed")
                        + (done.leftOut().isEmpty() && done.trimmed().isEmpty() ? " · nothing left out" : "")
                        + (done.fixedWork().isEmpty()
                                ? ""
                                : " · " + Words.number(done.fixedWork().size()) + " fixed"))
                .orElse("");
    }

    /** The regions by name, what each trimmed pool gets, and the work that is fixed. */
    Optional<String> aboutTheReach() {
        return proposal.map(done -> Stream.of(
                                done.regions().stream()
                                        .map(region -> region.provider().label()
                                                + (region.region().equals(Offering.ANY_REGION)
                                                        ? ""
                                                        : " " + region.region())),
                                done.trimmed().stream()
                                        .map(pool -> pool.workload().title() + ": " + pool.text()),
                                done.fixedWork().stream()
                                        .map(work -> work.title() + (work.pinned() ? " is pinned" : " has started")
                                                + ", and stays in place"))
                        .flatMap(lines -> lines)
                        .collect(Collectors.joining("\n")))
                .filter(text -> !text.isEmpty());
    }

    /** The further figures, by name. */
    Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("All the work done, P90", figure(CardText::p90));
        facts.put("Everything gets GPUs", figure(CardText::allRan));
        facts.put(
                "Riskiest must on time",
                figure(done -> done.mustsLeftOut().isEmpty()
                        ? done.leastOnTimeText().map(Words::capitalized).orElse(NOT_YET)
                        : "Left out"));
        facts.put("Against the plan", figure(done -> signed(done.extraCost())));
        return facts;
    }

    /** The facts that matter most, for a card that has room for two lines. */
    Optional<String> brief() {
        return proposal.map(done -> "9 in 10 cost under " + p90(done) + "\nAll get GPUs " + allRan(done) + " · "
                + (done.mustsLeftOut().isEmpty()
                        ? done.leastOnTimeText()
                                .map(chance -> "musts on time " + chance)
                                .orElse("no musts")
                        : "a must is left out"));
    }

    private String figure(Function<Proposal, String> text) {
        return proposal.map(text).orElse(NOT_YET);
    }

    private static String signed(Total extra) {
        return extra.known().signed() + (extra.complete() ? "" : " as priced");
    }

    private static String p90(Proposal done) {
        return done.fullCost().p90().whole();
    }

    private static String allRan(Proposal done) {
        return Proposal.percent(done.risk().allRan());
    }

    /** Such as "In the way of 85%: Pretraining and Evals"; empty for a proposal that has the chance asked for. */
    Optional<String> inTheWay() {
        return proposal.filter(done -> !done.inTheWay().isEmpty())
                .map(done -> "In the way of " + Proposal.percent(done.goal().leastAllRan()) + ": "
                        + Words.someOf(
                                done.inTheWay().stream().map(Workload::title).toList(), 2));
    }

    Optional<String> aboutWhatIsInTheWay() {
        return proposal.map(done -> done.exposed().stream()
                        .map(each -> each.workload().title() + ": " + each.text())
                        .collect(Collectors.joining("\n")))
                .filter(text -> !text.isEmpty());
    }
}
