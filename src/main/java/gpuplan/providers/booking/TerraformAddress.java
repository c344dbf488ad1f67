package gpuplan.providers.booking;

import gpuplan.engine.actions.Orders;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.providers.Providers;
import gpuplan.providers.tools.ProviderTerraform;
import gpuplan.providers.tools.ProviderTerraform.Plugin;
import gpuplan.providers.tools.Quoting;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where a purchase stands in Terraform's state, as in {@code aws_ec2_capacity_reservation.gpuplan-held}. Users' states
 * hold these, so they must never change.
 */
public record TerraformAddress(String type, String name) implements Comparable<TerraformAddress> {
    private static final List<Plugin> PLUGINS = Providers.all()
            .flatMap(tools -> tools.terraform().stream())
            .map(ProviderTerraform::plugin)
            .toList();

    private static final Pattern NAME = Pattern.compile(Quoting.PREFIX + "[a-z0-9-]+");

    /** The addresses under which any item of a plan or of its baselines could have been bought. */
    static List<TerraformAddress> ofEverythingIn(Schedule schedule) {
        Stream<TerraformAddress> items = Stream.concat(
                        Stream.of(schedule.plan()),
                        schedule.plan().baselines().stream().map(Baseline::plan))
                .flatMap(TerraformAddress::ofReservationsAndCommitments);
        Stream<TerraformAddress> runs = schedule.runs()
                .filter(run -> run.reservation() == null)
                .flatMap(run -> of(run.option().id(), Orders.keyOf(run)));
        return Stream.concat(items, runs).toList();
    }

    private static Stream<TerraformAddress> ofReservationsAndCommitments(Plan plan) {
        return Stream.concat(
                plan.reservations().stream()
                        .filter(reservation -> reservation.extendsId() == null)
                        .flatMap(reservation -> of(reservation.offering().option(), reservation.id())),
                plan.commitments().stream().flatMap(commitment -> of(commitment.option(), commitment.id())));
    }

    static Stream<TerraformAddress> of(String option, String key) {
        return PLUGINS.stream()
                .flatMap(plugin -> plugin.typesByOption().getOrDefault(option, List.of()).stream())
                .map(type -> new TerraformAddress(type, Quoting.name(key)));
    }

    /** Whether an export could have written it. Any other address found in a file is unsafe to write unquoted. */
    public boolean couldBeExported() {
        return NAME.matcher(name).matches() && plugin().isPresent();
    }

    Optional<Plugin> plugin() {
        return PLUGINS.stream()
                .filter(plugin -> plugin.typesByOption().values().stream().anyMatch(types -> types.contains(type)))
                .findFirst();
    }

    @Override
    public int compareTo(TerraformAddress other) {
        return toString().compareTo(other.toString());
    }

    @Override
    public String toString() {
        return type + "." + name;
    }
}
