package gpuplan.providers.gcp;

import static gpuplan.providers.gcp.GcpNames.acceleratorType;
import static gpuplan.providers.gcp.GcpNames.isCalendar;
import static gpuplan.providers.gcp.GcpNames.isTpu;
import static gpuplan.providers.gcp.GcpNames.reservationName;
import static gpuplan.providers.gcp.GcpNames.tpuVersion;
import static gpuplan.providers.gcp.GcpNames.zone;
import static gpuplan.providers.tools.Command.ask;
import static gpuplan.providers.tools.Command.bills;
import static gpuplan.providers.tools.Command.changes;
import static gpuplan.providers.tools.Command.givesUp;
import static gpuplan.providers.tools.Command.reads;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.actions.Subject;
import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.rules.Platform;
import gpuplan.model.supply.Commitment;
import gpuplan.providers.tools.Command;
import gpuplan.providers.tools.ProviderCommands;
import gpuplan.providers.tools.Quoting;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/** The {@code gcloud} commands for reservations, commitments, quotas and budgets. */
final class GcpCommands implements ProviderCommands {
    @Override
    public List<Command> requestQuota(Subject.QuotaNeed need) {
        return List.of(
                reads("Lists the accelerator quotas, with their ids.")
                        .plus(
                                "gcloud quotas info list --service=%s --project=<PROJECT>",
                                need.quota().service())
                        .plus("--filter=%s", "quotaId~'(?i)GPU|TPU'"),
                changes(
                                "Asks for this many in all. A quota for each GPU family also needs gpu_family among the dimensions.")
                        .plus(
                                "gcloud quotas preferences create --service=%s --project=<PROJECT>",
                                need.quota().service())
                        .plus(
                                "--quota-id=<QUOTA_ID> --dimensions=region=%s",
                                need.quota().region())
                        .plus("--preferred-value=%s --email=<EMAIL>", requireNonNullElse(need.needed(), ask("GPUS"))));
    }

    @Override
    public List<Command> search(Order order) {
        long seconds = order.window().length().toSeconds();
        return !isCalendar(order)
                ? List.of()
                : List.of(reads("Asks where and when there is room, up to two days later than planned.")
                        .plus("gcloud compute advice calendar-mode --region=%s", order.region())
                        .plus(
                                isTpu(order) ? "--tpu-version=%s --chip-count=%s" : "--machine-type=%s --vm-count=%s",
                                isTpu(order) ? tpuVersion(order) : order.machineName(),
                                order.nodes())
                        .plus(
                                "--start-time-range=from=%s,to=%s",
                                order.window().start(), order.window().start().plus(SEARCHED_BEYOND))
                        .plus("--duration-range=min=%ss,max=%ss --format=json", seconds, seconds));
    }

    @Override
    public List<Command> book(Order order) {
        Object name = reservationName(order);
        if (order.option().purchaseModel().isHeldUntilReleased()) {
            return List.of(bills("Creates the reservation, which is billed from this moment.")
                    .plus("gcloud compute reservations create %s --zone=%s", name, zone(order))
                    .plus("--machine-type=%s --vm-count=%s", order.machineName(), order.nodes())
                    .plus("--require-specific-reservation")
                    .plusIf(order.runsOn(Platform.VERTEX), VertexLaunches.SHARING_FLAG));
        }
        return List.of(bills(
                        "Submits the request. " + order.option().cancellation().summary())
                .plus("gcloud compute future-reservations create %s --zone=%s", name, zone(order))
                .plus(
                        isTpu(order) ? "--tpu-version=%s --chip-count=%s" : "--machine-type=%s --total-count=%s",
                        isTpu(order) ? tpuVersion(order) : order.machineName(),
                        order.nodes())
                .plus(
                        "--start-time=%s --end-time=%s",
                        order.window().start(), order.window().end())
                .plusIf(isCalendar(order), "--reservation-mode=CALENDAR")
                .plusIf(isCalendar(order) && !isTpu(order), "--deployment-type=DENSE")
                .plus("--planning-status=SUBMITTED --require-specific-reservation")
                .plus("--auto-delete-auto-created-reservations --reservation-name=%s --share-setting=local", name));
    }

    @Override
    public List<Command> show(Order order) {
        Command listing = order.option().purchaseModel().isHeldUntilReleased()
                ? reads("Lists your reservations.").plus("gcloud compute reservations list")
                : reads("Lists your future reservations and their states.")
                        .plus("gcloud compute future-reservations list");
        return List.of(listing.plus("--format=json"));
    }

    @Override
    public List<Command> launch(Order order) {
        return GcpLaunches.of(order);
    }

    @Override
    public List<Command> release(Order order) {
        return List.of(
                order.option().purchaseModel().isHeldUntilReleased()
                        ? givesUp("Deletes the reservation. Delete its VMs first.")
                                .plus(
                                        "gcloud compute reservations delete %s --zone=%s",
                                        reservationName(order), zone(order))
                        : givesUp("Cancels the reservation, if you no longer want it.")
                                .plus("gcloud compute future-reservations cancel %s", reservationName(order))
                                .plus("--zone=%s", zone(order)));
    }

    @Override
    public List<Command> buy(Subject.Committed committed) {
        Commitment commitment = committed.commitment();
        return List.of(
                reads("Shows one machine's vCPUs, memory and GPUs. Multiply each by " + commitment.nodes() + ".")
                        .plus("gcloud compute machine-types list --filter=%s --limit=1", "name=" + commitment.machine())
                        .plus("--format=json"),
                bills("Buys the whole term, attached to a reservation of the same machines.")
                        .plus("gcloud compute commitments create %s", Quoting.name(commitment.id()))
                        .plus("--region=%s --plan=%s-month", commitment.region(), commitment.years() * 12)
                        .plus("--type=<COMMITMENT_TYPE> --resources=vcpu=<VCPUS>,memory=<MEMORY>GB")
                        .plus("--resources-accelerator=type=%s,count=<GPUS>", acceleratorType(commitment.machine()))
                        .plus("--existing-reservation=name=<RESERVATION>,zone=<ZONE>"));
    }

    @Override
    public List<Command> show(Subject.Committed committed) {
        return List.of(reads("Lists your commitments.").plus("gcloud compute commitments list --format=json"));
    }

    @Override
    public List<Command> alert(Subject.Spending spending, String name, Object amount) {
        ZoneId zone = spending.provider().billingZone();
        return List.of(changes("Emails the billing administrators at 80% of the plan's figure, and at all of it.")
                .plus("gcloud billing budgets create --billing-account=<BILLING_ACCOUNT> --display-name=%s", name)
                .plus("--budget-amount=%sUSD", amount)
                .plus("--start-date=%s", LocalDate.ofInstant(spending.period().start(), zone))
                .plus(
                        "--end-date=%s",
                        LocalDate.ofInstant(spending.period().end().minusSeconds(1), zone))
                .plus("--threshold-rule=percent=0.8 --threshold-rule=percent=1.0"));
    }
}
