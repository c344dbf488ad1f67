package gpuplan.providers.listings;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.demand.TokenWay;
import java.time.Instant;

/**
 * Bedrock Provisioned Throughput, as {@code list-provisioned-model-throughputs} prints it.
 *
 * @param modelId Bedrock's own, such as {@code meta.llama3-1-70b-instruct-v1:0}
 */
record ListedThroughput(String name, String modelId, int units, TokenWay way, Instant created) {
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
            found.items()
                    .add(new ListedThroughput(
                            name,
                            ListedReservation.lastPart(model),
                            ListedReservation.count(json.get("modelUnits")),
                            way,
                            json.get("creationTime").instant()));
        }
    }
}
