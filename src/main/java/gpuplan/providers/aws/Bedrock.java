package gpuplan.providers.aws;

import static gpuplan.providers.tools.Command.bills;
import static gpuplan.providers.tools.Command.givesUp;
import static gpuplan.providers.tools.Command.reads;
import static java.util.Objects.requireNonNull;

import gpuplan.engine.actions.ActionKind;
import gpuplan.formats.json.JsonValue;
import gpuplan.model.demand.TokenWay;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.providers.listings.ListedThroughput;
import gpuplan.providers.listings.ListedValues;
import gpuplan.providers.listings.ParseResult;
import gpuplan.providers.tools.Command;
import gpuplan.providers.tools.Quoting;
import java.util.List;

/**
 * Provisioned Throughput: its commands and its listing. Each command asks for the region, because the plan does not
 * say where tokens are served, and the client's default could be the wrong one to buy in.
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

    static void read(JsonValue json, ParseResult<ListedThroughput> found) {
        String name = json.get("provisionedModelName").text();
        String state = json.get("status").text();
        if (state.equals("Failed")) {
            found.skip(name, "It failed, and holds no units.");
        } else if (!state.matches("Creating|InService|Updating")) {
            found.unknownState(name, state);
        } else {
            TokenWay way = switch (json.text("commitmentDuration")) {
                case "" -> TokenWay.NO_TERM;
                case "OneMonth" -> TokenWay.ONE_MONTH;
                case "SixMonths" -> TokenWay.SIX_MONTHS;
                default -> throw json.get("commitmentDuration").problem("Expected OneMonth or SixMonths.");
            };
            String model = json.find("foundationModelArn")
                    .orElseGet(() -> json.get("modelArn"))
                    .text();
            found.add(new ListedThroughput(
                    name,
                    ListedValues.lastPart(model),
                    ListedValues.count(json.get("modelUnits")),
                    way,
                    json.get("creationTime").instant()));
        }
    }
}
