package gpuplan.ui.controls;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import gpuplan.model.text.Keyword;
import java.util.List;
import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.text.Font;

/** The light and dark looks. */
public enum Theme implements Keyword {
    LIGHT,
    DARK;

    private static final List<String> FONTS = List.of("Inter-Regular", "Inter-Medium", "Inter-SemiBold");
    private static boolean fontsLoaded;

    public void applyTo(Scene scene) {
        loadFonts();
        Application.setUserAgentStylesheet(
                (this == DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
        scene.getStylesheets().setAll(asset("styles/workbench.css"), asset("styles/" + id() + ".css"));
    }

    public static void loadFonts() {
        if (!fontsLoaded) {
            FONTS.forEach(font -> Font.loadFont(asset("fonts/" + font + ".otf"), 13));
            fontsLoaded = true;
        }
    }

    /** The address of a file in the assets folder. */
    public static String asset(String path) {
        return requireNonNull(Theme.class.getResource("/assets/" + path), path).toExternalForm();
    }
}
