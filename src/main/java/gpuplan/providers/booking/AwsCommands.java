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
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Payment;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Hours;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The {@code aws} commands for EC2 reservations, savings plans and budgets. */
class AwsCommands implements ProviderCommands {

    @Override
    public List<Command> requestQuota(Subject.QuotaNeed need) {
        return AwsQuotaCommands.of(need);
    }

    static Command ec2(Command.Effect effect, String purpose, String verb, Order order) {
        return Command.of(effect, purpose, "aws ec2 " + verb + " --region %s", AwsNames.region(order));
    }

    static Object reservationId(Order order) {
        return idOr(order.providerIdIf(Status.BOOKED), "RESERVATION_ID");
    }

    static String tags(String costCenter) {
        return "[{\"Key\":\"cost-center\",\"Value\":" + Quoting.json(Quoting.tag(costCenter)) + "}]";
    }

    static String tagsOn(String resource, Order order) {
        return "[{\"ResourceType\":\"" + resource + "\",\"Tags\":" + tags(order.costCenter()) + "}]";
    }

    static long hoursInWholeDays(Duration length) {
        return 24 * (length.minusSeconds(1).toDays() + 1);
    }

    @Override
    public List<Command> search(Order order) {
        return !order.option().prepaid()
                ? List.of()
                : List.of(ec2(
                                READS,
                                "Lists the blocks on offer, up to two days later than planned.",
                                "describe-capacity-block-offerings",
                                order)
                        .plus(
                                AwsNames.isUltraServer(order)
                                        ? "--ultraserver-type %s --ultraserver-count %s"
                                        : "--instance-type %s --instance-count %s",
                                order.offering().machine(),
                                order.nodes())
                        .plus(
                                "--capacity-duration-hours %s --start-date-range %s --end-date-range %s",
                                hoursInWholeDays(order.window().length()),
                                order.window().start(),
                                order.window().end().plus(SEARCHED_BEYOND))
                        .plusIf(AwsNames.isInLocalZone(order), "--all-availability-zones")
                        .printingJson());
    }

    @Override
    public List<Command> book(Order order) {
        if (order.option().prepaid()) {
            return List.of(ec2(
                            BILLS,
                            "Buys the block, which cannot be cancelled. Running it twice buys two.",
                            "purchase-capacity-block",
                            order)
                    .plus(
                            "--capacity-block-offering-id %s --instance-platform Linux/UNIX --tag-specifications %s",
                            idOr(order.providerIdIf(Status.QUOTED), "OFFERING_ID"),
                            tagsOn("capacity-reservation", order)));
        }
        if (order.isInterruptible()) {
            return List.of(ec2(
                            BILLS,
                            "Lends instances of another reservation, which is its owner's to do.",
                            "create-interruptible-capacity-reservation-allocation",
                            order)
                    .plus(
                            "--capacity-reservation-id %s --instance-count %s",
                            ask("SOURCE_RESERVATION_ID"), order.nodes()));
        }
        boolean dated = order.option().purchaseModel().hasFixedDates();
        Instant termEnd =
                requireNonNullElse(order.committedUntil(), order.window().end());
        return List.of(ec2(
                        BILLS,
                        dated
                                ? "Requests the reservation, and commits to "
                                        + (termEnd.isBefore(order.window().end())
                                                ? "its minimum term."
                                                : "its whole length.")
                                : "Creates the reservation, which is billed from this moment.",
                        "create-capacity-reservation",
                        order)
                .plus(
                        "--instance-type %s --instance-platform Linux/UNIX --instance-count %s --availability-zone %s --instance-match-criteria targeted",
                        order.offering().machine(), order.nodes(), idOr(AwsNames.zone(order), "ZONE"))
                .plusIf(
                        dated,
                        "--start-date %s --commitment-duration %s --delivery-preference incremental",
                        order.window().start(),
                        Duration.between(order.window().start(), termEnd).toSeconds())
                .plusIf(
                        !order.isOpenEnded(),
                        "--end-date-type limited --end-date %s",
                        order.window().end())
                .plus("--tag-specifications %s", tagsOn("capacity-reservation", order)));
    }

    @Override
    public List<Command> show(Order order) {
        if (AwsNames.isUltraServer(order)) {
            // The listing of reservations has an UltraServer's instances, but not its type.
            return List.of(ec2(READS, "Lists your blocks and their states.", "describe-capacity-blocks", order)
                    .printingJson());
        }
        Object id = reservationId(order);
        return List.of(ec2(READS, "Shows its state.", "describe-capacity-reservations", order)
                .plusIf(id instanceof String, "--capacity-reservation-ids %s", id)
                .printingJson());
    }

    @Override
    public List<Command> launch(Order order) {
        return AwsLaunches.of(order);
    }

    @Override
    public List<Command> extend(Order order, Duration by, Object offer) {
        return order.option().extension() == null
                ? List.of()
                : List.of(
                        ec2(
                                        READS,
                                        "Lists the extensions on offer.",
                                        "describe-capacity-block-extension-offerings",
                                        order)
                                .plus(
                                        "--capacity-reservation-id %s --capacity-block-extension-duration-hours %s",
                                        reservationId(order), hoursInWholeDays(by))
                                .printingJson(),
                        ec2(
                                        BILLS,
                                        "Buys the extension, which cannot be cancelled.",
                                        "purchase-capacity-block-extension",
                                        order)
                                .plus(
                                        "--capacity-reservation-id %s --capacity-block-extension-offering-id %s",
                                        reservationId(order), offer));
    }

    @Override
    public List<Command> release(Order order) {
        if (order.isInterruptible()) {
            return List.of(ec2(
                            GIVES_UP,
                            "Takes the lent instances back and terminates what runs on them, which is the owner's to do.",
                            "update-interruptible-capacity-reservation-allocation",
                            order)
                    .plus("--capacity-reservation-id %s --target-instance-count 0", ask("SOURCE_RESERVATION_ID")));
        }
        return List.of(ec2(
                        GIVES_UP,
                        "Cancels the reservation. Its instances keep running.",
                        "cancel-capacity-reservation",
                        order)
                .plus("--capacity-reservation-id %s", reservationId(order)));
    }

    @Override
    public List<Command> cancelForACharge(Order order) {
        return List.of(
                ec2(
                                CHANGES,
                                "Asks what cancelling would cost, and binds you to nothing. The charge is the quote's instances × its hours × the reservation's rate.",
                                "create-capacity-reservation-cancellation-quote",
                                order)
                        .plus("--capacity-reservation-id %s", reservationId(order)),
                ec2(
                                GIVES_UP,
                                "Cancels the reservation and accepts the quoted charge. Stop its instances first.",
                                "cancel-capacity-reservation",
                                order)
                        .plus(
                                "--capacity-reservation-id %s --quote-id %s --apply-cancellation-charges commitment-wind-down",
                                reservationId(order), ask("QUOTE_ID")));
    }

    @Override
    public List<Command> buy(Subject.Pledged pledged) {
        Commitment commitment = pledged.commitment();
        long seconds = commitment.term().length().toSeconds();
        String payment = switch (commitment.payment()) {
            case MONTHLY -> "No Upfront";
            case PARTIAL -> "Partial Upfront";
            case UPFRONT -> "All Upfront";
        };
        BigDecimal hourly = commitment.hourly();
        if (hourly == null) {
            return List.of(
                    Command.of(
                            READS,
                            "Lists the offers. Take the regional one.",
                            "aws ec2 describe-reserved-instances-offerings --region %s --instance-type %s --offering-class %s --offering-type %s"
                                    + " --product-description Linux/UNIX --instance-tenancy default --min-duration %s --max-duration %s --no-include-marketplace",
                            commitment.region(),
                            commitment.machine(),
                            commitment.option().contains("convertible") ? "convertible" : "standard",
                            payment,
                            seconds,
                            seconds),
                    Command.of(
                            BILLS,
                            "Buys the whole term.",
                            "aws ec2 purchase-reserved-instances-offering --region %s --reserved-instances-offering-id %s --instance-count %s",
                            commitment.region(),
                            ask("OFFERING_ID"),
                            requireNonNull(commitment.nodes())));
        }
        boolean oneFamily = pledged.option().commitmentTerms().scope() == CommitmentTerms.Scope.FAMILY;
        return List.of(
                Command.of(
                                READS,
                                "Finds the offer.",
                                "aws savingsplans describe-savings-plans-offerings --plan-types %s --durations %s --payment-options %s",
                                oneFamily
                                        ? "EC2Instance"
                                        : commitment.option().startsWith("sagemaker") ? "SageMaker" : "Compute",
                                seconds,
                                payment)
                        .plusIf(
                                oneFamily,
                                "--filters %s",
                                "[{\"name\":\"region\",\"values\":[" + Quoting.json(commitment.region())
                                        + "]},{\"name\":\"instanceFamily\",\"values\":["
                                        + Quoting.json(commitment.family()) + "]}]"),
                Command.of(
                                BILLS,
                                "Buys the whole term.",
                                "aws savingsplans create-savings-plan --savings-plan-offering-id %s --commitment %s",
                                ask("OFFERING_ID"),
                                hourly)
                        .plusIf(
                                commitment.payment() == Payment.PARTIAL,
                                "--upfront-payment-amount %s",
                                paidUpFront(commitment, hourly))
                        .plus(
                                "--tags %s",
                                "{\"cost-center\":" + Quoting.json(Quoting.tag(commitment.costCenter())) + "}"));
    }

    /** AWS takes whole dollars, and at least half of the term. */
    static BigDecimal paidUpFront(Commitment commitment, BigDecimal hourly) {
        return hourly.multiply(Hours.of(commitment.term().length()))
                .multiply(commitment.payment().shareUpFront())
                .setScale(0, RoundingMode.CEILING);
    }

    @Override
    public List<Command> show(Subject.Pledged pledged) {
        Command listing = pledged.commitment().hourly() == null
                ? Command.of(
                        READS,
                        "Lists your Reserved Instances.",
                        "aws ec2 describe-reserved-instances --region %s --filters Name=state,Values=active",
                        pledged.commitment().region())
                : Command.of(
                        READS, "Lists your savings plans.", "aws savingsplans describe-savings-plans --states active");
        return List.of(listing.printingJson());
    }

    @Override
    public List<Command> alert(Subject.Spending spending, String name) {
        return List.of(Command.of(
                CHANGES,
                "Emails you at 80% of the plan's figure, with prepaid fees spread over their use.",
                "aws budgets create-budget --account-id %s --budget BudgetName=%s,BudgetType=COST,TimeUnit=CUSTOM,'CostTypes={UseAmortized=true},TimePeriod={Start='%s,End=%s'},BudgetLimit={Unit=USD,Amount='%s'}'"
                        + " --notifications-with-subscribers 'Notification={NotificationType=ACTUAL,ComparisonOperator=GREATER_THAN,Threshold=80},Subscribers=[{SubscriptionType=EMAIL,Address='%s'}]'",
                ask("ACCOUNT_ID"),
                name,
                spending.period().start(),
                spending.period().end(),
                spending.limit().map(Object.class::cast).orElse(ask("AMOUNT")),
                ask("EMAIL")));
    }
}
