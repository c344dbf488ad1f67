package gpuplan.engine.optimize;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.optimize.bound.Spend;
import gpuplan.engine.optimize.explain.LeftOut;
import gpuplan.engine.risk.FullCost;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts into words what a proposal's figures do not show. */
final class Remarks {
    private static final int MOST_NAMED = 4;
    private static final int MOST_ERRORS = 3;

    /** A chance that everything gets GPUs is explained in a note if it is below this. */
    private static final double LOW_CHANCE = 0.5;

    private final Proposal proposal;
    private final Evaluation evaluation;
    private final SimulationResult risk;

    Remarks(Proposal proposal) {
        this.proposal = proposal;
        this.evaluation = proposal.evaluation();
        this.risk = proposal.risk();
    }

    List<String> cautions() {
        List<String> cautions = new ArrayList<>();
        named(proposal.mustsLeftOut().stream().map(Workload::title))
                .ifPresent(names -> cautions.add("Must work is left out: " + names + "."));
        for (LeftOut each : proposal.leftOut()) {
            named(each.stranded().stream().map(Workload::title))
                    .ifPresent(names -> cautions.add(each.workload().title() + " is left out, but " + names
                            + " cannot be moved and must follow it."));
        }
        named(proposal.shortOfGoal().stream().map(Remarks::withChance))
                .ifPresent(names -> cautions.add(
                        "No fallback or reservation that was found brings " + names + " to the chance asked for."));
        atRisk().ifPresent(cautions::add);
        named(proposal.inTheWay().stream().map(Workload::title))
                .ifPresent(names -> cautions.add("Everything gets GPUs in " + Proposal.percent(risk.allRan())
                        + " of trials, short of the "
                        + Proposal.percent(proposal.goal().leastAllRan())
                        + " that is planned for. In the way: " + names + "."));
        named(closingSoon())
                .ifPresent(names -> cautions.add(
                        "Booking closes within a day for " + names + ". If that is too soon, plan again tomorrow."));
        named(newContracts())
                .ifPresent(names ->
                        cautions.add("It takes the plan's contract price to hold for any length. Ask for a quote for "
                                + names + "."));
        named(unsignedContracts())
                .ifPresent(
                        names -> cautions.add(
                                "It keeps " + names
                                        + ", which is not signed yet, and does not ask whether it pays. Set the quote beside the clouds for that."));
        String advice = proposal.goal().worstCaseRoom()
                ? "The dates, the budget or what is fixed leave none."
                : "Ask for room for worst cases to keep it.";
        named(evaluation.schedule().workloads().stream().flatMap(workload -> shortOfRoom(workload).stream()))
                .ifPresent(names -> cautions.add("No room is reserved for the worst case of " + names + ". " + advice));
        evaluation.findings(Severity.ERROR).stream()
                .filter(error -> error.code() != FindingCode.UNPLACED)
                .limit(MOST_ERRORS)
                .forEach(error -> cautions.add("Among what is fixed: " + error.message()));
        if (proposal.cutShort()) {
            cautions.add("The time limit cut the search short, so another run may give another proposal.");
        }
        if (!proposal.solved()) {
            cautions.add("The solver's native library could not be loaded, so the bound is weaker.");
        }
        return cautions;
    }

    /** Names the {@code must} work that meets this goal, but would not meet Balanced. */
    private Optional<String> atRisk() {
        double balanced = Goal.BALANCED.leastOnTime();
        Stream<String> risky = Proposal.mustWork(risk)
                .filter(outcome -> !outcome.inDoubt()
                        && outcome.onTime() >= proposal.goal().leastOnTime()
                        && outcome.onTime() < balanced)
                .sorted(Comparator.comparingDouble(SimulationResult.WorkloadOutcome::onTime))
                .map(Remarks::withChance);
        return named(risky)
                .map(names -> "Must work is at risk. The chance of being on time is low for " + names
                        + ". Balanced plans for " + Proposal.percent(balanced) + ".");
    }

    private Stream<String> closingSoon() {
        Instant tomorrow = evaluation.now().plus(Duration.ofDays(1));
        return evaluation.schedule().reservations().stream()
                .filter(draft -> draft.purchaseModel().hasFixedDates()
                        && !draft.isTooLateToBook(evaluation.now())
                        && draft.isTooLateToBook(tomorrow))
                .map(draft -> evaluation.titleOf(draft.id()));
    }

    /** Such as "Acme contract for Pretraining (5 days)". */
    private Stream<String> newContracts() {
        return evaluation.schedule().reservations().stream()
                .filter(draft -> draft.option().isContract()
                        && !proposal.start().plan().reservations().contains(draft.stated()))
                .map(draft -> evaluation.titleOf(draft.id()) + " (" + draft.lengthText() + ")");
    }

    /** Such as "Acme contract ($653,338)". */
    private Stream<String> unsignedContracts() {
        return evaluation.schedule().reservations().stream()
                .filter(each -> each.option().isContract() && each.stated().isQuoted())
                .map(quote -> evaluation.titleOf(quote.id()) + " ("
                        + evaluation.ledger().item(quote.id()).total().whole() + ")");
    }

    private static String withChance(SimulationResult.WorkloadOutcome outcome) {
        return outcome.chain().workload().title() + " (" + Proposal.percent(outcome.onTime()) + ")";
    }

    /** Such as "Pretraining (6 h short)", if the workload's worst case would outlast its last reservation. */
    private Optional<String> shortOfRoom(ResolvedWorkload resolved) {
        Workload workload = resolved.stated();
        ResolvedRun last = resolved.runs().stream()
                .max(Comparator.comparing(run -> run.end()))
                .orElse(null);
        if (workload.worstCaseHours() == null
                || workload.requirement().spansItsDates()
                || last == null
                || last.reservation() == null
                || last.speed() == null
                || last.endsBy(evaluation.now())) {
            return Optional.empty();
        }
        Instant worstEnd =
                last.end().plus(last.speed().timeFor(workload.requirement().overrun()));
        Duration lacking = Duration.between(
                evaluation.schedule().supply().usableSpan(last.reservation()).end(), worstEnd);
        return lacking.toMinutes() > 0
                ? Optional.of(workload.title() + " (" + Hours.text(lacking) + " short)")
                : Optional.empty();
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (!proposal.extraCost().complete()) {
            notes.add("The plan as it stands costs "
                    + Spend.of(proposal.start()).cost().whole() + ", and this "
                    + proposal.quality().cost().whole() + ". The difference compares only what has a known cost.");
        }
        named(proposal.fixedWork().stream().map(Workload::title))
                .ifPresent(names -> notes.add("Pinned or started runs are left in place: " + names
                        + ". The best possible plan leaves them in place too."));
        notes.addAll(aboutDeals());
        Money earlier = proposal.quality().spend().newBeforePeriod();
        if (earlier.signum() > 0) {
            notes.add("Of the new spend, " + earlier.whole() + " is for time before this "
                    + proposal.plan().period().noun(proposal.plan().timeZone())
                    + ". It is not in the expense, and an earlier plan may count it too.");
        }
        Money budget = evaluation.totals().budget();
        FullCost full = proposal.fullCost();
        full.notes().forEach(note -> notes.add(FullCost.NAME + ": " + note));
        if (!proposal.leftOut().isEmpty() || !proposal.trimmed().isEmpty()) {
            notes.add("The P90 and the chance that everything gets GPUs are for the work that is placed.");
        }
        if (budget != null
                && full.p90().known().exceeds(budget)
                && !proposal.quality().spend().expensed().known().exceeds(budget)) {
            notes.add(
                    "The P90 is over the budget, which is held only against the plan as it is expected to go, without fallbacks or overruns.");
        }
        if (!proposal.mustsLeftOut().isEmpty() && risk.allRan() == 0) {
            notes.add("In no trial does everything get GPUs, because must work is left out.");
        } else if (risk.allRan() < LOW_CHANCE && proposal.exposed().isEmpty()) {
            Stream<String> leastLikely = risk.workloads().stream()
                    .filter(outcome -> outcome.ran() < 1)
                    .sorted(Comparator.comparingDouble(SimulationResult.WorkloadOutcome::ran))
                    .limit(MOST_NAMED)
                    .map(outcome ->
                            outcome.chain().workload().title() + " (" + SimulationResult.percent(outcome.ran()) + ")");
            named(leastLikely)
                    .ifPresent(names -> notes.add("Everything gets GPUs in " + SimulationResult.percent(risk.allRan())
                            + " of trials, since one refusal at any priority counts against it. Least likely to get them: "
                            + names + "."));
        }
        if (risk.trials() < Simulation.USUAL_TRIALS) {
            notes.add("There was time for only " + Words.count(risk.trials(), "trial")
                    + ", so the chances are rougher than under What-if.");
        }
        return notes;
    }

    private List<String> aboutDeals() {
        Spend spend = proposal.quality().spend();
        List<String> notes = new ArrayList<>();
        if (spend.relief().signum() > 0) {
            notes.add("What it buys is priced at " + spend.newAtItsPrice().whole() + ". Of that, "
                    + spend.relief().whole()
                    + " would be lost anyway, as expired credit or a shortfall, so the new spend is "
                    + spend.newSpend().whole() + ".");
        }
        if (spend.keptCredit().signum() > 0) {
            notes.add("It uses " + spend.keptCredit().whole() + " of credit that outlives the "
                    + proposal.plan().period().noun(proposal.plan().timeZone())
                    + ". That lowers the expense, but not the new spend, since the credit could be spent later.");
        }
        return notes;
    }

    /** Such as "a, b, c, d and 2 others"; empty if there are no names. */
    private static Optional<String> named(Stream<String> names) {
        List<String> all = names.toList();
        return all.isEmpty() ? Optional.empty() : Optional.of(Words.someOf(all, MOST_NAMED));
    }
}
