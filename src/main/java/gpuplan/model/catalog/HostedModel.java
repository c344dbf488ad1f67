package gpuplan.model.catalog;

import gpuplan.model.money.Price;
import java.util.Map;

/** A model on Bedrock, with those of its prices that are known. */
public record HostedModel(String name, Map<TokenRate, Price> prices) {}
