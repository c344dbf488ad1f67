package gpuplan.engine.checks;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.eligibility.Ceilings;
import gpuplan.engine.eligibility.Code;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.plan.Quota;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Load;
import java.util.Comparator;
import java.util.function.Consumer;

/** Whether the plan stays within the user's quotas and the providers' caps. */
final class CeilingChecks {
    private final Situation situation;
    private final Ceilings ceilings;
    private final Consumer<Finding> findings;

    CeilingChecks(Schedule schedule, Ceilings ceilings, Consumer<Finding> findings) {
        this.situation = schedule.situation();
        this.ceilings = ceilings;
        this.findings = findings;
    }

    void run() {
        for (Quota quota : situation.plan().quotas()) {
            Ceilings.Use use = ceilings.use(quota);
            use.load()
                    .peak()
                    .filter(peak -> peak.count() > quota.gpus())
                    .ifPresent(peak -> findings.accept(new Finding(
                            Code.OVER_QUOTA,
                            culprit(use, peak).item(),
                            "The plan needs " + Words.number(peak.count()) + " " + quota.accelerator()
                                    + " GPUs at once in " + quota.region() + " from " + day(peak) + ", but your "
                                    + situation
                                            .catalog()
                                            .rules()
                                            .option(quota.option())
                                            .title() + " quota there is " + Words.number(quota.gpus()) + ".",
                            null)));
        }
        ceilings.nodeUse().forEach((id, use) -> {
            BuyingOption option = situation.catalog().rules().option(id);
            int cap = requireNonNull(option.mostNodesAtOnce());
            use.load().steps().stream()
                    // What the provider has already sold is within whatever limit it set for this customer.
                    .filter(step -> step.count() > cap && !culprit(use, step).booked())
                    .findFirst()
                    .ifPresent(step -> findings.accept(new Finding(
                            Code.OVER_PROVIDER_LIMIT,
                            culprit(use, step).item(),
                            "The plan holds " + Words.count(step.count(), option.label() + " node") + " on " + day(step)
                                    + ", but " + option.cloud().label() + " allows an organisation " + cap
                                    + " at once.",
                            null)));
        });
    }

    /** The last to arrive among those that can still be changed. */
    private static Ceilings.Claim culprit(Ceilings.Use use, Load.Step step) {
        return use.claims().stream()
                .filter(claim -> claim.window().overlaps(step.window()))
                .max(Comparator.comparing((Ceilings.Claim claim) -> !claim.booked())
                        .thenComparing(claim -> claim.window().start()))
                .orElseThrow();
    }

    private String day(Load.Step step) {
        return Dates.day(step.window().start(), situation.zone());
    }
}
