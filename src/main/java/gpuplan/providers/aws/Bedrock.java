package gpuplan.providers.aws;

import static gpuplan.providers.tools.Command.bills;
import static gpuplan.providers.tools.Command.givesUp;
import static gpuplan.providers.tools.Command.reads;
import static java.util.Objects.requireNonNull;

import gpuplan.engine.actions.ActionKind;
import gpuplan.model.demand.TokenWay;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.providers.tools.Command;
import gpuplan.providers.tools.Quoting;
import java.util.List;

/**
 * The {@code aws} commands for Provisioned Throughput. Each asks for the region, because the plan does not say where
 * tokens are served, and the client's default could be the wrong one to buy in.
 */
final class Bedrock {

    private Bedrock() {}

    static List<Command> commands(ActionKind kind, TokenWorkload work) {
        if (kind == ActionKind.BOOK) {
            return List.of(bills("Buys the units, which are billed until you delete them.")
                    .plus("aws bedrock create-provisioned-model-throughput --region <REGION>")
                    .plus("--provisioned-model-name %s --model-id <MODEL_ID>", Quoting.name(work.id()))
                    .plus("--model-units %s", requireNonNull(work.units()))
                    .plusIf(
                            work.way().termMonths() > 0,
                            "--commitment-duration %s",
                            work.way() == TokenWay.ONE_MONTH ? "OneMonth" : "SixMonths")
                    .plus(
                            "--tags %s",
                            "[{\"key\":\"cost-center\",\"value\":" + Quoting.json(Quoting.tag(work.costCenter()))
                                    + "}]"));
        }
        Command list = reads("Lists your throughput, and when each term ends.")
                .plus("aws bedrock list-provisioned-model-throughputs --region <REGION> --output json");
        return kind == ActionKind.RENEWS
                ? List.of(list)
                : List.of(
                        list,
                        givesUp("Deletes it. AWS refuses this during a term.")
                                .plus("aws bedrock delete-provisioned-model-throughput --region <REGION>")
                                .plus("--provisioned-model-id <PROVISIONED_MODEL_ARN>"));
    }
}
