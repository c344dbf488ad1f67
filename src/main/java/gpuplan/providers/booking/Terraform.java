package gpuplan.providers.booking;

import gpuplan.engine.actions.Action;
import gpuplan.engine.actions.ActionKind;
import gpuplan.engine.actions.Actions;
import gpuplan.engine.actions.Subject;
import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.rules.Platform;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Payment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Dates;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the plan has yet to buy, as Terraform in which every resource is off until it is named in {@code turn_on}.
 *
 * <p>The file may be applied over the state of any earlier one, so it never lets Terraform destroy or replace a purchase. {@link TerraformGuards} has the means.
 */
public final class Terraform {
    /** How the line begins that every such file has, in every version. */
    static final String SIGNATURE = "# Applying this file as it is creates nothing.";

    private final StringBuilder resources = new StringBuilder();
    private final Map<String, String> inputs = new LinkedHashMap<>();
    private final Set<TerraformAddress> offered = new LinkedHashSet<>();
    private final SortedSet<TerraformAddress> released = new TreeSet<>();
    private final PlanningInputs planningInputs;

    /**
     * Works out what to offer and what to release.
     *
     * @param earlier the addresses that earlier files may have put in a state
     * @param takenOver those that the user's own files look after
     */
    public Terraform(Evaluation evaluation, Collection<TerraformAddress> earlier, Set<TerraformAddress> takenOver) {
        planningInputs = evaluation.inputs();
        for (Action action : Actions.of(evaluation)) {
            if (action.kind() == ActionKind.BOOK
                    ? !action.settled()
                    : action.kind() == ActionKind.LAUNCH
                            && action.subject() instanceof Order run
                            && run.option().purchaseModel().waitsInQueue()) {
                add(action);
            }
        }
        released.addAll(earlier);
        released.addAll(TerraformAddress.ofEverythingIn(evaluation.schedule()));
        released.removeAll(offered);
        released.removeAll(takenOver);
    }

    /** The file of a plan that has never been exported. */
    public static String write(Evaluation evaluation) {
        return new Terraform(evaluation, List.of(), Set.of()).text();
    }

    /** Every address that the file names, and that a later file must therefore account for. */
    public List<TerraformAddress> addresses() {
        return Stream.concat(offered.stream(), released.stream()).toList();
    }

    public String text() {
        StringBuilder file = new StringBuilder()
                .append(Quoting.comment("What " + planningInputs.plan().name() + " has yet to buy, as of "
                        + Dates.full(planningInputs.today()) + "."))
                .append(SIGNATURE + " Name a resource in turn_on to buy it.\n")
                .append(
                        Quoting.comment(
                                "It can be applied over an earlier export: it never changes, replaces or destroys what was bought."))
                .append("\n")
                .append(requirements().text());
        if (addresses().stream().anyMatch(address -> address.provider() == TerraformAddress.Plugin.AZURE)) {
            file.append("\n")
                    .append(new Hcl("provider", "azurerm")
                            .with(new Hcl("features"))
                            .text());
        }
        file.append("\n")
                .append(new Hcl("variable", "turn_on")
                        .set("description", "The names of the purchases to make. Each one starts a bill.")
                        .refer("type", "set(string)")
                        .refer("default", "[]")
                        .with(TerraformGuards.onlyKnownNames(addresses()))
                        .text());
        inputs.forEach((name, description) -> file.append("\n")
                .append(new Hcl("variable", name)
                        .set("description", description)
                        .refer("type", "string")
                        .refer("default", "null")
                        .text()));
        return file.append(resources)
                .append(TerraformGuards.receipts(offered))
                .append(TerraformGuards.releasing(released))
                .toString();
    }

    private Hcl requirements() {
        Hcl terraform = new Hcl("terraform").set("required_version", TerraformGuards.REQUIRED_VERSION);
        Hcl providers = new Hcl("required_providers");
        addresses().stream()
                .map(TerraformAddress::provider)
                .sorted()
                .forEach(provider -> providers.refer(provider.localName(), provider.requirement()));
        return addresses().isEmpty() ? terraform : terraform.with(providers);
    }

    private void add(Action action) {
        Subject subject = action.subject();
        List<Hcl> blocks = subject instanceof Order order
                ? forOrder(order)
                : subject instanceof Subject.Pledged pledged ? savingsPlan(pledged) : List.of();
        resources
                .append("\n")
                .append(Quoting.comment(Dates.dayAndTime(action.due(), planningInputs.zone()) + ": " + action.title()))
                .append(Quoting.comment(action.detail()));
        if (blocks.isEmpty()) {
            resources.append(Quoting.comment(
                    subject.provider().isOwn()
                            ? "It is not bought from a cloud."
                            : "This file has no resource for it. Use its command in Actions."));
            return;
        }
        boolean now = !(subject instanceof Order order)
                || !order.option().purchaseModel().hasFixedDates();
        resources
                .append(Quoting.comment("STARTS A BILL" + (now ? " as soon as it is applied, whatever the date" : "")
                        + ". To turn it on, add \""
                        + Quoting.name(subject instanceof Order order ? order.key() : action.item())
                        + "\" to turn_on."))
                .append(blocks.stream()
                        .map(block -> block.with(TerraformGuards.frozen()).text())
                        .collect(Collectors.joining("\n")));
    }

    private Hcl resource(String type, String name) {
        offered.add(new TerraformAddress(type, name));
        Hcl resource = new Hcl("resource", type, name)
                .refer("count", "contains(var.turn_on, " + Quoting.hcl(name) + ") ? 1 : 0");
        return type.startsWith("google_")
                ? resource.refer("provider", "google-beta").set("name", name)
                : resource;
    }

    /** The plan's value as a string, or a variable where it has none. */
    private String knownOr(String value, String variable, String description) {
        if (!value.isEmpty()) {
            return Quoting.hcl(value);
        }
        inputs.put(variable, description);
        return "var." + variable;
    }

    private String zone(Order order) {
        return knownOr(
                order.provider().is("aws") ? AwsNames.zone(order) : order.zone(),
                Quoting.name(order.key()) + "-zone",
                "A zone in " + order.offering().region() + ".");
    }

    private static String tags(String value) {
        return "{ \"cost-center\" = " + Quoting.hcl(value) + " }";
    }

    private List<Hcl> forOrder(Order order) {
        Reservation reservation = order.reservation();
        if ((reservation != null && reservation.extendsId() != null)
                || order.isInterruptible()
                || GcpNames.isTpu(order)) {
            return List.of();
        }
        String name = Quoting.name(order.key());
        return switch (order.option().id()) {
            case "aws-capacity-block" -> List.of(awsBlock(order, name));
            case "aws-capacity-reservation" -> List.of(awsReservation(order, name));
            case "gcp-calendar", "gcp-future-reservation" -> List.of(gcpFutureReservation(order, name));
            case "gcp-reservation" -> List.of(gcpReservation(order, name));
            // Kubernetes, Vertex AI and Cloud Batch make their own VMs, and could not use this group's.
            case "gcp-flex-start" -> order.runsOn(Platform.VM) ? flexStart(order, name) : List.of();
            case "azure-capacity-reservation" -> azureReservation(order, name);
            default -> List.of();
        };
    }

    private Hcl awsBlock(Order order, String name) {
        return resource("aws_ec2_capacity_block_reservation", name)
                .set("region", AwsNames.region(order))
                .refer(
                        "capacity_block_offering_id",
                        knownOr(
                                order.providerIdIf(Status.QUOTED),
                                name + "-offering",
                                "The id of the offer, from describe-capacity-block-offerings."))
                .set("instance_platform", "Linux/UNIX")
                .refer("tags", tags(Quoting.tag(order.costCenter())));
    }

    private Hcl awsReservation(Order order, String name) {
        Hcl reservation = resource("aws_ec2_capacity_reservation", name)
                .set("region", AwsNames.region(order))
                .refer("availability_zone", zone(order))
                .set("instance_type", order.offering().machine())
                .set("instance_count", order.nodes())
                .set("instance_platform", "Linux/UNIX")
                .set("instance_match_criteria", "targeted")
                .refer("tags", tags(Quoting.tag(order.costCenter())));
        return order.isOpenEnded()
                ? reservation
                : reservation
                        .set("end_date_type", "limited")
                        .set("end_date", order.window().end());
    }

    private List<Hcl> savingsPlan(Subject.Pledged pledged) {
        Commitment commitment = pledged.commitment();
        BigDecimal hourly = commitment.hourly();
        if (!pledged.provider().is("aws") || hourly == null) {
            return List.of();
        }
        String name = Quoting.name(commitment.id());
        Hcl plan = resource("aws_savingsplans_savings_plan", name)
                .refer(
                        "savings_plan_offering_id",
                        knownOr("", name + "-offering", "The id of the offer, from describe-savings-plans-offerings."))
                .set("commitment", hourly.toPlainString())
                .refer("tags", tags(Quoting.tag(commitment.costCenter())));
        return List.of(
                commitment.payment() == Payment.PARTIAL
                        ? plan.set(
                                "upfront_payment_amount",
                                AwsCommands.paidUpFront(commitment, hourly).toPlainString())
                        : plan);
    }

    private static Hcl machineType(Order order) {
        return new Hcl("instance_properties")
                .set("machine_type", order.offering().machine());
    }

    private Hcl gcpReservation(Order order, String name) {
        Hcl reservation = resource("google_compute_reservation", name)
                .refer("zone", zone(order))
                .set("specific_reservation_required", true)
                .with(new Hcl("specific_reservation")
                        .set("count", order.nodes())
                        .with(machineType(order)));
        return order.runsOn(Platform.VERTEX)
                ? reservation.with(new Hcl("reservation_sharing_policy").set("service_share_type", "ALLOW_ALL"))
                : reservation;
    }

    private Hcl gcpFutureReservation(Order order, String name) {
        Hcl reservation = resource("google_compute_future_reservation", name)
                .refer("zone", zone(order))
                .set("reservation_name", name)
                .set("planning_status", "SUBMITTED")
                .set("specific_reservation_required", true)
                .set("auto_delete_auto_created_reservations", true)
                .with(new Hcl("time_window")
                        .set("start_time", order.window().start())
                        .set("end_time", order.window().end()))
                .with(new Hcl("specific_sku_properties")
                        .set("total_count", order.nodes())
                        .with(machineType(order)))
                .with(new Hcl("share_settings").set("share_type", "LOCAL"));
        return GcpNames.isCalendar(order)
                ? reservation.set("reservation_mode", "CALENDAR").set("deployment_type", "DENSE")
                : reservation;
    }

    private List<Hcl> flexStart(Order order, String name) {
        long seconds = GcpLaunches.flexStartSeconds(order);
        return List.of(
                resource("google_compute_instance_template", name)
                        .set("machine_type", order.offering().machine())
                        .refer("labels", tags(Quoting.label(order.costCenter())))
                        .with(new Hcl("disk")
                                .set("disk_type", GcpNames.bootDiskType(order))
                                .refer("source_image", knownOr("", "gcp_image", "The boot image of Google's VMs.")))
                        .with(new Hcl("network_interface")
                                .refer("network", knownOr("", "gcp_network", "The network of Google's VMs.")))
                        .with(new Hcl("scheduling")
                                .set("provisioning_model", "FLEX_START")
                                .set("automatic_restart", false)
                                .set("on_host_maintenance", "TERMINATE")
                                .set("instance_termination_action", "DELETE")
                                .with(new Hcl("max_run_duration").set("seconds", seconds)))
                        .with(new Hcl("reservation_affinity").set("type", "NO_RESERVATION")),
                resource("google_compute_instance_group_manager", name)
                        .set("base_instance_name", name)
                        .refer("zone", zone(order))
                        .with(new Hcl("version")
                                .refer("instance_template", "google_compute_instance_template." + name + "[0].id"))
                        .with(new Hcl("instance_lifecycle_policy").set("default_action_on_failure", "DO_NOTHING")),
                resource("google_compute_resize_request", name)
                        .refer("instance_group_manager", "google_compute_instance_group_manager." + name + "[0].name")
                        .refer("zone", zone(order))
                        .set("resize_by", order.nodes())
                        .with(new Hcl("requested_run_duration").set("seconds", seconds)));
    }

    private List<Hcl> azureReservation(Order order, String name) {
        String tags = tags(Quoting.tag(order.costCenter()));
        return List.of(
                resource("azurerm_capacity_reservation_group", name)
                        .set("name", name)
                        .refer(
                                "resource_group_name",
                                knownOr("", "azure_resource_group", "The resource group of Azure's reservations."))
                        .set("location", order.offering().region())
                        .refer("zones", "[" + zone(order) + "]")
                        .refer("tags", tags),
                resource("azurerm_capacity_reservation", name)
                        .set("name", name)
                        .refer("capacity_reservation_group_id", "azurerm_capacity_reservation_group." + name + "[0].id")
                        .refer("zone", zone(order))
                        .refer("tags", tags)
                        .with(new Hcl("sku")
                                .set("name", order.offering().machine())
                                .set("capacity", order.nodes())));
    }
}
