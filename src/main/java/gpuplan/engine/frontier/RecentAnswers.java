package gpuplan.engine.frontier;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.bills.Bills;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.plan.Plan;
import java.lang.ref.SoftReference;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The latest results of slow searches, each under all that it depends on, so that none can be stale. They are held
 * softly: the collector frees the plans and bills of a closed plan once they have gone unused, or memory is short.
 */
public final class RecentAnswers<T> {
    private final int most;

    /** The least lately used first. */
    private SoftReference<Map<Question, T>> answers = new SoftReference<>(new LinkedHashMap<>());

    /** {@code what} tells one search of a plan from another. */
    private record Question(String what, Plan plan, Catalog catalog, Instant now, Bills bills) {
        Question(String what, PlanningInputs inputs) {
            this(what, inputs.plan(), inputs.catalog().bundled(), inputs.now(), inputs.bills());
        }
    }

    public RecentAnswers(int most) {
        this.most = most;
    }

    public synchronized Optional<T> recall(String what, PlanningInputs inputs) {
        Question question = new Question(what, inputs);
        Optional<T> known = Optional.ofNullable(answers.get()).map(all -> all.remove(question));
        known.ifPresent(answer -> remember(what, inputs, answer));
        return known;
    }

    /** Returns the answer. */
    public synchronized T remember(String what, PlanningInputs inputs, T answer) {
        Map<Question, T> all = answers.get();
        if (all == null) {
            all = new LinkedHashMap<>();
            answers = new SoftReference<>(all);
        }
        all.put(new Question(what, inputs), answer);
        if (all.size() > most) {
            all.remove(all.keySet().iterator().next());
        }
        return answer;
    }
}
