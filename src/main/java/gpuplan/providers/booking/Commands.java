package gpuplan.providers.booking;

import static gpuplan.providers.tools.Command.ask;
import static gpuplan.providers.tools.Command.idOr;

import gpuplan.engine.actions.Action;
import gpuplan.engine.actions.ActionKind;
import gpuplan.engine.actions.Actions;
import gpuplan.engine.actions.Orders;
import gpuplan.engine.actions.Subject;
import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import gpuplan.providers.Providers;
import gpuplan.providers.tools.Command;
import gpuplan.providers.tools.ProviderCommands;
import gpuplan.providers.tools.Quoting;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The commands that carry out an action, and the shell file of them all. */
public final class Commands {
    private Commands() {}

    /** In the order in which they are run. Own capacity has none, nor has a provider with no package. */
    public static List<Command> of(PlanningInputs inputs, Action action) {
        return action.settled() ? List.of() : of(inputs, action.kind(), action.subject());
    }

    private static List<Command> of(PlanningInputs inputs, ActionKind kind, Subject subject) {
        if (subject instanceof Subject.Choice choice) {
            return Orders.of(choice.step()).stream()
                    .flatMap(order -> of(inputs, firstStepOf(order), order).stream())
                    .toList();
        }
        if (subject instanceof Subject.Series series) {
            return series.stays().stream()
                    .flatMap(stay -> of(inputs, kind, stay.launch()).stream()
                            .map(command -> new Command(
                                    command.effect(),
                                    "For " + stay.place() + ": " + Words.uncapitalized(command.purpose()),
                                    command.line())))
                    .toList();
        }
        if (subject instanceof Subject.Spanning job) {
            return job.parts().stream()
                    .flatMap(part -> of(inputs, kind, part).stream())
                    .toList();
        }
        if (subject instanceof Subject.Resize resize) {
            return resizing(inputs, resize);
        }
        if (subject instanceof Subject.Account) {
            return List.of();
        }
        ProviderCommands provider =
                Providers.toolsOf(subject.provider()).commandsFor(subject).orElse(null);
        if (provider == null) {
            return List.of();
        }
        if (subject instanceof Order order) {
            return forOrder(inputs, provider, kind, order);
        }
        if (subject instanceof Subject.Committed committed) {
            Commitment commitment = committed.commitment();
            return kind == ActionKind.BOOK ? provider.buy(commitment) : provider.show(commitment);
        }
        if (subject instanceof Subject.QuotaNeed need) {
            return provider.requestQuota(need);
        }
        if (subject instanceof Subject.Spending spending) {
            Object amount = spending.limit().map(Object.class::cast).orElse(ask("AMOUNT"));
            return provider.alert(
                    spending, Quoting.name(FreshIds.slug(inputs.plan().name())), amount);
        }
        return provider.throughput(kind, ((Subject.Throughput) subject).work());
    }

    /** Most commands that set a size serve both ways, so the last one of a reduction is marked for what it then does. */
    private static List<Command> resizing(PlanningInputs inputs, Subject.Resize resize) {
        Subject.Resize held = new Subject.Resize(asHeld(inputs, resize.order()), resize.nodesBefore());
        List<Command> commands = Providers.toolsOf(resize.provider())
                .commandsFor(resize.order())
                .map(provider -> provider.resize(held))
                .orElse(List.of());
        if (resize.grows() || commands.isEmpty()) {
            return commands;
        }
        Command last = Lists.last(commands);
        return Lists.plus(
                commands.subList(0, commands.size() - 1),
                new Command(Command.Effect.GIVES_UP, last.purpose(), last.line()));
    }

    /** At the provider, an extension is the reservation that it lengthens. */
    private static Order asHeld(PlanningInputs inputs, Order order) {
        return Optional.ofNullable(order.reservation())
                .map(Reservation::extendsId)
                .flatMap(inputs.plan()::reservation)
                .map(order::asExtensionOf)
                .orElse(order);
    }

    private static ActionKind firstStepOf(Order fallback) {
        return fallback.isReserved() && fallback.reservation() == null ? ActionKind.BOOK : ActionKind.LAUNCH;
    }

    private static List<Command> forOrder(
            PlanningInputs inputs, ProviderCommands provider, ActionKind kind, Order order) {
        Reservation reservation = order.reservation();
        Order held = asHeld(inputs, order);
        if (kind == ActionKind.BOOK && reservation != null && Unconfirmed.is(inputs, reservation)) {
            // Its start has passed, so the question is whether it was bought, and buying it now could buy it twice.
            return provider.show(held);
        }
        String offer = order.providerIdIf(Status.QUOTED);
        if (order.isExtension() && (kind == ActionKind.BOOKING_OPENS || kind == ActionKind.BOOK)) {
            List<Command> extending = provider.extend(held, order.window().length(), idOr(offer, "OFFERING_ID"));
            return kind == ActionKind.BOOK ? extending : Lists.without(extending, Command::startsOff);
        }
        return switch (kind) {
            case BOOKING_OPENS -> provider.search(order);
            case BOOK -> Lists.concat(offer.isEmpty() ? provider.search(order) : List.of(), provider.book(order));
            case CONFIRM -> provider.show(held);
            case LAUNCH -> provider.launch(held);
            case CHECKPOINT -> provider.extend(held, Duration.ofDays(1), ask("OFFERING_ID"));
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
        for (Action action : Actions.of(evaluation, Providers::toolsOf)) {
            if (!action.isDone(inputs.plan())) {
                file.append("\n")
                        .append(Quoting.comment("--- " + Dates.dayAndTime(action.due(), inputs.zone())
                                + (action.isOverdue(inputs) ? " (overdue)" : "") + ": " + action.title()))
                        .append(Quoting.comment(action.detailWithAmount()));
                of(inputs, action).forEach(command -> file.append(command.text()));
            }
        }
        return file.toString();
    }
}
