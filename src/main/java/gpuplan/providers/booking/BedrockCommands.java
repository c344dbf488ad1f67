package gpuplan.providers.booking;

import static gpuplan.providers.booking.Command.Effect.BILLS;
import static gpuplan.providers.booking.Command.Effect.GIVES_UP;
import static gpuplan.providers.booking.Command.Effect.READS;
import static gpuplan.providers.booking.Command.ask;
import static java.util.Objects.requireNonNull;

import gpuplan.engine.actions.ActionKind;
import gpuplan.model.demand.TokenWay;
import gpuplan.model.demand.TokenWorkload;
import java.util.List;

/** The {@code aws} commands for Provisioned Throughput. */
final class BedrockCommands {
    /** The plan does not say where tokens are served, and the client's default region could be the wrong one to buy in. */
    private static final Command.Variable REGION = ask("REGION");

    private BedrockCommands() {}

    static List<Command> of(ActionKind kind, TokenWorkload work) {
        if (kind == ActionKind.BOOK) {
            return List.of(Command.of(
                            BILLS,
                            "Buys the units, which are billed until you delete them.",
                            "aws bedrock create-provisioned-model-throughput --region %s --provisioned-model-name %s --model-id %s --model-units %s",
                            REGION,
                            Quoting.name(work.id()),
                            ask("MODEL_ID"),
                            requireNonNull(work.units()))
                    .plusIf(
                            work.way().termMonths() > 0,
                            "--commitment-duration %s",
                            work.way() == TokenWay.ONE_MONTH ? "OneMonth" : "SixMonths")
                    .plus(
                            "--tags %s",
                            "[{\"key\":\"cost-center\",\"value\":" + Quoting.json(Quoting.tag(work.costCenter()))
                                    + "}]"));
        }
        Command list = Command.of(
                        READS,
                        "Lists your throughput, and when each term ends.",
                        "aws bedrock list-provisioned-model-throughputs --region %s",
                        REGION)
                .printingJson();
        return kind == ActionKind.RENEWS
                ? List.of(list)
                : List.of(
                        list,
                        Command.of(
                                GIVES_UP,
                                "Deletes it. AWS refuses this during a term.",
                                "aws bedrock delete-provisioned-model-throughput --region %s --provisioned-model-id %s",
                                REGION,
                                ask("PROVISIONED_MODEL_ARN")));
    }
}
