package gpuplan.providers.azure;

import static gpuplan.providers.tools.Command.ask;
import static gpuplan.providers.tools.Command.bills;
import static gpuplan.providers.tools.Command.changes;
import static gpuplan.providers.tools.Command.givesUp;
import static gpuplan.providers.tools.Command.idOr;
import static gpuplan.providers.tools.Command.reads;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.actions.Subject;
import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.rules.Platform;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Payment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.providers.tools.Command;
import gpuplan.providers.tools.ProviderCommands;
import gpuplan.providers.tools.Quoting;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code az} commands. */
final class AzureCommands implements ProviderCommands {
    /** A whole resource id, or the resource group, group and name that an import keeps of it. */
    private static final Pattern PATH = Pattern.compile(
            "(?i)(?:.*/resourceGroups/)?([^/]+)/(?:.*/capacityReservationGroups/)?([^/]+)/(?:capacityReservations/)?([^/]+)");

    /** Where a reservation is: from its id once it is booked, and otherwise under the name that it will be given. */
    private record Address(Object resourceGroup, Object group, Object name) {
        static Address of(Order order) {
            Reservation reservation = order.reservation();
            if (reservation == null || reservation.status() != Status.BOOKED) {
                String name = Quoting.name(reservation == null ? order.key() : reservation.id());
                return new Address(ask("RESOURCE_GROUP"), name, name);
            }
            Matcher path = PATH.matcher(reservation.providerId());
            boolean known = path.matches();
            return new Address(
                    idOr(known ? path.group(1) : "", "RESOURCE_GROUP"),
                    idOr(known ? path.group(2) : "", "RESERVATION_GROUP"),
                    idOr(known ? path.group(3) : "", "RESERVATION"));
        }
    }

    private static String tag(String costCenter) {
        return "cost-center=" + Quoting.tag(costCenter);
    }

    @Override
    public List<Command> requestQuota(Subject.QuotaNeed need) {
        String region = need.quota().region();
        return List.of(
                reads("Lists the quotas, with their names.")
                        .plus(
                                "az vm list-usage --location %s --query %s --output tsv",
                                region, "[].[name.value,limit]"),
                changes("Asks for this many vCPUs in all.")
                        .plus("az quota update --resource-name <QUOTA_NAME>")
                        .plus(
                                "--scope /subscriptions/<SUBSCRIPTION_ID>/providers/Microsoft.Compute/locations/%s",
                                region)
                        .plus("--limit-object value=%s", requireNonNullElse(need.needed(), ask("VCPUS"))));
    }

    @Override
    public List<Command> search(Order order) {
        return List.of(reads("Shows the zones in which this size can be reserved. Azure lists no offers.")
                .plus("az vm list-skus --location %s --size %s --all", order.region(), order.machineName()));
    }

    @Override
    public List<Command> book(Order order) {
        Address address = Address.of(order);
        boolean block = order.hasFixedDates();
        Object zone = idOr(order.zone(), "ZONE");
        return List.of(
                changes("Makes an empty group for it.")
                        .plus(
                                "az capacity reservation group create -n %s -g %s",
                                address.group(), address.resourceGroup())
                        .plus("-l %s --zones %s", order.region(), zone)
                        .plusIf(block, "--reservation-type Block"),
                bills(
                                block
                                        ? "Orders the block, which cannot be deleted once allocated. Its date flags are second-hand, so check them with --help."
                                        : "Creates the reservation, which is billed from this moment.")
                        .plus("az capacity reservation create -c %s -n %s", address.group(), address.name())
                        .plus("-g %s -l %s --sku %s", address.resourceGroup(), order.region(), order.machineName())
                        .plus("--capacity %s --zone %s", order.nodes(), zone)
                        .plusIf(
                                block,
                                "--schedule-profile-start %s --end %s",
                                LocalDate.ofInstant(order.window().start(), ZoneOffset.UTC),
                                LocalDate.ofInstant(order.window().end(), ZoneOffset.UTC))
                        .plus("--tags %s", tag(order.costCenter())));
    }

    @Override
    public List<Command> show(Order order) {
        Address address = Address.of(order);
        return List.of(reads("Shows its state.")
                .plus("az capacity reservation list -c %s -g %s", address.group(), address.resourceGroup())
                .plus("--output json"));
    }

    @Override
    public List<Command> launch(Order order) {
        return List.of(order.runsOn(Platform.KUBERNETES) ? nodePool(order) : scaleSet(order));
    }

    private static Command nodePool(Order order) {
        Address address = Address.of(order);
        // AKS allows a pool's name 12 lower-case letters and digits.
        String name = "gpu" + Quoting.digest(order.key()).substring(0, 8);
        return bills(
                        order.isReserved()
                                ? "Adds the reserved nodes to your AKS cluster, whose user-assigned identity must be a Contributor on the reservation's resource group."
                                : "Adds the nodes to your AKS cluster. They are billed until you delete the node pool.")
                .plus("az aks nodepool add -n %s --cluster-name <CLUSTER> -g <CLUSTER_RESOURCE_GROUP>", name)
                .plus("--node-vm-size %s --node-count %s", order.machineName(), order.nodes())
                .plusIf(
                        order.isReserved(),
                        "--zones %s --crg-id /subscriptions/<SUBSCRIPTION_ID>/resourceGroups/%s/providers/Microsoft.Compute/capacityReservationGroups/%s",
                        idOr(order.zone(), "ZONE"),
                        address.resourceGroup(),
                        address.group())
                .plusIf(order.isSpot(), "--priority Spot --eviction-policy Delete --spot-max-price -1")
                .plus("--tags %s", tag(order.costCenter()));
    }

    private static Command scaleSet(Order order) {
        Address address = Address.of(order);
        return bills(
                        order.isReserved()
                                ? "Starts the VMs in the reservation. Disks are billed on top."
                                : "Starts the VMs, which are billed until you deallocate them.")
                .plus("az vmss create -n %s -g %s", Quoting.name(order.key()), address.resourceGroup())
                .plus("-l %s --orchestration-mode Flexible --vm-sku %s", order.region(), order.machineName())
                .plus("--instance-count %s --image <IMAGE> --generate-ssh-keys", order.nodes())
                .plusIf(
                        order.isReserved(),
                        "--zones %s --platform-fault-domain-count 1 --capacity-reservation-group %s",
                        idOr(order.zone(), "ZONE"),
                        address.group())
                .plusIf(order.isSpot(), "--priority Spot --eviction-policy Delete --max-price -1")
                .plus("--tags %s", tag(order.costCenter()));
    }

    @Override
    public List<Command> release(Order order) {
        Address address = Address.of(order);
        return List.of(givesUp("Deletes the reservation. Detach its VMs first.")
                .plus("az capacity reservation delete -c %s -n %s", address.group(), address.name())
                .plus("-g %s", address.resourceGroup()));
    }

    @Override
    public List<Command> buy(Subject.Committed committed) {
        Commitment commitment = committed.commitment();
        String term = "P" + commitment.years() + "Y";
        String name = Quoting.name(commitment.id());
        boolean upFront = commitment.payment() == Payment.UPFRONT;
        if (commitment.hourly() != null) {
            return List.of(bills("Buys the whole term.")
                    .plus("az billing-benefits savings-plan-order-aliases create --order-alias-name %s", name)
                    .plus("--display-name %s --sku Compute_Savings_Plan --term %s", name, term)
                    .plus("--applied-scope-type Shared --billing-scope-id /subscriptions/<SUBSCRIPTION_ID>")
                    .plus(
                            "--commitment %s",
                            "{amount:" + commitment.hourly().toPlainString() + ",currency-code:USD,grain:Hourly}")
                    .plusIf(!upFront, "--billing-plan P1M"));
        }
        String what =
                "--reserved-resource-type VirtualMachines --sku %s --location %s --quantity %s --term %s --billing-plan %s --applied-scope-type Shared --billing-scope %s --display-name %s";
        Object[] values = {
            commitment.machine(),
            commitment.region(),
            requireNonNull(commitment.nodes()),
            term,
            upFront ? "Upfront" : "Monthly",
            ask("SUBSCRIPTION_ID"),
            name
        };
        return List.of(
                reads("Prices the order, and gives it an id.")
                        .plus("az reservations reservation-order calculate " + what, values),
                bills("Buys the whole term.")
                        .plus("az reservations reservation-order purchase --reservation-order-id <ORDER_ID>")
                        .plus(what, values));
    }

    @Override
    public List<Command> show(Subject.Committed committed) {
        Command listing = committed.commitment().hourly() == null
                ? reads("Lists your reserved instances.").plus("az reservations list")
                : reads("Lists your savings plans.").plus("az billing-benefits savings-plan list");
        return List.of(listing.plus("--output json"));
    }

    @Override
    public List<Command> alert(Subject.Spending spending, String name, Object amount) {
        LocalDate first =
                LocalDate.ofInstant(spending.period().start(), ZoneOffset.UTC).withDayOfMonth(1);
        LocalDate end = LocalDate.ofInstant(spending.period().end(), ZoneOffset.UTC);
        return List.of(changes("Makes the budget. Add whom to alert in the portal, since this command cannot.")
                .plus("az consumption budget create --budget-name %s --category cost --amount %s", name, amount)
                .plus("--time-grain %s", end.isAfter(first.plusMonths(3)) ? "annually" : "quarterly")
                .plus("--start-date %s --end-date %s", first, end));
    }
}
