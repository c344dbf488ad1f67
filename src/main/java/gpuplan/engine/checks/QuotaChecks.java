package gpuplan.engine.checks;

import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Quota;
import gpuplan.model.text.Words;
import gpuplan.model.time.Load;
import java.util.Comparator;

/** Whether the plan stays within the user's quotas and the providers' caps. */
final class QuotaChecks extends CheckGroup {

    QuotaChecks(Scope scope) {
        super(scope, Finding.WHOLE_PLAN);
    }

    void quotasAndProviderCapsHold() {
        for (QuotaUsage.Limit limit : market.quotaUsage().limits()) {
            if (limit.quota() != null) {
                checkQuota(limit, limit.quota());
            } else {
                checkCap(limit, limit.option());
            }
        }
    }

    private void checkQuota(QuotaUsage.Limit limit, Quota quota) {
        limit.load()
                .peak()
                .filter(peak -> peak.count() > limit.most())
                .ifPresent(peak -> report(
                        limit,
                        peak,
                        "The plan needs " + Words.number(peak.count()) + " " + quota.accelerator() + " GPUs at once in "
                                + quota.region() + " from " + day(peak.window().start()) + ", but your "
                                + limit.option().title() + " quota there is " + Words.number(limit.most()) + "."));
    }

    /** What the provider has already sold is within whatever limit it set for this customer. */
    private void checkCap(QuotaUsage.Limit limit, BuyingOption option) {
        limit.load().steps().stream()
                .filter(step ->
                        step.count() > limit.most() && !culprit(limit, step).booked())
                .findFirst()
                .ifPresent(step -> report(
                        limit,
                        step,
                        "The plan holds " + Words.count(step.count(), option.label() + " node") + " on "
                                + day(step.window().start()) + ", but "
                                + option.provider().label() + " allows an organisation " + limit.most() + " at once."));
    }

    private void report(QuotaUsage.Limit limit, Load.Step step, String message) {
        add(new Finding(limit.codeWhenPassed(), culprit(limit, step).item(), message));
    }

    /** The claim to blame for an excess: the last to start of those not booked, or of all if all are booked. */
    private static QuotaUsage.Claim culprit(QuotaUsage.Limit limit, Load.Step step) {
        return limit.claims().stream()
                .filter(claim -> claim.window().overlaps(step.window()))
                .max(Comparator.comparing((QuotaUsage.Claim claim) -> !claim.booked())
                        .thenComparing(claim -> claim.window().start()))
                .orElseThrow();
    }
}
