package gpuplan.providers.booking;

import static gpuplan.providers.booking.Command.Effect.BILLS;
import static gpuplan.providers.booking.Command.Effect.CHANGES;
import static gpuplan.providers.booking.Command.Effect.GIVES_UP;
import static gpuplan.providers.booking.Command.Effect.READS;
import static gpuplan.providers.booking.Command.ask;
import static gpuplan.providers.booking.GcpNames.acceleratorType;
import static gpuplan.providers.booking.GcpNames.isCalendar;
import static gpuplan.providers.booking.GcpNames.isTpu;
import static gpuplan.providers.booking.GcpNames.reservationName;
import static gpuplan.providers.booking.GcpNames.tpuVersion;
import static gpuplan.providers.booking.GcpNames.zone;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.actions.Subject;
import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.rules.Platform;
import gpuplan.model.supply.Commitment;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/** The {@code gcloud} commands for reservations, commitments, quotas and budgets. */
final class GcpCommands implements ProviderCommands {
    @Override
    public List<Command> requestQuota(Subject.QuotaNeed need) {
        return List.of(
                Command.of(
                        READS,
                        "Lists the accelerator quotas, with their ids.",
                        "gcloud quotas info list --service=%s --project=%s --filter=%s",
                        need.quota().service(),
                        ask("PROJECT"),
                        "quotaId~'(?i)GPU|TPU'"),
                Command.of(
                        CHANGES,
                        "Asks for this many in all. A quota for each GPU family also needs gpu_family among the dimensions.",
                        "gcloud quotas preferences create --service=%s --project=%s --quota-id=%s --dimensions=region=%s --preferred-value=%s --email=%s",
                        need.quota().service(),
                        ask("PROJECT"),
                        ask("QUOTA_ID"),
                        need.quota().region(),
                        requireNonNullElse(need.needed(), ask("GPUS")),
                        ask("EMAIL")));
    }

    @Override
    public List<Command> search(Order order) {
        long seconds = order.window().length().toSeconds();
        return !isCalendar(order)
                ? List.of()
                : List.of(Command.of(
                                READS,
                                "Asks where and when there is room, up to two days later than planned.",
                                "gcloud compute advice calendar-mode --region=%s",
                                order.offering().region())
                        .plus(
                                isTpu(order) ? "--tpu-version=%s --chip-count=%s" : "--machine-type=%s --vm-count=%s",
                                isTpu(order)
                                        ? tpuVersion(order)
                                        : order.offering().machine(),
                                order.nodes())
                        .plus(
                                "--start-time-range=from=%s,to=%s --duration-range=min=%ss,max=%ss",
                                order.window().start(), order.window().start().plus(SEARCHED_BEYOND), seconds, seconds)
                        .printingJson());
    }

    @Override
    public List<Command> book(Order order) {
        Object name = reservationName(order);
        if (order.option().purchaseModel().isHeldUntilReleased()) {
            return List.of(Command.of(
                            BILLS,
                            "Creates the reservation, which is billed from this moment.",
                            "gcloud compute reservations create %s --zone=%s --machine-type=%s --vm-count=%s --require-specific-reservation",
                            name,
                            zone(order),
                            order.offering().machine(),
                            order.nodes())
                    .plusIf(order.runsOn(Platform.VERTEX), VertexLaunches.SHARING_FLAG));
        }
        return List.of(Command.of(
                        BILLS,
                        "Submits the request. " + order.option().cancellation().summary(),
                        "gcloud compute future-reservations create %s --zone=%s",
                        name,
                        zone(order))
                .plus(
                        isTpu(order) ? "--tpu-version=%s --chip-count=%s" : "--machine-type=%s --total-count=%s",
                        isTpu(order) ? tpuVersion(order) : order.offering().machine(),
                        order.nodes())
                .plus(
                        "--start-time=%s --end-time=%s",
                        order.window().start(), order.window().end())
                .plusIf(isCalendar(order), "--reservation-mode=CALENDAR")
                .plusIf(isCalendar(order) && !isTpu(order), "--deployment-type=DENSE")
                .plus(
                        "--planning-status=SUBMITTED --require-specific-reservation --auto-delete-auto-created-reservations --reservation-name=%s --share-setting=local",
                        name));
    }

    @Override
    public List<Command> show(Order order) {
        Command listing = order.option().purchaseModel().isHeldUntilReleased()
                ? Command.of(READS, "Lists your reservations.", "gcloud compute reservations list")
                : Command.of(
                        READS,
                        "Lists your future reservations and their states.",
                        "gcloud compute future-reservations list");
        return List.of(listing.printingJson());
    }

    @Override
    public List<Command> launch(Order order) {
        return GcpLaunches.of(order);
    }

    @Override
    public List<Command> extend(Order order, Duration by, Object offer) {
        return List.of();
    }

    @Override
    public List<Command> release(Order order) {
        return List.of(
                order.option().purchaseModel().isHeldUntilReleased()
                        ? Command.of(
                                GIVES_UP,
                                "Deletes the reservation. Delete its VMs first.",
                                "gcloud compute reservations delete %s --zone=%s",
                                reservationName(order),
                                zone(order))
                        : Command.of(
                                GIVES_UP,
                                "Cancels the reservation, if you no longer want it.",
                                "gcloud compute future-reservations cancel %s --zone=%s",
                                reservationName(order),
                                zone(order)));
    }

    @Override
    public List<Command> buy(Subject.Pledged pledged) {
        Commitment commitment = pledged.commitment();
        return List.of(
                Command.of(
                                READS,
                                "Shows one machine's vCPUs, memory and GPUs. Multiply each by " + commitment.nodes()
                                        + ".",
                                "gcloud compute machine-types list --filter=%s --limit=1",
                                "name=" + commitment.machine())
                        .printingJson(),
                Command.of(
                        BILLS,
                        "Buys the whole term, attached to a reservation of the same machines.",
                        "gcloud compute commitments create %s --region=%s --plan=%s-month --type=%s --resources=vcpu=%s,memory=%sGB --resources-accelerator=type=%s,count=%s --existing-reservation=name=%s,zone=%s",
                        Quoting.name(commitment.id()),
                        commitment.region(),
                        commitment.years() * 12,
                        ask("COMMITMENT_TYPE"),
                        ask("VCPUS"),
                        ask("MEMORY"),
                        acceleratorType(commitment.machine()),
                        ask("GPUS"),
                        ask("RESERVATION"),
                        ask("ZONE")));
    }

    @Override
    public List<Command> show(Subject.Pledged pledged) {
        return List.of(Command.of(READS, "Lists your commitments.", "gcloud compute commitments list")
                .printingJson());
    }

    @Override
    public List<Command> alert(Subject.Spending spending, String name) {
        ZoneId zone = spending.provider().billingZone();
        return List.of(Command.of(
                CHANGES,
                "Emails the billing administrators at 80% of the plan's figure, and at all of it.",
                "gcloud billing budgets create --billing-account=%s --display-name=%s --budget-amount=%sUSD --start-date=%s --end-date=%s --threshold-rule=percent=0.8 --threshold-rule=percent=1.0",
                ask("BILLING_ACCOUNT"),
                name,
                spending.limit().map(Object.class::cast).orElse(ask("AMOUNT")),
                LocalDate.ofInstant(spending.period().start(), zone),
                LocalDate.ofInstant(spending.period().end().minusSeconds(1), zone)));
    }
}
