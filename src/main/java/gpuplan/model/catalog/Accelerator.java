package gpuplan.model.catalog;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A kind of GPU or other chip.
 *
 * @param peakTeraflops dense BF16; null where unknown
 * @param speedVsH100 training speed relative to an H100; null where unknown
 * @param speedBasis the measurement or assumption behind the speed
 */
public record Accelerator(
        String name,
        @Nullable BigDecimal peakTeraflops,
        @Nullable BigDecimal speedVsH100,
        String speedBasis) {}
