package gpuplan.engine.fit;

import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Shortage;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The answer to a request in one sentence. */
final class AnswerWording {
    private static final int MOST_NAMED = 2;

    private AnswerWording() {}

    static Fit.Answer of(Way way) {
        String cost = costOf(way.extraCost());
        String budget = budgetOf(way);
        if (way.isBlocked()) {
            return new Fit.Answer(
                    "Not as the plan stands:", "it would fit " + terms(way) + ", but an error would stop it.");
        }
        if (way.isLate()) {
            return new Fit.Answer("Yes, but late:", lateness(way) + ", " + terms(way) + ".");
        }
        if (!way.isHarmless()) {
            return new Fit.Answer("Yes, " + cost + ",", "but only if " + harmsOf(way) + budget + ".");
        }
        List<String> others = new ArrayList<>();
        if (way.credits().signum() > 0) {
            others.add(way.credits().whole() + " of credits");
        }
        if (way.shortfall().signum() > 0) {
            others.add(way.shortfall().whole() + " that a spend commitment would cost anyway");
        }
        String paidBy = others.isEmpty() ? "" : ", with " + Words.list(others, "and");
        return new Fit.Answer("Yes, " + cost + ",", how(way) + paidBy + budget + ".");
    }

    /** For a request that nothing runs in time. */
    static Fit.Answer no(String reason, Optional<Way> late) {
        return new Fit.Answer(
                "No:",
                reason
                        + late.map(way -> "; " + lateness(way) + ", " + terms(way))
                                .orElse("")
                        + ".");
    }

    /** Runs that outlast or overfill a reservation leave no work unplaced, and yet lack GPUs. */
    static Fit.Answer nothingLeft(Request request) {
        ResolvedWorkload placed = request.schedule().workload(request.id());
        return new Fit.Answer(
                "Nothing to fit:",
                placed.title()
                        + (Shortage.of(request.schedule(), placed).exists()
                                ? " is placed, but its reservation is too short or too small, so extend that or move its runs."
                                : " has GPUs for all of its work."));
    }

    /** Such as "for $4,200, if Evals loses 96 GPU-hours, which leaves the plan $200 over budget". */
    private static String terms(Way way) {
        String harms = harmsOf(way);
        return costOf(way.extraCost()) + (harms.isEmpty() ? "" : ", if " + harms) + budgetOf(way);
    }

    private static String harmsOf(Way way) {
        List<String> harms =
                Lists.without(way.affected().stream().map(Affected::harm).toList(), String::isEmpty);
        return harms.isEmpty() ? "" : Words.list(harms, "and");
    }

    private static String budgetOf(Way way) {
        return way.overBudget() ? ", which leaves the plan " + WayWording.excessOf(way) : "";
    }

    private static String costOf(Total extra) {
        if (!extra.complete()) {
            return extra.isUnknown()
                    ? "at an unknown cost"
                    : "for at least " + extra.known().whole();
        }
        if (extra.known().signum() < 0) {
            return "at a saving of " + Money.ZERO.minus(extra.known()).whole();
        }
        return extra.known().signum() == 0 ? "at no extra cost" : "for " + extra.whole();
    }

    private static String how(Way way) {
        List<String> clauses = way.affected().stream().map(Affected::clause).toList();
        if (clauses.size() > MOST_NAMED + 1) {
            clauses = Lists.plus(clauses.subList(0, MOST_NAMED), (clauses.size() - MOST_NAMED) + " others move");
        }
        String condition = clauses.isEmpty() ? "" : "if " + Words.list(clauses, "and");
        if (way.kind() == Way.Kind.MAKE_ROOM) {
            return condition;
        }
        String certainty = way.guarantee() == Guarantee.BOOKED
                ? ""
                : way.guarantee() == Guarantee.ONCE_BOOKED
                        ? " once that is booked"
                        : " (" + Words.percent(way.chance().value()) + " chance of getting the GPUs, "
                                + way.chance().basis() + ")";
        return (way.kind() == Way.Kind.IDLE ? "in idle time on " : "on ")
                + way.text().where()
                + certainty
                + (condition.isEmpty() ? "" : ", " + condition);
    }

    private static String lateness(Way way) {
        return "it can run " + Dates.daysOfWork(way.window(), way.after().zone()) + ", "
                + EffectWording.length(way.lateBy()) + " late";
    }

    /** Why nothing runs it in time, without a full stop. */
    static String obstacle(Request request, Judge judge) {
        Demand demand = request.demand();
        Workload workload = request.workload();
        Schedule schedule = request.schedule();
        ZoneId zone = request.before().zone();
        Duration left = Window.between(demand.notBefore(), request.deadline()).length();
        String deadline = "its deadline of " + Dates.lastDay(request.deadline(), zone);
        if (!request.deadline().isAfter(schedule.now())) {
            return deadline + " has passed";
        }
        if (demand.isDone()) {
            return "it has nothing left to run between its dates";
        }
        if (Request.canFinishLate(workload) && left.compareTo(demand.work()) < 0) {
            return "it needs " + EffectWording.length(demand.work()) + " from " + Dates.day(demand.notBefore(), zone)
                    + ", which passes " + deadline;
        }
        return judge.firstRefusal()
                .or(() -> nearestMiss(request))
                .map(sentence -> sentence.replaceFirst("\\.$", ""))
                .orElse("nothing that is held or on sale has " + workload.accelerator());
    }

    /** What stands against the offer that has the least against it. */
    private static Optional<String> nearestMiss(Request request) {
        return request.before().market().allOffers(request.demand()).stream()
                .filter(offer -> !offer.isEligible())
                .min(Comparator.comparing((Offer offer) -> offer.has(FindingCode.NOT_OFFERED))
                        .thenComparing(offer -> offer.objections().size())
                        .thenComparing(Offer.CHEAPEST))
                .map(offer -> "nothing that is held has room, and nothing on sale can run it. The nearest is "
                        + offer.title() + ": " + offer.objections().get(0).sentence());
    }
}
