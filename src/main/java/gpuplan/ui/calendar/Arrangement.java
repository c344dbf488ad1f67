package gpuplan.ui.calendar;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.catalog.Offering;
import gpuplan.model.rules.Provider;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.geometry.EmptiedLanes;
import gpuplan.ui.calendar.geometry.TimeAxis;
import gpuplan.ui.calendar.paint.CalendarData;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The plan that a calendar shows, packed into lanes. A large one is packed in the background, and the last packing shows until that is done. */
final class Arrangement {
    private final LatestOnly background;
    private final Supplier<TimeAxis> axis;
    private final Runnable onChange;

    /** Those that show even with nothing on them. */
    private final Set<Offering> keptLanes = new HashSet<>();

    private final Set<Provider> collapsed = new HashSet<>();
    private Evaluation wanted;
    private CalendarData digest;
    private @Nullable CalendarLayout layout;

    Arrangement(Evaluation first, LatestOnly background, Supplier<TimeAxis> axis, Runnable onChange) {
        this.background = background;
        this.axis = axis;
        this.onChange = onChange;
        this.wanted = first;
        this.digest = CalendarData.of(first);
    }

    CalendarData digest() {
        return digest;
    }

    /** Always that of the digest's plan. */
    CalendarLayout layout() {
        CalendarLayout packed = layout;
        if (packed == null) {
            packed = new CalendarLayout(digest.evaluation().schedule(), axis.get(), keptLanes, collapsed);
            layout = packed;
        }
        return packed;
    }

    /** Turns to another plan, or to the same at another zoom, as soon as that holds up no frame. */
    void follow(Evaluation evaluation) {
        wanted = evaluation;
        packNow();
    }

    void rescale() {
        follow(wanted);
    }

    /** Turns to another plan at once, with no lanes but those that it uses. */
    void showAlone(Evaluation evaluation) {
        wanted = evaluation;
        digest = CalendarData.of(evaluation);
        hideEmptyLanes();
    }

    void toggle(Provider provider) {
        if (!collapsed.remove(provider)) {
            collapsed.add(provider);
        }
        packNow();
    }

    void addLane(Offering offering) {
        keptLanes.add(offering);
        collapsed.remove(wanted.inputs().option(offering).provider());
        packNow();
    }

    void hideEmptyLanes() {
        keptLanes.clear();
        packNow();
    }

    /** The lanes themselves are packed when they are next asked for, so that several changes in one frame share the work. */
    private void packNow() {
        background.cancel();
        keptLanes.addAll(lanesLeft(digest, wanted));
        digest = digestOf(wanted, digest);
        layout = null;
        onChange.run();
    }

    private static Set<Offering> lanesLeft(CalendarData shown, Evaluation next) {
        return shown.evaluation().equals(next)
                ? Set.of()
                : EmptiedLanes.keptAfter(shown.evaluation().schedule(), next.schedule());
    }

    private static CalendarData digestOf(Evaluation next, CalendarData shown) {
        return shown.evaluation().equals(next) ? shown : CalendarData.of(next);
    }
}
