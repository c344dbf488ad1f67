package gpuplan.providers.booking;

import static gpuplan.providers.booking.Command.Effect.BILLS;
import static gpuplan.providers.booking.Command.Effect.CHANGES;
import static gpuplan.providers.booking.Command.Effect.GIVES_UP;
import static gpuplan.providers.booking.Command.Effect.READS;
import static gpuplan.providers.booking.Command.ask;
import static gpuplan.providers.booking.Command.idOr;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.actions.Subject;
import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.rules.Platform;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Payment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import java.time.Duration;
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
                Command.of(
                        READS,
                        "Lists the quotas, with their names.",
                        "az vm list-usage --location %s --query %s --output tsv",
                        region,
                        "[].[name.value,limit]"),
                Command.of(
                        CHANGES,
                        "Asks for this many vCPUs in all.",
                        "az quota update --resource-name %s --scope /subscriptions/%s/providers/Microsoft.Compute/locations/%s --limit-object value=%s",
                        ask("QUOTA_NAME"),
                        ask("SUBSCRIPTION_ID"),
                        region,
                        requireNonNullElse(need.needed(), ask("VCPUS"))));
    }

    @Override
    public List<Command> search(Order order) {
        return List.of(Command.of(
                READS,
                "Shows the zones in which this size can be reserved. Azure lists no offers.",
                "az vm list-skus --location %s --size %s --all",
                order.offering().region(),
                order.offering().machine()));
    }

    @Override
    public List<Command> book(Order order) {
        Address address = Address.of(order);
        boolean block = order.option().purchaseModel().hasFixedDates();
        Object zone = idOr(order.zone(), "ZONE");
        return List.of(
                Command.of(
                                CHANGES,
                                "Makes an empty group for it.",
                                "az capacity reservation group create -n %s -g %s -l %s --zones %s",
                                address.group(),
                                address.resourceGroup(),
                                order.offering().region(),
                                zone)
                        .plusIf(block, "--reservation-type Block"),
                Command.of(
                                BILLS,
                                block
                                        ? "Orders the block, which cannot be deleted once allocated. Its date flags are second-hand, so check them with --help."
                                        : "Creates the reservation, which is billed from this moment.",
                                "az capacity reservation create -c %s -n %s -g %s -l %s --sku %s --capacity %s --zone %s",
                                address.group(),
                                address.name(),
                                address.resourceGroup(),
                                order.offering().region(),
                                order.offering().machine(),
                                order.nodes(),
                                zone)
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
        return List.of(Command.of(
                        READS,
                        "Shows its state.",
                        "az capacity reservation list -c %s -g %s",
                        address.group(),
                        address.resourceGroup())
                .printingJson());
    }

    @Override
    public List<Command> launch(Order order) {
        return List.of(order.runsOn(Platform.KUBERNETES) ? nodePool(order) : scaleSet(order));
    }

    private static Command nodePool(Order order) {
        Address address = Address.of(order);
        boolean reserved = order.option().purchaseModel().reserves();
        // AKS allows a pool's name 12 lower-case letters and digits.
        String name = "gpu" + Quoting.digest(order.key()).substring(0, 8);
        return Command.of(
                        BILLS,
                        reserved
                                ? "Adds the reserved nodes to your AKS cluster, whose user-assigned identity must be a Contributor on the reservation's resource group."
                                : "Adds the nodes to your AKS cluster. They are billed until you delete the node pool.",
                        "az aks nodepool add -n %s --cluster-name %s -g %s --node-vm-size %s --node-count %s",
                        name,
                        ask("CLUSTER"),
                        ask("CLUSTER_RESOURCE_GROUP"),
                        order.offering().machine(),
                        order.nodes())
                .plusIf(
                        reserved,
                        "--zones %s --crg-id /subscriptions/%s/resourceGroups/%s/providers/Microsoft.Compute/capacityReservationGroups/%s",
                        idOr(order.zone(), "ZONE"),
                        ask("SUBSCRIPTION_ID"),
                        address.resourceGroup(),
                        address.group())
                .plusIf(
                        order.option().purchaseModel().canBeReclaimed(),
                        "--priority Spot --eviction-policy Delete --spot-max-price -1")
                .plus("--tags %s", tag(order.costCenter()));
    }

    private static Command scaleSet(Order order) {
        Address address = Address.of(order);
        boolean reserved = order.option().purchaseModel().reserves();
        return Command.of(
                        BILLS,
                        reserved
                                ? "Starts the VMs in the reservation. Disks are billed on top."
                                : "Starts the VMs, which are billed until you deallocate them.",
                        "az vmss create -n %s -g %s -l %s --orchestration-mode Flexible --vm-sku %s --instance-count %s --image %s --generate-ssh-keys",
                        Quoting.name(order.key()),
                        address.resourceGroup(),
                        order.offering().region(),
                        order.offering().machine(),
                        order.nodes(),
                        ask("IMAGE"))
                .plusIf(
                        reserved,
                        "--zones %s --platform-fault-domain-count 1 --capacity-reservation-group %s",
                        idOr(order.zone(), "ZONE"),
                        address.group())
                .plusIf(
                        order.option().purchaseModel().canBeReclaimed(),
                        "--priority Spot --eviction-policy Delete --max-price -1")
                .plus("--tags %s", tag(order.costCenter()));
    }

    @Override
    public List<Command> extend(Order order, Duration by, Object offer) {
        return List.of();
    }

    @Override
    public List<Command> release(Order order) {
        Address address = Address.of(order);
        return List.of(Command.of(
                GIVES_UP,
                "Deletes the reservation. Detach its VMs first.",
                "az capacity reservation delete -c %s -n %s -g %s",
                address.group(),
                address.name(),
                address.resourceGroup()));
    }

    @Override
    public List<Command> buy(Subject.Pledged pledged) {
        Commitment commitment = pledged.commitment();
        String term = "P" + commitment.years() + "Y";
        String name = Quoting.name(commitment.id());
        boolean upFront = commitment.payment() == Payment.UPFRONT;
        if (commitment.hourly() != null) {
            return List.of(Command.of(
                            BILLS,
                            "Buys the whole term.",
                            "az billing-benefits savings-plan-order-aliases create --order-alias-name %s --display-name %s --sku Compute_Savings_Plan --term %s --applied-scope-type Shared --billing-scope-id /subscriptions/%s --commitment %s",
                            name,
                            name,
                            term,
                            ask("SUBSCRIPTION_ID"),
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
                Command.of(
                        READS,
                        "Prices the order, and gives it an id.",
                        "az reservations reservation-order calculate " + what,
                        values),
                Command.of(
                                BILLS,
                                "Buys the whole term.",
                                "az reservations reservation-order purchase --reservation-order-id %s",
                                ask("ORDER_ID"))
                        .plus(what, values));
    }

    @Override
    public List<Command> show(Subject.Pledged pledged) {
        Command listing = pledged.commitment().hourly() == null
                ? Command.of(READS, "Lists your reserved instances.", "az reservations list")
                : Command.of(READS, "Lists your savings plans.", "az billing-benefits savings-plan list");
        return List.of(listing.printingJson());
    }

    @Override
    public List<Command> alert(Subject.Spending spending, String name) {
        LocalDate first =
                LocalDate.ofInstant(spending.period().start(), ZoneOffset.UTC).withDayOfMonth(1);
        LocalDate end = LocalDate.ofInstant(spending.period().end(), ZoneOffset.UTC);
        return List.of(Command.of(
                CHANGES,
                "Makes the budget. Add whom to alert in the portal, since this command cannot.",
                "az consumption budget create --budget-name %s --category cost --amount %s --time-grain %s --start-date %s --end-date %s",
                name,
                spending.limit().map(Object.class::cast).orElse(ask("AMOUNT")),
                end.isAfter(first.plusMonths(3)) ? "annually" : "quarterly",
                first,
                end));
    }
}
