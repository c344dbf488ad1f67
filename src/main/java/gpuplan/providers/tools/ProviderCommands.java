package gpuplan.providers.tools;

import gpuplan.engine.actions.ActionKind;
import gpuplan.engine.actions.Subject;
import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.supply.Commitment;
import java.time.Duration;
import java.util.List;

/**
 * One provider's commands. A list is empty where its client has none for the job. Those that list offers or purchases
 * ask for JSON, which is all that Import reads.
 */
public interface ProviderCommands {
    /** A search for offers also finds those that start this much later than planned. */
    Duration SEARCHED_BEYOND = Duration.ofDays(2);

    List<Command> requestQuota(Subject.QuotaNeed need);

    List<Command> search(Order reservation);

    List<Command> book(Order reservation);

    List<Command> show(Order reservation);

    List<Command> launch(Order run);

    /** Brings what a launch started to another number of nodes. */
    List<Command> resize(Subject.Resize resize);

    /** For nodes that belong to a job or to a request in a queue: more are another launch, and they end by themselves. */
    default List<Command> launchAdded(Subject.Resize resize) {
        return resize.grows() ? launch(resize.added()) : List.of();
    }

    /** {@code offer} is the id of the extension to buy, or a variable for it. */
    default List<Command> extend(Order reservation, Duration by, Object offer) {
        return List.of();
    }

    List<Command> release(Order reservation);

    /** Leaves a minimum term early, where the provider sells a way out. */
    default List<Command> cancelForACharge(Order reservation) {
        return List.of();
    }

    List<Command> buy(Commitment commitment);

    List<Command> show(Commitment commitment);

    /** {@code amount} is the limit in whole dollars, or a variable for it. */
    List<Command> alert(Subject.Spending spending, String name, Object amount);

    default List<Command> throughput(ActionKind kind, TokenWorkload work) {
        return List.of();
    }
}
