package gpuplan.providers.booking;

import static gpuplan.providers.booking.Command.Effect.CHANGES;
import static gpuplan.providers.booking.Command.Effect.READS;
import static gpuplan.providers.booking.Command.ask;
import static gpuplan.providers.booking.Command.idOr;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.actions.ProviderQuota;
import gpuplan.engine.actions.Subject.QuotaNeed;
import java.util.ArrayList;
import java.util.List;

/** The {@code aws} commands that show a quota and ask for more. */
final class AwsQuotaCommands {
    private AwsQuotaCommands() {}

    static List<Command> of(QuotaNeed need) {
        ProviderQuota quota = need.quota();
        List<Command> commands = new ArrayList<>();
        if (quota.code().isEmpty() || need.coverUnconfirmed()) {
            commands.add(quotas(READS, "Lists the quotas, with their codes.", "list-service-quotas", quota)
                    .plus("--query %s --output text", "Quotas[].[QuotaCode,Value,QuotaName]"));
        } else {
            commands.add(show("Shows the quota as it stands.", quota, quota.code()));
        }
        commands.add(request(
                "Asks for this much in all.", need, idOr(need.coverUnconfirmed() ? "" : quota.code(), "QUOTA_CODE")));
        if (!quota.organizationCode().isEmpty()) {
            commands.add(
                    show("Shows your organization's quota, which applies as well.", quota, quota.organizationCode()));
            commands.add(request(
                    "Asks for as much for the organization. Add what its other accounts hold at the same time.",
                    need,
                    quota.organizationCode()));
        }
        return commands;
    }

    private static Command show(String purpose, ProviderQuota quota, String code) {
        return quotas(READS, purpose, "get-service-quota", quota).plus("--quota-code %s", code);
    }

    private static Command request(String purpose, QuotaNeed need, Object code) {
        return quotas(CHANGES, purpose, "request-service-quota-increase", need.quota())
                .plus("--quota-code %s --desired-value %s", code, requireNonNullElse(need.needed(), ask("VCPUS")));
    }

    private static Command quotas(Command.Effect effect, String purpose, String verb, ProviderQuota quota) {
        return Command.of(
                effect,
                purpose,
                "aws service-quotas " + verb + " --region %s --service-code %s",
                AwsNames.region(quota.region()),
                quota.service());
    }
}
