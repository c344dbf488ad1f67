package gpuplan.providers.tools;

import gpuplan.engine.actions.ActionRules;
import gpuplan.engine.actions.Subject;
import gpuplan.engine.actions.Subject.Order;
import java.util.Optional;

/**
 * All that is code about one provider. Each default is what a provider with no package of its own gets: it is planned,
 * costed and given actions, but has no commands, Terraform, listings or price feed.
 */
public interface ProviderTools extends ActionRules {
    /** The commands for what an action is about. */
    default Optional<ProviderCommands> commandsFor(Subject subject) {
        return Optional.empty();
    }

    default Optional<ProviderTerraform> terraform() {
        return Optional.empty();
    }

    /** Empty where SkyPilot's name for the provider is not known. */
    default Optional<SkyPilotResource> skyPilotResource(Order order) {
        return Optional.empty();
    }

    default Optional<PriceFeed> priceFeed() {
        return Optional.empty();
    }
}
