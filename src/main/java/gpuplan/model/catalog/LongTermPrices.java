package gpuplan.model.catalog;

import gpuplan.model.money.Price;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The price lists for commitments and for Bedrock. Both are sparse.
 *
 * @param committed per node-hour, with nothing paid up front
 */
public record LongTermPrices(Map<RateKey, Price> committed, List<HostedModel> models) {
    public Optional<HostedModel> model(String name) {
        return models.stream().filter(model -> model.name().equals(name)).findFirst();
    }
}
