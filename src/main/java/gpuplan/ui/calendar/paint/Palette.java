package gpuplan.ui.calendar.paint;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.demand.Requirement;
import gpuplan.model.rules.Provider;
import gpuplan.ui.controls.Theme;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import javafx.scene.paint.ImagePattern;
import javafx.scene.paint.Paint;

/** The calendar's colours, named by role. They match the style sheets, which a canvas cannot read. */
record Palette(
        Color paper,
        Color band,
        Color outside,
        Color grid,
        Color rule,
        Color ink,
        Color muted,
        Color accent,
        Color danger,
        Color reserved,
        Paint hatch,
        Paint faintHatch,
        Paint crossHatch,
        Function<Provider, Provider.Colours> coloursOf) {
    private static final int HATCH_PITCH = 7;
    private static final Map<String, Color> PARSED = new HashMap<>();

    private static final Palette LIGHT = new Palette(
            Color.WHITE,
            Color.web("#f6f8fa"),
            Color.web("#f9fafb"),
            Color.web("#eaeef2"),
            Color.web("#d0d7de"),
            Color.web("#1f2328"),
            Color.web("#59636e"),
            Color.web("#0969da"),
            Color.web("#cf222e"),
            Color.web("#d3dae3"),
            hatch(Color.web("#9aa4af"), false),
            hatch(Color.web("#d8dee4"), false),
            hatch(Color.web("#cf222e"), true),
            Provider::light);
    private static final Palette DARK = new Palette(
            Color.web("#0d1117"),
            Color.web("#161b22"),
            Color.web("#11161d"),
            Color.web("#1c222a"),
            Color.web("#30363d"),
            Color.web("#e6edf3"),
            Color.web("#9198a1"),
            Color.web("#4493f8"),
            Color.web("#f85149"),
            Color.web("#303a47"),
            hatch(Color.web("#59636e"), false),
            hatch(Color.web("#2a313a"), false),
            hatch(Color.web("#f85149"), true),
            Provider::dark);

    static Palette of(Theme theme) {
        return theme == Theme.DARK ? DARK : LIGHT;
    }

    Color of(Provider provider) {
        return PARSED.computeIfAbsent(coloursOf.apply(provider).solid(), Color::web);
    }

    /** The cloud's colour thinned with the background, for text to stand on. */
    Color tint(Provider provider) {
        return PARSED.computeIfAbsent(coloursOf.apply(provider).tint(), Color::web);
    }

    /** Darkest first: a service that varies, a flat one, a job and a pool. Ticks are thin, so they are strong. */
    Color toneOf(ResolvedRun run) {
        Provider provider = run.option().provider();
        Requirement requirement = run.workload().requirement();
        if (requirement instanceof Requirement.Recurring) {
            return tint(provider).interpolate(of(provider), 0.55);
        }
        if (run.reservation() == null) {
            return tint(provider);
        }
        if (requirement instanceof Requirement.Pool) {
            return tint(provider).interpolate(paper, 0.25);
        }
        double strength = !(requirement instanceof Requirement.Service) ? 0.03 : requirement.isFlat() ? 0.12 : 0.23;
        return tint(provider).interpolate(of(provider), strength);
    }

    /** Muted text that still has enough contrast on the darkest tone. */
    Color onTint() {
        return muted.interpolate(ink, 0.35);
    }

    /** The ground of work that has no GPUs. */
    Color alarm() {
        return paper.interpolate(danger, 0.14);
    }

    private static Paint hatch(Color stroke, boolean crossed) {
        WritableImage tile = new WritableImage(HATCH_PITCH, HATCH_PITCH);
        for (int x = 0; x < HATCH_PITCH; x++) {
            tile.getPixelWriter().setColor(x, HATCH_PITCH - 1 - x, stroke);
            if (crossed) {
                tile.getPixelWriter().setColor(x, x, stroke);
            }
        }
        return new ImagePattern(tile, 0, 0, HATCH_PITCH, HATCH_PITCH, false);
    }
}
