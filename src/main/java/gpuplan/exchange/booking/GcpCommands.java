package gpuplan.exchange.booking;

import static gpuplan.exchange.booking.Command.Effect.BILLS;
import static gpuplan.exchange.booking.Command.Effect.CHANGES;
import static gpuplan.exchange.booking.Command.Effect.GIVES_UP;
import static gpuplan.exchange.booking.Command.Effect.READS;
import static gpuplan.exchange.booking.Command.ask;
import static gpuplan.exchange.booking.Command.idOr;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.actions.Subject;
import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.plan.Commitment;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.Platform;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Hours;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The {@code gcloud} commands. */
final class GcpCommands implements Provider {
    private static final Map<String, String> ACCELERATOR_TYPES = Map.of(
            "a4-highgpu",
            "nvidia-b200",
            "a3-ultragpu",
            "nvidia-h200-141gb",
            "a3-megagpu",
            "nvidia-h100-mega-80gb",
            "a3-highgpu",
            "nvidia-h100-80gb",
            "a2-ultragpu",
            "nvidia-a100-80gb",
            "a2-highgpu",
            "nvidia-tesla-a100",
            "g2-standard",
            "nvidia-l4");

    private static final Duration SHORTEST_FLEX_START = Duration.ofMinutes(10);

    static boolean isCalendar(Order order) {
        return order.option().id().equals("gcp-calendar");
    }

    static boolean isTpu(Order order) {
        return order.offering().machine().startsWith("tpu-");
    }

    /** Flex-start stops the machines when the time asked for is up, and bills only until they are deleted, so ask for the worst case. */
    static long flexStartSeconds(Order order) {
        Workload workload = order.workload();
        Duration wanted = order.window().length();
        if (workload != null && workload.hours() != null && workload.worstCaseHours() != null) {
            wanted = Hours.ofSeconds(Hours.seconds(wanted)
                    .multiply(workload.worstCaseHours())
                    .divide(workload.hours(), 0, RoundingMode.CEILING));
        }
        return Math.max(
                SHORTEST_FLEX_START.toSeconds(),
                Math.min(
                        wanted.toSeconds(),
                        requireNonNullElse(order.option().longestRun(), wanted).toSeconds()));
    }

    /** A booked reservation's name at Google, else the one that it will be given. */
    static Object reservationName(Order order) {
        Reservation reservation = order.reservation();
        return reservation != null && reservation.status() == Status.BOOKED
                ? idOr(reservation.providerId(), "RESERVATION")
                : Quoting.name(reservation == null ? order.key() : reservation.id());
    }

    /** A future reservation makes a reservation of another name, which is known only where these commands chose both. */
    private static Object consumed(Order order) {
        Object name = reservationName(order);
        return order.option().way() == Way.HELD || name.toString().startsWith(Quoting.PREFIX)
                ? name
                : ask("RESERVATION");
    }

    private static Object zone(Order order) {
        return idOr(order.zone(), "ZONE");
    }

    private static String tpuVersion(Order order) {
        return order.offering().machine().substring("tpu-".length()).toUpperCase(Locale.ROOT);
    }

    private static Object acceleratorType(String machine) {
        return idOr(
                ACCELERATOR_TYPES.getOrDefault(machine.substring(0, Math.max(0, machine.lastIndexOf('-'))), ""),
                "ACCELERATOR_TYPE");
    }

    @Override
    public List<Command> requestQuota(Subject.QuotaNeed need) {
        return List.of(
                Command.of(
                        READS,
                        "Lists the accelerator quotas, with their ids.",
                        "gcloud beta quotas info list --service=compute.googleapis.com --project=%s --filter=%s",
                        ask("PROJECT"),
                        "quotaId~'GPU|TPU'"),
                Command.of(
                        CHANGES,
                        "Asks for this many in all. A quota for each GPU family also needs gpu_family among the dimensions.",
                        "gcloud beta quotas preferences create --service=compute.googleapis.com --project=%s --quota-id=%s --dimensions=region=%s --preferred-value=%s --email=%s",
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
                                "--start-time-range=from=%s,to=%s --duration-range=min=%ss,max=%ss --format=json",
                                order.window().start(),
                                order.window().start().plus(SEARCHED_BEYOND),
                                seconds,
                                seconds));
    }

    @Override
    public List<Command> book(Order order) {
        Object name = reservationName(order);
        if (order.option().way() == Way.HELD) {
            return List.of(Command.of(
                    BILLS,
                    "Creates the reservation, which is billed from this moment.",
                    "gcloud compute reservations create %s --zone=%s --machine-type=%s --vm-count=%s --require-specific-reservation",
                    name,
                    zone(order),
                    order.offering().machine(),
                    order.nodes()));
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
        return List.of(Command.of(
                READS,
                "Lists your future reservations and their states.",
                "gcloud compute future-reservations list --format=json"));
    }

    @Override
    public List<Command> launch(Order order) {
        if (isTpu(order)) {
            return List.of();
        }
        if (order.option().way() == Way.QUEUED) {
            return order.workload() != null && order.workload().platform() == Platform.KUBERNETES
                    ? List.of(nodePool(order))
                    : resizeRequest(order);
        }
        boolean reserved = order.option().way().reserves();
        return List.of(withImage(
                        Command.of(
                                BILLS,
                                reserved
                                        ? "Starts the VMs in the reservation. Disks are billed on top."
                                        : "Starts the VMs, which are billed until you stop them.",
                                "gcloud compute instances create $(seq -f %s %s) --zone=%s",
                                Quoting.name(order.key()) + "-%g",
                                order.nodes(),
                                zone(order)),
                        order)
                .plusIf(
                        isCalendar(order),
                        "--provisioning-model=RESERVATION_BOUND --instance-termination-action=DELETE")
                .plusIf(
                        order.option().way() == Way.SPOT,
                        "--provisioning-model=SPOT --instance-termination-action=DELETE")
                .plusIf(reserved, "--reservation-affinity=specific --reservation=%s", consumed(order)));
    }

    private static Command withImage(Command command, Order order) {
        return command.plus(
                "--machine-type=%s --image-project=%s --image-family=%s --maintenance-policy=TERMINATE --labels=cost-center=%s",
                order.offering().machine(),
                ask("IMAGE_PROJECT"),
                ask("IMAGE_FAMILY"),
                Quoting.label(order.costCenter()));
    }

    private static List<Command> resizeRequest(Order order) {
        String name = Quoting.name(order.key());
        long seconds = flexStartSeconds(order);
        return List.of(
                withImage(
                                Command.of(
                                        CHANGES,
                                        "Describes the VMs.",
                                        "gcloud compute instance-templates create %s",
                                        name),
                                order)
                        .plus(
                                "--provisioning-model=FLEX_START --max-run-duration=%ss --instance-termination-action=DELETE --reservation-affinity=none",
                                seconds),
                Command.of(
                        CHANGES,
                        "Makes an empty group for them.",
                        "gcloud compute instance-groups managed create %s --template=%s --size=0 --zone=%s --default-action-on-vm-failure=do-nothing",
                        name,
                        name,
                        zone(order)),
                Command.of(
                        BILLS,
                        "Queues for all the VMs at once. They are billed once they start, and deleted after "
                                + Hours.text(Duration.ofSeconds(seconds)) + ".",
                        "gcloud compute instance-groups managed resize-requests create %s --resize-request=%s --resize-by=%s --requested-run-duration=%ss --zone=%s",
                        name,
                        name,
                        order.nodes(),
                        seconds,
                        zone(order)));
    }

    /** The pool that the Kueue export's flavor selects. */
    static Command nodePool(Order order) {
        return Command.of(
                CHANGES,
                "Makes an empty Flex-start node pool. The job in the Kueue export fills it.",
                "gcloud container node-pools create %s --cluster=%s --location=%s --node-locations=%s --machine-type=%s --accelerator=type=%s,count=%s --flex-start --enable-queued-provisioning"
                        + " --enable-autoscaling --num-nodes=0 --total-max-nodes=%s --location-policy=ANY --reservation-affinity=none --no-enable-autorepair --labels=cost-center=%s",
                poolName(order),
                ask("CLUSTER"),
                ask("CLUSTER_LOCATION"),
                zone(order),
                order.offering().machine(),
                acceleratorType(order.offering().machine()),
                order.machine() == null ? ask("GPUS_PER_NODE") : order.machine().gpus(),
                order.nodes(),
                Quoting.label(order.costCenter()));
    }

    /** GKE allows a pool 40 characters, fewer than other names have. */
    static String poolName(Order order) {
        return Quoting.PREFIX + Quoting.digest(order.key()).substring(0, 8);
    }

    @Override
    public List<Command> extend(Order order, Duration by, Object offer) {
        return List.of();
    }

    @Override
    public List<Command> release(Order order) {
        return List.of(
                order.option().way() == Way.HELD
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
                        "Shows one machine's vCPUs, memory and GPUs. Multiply each by " + commitment.nodes() + ".",
                        "gcloud compute machine-types list --filter=%s --limit=1 --format=json",
                        "name=" + commitment.machine()),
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
        return List.of(Command.of(READS, "Lists your commitments.", "gcloud compute commitments list --format=json"));
    }

    @Override
    public List<Command> alert(Subject.Spending spending, String name) {
        ZoneId zone = Cloud.GCP.billingZone();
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
