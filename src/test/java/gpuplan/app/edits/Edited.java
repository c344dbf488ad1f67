package gpuplan.app.edits;

import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.basics.Item;
import java.time.Instant;

/** Reads the results of use cases in tests. */
final class Edited {
    /** A run from 11 January has then run for 168 hours. */
    static final Instant MID_JANUARY = at("01-18T00:00");

    /** 400 hours on one node at $55.04: $22,016, of which $9,246.72 is spent by {@link #MID_JANUARY}. */
    static final String RUNNING =
            workloads(h100s("w", 8, 400, "'checkpoints':true", runs(run(ON_DEMAND, "01-11T00:00"))));

    private Edited() {}

    static Evaluation inJanuary(String... fields) {
        return evaluateAt(MID_JANUARY, plan(fields));
    }

    static Item item(Evaluation evaluation, String id) {
        return evaluation.plan().item(id).orElseThrow();
    }

    /** The result must be a plain change. */
    static Evaluation after(Evaluation before, EditResult result) {
        return ((EditResult.Change) result).impactOn(before).after();
    }

    static String cost(Evaluation evaluation) {
        return evaluation.ledger().wholeLife().exact();
    }
}
