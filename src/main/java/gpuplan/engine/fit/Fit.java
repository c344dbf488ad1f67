package gpuplan.engine.fit;

import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The ways to say yes to one request.
 *
 * @param before the plan with the request in it, and its work still left
 * @param ways the best first; empty if there is none, or no work is left
 */
public record Fit(Evaluation before, Workload request, List<Way> ways, Answer answer) {

    /**
     * The answer in one sentence.
     *
     * @param verdict its first words, such as "Yes, at no extra cost,"
     * @param rest what follows them after a space
     */
    public record Answer(String verdict, String rest) {

        public String sentence() {
            return verdict + " " + rest;
        }
    }

    /** For a request that is new to the plan, or that replaces the workload with its id. */
    public static Fit of(PlanningInputs inputs, Workload request) {
        return of(Evaluation.of(inputs.with(new PutItem(request).applyTo(inputs.plan()))), request.id());
    }

    /** For the work that one of the plan's workloads has left. */
    public static Fit of(Evaluation before, String id) {
        Demand demand = Demand.leftBy(before.schedule(), before.schedule().workload(id));
        List<Way> ways = Stream.concat(
                        before.market().firstIdleOffer(demand).stream(), before.market().cheapestOffer(demand).stream())
                .map(offer -> {
                    Evaluation after = Evaluation.of(
                            before.inputs().with(offer.edit(before.plan()).applyTo(before.plan())));
                    return new Way(
                            offer.buysNothing() ? Way.Kind.IDLE : Way.Kind.BUY,
                            after,
                            Total.of(offer.adds()),
                            Money.ZERO,
                            offer.running().orElseThrow(),
                            Duration.ZERO,
                            Guarantee.of(offer, before.now()),
                            after.market()
                                    .odds()
                                    .chanceOfAll(after.schedule().workload(id).runs()),
                            true,
                            false,
                            List.of(),
                            new Way.Text(offer.title(), offer.title(), "", "Nothing else moves.", ""));
                })
                .sorted(Way.BEST)
                .toList();
        return new Fit(
                before,
                demand.workload(),
                ways,
                ways.isEmpty() ? new Answer("No:", "nothing can run it in time.") : new Answer("Yes,", "it fits."));
    }

    public Optional<Way> best() {
        return ways.stream().findFirst();
    }

    /** What is asked for, such as "32 × H100 for 72 h, 15 Feb to 19 Feb". */
    public String asked() {
        return Demand.leftBy(before.schedule(), before.schedule().workload(request.id()))
                .describe(before.schedule());
    }

    /** A short plain text for the person who asked, on the best way, or on why there is none. */
    public String reply() {
        return answer.sentence();
    }

    /** The same, on the way that was chosen. */
    public String reply(Way way) {
        return way.text().title();
    }
}
