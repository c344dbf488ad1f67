package gpuplan.ui.calendar.geometry;

import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.rules.BuyingOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The row of one offering.
 *
 * @param bars in order of time, each reservation before its runs
 */
public record Lane(
        Offering offering, BuyingOption option, @Nullable Machine machine, double top, double height, List<Bar> bars) {
    public double bottom() {
        return top + height;
    }
}
