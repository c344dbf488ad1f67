package gpuplan.engine.checks;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Quota;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Load;
import java.util.Comparator;
import java.util.function.Consumer;

/** Whether the plan stays within the user's quotas and the providers' caps. */
final class QuotaChecks {
    private final PlanningInputs inputs;
    private final QuotaUsage quotaUsage;
    private final Consumer<Finding> findings;

    QuotaChecks(Schedule schedule, QuotaUsage quotaUsage, Consumer<Finding> findings) {
        this.inputs = schedule.inputs();
        this.quotaUsage = quotaUsage;
        this.findings = findings;
    }

    void run() {
        for (Quota quota : inputs.plan().quotas()) {
            QuotaUsage.Limit use = quotaUsage.use(quota);
            use.load()
                    .peak()
                    .filter(peak -> peak.count() > quota.gpus())
                    .ifPresent(peak -> findings.accept(new Finding(
                            FindingCode.OVER_QUOTA,
                            culprit(use, peak).item(),
                            "The plan needs " + Words.number(peak.count()) + " " + quota.accelerator()
                                    + " GPUs at once in " + quota.region() + " from " + day(peak) + ", but your "
                                    + inputs.catalog()
                                            .rules()
                                            .option(quota.option())
                                            .title() + " quota there is " + Words.number(quota.gpus()) + ".",
                            null)));
        }
        quotaUsage.nodeUse().forEach((id, use) -> {
            BuyingOption option = inputs.catalog().rules().option(id);
            int cap = requireNonNull(option.mostNodesAtOnce());
            use.load().steps().stream()
                    // What the provider has already sold is within whatever limit it set for this customer.
                    .filter(step -> step.count() > cap && !culprit(use, step).booked())
                    .findFirst()
                    .ifPresent(step -> findings.accept(new Finding(
                            FindingCode.OVER_PROVIDER_LIMIT,
                            culprit(use, step).item(),
                            "The plan holds " + Words.count(step.count(), option.label() + " node") + " on " + day(step)
                                    + ", but " + option.provider().label() + " allows an organisation " + cap
                                    + " at once.",
                            null)));
        });
    }

    /** The last to arrive among those that can still be changed. */
    private static QuotaUsage.Claim culprit(QuotaUsage.Limit use, Load.Step step) {
        return use.claims().stream()
                .filter(claim -> claim.window().overlaps(step.window()))
                .max(Comparator.comparing((QuotaUsage.Claim claim) -> !claim.booked())
                        .thenComparing(claim -> claim.window().start()))
                .orElseThrow();
    }

    private String day(Load.Step step) {
        return Dates.day(step.window().start(), inputs.zone());
    }
}
