package gpuplan.ui.compare;

import gpuplan.engine.compare.Comparison;
import gpuplan.engine.offers.Offer;
import gpuplan.model.text.Keyword;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Screen;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Segments;
import gpuplan.ui.offers.ExtensionOffer;
import gpuplan.ui.offers.Job;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Insets;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A demand, its offers as a matrix or a list, and the chosen offer beside them. */
public final class CompareScreen implements Screen {

    private final Job job;
    private final DemandBar demand;
    private final Filters filters;
    private final MatrixView matrix;
    private final OfferList list;
    private final OfferPanel panel;
    private final ExtensionOffer extension;
    private final StackPane offers = Nodes.grow(new StackPane());
    private final VBox gpus;
    private final TokenComparison tokens;
    private final StackPane view = new StackPane();
    private final List<Segments<Mode>> switches = List.of(modes(), modes());
    private Unit unit = Unit.TOTAL;
    private Layout layout = Layout.MATRIX;
    private Pick pick = Pick.NOTHING;
    private @Nullable Comparison comparison;

    private enum Mode implements Keyword {
        GPUS,
        BEDROCK;

        @Override
        public String label() {
            return this == GPUS ? "GPUs" : "Bedrock";
        }
    }

    private enum Layout implements Keyword {
        MATRIX,
        LIST
    }

    public CompareScreen(PlanContext context) {
        filters = new Filters(context.catalog().rules().clouds(), this::draw);

        job = new Job(context, this::compare);
        job.onSwitch(() -> pick = Pick.NOTHING);
        demand = new DemandBar(context, job);
        matrix = new MatrixView(context, this::pick);
        list = new OfferList(context, this::pick);
        panel = new OfferPanel(context, job, this::pick);
        extension = new ExtensionOffer(context);
        extension.setPadding(new Insets(0, 16, 8, 16));
        FlowPane tools = new FlowPane(
                8,
                8,
                switches.get(0),
                new Segments<>(List.of(Unit.values()), Unit::label, chosen -> {
                    unit = chosen;
                    draw();
                }),
                new Segments<>(List.of(Layout.values()), Layout::label, chosen -> {
                    layout = chosen;
                    draw();
                }));
        tools.getChildren().addAll(filters.controls());
        tools.setPadding(new Insets(8, 16, 8, 16));
        offers.setMinSize(0, 0);
        VBox middle = Nodes.grow(new VBox(tools, extension, offers));
        middle.setMinWidth(0);
        middle.setPrefWidth(0);
        HBox body = Nodes.grow(new HBox(middle, panel));
        body.setMinHeight(0);
        body.setPrefHeight(0);
        gpus = new VBox(demand, body);
        tokens = new TokenComparison(context, switches.get(1));
        show(Mode.GPUS);
        context.draw(gpus, () -> {
            job.follow();
            compare();
        });
        job.followSelection(view);
    }

    private Segments<Mode> modes() {
        return new Segments<>(List.of(Mode.values()), Mode::label, this::show);
    }

    private void show(Mode mode) {
        switches.forEach(segments -> segments.show(mode));
        Region wanted = mode == Mode.GPUS ? gpus : tokens;
        if (!view.getChildren().contains(wanted)) {
            view.getChildren().setAll(wanted);
        }
    }

    public void compare(String workloadId) {
        show(Mode.GPUS);
        job.choose(workloadId);
    }

    private void compare() {
        demand.refresh();
        extension.draw(job);
        job.compare(fresh -> {
            comparison = fresh;
            filters.offer(fresh);
            draw();
        });
    }

    private void pick(Pick chosen) {
        pick = chosen;
        draw();
    }

    private void draw() {
        if (comparison == null) {
            return;
        }
        Shown shown = new Shown(
                comparison, comparison.rows().stream().filter(filters::passes).toList(), unit);
        Optional<Offer> chosen = pick.in(shown).or(shown::likeliest);
        Region wanted = layout == Layout.MATRIX ? matrix : list;
        if (!offers.getChildren().contains(wanted)) {
            offers.getChildren().setAll(wanted);
        }
        if (layout == Layout.MATRIX) {
            matrix.draw(shown, chosen);
        } else {
            list.draw(shown, chosen);
        }
        panel.draw(shown, chosen);
    }

    @Override
    public Region view() {
        return view;
    }

    @Override
    public void focus() {
        if (view.getChildren().contains(tokens)) {
            tokens.focus();
        } else {
            demand.focus();
        }
    }
}
