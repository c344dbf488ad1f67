package gpuplan.ui.whatif;

import gpuplan.model.scenario.Lever;
import gpuplan.model.scenario.Scenario;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The saved scenarios to start from, and the stack of levers. */
final class LeverPanel extends VBox {
    private static final String UNSAVED = "New scenario";

    private final PlanContext context;
    private final ScenarioViewModel model;
    private final Form<String> picker;
    private final List<LeverCard> cards = new ArrayList<>();
    private final VBox stack = new VBox();
    private final ProgressBar progress = Nodes.grow(Nodes.styled(new ProgressBar(0), "small"));
    private final HBox searching =
            Nodes.named("searching", Nodes.foot(Nodes.rigid(Nodes.caption("Placing the work…")), progress));

    private List<?> formsShown = List.of();

    LeverPanel(PlanContext context, ScenarioViewModel model) {
        this.context = context;
        this.model = model;
        Field<String> scenario = Field.choice(
                "Scenario", any -> scenarioNames(), LeverPanel::labelOf, name -> name, (old, name) -> name);
        picker = new Form<>(
                List.of(scenario),
                72,
                () -> Optional.of(model.name()),
                (field, name) -> model.saved(name).ifPresentOrElse(model::load, model::reset));
        MenuButton add = Nodes.named("add-lever", new MenuButton("Add lever", Nodes.icon(Feather.PLUS)));
        Arrays.stream(Lever.Kind.values())
                .forEach(kind -> add.getItems()
                        .add(Nodes.item(kind.label() + (kind == Lever.Kind.ADD_REQUEST ? "…" : ""), () -> add(kind))));
        Label hint = Nodes.note("Levers stack. Booked money stays spent, drafts move, and fallbacks are followed.");
        VBox foot = Nodes.styled(new VBox(8, add, hint), "panel");
        getChildren().addAll(Nodes.section(picker), Nodes.grow(Nodes.scroller(new VBox(stack, foot))), searching);
        Nodes.show(searching, false);
        model.onChange(this::draw);
    }

    /** The first is "", for levers that are not saved. */
    private List<String> scenarioNames() {
        return Stream.concat(Stream.of(""), context.plan().scenarios().stream().map(Scenario::name))
                .toList();
    }

    private static String labelOf(String name) {
        return name.isEmpty() ? UNSAVED : name.equals(UNSAVED) ? name + " (saved)" : name;
    }

    private void add(Lever.Kind kind) {
        if (kind == Lever.Kind.ADD_REQUEST) {
            RequestLeverSheet.open(context, model);
        } else {
            model.add(kind, context.selected().map(Selection::id)).ifPresent(context.toasts()::say);
        }
    }

    private void draw() {
        List<?> forms = model.levers().stream().map(LeverCard::formOf).toList();
        if (!forms.equals(formsShown)) {
            formsShown = forms;
            cards.clear();
            IntStream.range(0, model.levers().size()).forEach(index -> cards.add(new LeverCard(context, model, index)));
            stack.getChildren().setAll(cards);
        }
        cards.forEach(LeverCard::draw);
        picker.refresh();
        Nodes.show(searching, model.isSearching());
        // An indeterminate bar goes on animating while it is hidden.
        progress.setProgress(model.isSearching() ? ProgressBar.INDETERMINATE_PROGRESS : 0);
    }
}
