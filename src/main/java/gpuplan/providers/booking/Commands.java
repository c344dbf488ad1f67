package gpuplan.providers.booking;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.actions.Action;
import gpuplan.engine.actions.ActionKind;
import gpuplan.engine.actions.Actions;
import gpuplan.engine.actions.Subject;
import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Dates;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The commands that carry out an action, and the shell file of them all. */
public final class Commands {
    private Commands() {}

    /** In the order in which they are run. Own capacity has none. */
    public static List<Command> of(PlanningInputs inputs, Action action) {
        Subject subject = action.subject();
        ProviderCommands provider = switch (subject.provider().id()) {
            case "aws" ->
                subject instanceof Order order && SageMakerCommands.sells(order)
                        ? new SageMakerCommands()
                        : new AwsCommands();
            case "gcp" -> new GcpCommands();
            case "azure" -> new AzureCommands();
            default -> null;
        };
        if (provider == null || action.settled()) {
            return List.of();
        }
        if (subject instanceof Order order) {
            return forOrder(inputs, provider, action.kind(), order);
        }
        if (subject instanceof Subject.Choice choice) {
            return Order.of(choice.step()).stream()
                    .flatMap(order -> {
                        ActionKind kind = order.option().purchaseModel().reserves() && order.reservation() == null
                                ? ActionKind.BOOK
                                : ActionKind.LAUNCH;
                        return forOrder(
                                inputs,
                                SageMakerCommands.sells(order) ? new SageMakerCommands() : provider,
                                kind,
                                order)
                                .stream();
                    })
                    .toList();
        }
        if (subject instanceof Subject.Pledged pledged) {
            return action.kind() == ActionKind.BOOK ? provider.buy(pledged) : provider.show(pledged);
        }
        if (subject instanceof Subject.QuotaNeed need) {
            return provider.requestQuota(need);
        }
        if (subject instanceof Subject.Spending spending) {
            return provider.alert(
                    spending, Quoting.name(FreshIds.slug(inputs.plan().name())));
        }
        return BedrockCommands.of(action.kind(), ((Subject.Throughput) subject).work());
    }

    private static List<Command> forOrder(
            PlanningInputs inputs, ProviderCommands provider, ActionKind kind, Order order) {
        Reservation reservation = order.reservation();
        Order base = reservation == null || reservation.extendsId() == null
                ? null
                : inputs.plan()
                        .reservation(reservation.extendsId())
                        .map(extended -> order.asExtensionOf(extended))
                        .orElse(null);
        if (kind == ActionKind.BOOK
                && reservation != null
                && Unconfirmed.is(ResolvedReservation.alone(inputs, reservation), inputs.now())) {
            // Its start has passed, so the question is whether it was bought, and buying it now could buy it twice.
            return provider.show(requireNonNullElse(base, order));
        }
        return switch (kind) {
            case BOOKING_OPENS ->
                base == null
                        ? provider.search(order)
                        : provider
                                .extend(
                                        base,
                                        order.window().length(),
                                        Command.idOr(order.providerIdIf(Status.QUOTED), "OFFERING_ID"))
                                .stream()
                                .filter(command -> !command.startsOff())
                                .toList();
            case BOOK ->
                base != null
                        ? provider.extend(
                                base,
                                order.window().length(),
                                Command.idOr(order.providerIdIf(Status.QUOTED), "OFFERING_ID"))
                        : Stream.concat(
                                        order.providerIdIf(Status.QUOTED).isEmpty()
                                                ? provider.search(order).stream()
                                                : Stream.empty(),
                                        provider.book(order).stream())
                                .toList();
            case CONFIRM -> provider.show(requireNonNullElse(base, order));
            case LAUNCH -> provider.launch(requireNonNullElse(base, order));
            case CHECKPOINT ->
                provider.extend(requireNonNullElse(base, order), Duration.ofDays(1), Command.ask("OFFERING_ID"));
            case DECIDE_CANCELLATION -> provider.cancelForACharge(order);
            default -> provider.release(order);
        };
    }

    /** Every action that is not done. Running the file as it is changes nothing. */
    public static String write(Evaluation evaluation) {
        PlanningInputs inputs = evaluation.inputs();
        StringBuilder file = new StringBuilder("#!/bin/sh\n")
                .append(Quoting.comment("Commands for " + inputs.plan().name() + ", as of " + Dates.full(inputs.today())
                        + ". Run each on its date."))
                .append(
                        Quoting.comment(
                                "A line that would start a bill or change anything is commented out. Remove its \"# \" to turn it on."));
        for (Action action : Actions.of(evaluation)) {
            if (!action.isDone(inputs.plan())) {
                file.append("\n")
                        .append(Quoting.comment("--- " + Dates.dayAndTime(action.due(), inputs.zone())
                                + (action.isOverdue(inputs) ? " (overdue)" : "") + ": " + action.title()))
                        .append(Quoting.comment(action.detail()));
                of(inputs, action).forEach(command -> file.append(command.text(!command.startsOff())));
            }
        }
        return file.toString();
    }
}
