package gpuplan.providers.gcp;

import gpuplan.engine.actions.ProviderQuota;
import gpuplan.engine.actions.Subject;
import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.catalog.Machine;
import gpuplan.model.rules.Platform;
import gpuplan.providers.tools.ProviderCommands;
import gpuplan.providers.tools.ProviderTerraform;
import gpuplan.providers.tools.ProviderTools;
import gpuplan.providers.tools.SkyPilotResource;
import java.time.Duration;
import java.util.Optional;

/** Google Cloud. */
public final class Gcp implements ProviderTools {
    /** Vertex AI has quotas of its own, except in a reservation, which draws on Compute Engine's. */
    @Override
    public ProviderQuota quotaOf(Order order, Machine machine) {
        String name = (order.option().quotaPool().equals("gcp-spot") ? "preemptible " : "") + machine.accelerator();
        String onVertex = name + " for Vertex AI " + (order.isServing() ? "serving" : "training");
        return order.runsOn(Platform.VERTEX) && !order.isReserved()
                ? ProviderQuota.named(order, onVertex, ProviderQuota.Unit.GPUS, "aiplatform.googleapis.com")
                : ProviderQuota.named(order, name, ProviderQuota.Unit.GPUS, "compute.googleapis.com");
    }

    /** Google wants a future reservation's quota in place two weeks before the start. */
    @Override
    public Optional<Duration> quotaCheckedAhead(Order order) {
        return order.hasFixedDates() ? Optional.of(Duration.ofDays(14)) : Optional.empty();
    }

    @Override
    public Optional<ProviderCommands> commandsFor(Subject subject) {
        return Optional.of(new GcpCommands());
    }

    @Override
    public Optional<ProviderTerraform> terraform() {
        return Optional.of(new GcpTerraform());
    }

    @Override
    public Optional<SkyPilotResource> skyPilotResource(Order order) {
        String infra = SkyPilotResource.infra("gcp", order.region(), order.zone());
        return Optional.of(
                new SkyPilotResource(infra, order.machineName(), order.nodes(), !GcpNames.isTpu(order), true, false));
    }
}
