package gpuplan.ui.whatif;

import static java.util.Objects.requireNonNull;

import atlantafx.base.controls.ToggleSwitch;
import gpuplan.app.fit.TypedRequest;
import gpuplan.engine.frontier.TypedBudget;
import gpuplan.engine.scenario.Levers;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.scenario.Lever;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.editors.WorkloadFields;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One lever: what it is about, how far it is pulled, and what that does. */
final class LeverCard extends VBox {
    private final PlanContext context;
    private final ScenarioViewModel model;
    private final int index;
    private final Lever.Kind kind;
    private final Label title = Nodes.grow(Nodes.paragraph("", "medium"));
    private final ToggleSwitch on = new ToggleSwitch();
    private final Slider slider = Nodes.styled(new Slider(), "small");
    private final Label about = Nodes.hiddenIfEmpty(Nodes.note(""));
    private final CheckBox planAgain = Nodes.styled(new CheckBox("Plan again, moving little"), "small");
    private final Form<Lever> form;
    private final Label effect = Nodes.paragraph("", "small", "muted", "effect");
    private boolean showing;

    LeverCard(PlanContext context, ScenarioViewModel model, int index) {
        super(6);
        this.context = context;
        this.model = model;
        this.index = index;
        this.kind = lever().orElseThrow().kind();
        setId("lever-" + (index + 1));
        getStyleClass().add("section");
        form = new Form<>(fields(), 72, this::lever, (field, changed) -> replace(changed)).asTyped();
        on.setAccessibleText("Whether this lever is on");
        on.selectedProperty().addListener((selected, before, now) -> change(lever -> lever.switched(now)));
        planAgain.selectedProperty().addListener((selected, before, now) -> change(lever -> lever.planningAgain(now)));
        planAgain.setTooltip(
                Nodes.tooltip(
                        "Places the work again within its deadlines and the budget, and leaves out what cannot be had. Booked, started and pinned items stay."));
        slider.setSkin(new atlantafx.base.controls.ProgressSliderSkin(slider));
        slider.setAccessibleText(kind.label());
        setRange();
        slider.valueProperty().addListener((value, before, now) -> change(lever -> lever.by(sliderAmount())));
        Nodes.show(slider, !kind.amountField().isEmpty());
        Button remove = Nodes.iconButton(
                Feather.X, "Remove this lever", () -> model.set(Lists.splice(model.levers(), index, List.of())));
        getChildren().addAll(Nodes.row(4, title, on, remove), about, form, slider, planAgain, effect);
    }

    /** The slider's value, to the nearest of its steps. */
    private BigDecimal sliderAmount() {
        long step = (long) slider.getBlockIncrement();
        return BigDecimal.valueOf(Math.round(slider.getValue() / step) * step);
    }

    /** What decides a card's fields. A card can show any lever of the same form. */
    static List<?> formOf(Lever lever) {
        Workload request = lever.request();
        return request == null ? List.of(lever.kind()) : List.of(request.hours() != null, request.gpuHours() != null);
    }

    private Optional<Lever> lever() {
        return index < model.levers().size() ? Optional.of(model.levers().get(index)) : Optional.empty();
    }

    private void setRange() {
        double budget = Math.max(10_000, lever().orElseThrow().amount().doubleValue());
        slider.setMin(kind == Lever.Kind.SLIP || kind == Lever.Kind.BUDGET ? 0 : -50);
        slider.setMax(
                switch (kind) {
                    case SLIP -> 30;
                    case BUDGET -> Math.min(Limits.AMOUNT.doubleValue() / 2, 2 * budget);
                    default -> 100;
                });
        slider.setBlockIncrement(kind == Lever.Kind.BUDGET ? Math.pow(10, Math.floor(Math.log10(budget)) - 2) : 1);
    }

    private void change(UnaryOperator<Lever> change) {
        if (!showing) {
            lever().map(change).ifPresent(this::replace);
        }
    }

    private void replace(Lever changed) {
        if (!lever().equals(Optional.of(changed))) {
            model.set(Lists.splice(model.levers(), index, List.of(changed)));
        }
    }

    private List<Field<Lever>> fields() {
        Choices choices = new Choices(context);
        List<Field<Lever>> fields = new ArrayList<>();
        if (kind.namesWorkload()) {
            fields.add(target(
                    "Workload",
                    () -> context.plan().workloads().stream().map(Workload::id).toList(),
                    new WorkloadFields(context)::labelOf));
        } else if (kind == Lever.Kind.PRICE) {
            fields.add(target("Of", () -> priceTargets(choices), id -> Levers.nameOf(context.inputs(), id)));
        } else if (kind == Lever.Kind.ADD_REQUEST) {
            requestFields(requireNonNull(lever().orElseThrow().request()))
                    .forEach(field -> fields.add(field.within(
                            lever -> requireNonNull(lever.request()),
                            (lever, request) -> lever.withRequest(old -> request))));
        } else if (kind.namesAccelerator()) {
            fields.add(Field.choice(
                    "Accelerator",
                    any -> choices.accelerators(),
                    Lever::accelerator,
                    (lever, name) -> lever.at(lever.target(), name)));
        }
        if (kind == Lever.Kind.NO_CAPACITY) {
            fields.add(target("Where", this::markets, id -> Levers.nameOf(context.inputs(), id)));
        }
        if (kind == Lever.Kind.BUDGET) {
            fields.add(Field.<Lever>text(
                            "Budget",
                            lever -> new Money(lever.amount()).whole(),
                            (lever, typed) -> lever.by(TypedBudget.read(typed, context.evaluation())
                                    .dollars()))
                    .help("An amount such as 2.4M, or a change such as -20%."));
        } else if (!kind.amountField().isEmpty()) {
            fields.add(Field.<Lever>number(
                    Words.capitalized(kind.amountField()),
                    lever -> Optional.of(lever.amount()),
                    (lever, amount) -> lever.by(Typed.required(amount))));
        }
        return fields;
    }

    /** What there is to bargain over. Any other detail is changed by typing the request again. */
    private static List<Field<Workload>> requestFields(Workload typed) {
        List<Field<Workload>> fields = new ArrayList<>();
        fields.add(Field.count("GPUs", Workload::gpus, Workload::withGpus));
        if (typed.hours() != null) {
            fields.add(Field.<Workload>number(
                    "Hours",
                    request -> Optional.ofNullable(request.hours()),
                    (request, hours) -> request.withHours(Typed.required(hours))));
        } else if (typed.gpuHours() != null) {
            fields.add(Field.<Workload>number(
                    "GPU-hours",
                    request -> Optional.ofNullable(request.gpuHours()),
                    (request, hours) -> request.withGpuHours(Typed.required(hours))));
        }
        fields.add(Field.keyword("Priority", Priority.class, Workload::priority, Workload::withPriority));
        return fields;
    }

    /** What the title and the fields leave unsaid; "" if nothing. */
    private String aboutOf(Lever lever) {
        return switch (kind) {
            case ADD_REQUEST -> TypedRequest.what(requireNonNull(lever.request()), context.plan());
            case DEMAND -> "Jobs and pools need more or fewer hours, services GPUs, and hosted models tokens.";
            case LONGER -> "Only the hours of jobs and pools change. Services and tokens stay.";
            case ACCELERATOR -> "For all work that has not started. Booked capacity stays owed.";
            default -> "";
        };
    }

    /** The ids of the providers in use, each of which can be closed whole, and then the big clouds' regions. */
    private List<String> markets() {
        List<Provider> clouds = context.inputs().cloudsInUse();
        Stream<String> regions = clouds.stream()
                .filter(cloud -> !cloud.sellsContracts())
                .flatMap(cloud -> context.catalog().regions(cloud).stream());
        return Stream.concat(clouds.stream().map(Provider::id), regions).toList();
    }

    /** The ids of the providers in use, and then of their options whose prices can change. */
    private List<String> priceTargets(Choices choices) {
        List<Provider> clouds = context.inputs().cloudsInUse();
        Stream<String> options = choices.options(bought -> bought.isBought() && !bought.isCommitment()).stream()
                .filter(option -> clouds.contains(option.provider()))
                .map(BuyingOption::id);
        return Stream.concat(clouds.stream().map(Provider::id), options).toList();
    }

    private static Field<Lever> target(String label, Supplier<List<String>> targets, Function<String, String> name) {
        return Field.<Lever, String>choice(
                label, any -> targets.get(), name, Lever::target, (lever, id) -> lever.at(id, lever.accelerator()));
    }

    void draw() {
        lever().ifPresent(lever -> {
            showing = true;
            title.setText(Levers.describe(context.inputs(), lever.planningAgain(false)));
            about.setText(aboutOf(lever));
            planAgain.setSelected(lever.planAgain());
            planAgain.setDisable(!lever.on());
            on.setSelected(lever.on());
            if (!slider.isValueChanging()) {
                if (kind == Lever.Kind.BUDGET && lever.amount().doubleValue() > slider.getMax()) {
                    setRange();
                }
                slider.setValue(lever.amount().doubleValue());
            }
            slider.setDisable(!lever.on());
            form.refresh();
            effect.setText(lever.on() ? model.effectOf(index) : "Off");
            showing = false;
        });
    }
}
