package gpuplan.engine.advice;

import java.util.List;

/**
 * The best way to pay for a workload, in words. Advice for GPUs and advice for tokens both take this form.
 *
 * @param headline such as "AWS Capacity Block, $119,201"
 * @param why two sentences: what to do, and why
 * @param arithmetic how the cost comes about; "" where the table of ways shows that
 */
public record Recommendation(String headline, String why, String arithmetic, List<String> cautions) {
    /** The headline where there is no recommendation. */
    public static final String NOTHING_WORKS = "Nothing can do this work as it stands";
}
