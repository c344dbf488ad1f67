package gpuplan;

import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.workloads;

import gpuplan.model.plan.Plan;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Plans in which each workload, an hour on one node, follows the one before it. */
public final class Chains {
    private Chains() {}

    public static Plan unplaced(int length, String... fields) {
        return plan(
                Lists.plus(List.of(fields), links(length, index -> "'runs':[]")).toArray(String[]::new));
    }

    /** On demand, back to back from the quarter's start. */
    public static Plan placed(int length) {
        return plan(links(
                length,
                index -> "'runs':[{" + ON_DEMAND + ",'start':'"
                        + at("01-01T00:00").plus(Duration.ofHours(index)) + "'}]"));
    }

    private static String links(int length, IntFunction<String> runs) {
        return workloads(IntStream.range(0, length)
                .mapToObj(index -> h100s(
                        "w" + index,
                        8,
                        1,
                        index == 0 ? "'after':[]" : "'after':['w" + (index - 1) + "']",
                        runs.apply(index)))
                .toArray(String[]::new));
    }
}
