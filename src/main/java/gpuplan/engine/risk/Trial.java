package gpuplan.engine.risk;

import gpuplan.engine.fallback.GpuMarket;
import gpuplan.model.plan.Quota;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One way in which the period might go: which reservations are obtained, and then each job in turn. */
final class Trial {
    /** In hours. Less than this is the rounding of what people type. */
    static final double NEGLIGIBLE = 0.011;

    final Script script;
    final Dice dice;
    private final boolean[] obtained;
    private final Journey[] journeys;
    private final List<Script.Claim> furtherClaims = new ArrayList<>();
    private double cost;

    Trial(Script script, long seed, int number) {
        this.script = script;
        dice = new Dice(seed, number, script.correlation());
        obtained = new boolean[script.bookings().size()];
        journeys = new Journey[script.jobs().size()];
        cost = script.cost();
        for (int index = 0; index < obtained.length; index++) {
            Script.Booking booking = script.bookings().get(index);
            obtained[index] = (booking.extended() < 0 || obtained[booking.extended()])
                    && grants(booking.request(), booking.start());
            cost -= obtained[index] ? 0 : booking.refund();
        }
        for (int index = 0; index < journeys.length; index++) {
            journeys[index] = new Journey(this, script.jobs().get(index));
            journeys[index].travel();
            cost += journeys[index].extraCost();
        }
    }

    double cost() {
        return cost;
    }

    Journey journey(int job) {
        return journeys[job];
    }

    boolean isObtained(int booking) {
        return obtained[booking];
    }

    boolean grants(Dice.Request request, double start) {
        return dice.grants(request, GpuMarket.weekOf(script.nowEpochSecond() + Math.round(start * 3600)));
    }

    /** Whether a fallback fits in its quotas, beside what the plan still has and what other fallbacks have taken. */
    boolean hasQuota(Script.Step step, double start, double end) {
        for (Quota quota : step.quotas()) {
            List<Script.Claim> standing = Stream.concat(script.quotaClaims().stream(), furtherClaims.stream())
                    .filter(claim ->
                            claim.quota().equals(quota) && claim.start() < end && start < claim.end() && stands(claim))
                    .toList();
            long peak = standing.stream()
                    .mapToLong(arrival -> standing.stream()
                            .filter(claim -> claim.start() <= Math.max(start, arrival.start())
                                    && Math.max(start, arrival.start()) < claim.end())
                            .mapToLong(Script.Claim::gpus)
                            .sum())
                    .max()
                    .orElse(0);
            if (peak + step.gpus() > quota.gpus()) {
                return false;
            }
        }
        return true;
    }

    private boolean stands(Script.Claim claim) {
        return claim.booking() >= 0
                ? obtained[claim.booking()]
                : claim.job() < 0 || journeys[claim.job()] == null || journeys[claim.job()].keptToThePlan();
    }

    void takeQuota(Script.Step step, double start, double end) {
        step.quotas().forEach(quota -> furtherClaims.add(new Script.Claim(quota, start, end, step.gpus(), -1, -1)));
    }
}
