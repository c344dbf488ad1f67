package gpuplan.ui.calendar.geometry;

import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.rules.BuyingOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The row of one offering.
 *
 * @param bars what can be selected, in order of time, each reservation before its runs
 * @param lone the work that is in no reservation
 */
public record Lane(
        Offering offering,
        BuyingOption option,
        @Nullable Machine machine,
        double top,
        double height,
        List<Bar> bars,
        List<Container> containers,
        List<Figure> lone) {

    public double bottom() {
        return top + height;
    }
}
