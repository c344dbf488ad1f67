package gpuplan.ui.controls;

import atlantafx.base.controls.CustomTextField;
import gpuplan.engine.findings.Severity;
import gpuplan.model.rules.Provider;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.css.Styleable;
import javafx.geometry.Bounds;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Short ways to make the nodes that every screen uses. Looks are set by style class, in the style sheets. */
public final class Nodes {
    private Nodes() {}

    public static <N extends Node> N styled(N node, String... styles) {
        node.getStyleClass().addAll(styles);
        return node;
    }

    public static <N extends Node> N named(String id, N node) {
        node.setId(id);
        return node;
    }

    public static Label label(String text, String... styles) {
        return styled(new Label(text), styles);
    }

    /** A label that wraps in place of being cut. */
    public static Label paragraph(String text, String... styles) {
        Label label = label(text, styles);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    /** One line of small, muted text. */
    public static Label caption(String text) {
        return label(text, "small", "muted");
    }

    /** Small print that wraps, and takes no room while it is empty. */
    public static Label note(String text) {
        return hiddenIfEmpty(paragraph(text, "small", "muted"));
    }

    /** The label takes no room whenever it has no text. */
    public static Label hiddenIfEmpty(Label label) {
        label.textProperty().addListener((text, before, now) -> show(label, !now.isEmpty()));
        show(label, !label.getText().isEmpty());
        return label;
    }

    /** Keeps its full width when space is short, so that its neighbours give way. */
    public static <R extends Region> R rigid(R region) {
        region.setMinWidth(Region.USE_PREF_SIZE);
        return region;
    }

    public static FontIcon icon(Feather icon, String... styles) {
        return styled(new FontIcon(icon), styles);
    }

    public static Button button(String text, Runnable action, String... styles) {
        Button button = rigid(styled(new Button(text), styles));
        button.setMnemonicParsing(false);
        button.setOnAction(event -> action.run());
        return button;
    }

    public static Button button(Feather icon, String text, Runnable action, String... styles) {
        Button button = button(text, action, styles);
        button.setGraphic(icon(icon));
        return button;
    }

    /** A button with no text. Its purpose shows as a tooltip and is read aloud. */
    public static Button iconButton(Feather icon, String purpose, Runnable action) {
        Button button = button(icon, "", action, "flat", "icon-only");
        button.setAccessibleText(purpose);
        button.setTooltip(tooltip(purpose));
        return button;
    }

    public static Hyperlink link(String text, Runnable action) {
        Hyperlink link = new Hyperlink(text);
        link.setMnemonicParsing(false);
        link.setOnAction(event -> action.run());
        return link;
    }

    public static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    /** A button of three dots that opens a menu. Its purpose is read aloud. */
    public static MenuButton moreMenu(String purpose, MenuItem... items) {
        MenuButton menu = new MenuButton("", icon(Feather.MORE_HORIZONTAL), items);
        menu.setAccessibleText(purpose);
        return rigid(styled(menu, "flat", "icon-only", "no-arrow"));
    }

    public static Tooltip tooltip(String text) {
        Tooltip tooltip = new Tooltip(text);
        tooltip.setShowDelay(javafx.util.Duration.millis(400));
        tooltip.setShowDuration(javafx.util.Duration.INDEFINITE);
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(420);
        return tooltip;
    }

    public static HBox row(double gap, Node... children) {
        HBox row = new HBox(gap, children);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    /** A column that takes whatever width its neighbour leaves, however wide its content would like to be. */
    public static VBox column(Node... children) {
        VBox column = grow(new VBox(children));
        column.setMinWidth(0);
        column.setPrefWidth(0);
        return column;
    }

    /** Makes a node the only child of a pane. If it is already, it keeps the keyboard. */
    public static void showOnly(Pane pane, Node node) {
        if (!pane.getChildren().contains(node)) {
            pane.getChildren().setAll(node);
        }
    }

    /** The bar at the top of a screen. */
    public static HBox toolbar(String title, Node... tools) {
        HBox toolbar = styled(row(8, rigid(label(title, "title"))), "screen-bar");
        toolbar.setMinWidth(0);
        toolbar.getChildren().addAll(tools);
        return toolbar;
    }

    public static Region spacer() {
        return grow(new Region());
    }

    /** Takes the spare room in its row or column. */
    public static <N extends Node> N grow(N node) {
        HBox.setHgrow(node, javafx.scene.layout.Priority.ALWAYS);
        VBox.setVgrow(node, javafx.scene.layout.Priority.ALWAYS);
        if (node instanceof Region region) {
            region.setMaxWidth(Double.MAX_VALUE);
        }
        return node;
    }

    /** Hides a node and gives up its room, or brings it back. */
    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    public static void toggleStyle(Styleable node, String style, boolean on) {
        if (!on) {
            node.getStyleClass().remove(style);
        } else if (!node.getStyleClass().contains(style)) {
            node.getStyleClass().add(style);
        }
    }

    public static Region swatch(Provider provider) {
        Region swatch = styled(new Region(), "swatch");
        // A ladder picks a colour by the brightness of the background, so the swatch follows the theme.
        swatch.setStyle("-fx-background-color: ladder(-color-bg-default, "
                + provider.dark().solid() + " 49%, " + provider.light().solid() + " 50%);");
        return swatch;
    }

    public static FontIcon icon(Severity severity) {
        Feather shape = switch (severity) {
            case ERROR -> Feather.X_CIRCLE;
            case WARNING -> Feather.ALERT_TRIANGLE;
            case NOTE -> Feather.INFO;
        };
        return icon(shape, "severity-" + severity.id());
    }

    /** A name at the left and its figure at the right. */
    public static HBox fact(String name, String value) {
        HBox row = row(8, grow(paragraph(name, "muted")), rigid(label(value)));
        row.setAlignment(Pos.TOP_LEFT);
        return row;
    }

    /** A padded block of a side panel, ruled off from the next. */
    public static VBox section(Node... children) {
        return styled(new VBox(8, children), "section");
    }

    /** The row of buttons under a panel or a page. */
    public static HBox foot(Node... children) {
        return styled(row(8, children), "inspector-foot");
    }

    /** Some content under its heading. */
    public static VBox titled(String heading, Node... content) {
        VBox block = new VBox(8, label(heading, "heading"));
        block.getChildren().addAll(content);
        return block;
    }

    /** A section's name, with anything else at the far end of its line. */
    public static HBox heading(String text, Node... extras) {
        HBox heading = row(8, label(text, "heading"), spacer());
        heading.getChildren().addAll(extras);
        return heading;
    }

    /** A tinted box with a headline and an explanation. */
    public static HBox callout(Feather icon, String headline, String text) {
        VBox words = new VBox(2, paragraph(headline, "strong"), paragraph(text, "small"));
        return styled(new HBox(8, icon(icon), grow(words)), "callout");
    }

    /** A vertical scroller whose content takes its width. */
    public static ScrollPane scroller(Node content) {
        ScrollPane scroller = new ScrollPane(content);
        scroller.setFitToWidth(true);
        scroller.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        scroller.sceneProperty()
                .flatMap(Scene::focusOwnerProperty)
                .addListener((owner, before, focused) -> reveal(scroller, focused));
        return scroller;
    }

    /** A scroll pane does not follow the keyboard's focus by itself. */
    private static void reveal(ScrollPane scroller, @Nullable Node focused) {
        Node content = scroller.getContent();
        double hidden = content.getLayoutBounds().getHeight()
                - scroller.getViewportBounds().getHeight();
        if (focused == null || hidden <= 0 || !isInside(focused, content)) {
            return;
        }
        Bounds bounds = content.sceneToLocal(focused.localToScene(focused.getLayoutBounds()));
        double top = scroller.getVvalue() * hidden;
        double wanted = Math.min(
                bounds.getMinY() - 8,
                Math.max(
                        top, bounds.getMaxY() + 8 - scroller.getViewportBounds().getHeight()));
        scroller.setVvalue(wanted / hidden);
    }

    /** Whether the keyboard is in a node. JavaFX's own focusWithin turns false while a pop-up opens from it. */
    public static boolean hasFocus(Node node) {
        return node.getScene() != null && isInside(node.getScene().getFocusOwner(), node);
    }

    public static boolean isInside(@Nullable Node node, Node ancestor) {
        return Stream.iterate(node, Objects::nonNull, Node::getParent).anyMatch(ancestor::equals);
    }

    /** What an empty table says, with the next step. */
    public static VBox emptyState(String headline, String text, Node... actions) {
        HBox buttons = row(8, actions);
        buttons.setAlignment(Pos.CENTER);
        return styled(new VBox(8, label(headline, "heading"), paragraph(text, "muted"), buttons), "empty-state");
    }

    public static TextField searchField(String prompt) {
        CustomTextField search = new CustomTextField();
        search.setLeft(icon(Feather.SEARCH));
        search.setPromptText(prompt);
        search.setAccessibleText(prompt);
        search.setPrefWidth(260);
        return styled(search, "search");
    }

    /** Runs on the JavaFX thread, after the event that is being handled. */
    public static void later(Runnable work) {
        javafx.application.Platform.runLater(work);
    }
}
