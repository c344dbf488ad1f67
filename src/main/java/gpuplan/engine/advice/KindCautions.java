package gpuplan.engine.advice;

import gpuplan.engine.compare.Comparison;
import gpuplan.engine.offers.Leg;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.WorkHours;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.model.util.Ratios;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The cautions that follow from the kind of demand: what a worst case does to a job or a series, and what a layout leaves open. */
final class KindCautions {

    private final PlanningInputs inputs;
    private final Schedule schedule;
    private final Workload workload;
    private final Offer offer;
    private final Comparison comparison;
    private final List<String> sentences = new ArrayList<>();

    KindCautions(Comparison comparison, Offer offer) {
        this.inputs = comparison.inputs();
        this.schedule = comparison.market().schedule();
        this.workload = comparison.workload();
        this.offer = offer;
        this.comparison = comparison;
    }

    List<String> all() {
        Requirement requirement = workload.requirement();
        if (requirement instanceof Requirement.Pool pool) {
            aboutAPool(pool);
            if (Scoring.holdsAPoolsFloor(offer)) {
                aboutTheOverflow();
            }
        } else if (requirement instanceof Requirement.Recurring job) {
            aboutASeries();
            aboutTheWorstOccurrence(job);
        } else {
            aboutAHeldPeak();
            aboutTheOverflow();
            aboutTheCluster();
            aboutTheWorstCase();
        }
        return sentences;
    }

    private void aboutAPool(Requirement.Pool pool) {
        Window ahead = inputs.plan().datesOf(workload).from(inputs.now());
        BigDecimal floor = Hours.of(ahead.length()).multiply(BigDecimal.valueOf(pool.minGpus()));
        if (pool.standing() && floor.compareTo(pool.gpuHours()) > 0) {
            sentences.add("Its floor alone comes to " + Words.number(floor, 0) + " GPU-hours, which is more than the "
                    + Words.number(pool.gpuHours(), 0) + " that it asks for.");
        }
    }

    private void aboutASeries() {
        Offer last = Lists.last(offer.parts());
        if (last.idleIn() != null) {
            return;
        }
        if (last.purchaseModel().paysAsItGoes()) {
            sentences.add("Each occurrence asks for its GPUs afresh, and any request can be refused.");
            return;
        }
        BigDecimal idle = Wording.idleShare(last);
        if (idle.signum() > 0) {
            sentences.add(
                    Words.percent(idle)
                            + " of what it reserves stands idle around its occurrences, unless a pool or other work fills that.");
        }
    }

    private void aboutTheWorstOccurrence(Requirement.Recurring job) {
        Offer last = Lists.last(offer.parts());
        Speed speed = last.speed();
        if (speed == null || job.overrun().isZero()) {
            return;
        }
        Duration extra = speed.timeFor(job.overrun());
        Duration worst = speed.timeFor(job.length().length()).plus(extra);
        List<String> effects = new ArrayList<>();
        if (last.idleIn() == null && last.purchaseModel().paysAsItGoes()) {
            int occurrences =
                    last.legs().stream().mapToInt(leg -> leg.asked().size()).sum();
            Formula more = new Formula.NodeHours(last.nodes(), extra.multipliedBy(occurrences), last.rate());
            effects.add("costs " + Total.of(more.amount()).whole() + " more");
        }
        if (job.repeats().occurrencesIn(inputs.plan().datesOf(workload), inputs.zone()).stream()
                .anyMatch(occurrence -> occurrence.window().length().compareTo(worst) < 0)) {
            effects.add("outlasts its window");
        }
        if (!effects.isEmpty()) {
            sentences.add("At its worst case of " + Words.number(job.length().worstCase(), 1) + " h each time it "
                    + Words.list(effects, "and") + ".");
        }
    }

    /** A held reservation cannot start later, so a ramp pays for its peak throughout. Dated steps do not, but they end. */
    private void aboutAHeldPeak() {
        if (workload.ramp().isEmpty()
                || offer.idleIn() != null
                || offer.rest() != null
                || !offer.purchaseModel().isHeldUntilReleased()) {
            return;
        }
        String dated = comparison.rows().stream()
                .filter(row -> row.isEligible()
                        && row.form() == Offer.Form.IN_STEPS
                        && Offer.BEST_VALUE.compare(row, offer) < 0)
                .min(Offer.BEST_VALUE)
                .map(row -> " " + comparison.titleOf(row) + ", is guaranteed too, for "
                        + row.expectedCostText()
                        + (workload.deadline() == null
                                        && workload.lastsMonths() == null
                                        && Scoring.lapsesUnder(inputs.plan(), workload)
                                ? ". It scores less because it ends and this work has no deadline."
                                : "."))
                .orElse("");
        sentences.add("It holds the ramp's peak from today, so " + Words.percent(Wording.idleShare(offer))
                + " of it stands idle." + dated);
    }

    private void aboutTheOverflow() {
        Offer overflow = Lists.last(offer.parts());
        if (offer.rest() == null
                || overflow.idleIn() != null
                || overflow.purchaseModel().reserves()) {
            return;
        }
        sentences.add("The overflow, of up to " + Words.count(overflow.gpus(), "GPU") + " and "
                + Words.percent(Ratios.of(overflow.gpuHours(), offer.gpuHours()))
                + " of its GPU-hours, is asked for on the day and can be refused.");
        if (!overflow.location().equals(offer.location())) {
            sentences.add(
                    "It runs " + placeOf(offer) + " and " + placeOf(overflow) + ", so it must be set up in both.");
        }
    }

    private static String placeOf(Offer part) {
        return part.isInAnyRegion()
                ? "at " + part.provider().label()
                : "in " + part.offering().region();
    }

    private void aboutTheCluster() {
        List<String> unplaced = offer.reservations().stream()
                .filter(each -> each.zone().isEmpty())
                .map(schedule::titleOf)
                .toList();
        if (offer.form() == Offer.Form.ACROSS_A_CLUSTER && !unplaced.isEmpty()) {
            sentences.add("The zone of " + Words.list(unplaced, "and")
                    + " is not known, so the reservations may not share a network.");
        }
    }

    private void aboutTheWorstCase() {
        WorkHours hours = workload.requirement().hours().orElse(null);
        Speed speed = offer.speed();
        if (hours == null || speed == null || hours.overrun().isZero()) {
            return;
        }
        Duration extra = speed.timeFor(hours.overrun());
        Leg last = Lists.last(offer.legs());
        Instant finish = last.running().end().plus(extra);
        List<String> effects = new ArrayList<>();
        ResolvedReservation idleIn = offer.idleIn();
        if (idleIn != null || offer.purchaseModel().hasFixedDates()) {
            Instant usableUntil = idleIn != null
                    ? offer.reservations().stream()
                            .map(each -> schedule.supply().usableSpan(each).end())
                            .reduce(Instant.MAX, Instants::earlier)
                    : last.paid().end().minus(offer.terms().closing());
            if (finish.isAfter(usableUntil)) {
                effects.add("outlasts the reservation by " + Hours.inDays(Duration.between(usableUntil, finish)));
            }
        } else {
            effects.add("costs "
                    + Total.of(new Formula.NodeHours(offer.nodes(), extra, offer.rate()).amount())
                            .whole() + " more");
        }
        Duration longest = offer.option().longestRun();
        if (longest != null && last.running().length().plus(extra).compareTo(longest) > 0) {
            effects.add("passes the " + Hours.inDays(longest) + " after which a run is stopped");
        }
        if (finish.isAfter(inputs.plan().deadlineOf(workload))) {
            effects.add("misses its deadline");
        }
        if (!effects.isEmpty()) {
            sentences.add("At its worst case of " + Words.number(hours.worstCase(), 1) + " h it "
                    + Words.list(effects, "and") + ".");
        }
    }
}
