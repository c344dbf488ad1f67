package gpuplan.providers.aws;

import static gpuplan.providers.tools.Command.bills;
import static gpuplan.providers.tools.Command.changes;
import static gpuplan.providers.tools.Command.givesUp;
import static gpuplan.providers.tools.Command.idOr;
import static gpuplan.providers.tools.Command.reads;
import static java.util.Objects.requireNonNull;

import gpuplan.engine.actions.ActionKind;
import gpuplan.engine.actions.Subject;
import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Payment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Hours;
import gpuplan.providers.tools.Command;
import gpuplan.providers.tools.ProviderCommands;
import gpuplan.providers.tools.Quoting;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The {@code aws} commands for EC2 reservations, savings plans and budgets. */
class AwsCommands implements ProviderCommands {

    @Override
    public List<Command> requestQuota(Subject.QuotaNeed need) {
        return AwsQuotas.commands(need);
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
                : List.of(reads("Lists the blocks on offer, up to two days later than planned.")
                        .plus("aws ec2 describe-capacity-block-offerings --region %s", AwsNames.region(order))
                        .plus(
                                AwsNames.isUltraServer(order)
                                        ? "--ultraserver-type %s --ultraserver-count %s"
                                        : "--instance-type %s --instance-count %s",
                                order.machineName(),
                                order.nodes())
                        .plus(
                                "--capacity-duration-hours %s",
                                hoursInWholeDays(order.window().length()))
                        .plus("--start-date-range %s", order.window().start())
                        .plus("--end-date-range %s", order.window().end().plus(SEARCHED_BEYOND))
                        .plusIf(AwsNames.isInLocalZone(order), "--all-availability-zones")
                        .plus("--output json"));
    }

    @Override
    public List<Command> book(Order order) {
        if (order.option().prepaid()) {
            return List.of(bills("Buys the block, which cannot be cancelled. Running it twice buys two.")
                    .plus("aws ec2 purchase-capacity-block --region %s", AwsNames.region(order))
                    .plus("--capacity-block-offering-id %s", idOr(order.providerIdIf(Status.QUOTED), "OFFERING_ID"))
                    .plus("--instance-platform Linux/UNIX")
                    .plus("--tag-specifications %s", tagsOn("capacity-reservation", order)));
        }
        if (order.isInterruptible()) {
            return List.of(bills("Lends instances of another reservation, which is its owner's to do.")
                    .plus("aws ec2 create-interruptible-capacity-reservation-allocation")
                    .plus("--region %s --capacity-reservation-id <SOURCE_RESERVATION_ID>", AwsNames.region(order))
                    .plus("--instance-count %s", order.nodes()));
        }
        boolean dated = order.hasFixedDates();
        Instant termEnd = Optional.ofNullable(order.reservation())
                .map(Reservation::committedUntil)
                .orElse(order.window().end());
        String term = termEnd.isBefore(order.window().end()) ? "its minimum term." : "its whole length.";
        return List.of(bills(
                        dated
                                ? "Requests the reservation, and commits to " + term
                                : "Creates the reservation, which is billed from this moment.")
                .plus("aws ec2 create-capacity-reservation --region %s", AwsNames.region(order))
                .plus("--instance-type %s --instance-platform Linux/UNIX", order.machineName())
                .plus("--instance-count %s", order.nodes())
                .plus("--availability-zone %s", idOr(AwsNames.zone(order), "ZONE"))
                .plus("--instance-match-criteria targeted")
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
            return List.of(reads("Lists your blocks and their states.")
                    .plus("aws ec2 describe-capacity-blocks --region %s --output json", AwsNames.region(order)));
        }
        Object id = reservationId(order);
        return List.of(reads("Shows its state.")
                .plus("aws ec2 describe-capacity-reservations --region %s", AwsNames.region(order))
                .plusIf(id instanceof String, "--capacity-reservation-ids %s", id)
                .plus("--output json"));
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
                        reads("Lists the extensions on offer.")
                                .plus(
                                        "aws ec2 describe-capacity-block-extension-offerings --region %s",
                                        AwsNames.region(order))
                                .plus("--capacity-reservation-id %s", reservationId(order))
                                .plus(
                                        "--capacity-block-extension-duration-hours %s --output json",
                                        hoursInWholeDays(by)),
                        bills("Buys the extension, which cannot be cancelled.")
                                .plus("aws ec2 purchase-capacity-block-extension --region %s", AwsNames.region(order))
                                .plus("--capacity-reservation-id %s", reservationId(order))
                                .plus("--capacity-block-extension-offering-id %s", offer));
    }

    @Override
    public List<Command> release(Order order) {
        if (order.isInterruptible()) {
            return List.of(givesUp(
                            "Takes the lent instances back and terminates what runs on them, which is the owner's to do.")
                    .plus("aws ec2 update-interruptible-capacity-reservation-allocation")
                    .plus("--region %s --capacity-reservation-id <SOURCE_RESERVATION_ID>", AwsNames.region(order))
                    .plus("--target-instance-count 0"));
        }
        return List.of(givesUp("Cancels the reservation. Its instances keep running.")
                .plus("aws ec2 cancel-capacity-reservation --region %s", AwsNames.region(order))
                .plus("--capacity-reservation-id %s", reservationId(order)));
    }

    @Override
    public List<Command> cancelForACharge(Order order) {
        return List.of(
                changes(
                                "Asks what cancelling would cost, and binds you to nothing. The charge is the quote's instances × its hours × the reservation's rate.")
                        .plus(
                                "aws ec2 create-capacity-reservation-cancellation-quote --region %s",
                                AwsNames.region(order))
                        .plus("--capacity-reservation-id %s", reservationId(order)),
                givesUp("Cancels the reservation and accepts the quoted charge. Stop its instances first.")
                        .plus("aws ec2 cancel-capacity-reservation --region %s", AwsNames.region(order))
                        .plus("--capacity-reservation-id %s --quote-id <QUOTE_ID>", reservationId(order))
                        .plus("--apply-cancellation-charges commitment-wind-down"));
    }

    @Override
    public List<Command> buy(Subject.Committed committed) {
        Commitment commitment = committed.commitment();
        long seconds = commitment.term().length().toSeconds();
        String payment = switch (commitment.payment()) {
            case MONTHLY -> "No Upfront";
            case PARTIAL -> "Partial Upfront";
            case UPFRONT -> "All Upfront";
        };
        BigDecimal hourly = commitment.hourly();
        if (hourly == null) {
            return List.of(
                    reads("Lists the offers. Take the regional one.")
                            .plus("aws ec2 describe-reserved-instances-offerings --region %s", commitment.region())
                            .plus("--instance-type %s", commitment.machine())
                            .plus(
                                    "--offering-class %s",
                                    commitment.option().contains("convertible") ? "convertible" : "standard")
                            .plus(
                                    "--offering-type %s --product-description Linux/UNIX --instance-tenancy default",
                                    payment)
                            .plus("--min-duration %s --max-duration %s --no-include-marketplace", seconds, seconds),
                    bills("Buys the whole term.")
                            .plus("aws ec2 purchase-reserved-instances-offering --region %s", commitment.region())
                            .plus("--reserved-instances-offering-id <OFFERING_ID>")
                            .plus("--instance-count %s", requireNonNull(commitment.nodes())));
        }
        boolean oneFamily = committed.option().commitmentTerms().scope() == CommitmentTerms.Scope.FAMILY;
        return List.of(
                reads("Finds the offer.")
                        .plus("aws savingsplans describe-savings-plans-offerings")
                        .plus(
                                "--plan-types %s",
                                oneFamily
                                        ? "EC2Instance"
                                        : commitment.option().startsWith("sagemaker") ? "SageMaker" : "Compute")
                        .plus("--durations %s --payment-options %s", seconds, payment)
                        .plusIf(
                                oneFamily,
                                "--filters %s",
                                "[{\"name\":\"region\",\"values\":[" + Quoting.json(commitment.region())
                                        + "]},{\"name\":\"instanceFamily\",\"values\":["
                                        + Quoting.json(commitment.family()) + "]}]"),
                bills("Buys the whole term.")
                        .plus("aws savingsplans create-savings-plan --savings-plan-offering-id <OFFERING_ID>")
                        .plus("--commitment %s", hourly)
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
    public List<Command> show(Subject.Committed committed) {
        Command listing = committed.commitment().hourly() == null
                ? reads("Lists your Reserved Instances.")
                        .plus(
                                "aws ec2 describe-reserved-instances --region %s",
                                committed.commitment().region())
                        .plus("--filters Name=state,Values=active")
                : reads("Lists your savings plans.").plus("aws savingsplans describe-savings-plans --states active");
        return List.of(listing.plus("--output json"));
    }

    @Override
    public List<Command> throughput(ActionKind kind, TokenWorkload work) {
        return Bedrock.commands(kind, work);
    }

    @Override
    public List<Command> alert(Subject.Spending spending, String name, Object amount) {
        return List.of(
                changes("Emails you at 80% of the plan's figure, with prepaid fees spread over their use.")
                        .plus("aws budgets create-budget --account-id <ACCOUNT_ID>")
                        .plus(
                                "--budget BudgetName=%s,BudgetType=COST,TimeUnit=CUSTOM,'CostTypes={UseAmortized=true},TimePeriod={Start='%s,End=%s'},BudgetLimit={Unit=USD,Amount='%s'}'",
                                name,
                                spending.period().start(),
                                spending.period().end(),
                                amount)
                        .plus(
                                "--notifications-with-subscribers 'Notification={NotificationType=ACTUAL,ComparisonOperator=GREATER_THAN,Threshold=80},Subscribers=[{SubscriptionType=EMAIL,Address='<EMAIL>'}]'"));
    }
}
