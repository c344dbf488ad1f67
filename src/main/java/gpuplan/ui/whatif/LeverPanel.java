package gpuplan.ui.whatif;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.GpuMarket;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.catalog.Offering;
import gpuplan.model.scenario.Lever;
import gpuplan.model.scenario.Scenario;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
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
    private final Label hint = Nodes.paragraph(
            "Levers stack. Booked money stays spent, drafts move, and fallbacks are followed.", "small", "muted");

    LeverPanel(PlanContext context, ScenarioViewModel model) {
        this.context = context;
        this.model = model;
        setId("levers");
        picker = new Form<>(
                List.of(Field.<String, String>choice(
                        "Scenario",
                        any -> Stream.concat(
                                        Stream.of(""),
                                        context.plan().scenarios().stream().map(Scenario::name))
                                .toList(),
                        name -> name.isEmpty() ? UNSAVED : name.equals(UNSAVED) ? name + " (saved)" : name,
                        name -> name,
                        (old, name) -> name)),
                72,
                () -> Optional.of(model.name()),
                (field, name) -> context.plan().scenarios().stream()
                        .filter(saved -> saved.name().equals(name))
                        .findFirst()
                        .ifPresentOrElse(model::load, model::reset));
        MenuButton add = Nodes.named("add-lever", new MenuButton("Add lever", Nodes.icon(Feather.PLUS)));
        Arrays.stream(Lever.Kind.values())
                .forEach(kind -> add.getItems().add(Nodes.item(kind.label(), () -> add(kind))));
        VBox foot = Nodes.styled(new VBox(8, add, hint), "panel");
        getChildren().addAll(Nodes.section(picker), Nodes.grow(Nodes.scroller(new VBox(stack, foot))));
        model.onChange(this::draw);
    }

    private void add(Lever.Kind kind) {
        if (model.levers().size() == Limits.LEVERS) {
            context.services().toasts().say("A scenario has at most " + Limits.LEVERS + " levers.");
            return;
        }
        likely(kind)
                .ifPresentOrElse(
                        lever -> model.set(Lists.plus(model.levers(), lever)),
                        () -> context.services().toasts().say("Add a workload first."));
    }

    /** About the selected workload or else the dearest, and about the dearest run that is not yet sure. */
    private Optional<Lever> likely(Lever.Kind kind) {
        Evaluation evaluation = context.evaluation();
        List<ResolvedWorkload> dearestFirst = evaluation.schedule().workloads().stream()
                .sorted(Comparator.comparing((ResolvedWorkload resolved) ->
                                evaluation.costOf(resolved).known())
                        .reversed())
                .toList();
        Optional<String> workload = context.selected()
                .map(Selection::id)
                .filter(id -> evaluation.schedule().find(id).isPresent())
                .or(() -> dearestFirst.stream()
                        .findFirst()
                        .map(resolved -> resolved.stated().id()));
        Offering exposed = dearestFirst.stream()
                .flatMap(resolved -> resolved.runs().stream())
                .filter(run -> run.option().purchaseModel().isBought()
                        && !evaluation.market().odds().chanceOf(run).isSettled())
                .map(ResolvedRun::offering)
                .findFirst()
                .orElseGet(() -> new Choices(context)
                        .likely(context.catalog().rules().options().get(0)));
        return switch (kind) {
            case SLIP -> workload.map(id -> new Lever(kind, id, "", BigDecimal.valueOf(5), true));
            case GROW -> workload.map(id -> new Lever(kind, id, "", BigDecimal.valueOf(20), true));
            case DROP -> workload.map(id -> new Lever(kind, id, "", BigDecimal.ZERO, true));
            case LONGER -> Optional.of(new Lever(kind, "", "", BigDecimal.valueOf(20), true));
            case PRICE -> Optional.of(new Lever(kind, exposed.option(), "", BigDecimal.valueOf(15), true));
            case NO_CAPACITY ->
                Optional.of(new Lever(
                        kind,
                        exposed.region(),
                        GpuMarket.of(evaluation.inputs(), exposed).accelerator(),
                        BigDecimal.ZERO,
                        true));
            case BUDGET ->
                Optional.of(new Lever(
                        kind,
                        "",
                        "",
                        requireNonNullElse(
                                evaluation.plan().budget(),
                                evaluation
                                        .totals()
                                        .expensed()
                                        .known()
                                        .dollars()
                                        .setScale(0, RoundingMode.UP)
                                        .max(BigDecimal.ZERO)
                                        .min(Limits.AMOUNT)),
                        true));
        };
    }

    private void draw() {
        if (!cards.stream()
                .map(LeverCard::kind)
                .toList()
                .equals(model.levers().stream().map(Lever::kind).toList())) {
            cards.clear();
            IntStream.range(0, model.levers().size()).forEach(index -> cards.add(new LeverCard(context, model, index)));
            stack.getChildren().setAll(cards);
        }
        cards.forEach(LeverCard::draw);
        picker.refresh();
    }
}
