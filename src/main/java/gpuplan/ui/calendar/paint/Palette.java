package gpuplan.ui.calendar.paint;

import static java.util.Objects.requireNonNull;

import gpuplan.model.rules.Provider;
import gpuplan.ui.controls.Theme;
import java.util.Map;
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
        Map<Provider, Color> providers,
        Map<Provider, Color> tints) {
    private static final int HATCH_PITCH = 6;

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
            hatch(Color.web("#9aa4af")),
            providers("#b45309", "#13777e", "#7549c9", "#57606a"),
            providers("#fbe3c6", "#cbe9eb", "#e4d9f9", "#dfe4ea"));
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
            hatch(Color.web("#59636e")),
            providers("#f0a050", "#45c1c9", "#b392f0", "#adb7c2"),
            providers("#4a3018", "#143f44", "#362a57", "#2f3742"));

    static Palette of(Theme theme) {
        return theme == Theme.DARK ? DARK : LIGHT;
    }

    Color of(Provider provider) {
        return requireNonNull(providers.get(provider));
    }

    /** The cloud's colour thinned with the background, for text to stand on. */
    Color tint(Provider provider) {
        return requireNonNull(tints.get(provider));
    }

    private static Map<Provider, Color> providers(String aws, String gcp, String azure, String own) {
        return Map.of(
                Provider.AWS,
                Color.web(aws),
                Provider.GCP,
                Color.web(gcp),
                Provider.AZURE,
                Color.web(azure),
                Provider.OWN,
                Color.web(own));
    }

    private static Paint hatch(Color stroke) {
        WritableImage tile = new WritableImage(HATCH_PITCH, HATCH_PITCH);
        for (int x = 0; x < HATCH_PITCH; x++) {
            tile.getPixelWriter().setColor(x, HATCH_PITCH - 1 - x, stroke);
        }
        return new ImagePattern(tile, 0, 0, HATCH_PITCH, HATCH_PITCH, false);
    }
}
