package gpuplan.engine.optimize;

import gpuplan.model.util.Lists;
import java.util.List;

/** Lots that go and lots that come, in this order. {@code weight} is the difference that they make. */
record Move(List<Lot> out, List<Lot> in, long weight) {
    void applyTo(Layout layout) {
        out.forEach(layout::remove);
        in.forEach(layout::add);
    }

    Move after(Lot earlier) {
        return new Move(out, Lists.plus(in, earlier), weight + earlier.weight);
    }
}
