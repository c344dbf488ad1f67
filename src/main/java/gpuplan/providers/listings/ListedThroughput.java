package gpuplan.providers.listings;

import gpuplan.model.demand.TokenWay;
import java.time.Instant;

/**
 * Bedrock Provisioned Throughput, as it is listed.
 *
 * @param modelId Bedrock's own, such as {@code meta.llama3-1-70b-instruct-v1:0}
 */
public record ListedThroughput(String name, String modelId, int units, TokenWay way, Instant created) {}
