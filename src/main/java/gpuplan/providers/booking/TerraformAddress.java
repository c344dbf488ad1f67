package gpuplan.providers.booking;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.schedule.Schedule;
import gpuplan.formats.ProviderNames;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Rulebook;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where a purchase stands in Terraform's state, as in {@code aws_ec2_capacity_reservation.gpuplan-held}. Users' states hold these, so they must never change. */
public record TerraformAddress(String type, String name) implements Comparable<TerraformAddress> {
    private static final String SAVINGS_PLAN = "aws_savingsplans_savings_plan";

    /** The resource types that {@link Terraform} buys each option with. */
    private static final Map<String, List<String>> TYPES_BY_OPTION = Map.of(
            "aws-capacity-block", List.of("aws_ec2_capacity_block_reservation"),
            "aws-capacity-reservation", List.of("aws_ec2_capacity_reservation"),
            "gcp-calendar", List.of("google_compute_future_reservation"),
            "gcp-future-reservation", List.of("google_compute_future_reservation"),
            "gcp-reservation", List.of("google_compute_reservation"),
            "gcp-flex-start",
                    List.of(
                            "google_compute_instance_template",
                            "google_compute_instance_group_manager",
                            "google_compute_resize_request"),
            "azure-capacity-reservation",
                    List.of("azurerm_capacity_reservation_group", "azurerm_capacity_reservation"));

    private static final Pattern NAME = Pattern.compile(ProviderNames.PREFIX + "[a-z0-9-]+");

    /** A Terraform provider, with the oldest version that has all the resources and arguments used: savings plans for AWS, and a future reservation's zone and Flex-start for Google. */
    enum Plugin {
        AWS("aws", "6.29.0"),
        AZURE("azurerm", "4.0"),
        GOOGLE("google-beta", "7.41.0");

        private final String localName;
        private final String oldest;

        Plugin(String localName, String oldest) {
            this.localName = localName;
            this.oldest = oldest;
        }

        String localName() {
            return localName;
        }

        String requirement() {
            return "{ source = \"hashicorp/" + localName + "\", version = \">= " + oldest + "\" }";
        }
    }

    /** The addresses under which the items of a plan and of its baselines could have been bought, whatever their status is now. */
    static List<TerraformAddress> ofEverythingIn(Schedule schedule) {
        Rulebook rules = schedule.inputs().catalog().rules();
        Stream<TerraformAddress> items = Stream.concat(
                        Stream.of(schedule.plan()),
                        schedule.plan().baselines().stream().map(Baseline::plan))
                .flatMap(version -> ofReservationsAndCommitments(version, rules));
        Stream<TerraformAddress> runs = schedule.workloads().stream()
                .flatMap(workload -> workload.runs().stream())
                .filter(run -> run.reservation() == null)
                .flatMap(run -> of(run.option().id(), Order.of(run).key()));
        return Stream.concat(items, runs).toList();
    }

    private static Stream<TerraformAddress> ofReservationsAndCommitments(Plan plan, Rulebook rules) {
        return Stream.concat(
                plan.reservations().stream()
                        .filter(reservation -> reservation.extendsId() == null)
                        .flatMap(reservation -> of(reservation.offering().option(), reservation.id())),
                plan.commitments().stream()
                        .filter(commitment -> commitment.hourly() != null
                                && rules.option(commitment.option()).provider().is("aws"))
                        .map(commitment -> new TerraformAddress(SAVINGS_PLAN, Quoting.name(commitment.id()))));
    }

    private static Stream<TerraformAddress> of(String option, String key) {
        return TYPES_BY_OPTION.getOrDefault(option, List.of()).stream()
                .map(type -> new TerraformAddress(type, Quoting.name(key)));
    }

    /** Whether an export could have written it. Only such an address, of those found in other files, is safe to write unquoted. */
    public boolean couldBeExported() {
        return NAME.matcher(name).matches()
                && (type.equals(SAVINGS_PLAN)
                        || TYPES_BY_OPTION.values().stream().anyMatch(types -> types.contains(type)));
    }

    Plugin provider() {
        return type.startsWith("aws_") ? Plugin.AWS : type.startsWith("azurerm_") ? Plugin.AZURE : Plugin.GOOGLE;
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
