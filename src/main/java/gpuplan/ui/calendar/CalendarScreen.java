package gpuplan.ui.calendar;

import gpuplan.app.edits.DefaultOffering;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.ui.calendar.geometry.TimeAxis;
import gpuplan.ui.calendar.geometry.Zoom;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Screen;
import gpuplan.ui.controls.Keys;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Segments;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.editors.NewItemSheets;
import gpuplan.ui.forms.FormSheet;
import java.util.List;
import java.util.function.Predicate;
import javafx.beans.InvalidationListener;
import javafx.geometry.Insets;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** The calendar with its toolbar and its tray. */
public final class CalendarScreen implements Screen {
    private static final double WIDTH_FOR_FIT = 770;
    private static final double WIDTH_FOR_THE_LEGEND = 1020;
    private static final double WIDTH_FOR_EVERY_KEY = 1150;

    private final PlanContext context;
    private final Timeline timeline;
    private final CalendarViewModel model;
    private final FitPanel fit;
    private final HBox view;

    public CalendarScreen(PlanContext context) {
        this.context = context;
        timeline = Nodes.named("timeline", new Timeline(context, true));
        timeline.setFocusTraversable(true);
        timeline.setAccessibleRole(AccessibleRole.TEXT);
        timeline.setAccessibleHelp(
                "Arrow keys select. With Control they move the selection, and with Shift they resize it. F fills idle time.");
        model = timeline.model;
        model.changeLanes(lanes -> lanes.suggestLanes(context.evaluation()));
        context.draw(timeline, () -> {
            model.show(context.evaluation());
            model.changeLanes(lanes -> lanes.welcomeProviders(context.evaluation()));
        });
        context.drawSelection(timeline, () -> model.select(context.selected()));
        timeline.fillButtons.setOnFill(stretch -> {
            IdleFilling.fill(context, stretch);
            timeline.requestFocus();
        });
        MouseInput mouse = new MouseInput(context, timeline);
        timeline.setOnKeyPressed(new KeyInput(context, model, mouse));
        fit = new FitPanel(context, timeline);
        Keys.intercept(timeline, event -> event.getCode() == KeyCode.ESCAPE && model.isPreviewing(), fit::close);
        Tray tray = new Tray(context, mouse);
        fit.visibleProperty().addListener((visible, before, now) -> Nodes.show(tray, !now));
        view = new HBox(Nodes.column(toolbar(), new ScenarioBanner(context, model), Nodes.grow(timeline), tray), fit);
    }

    private Node toolbar() {
        Segments<Zoom> zoom = new Segments<>(List.of(Zoom.values()), Zoom::label, model::zoomTo);
        model.visibleWindow().addListener((window, before, now) -> zoom.show(TimeAxis.zoomOf(now)));
        HBox paging = Nodes.row(
                0,
                Nodes.iconButton(Feather.CHEVRON_LEFT, "Earlier", () -> model.page(-1)),
                Nodes.button("Today", model::goToToday),
                Nodes.iconButton(Feather.CHEVRON_RIGHT, "Later", () -> model.page(1)));
        HBox legend = Nodes.rigid(Nodes.row(
                12,
                key("booked", "Booked"),
                key("draft", "Draft"),
                key("idle", "Paid idle"),
                key("overfull", "Overfull"),
                key("deadline", "Deadline")));
        HBox.setMargin(legend, new Insets(0, 8, 0, 0));
        Button fitButton = Nodes.named("fit-a-request", Nodes.button("Fit a request", () -> fit("")));
        HBox toolbar = Nodes.toolbar(
                "Calendar",
                zoom,
                paging,
                Nodes.spacer(),
                legend,
                fitButton,
                Nodes.named("add-lane", Nodes.button(Feather.PLUS, "Lane", this::addLane)),
                Nodes.named(
                        "add-reservation",
                        Nodes.button(Feather.PLUS, "Reservation", new NewItemSheets(context)::newReservation)));
        InvalidationListener makeRoom = any -> {
            Nodes.show(fitButton, !fit.isVisible() && toolbar.getWidth() >= WIDTH_FOR_FIT);
            Nodes.show(legend, toolbar.getWidth() >= WIDTH_FOR_THE_LEGEND);
            // A reservation's heading says the same as the first two keys.
            legend.getChildren()
                    .subList(0, 2)
                    .forEach(key -> Nodes.show(key, toolbar.getWidth() >= WIDTH_FOR_EVERY_KEY));
        };
        toolbar.widthProperty().addListener(makeRoom);
        fit.visibleProperty().addListener(makeRoom);
        return toolbar;
    }

    private static Node key(String style, String meaning) {
        return Nodes.row(4, Nodes.styled(new Region(), "key", style), Nodes.label(meaning, "small", "muted"));
    }

    private void addLane() {
        Choices choices = new Choices(context);
        Predicate<PurchaseModel> purchaseModels = PurchaseModel::sellsGpus;
        new FormSheet<>(
                        new DefaultOffering(context.evaluation()).likely(purchaseModels),
                        choices.<Offering>offeringFields(
                                purchaseModels, offering -> offering, (old, offering) -> offering))
                .summarizing(this::priceOf)
                .open(context.dialogs(), "Add a lane to drag onto", "Add lane", model::addLane);
    }

    private Node priceOf(Offering offering) {
        return Nodes.paragraph(
                context.evaluation()
                        .market()
                        .prices()
                        .rate(offering)
                        .map(price -> Money.rateText(price.dollars()) + " per node-hour. " + price.evidence() + ".")
                        .orElse(
                                context.inputs().option(offering).isContract()
                                        ? "A contract takes the price of its quote. Draw one, and enter that in the inspector."
                                        : "Sold, but with no published price. Enter your own under Prices."),
                "muted");
    }

    /** Opens "Fit a request" for one of the plan's workloads, or with "" for a line to be typed. */
    public void fit(String workloadId) {
        fit.open(workloadId);
    }

    @Override
    public Region view() {
        return view;
    }

    @Override
    public void focus() {
        if (fit.isVisible()) {
            fit.focus();
        } else {
            timeline.requestFocus();
        }
    }

    @Override
    public boolean hasInspector() {
        return true;
    }
}
