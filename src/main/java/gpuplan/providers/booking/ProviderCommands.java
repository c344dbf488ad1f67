package gpuplan.providers.booking;

import gpuplan.engine.actions.Subject;
import gpuplan.engine.actions.Subject.Order;
import java.time.Duration;
import java.util.List;

/** One cloud's commands. A list is empty where its client has none for the job. */
interface ProviderCommands {
    /** A search for offers also finds those that start this much later than planned. */
    Duration SEARCHED_BEYOND = Duration.ofDays(2);

    List<Command> requestQuota(Subject.QuotaNeed need);

    List<Command> search(Order reservation);

    List<Command> book(Order reservation);

    List<Command> show(Order reservation);

    List<Command> launch(Order run);

    /** {@code offer} is the id of the extension to buy, or a variable for it. */
    List<Command> extend(Order reservation, Duration by, Object offer);

    List<Command> release(Order reservation);

    /** Leaves a minimum term early. Only AWS sells a way out. */
    default List<Command> cancelForACharge(Order reservation) {
        return List.of();
    }

    List<Command> buy(Subject.Pledged pledged);

    List<Command> show(Subject.Pledged pledged);

    List<Command> alert(Subject.Spending spending, String name);
}
