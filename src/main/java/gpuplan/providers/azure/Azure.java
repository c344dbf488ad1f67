package gpuplan.providers.azure;

import gpuplan.engine.actions.ProviderQuota;
import gpuplan.engine.actions.Subject;
import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.catalog.Machine;
import gpuplan.providers.tools.PriceFeed;
import gpuplan.providers.tools.ProviderCommands;
import gpuplan.providers.tools.ProviderTerraform;
import gpuplan.providers.tools.ProviderTools;
import gpuplan.providers.tools.SkyPilotResource;
import java.util.Optional;

/** Microsoft Azure. */
public final class Azure implements ProviderTools {
    @Override
    public ProviderQuota quotaOf(Order order, Machine machine) {
        String name = order.isSpot() ? "Spot" : machine.family() + " family";
        return ProviderQuota.named(order, name, ProviderQuota.Unit.VCPUS, "Microsoft.Compute");
    }

    @Override
    public Optional<ProviderCommands> commandsFor(Subject subject) {
        return Optional.of(new AzureCommands());
    }

    @Override
    public Optional<ProviderTerraform> terraform() {
        return Optional.of(new AzureTerraform());
    }

    @Override
    public Optional<SkyPilotResource> skyPilotResource(Order order) {
        String infra = SkyPilotResource.infra("azure", order.region(), order.zone());
        return Optional.of(new SkyPilotResource(infra, order.machineName(), order.nodes(), true, false, false));
    }

    @Override
    public Optional<PriceFeed> priceFeed() {
        return Optional.of(new AzurePriceFeed());
    }
}
