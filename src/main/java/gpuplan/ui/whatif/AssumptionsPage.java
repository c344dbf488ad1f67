package gpuplan.ui.whatif;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.odds.Odds;
import gpuplan.engine.risk.Simulation;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.PlanBuilder;
import gpuplan.model.rules.Assumption;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.scenario.Chance;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.editors.ListSection;
import gpuplan.ui.editors.PlanForm;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import gpuplan.ui.forms.Form;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.forms.RecordFields;
import gpuplan.ui.forms.Typed;
import gpuplan.ui.whatif.AssumptionsViewModel.InUse;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The simulation's inputs, each marked with its source, and which of them matter most. */
final class AssumptionsPage extends VBox {
    private final PlanContext context;
    private final Choices choices;
    private final LatestOnly background;
    private final RuledTable swings = Nodes.named("swings", new RuledTable(200, 120, -100, -90));
    private final FieldTable<InUse> inUse;

    AssumptionsPage(PlanContext context) {
        super(16);
        this.context = context;
        choices = new Choices(context);
        background = context.slowBackground();
        getStyleClass().add("page");
        Form<Plan> form = PlanForm.of(context, fields(), 236);
        form.setMinWidth(470);
        VBox matters = Nodes.grow(
                Nodes.titled(
                        "What moves the result most",
                        Boxes.ruled(swings),
                        Nodes.note(
                                "Each input is moved from its better end to its worse, alone, over at least 1,000 trials. Cost is the mean cost to get all the work done.")));
        matters.setPrefWidth(0);
        inUse = new FieldTable<>(
                        columns(),
                        InUse::offering,
                        (field, shown, change) -> context.applyOrThrow(
                                "Change a chance", change.apply(shown).edit()),
                        context.toasts()::warn)
                .fitted();
        inUse.setId("chances");
        inUse.setPlaceholder(Nodes.label("Everything in the plan is booked, or has started.", "muted"));
        ListSection.Subject<Chance> chances = new ListSection.Subject<>(
                "Your chances",
                "chance",
                "The most specific one applies.",
                Plan::chances,
                PlanBuilder::chances,
                AssumptionsViewModel::offeringOf);
        VBox countedOn = Nodes.titled(
                "What the plan counts on",
                Nodes.styled(inUse, "framed"),
                new ListSection<>(context, chances, chanceColumns(), this::addChance));
        getChildren().addAll(new HBox(32, Nodes.titled("Defaults", form), matters), countedOn);
        context.draw(this, this::draw);
    }

    private List<Field<Plan>> fields() {
        RecordFields<Plan, PlanBuilder> field = PlanForm.fields(context);
        List<Field<Plan>> fields = new ArrayList<>();
        for (Assumption assumption : Assumption.values()) {
            fields.add(Field.<Plan>number(
                            assumption.label(),
                            plan -> Optional.ofNullable(plan.assumptions().get(assumption))
                                    .map(value -> AssumptionsViewModel.typed(assumption, value)),
                            (plan, typed) -> AssumptionsViewModel.assuming(plan, assumption, typed))
                    .prompt(Words.number(AssumptionsViewModel.typed(assumption, assumption.usual())))
                    .aside(plan -> assumption.unit() + ", "
                            + (plan.assumptions().containsKey(assumption) ? "yours" : "assumed")));
        }
        fields.add(
                field.number(
                                "Failing together in one market",
                                Plan::sameMarketCorrelation,
                                PlanBuilder::sameMarketCorrelation)
                        .prompt(Words.number(Odds.USUAL_CORRELATION))
                        .aside(plan -> "0 to 1, " + (plan.sameMarketCorrelation() == null ? "assumed" : "yours"))
                        .help(
                                "For requests in one cloud, region, accelerator and week. 0 is independent, and 1 is in lockstep."));
        fields.add(
                field.flag("Spot keeps an even pace", Plan::spotKeepsPace, PlanBuilder::spotKeepsPace)
                        .help(
                                "Work that falls behind bridges the gap on its on-demand fallback. Otherwise it waits for spot until the last safe moment."));
        return fields;
    }

    private List<Field<InUse>> columns() {
        return List.of(
                Field.derived("Offering", 330, this::nameOf),
                Field.derived("Chance", 170, entry -> entry.chance().asChance()),
                Field.number("Yours, %", InUse::ownPercent, InUse::withOwn)
                        .prompt("Enter")
                        .width(88),
                Field.derived("Reclaims and gaps", 400, InUse::spot));
    }

    private String nameOf(InUse entry) {
        Offering offering = entry.offering();
        return offering.machine().isEmpty()
                ? choices.option(offering).title() + ", any machine"
                : choices.describe(offering);
    }

    private List<Field<Chance>> chanceColumns() {
        return List.of(
                Field.<Chance, BuyingOption>choice(
                                "Option",
                                any -> choices.options(PurchaseModel::suppliesGpus),
                                BuyingOption::title,
                                this::optionOf,
                                (chance, option) -> new Chance(option.id(), "", "", chance.chance()))
                        .width(220),
                Field.<Chance>text(
                                "Machine",
                                Chance::machine,
                                (chance, name) -> new Chance(chance.option(), name, chance.region(), chance.chance()))
                        .suggesting(chance -> choices.machines(new Offering(chance.option(), "", "")))
                        .prompt("Any"),
                Field.<Chance>text(
                                "Region",
                                Chance::region,
                                (chance, name) -> new Chance(chance.option(), chance.machine(), name, chance.chance()))
                        .suggesting(chance ->
                                context.catalog().regions(optionOf(chance).provider()))
                        .prompt("Any"),
                Field.<Chance>number(
                        "Chance, %",
                        chance -> Optional.of(chance.chance().movePointRight(2)),
                        (chance, percent) -> new Chance(
                                chance.option(),
                                chance.machine(),
                                chance.region(),
                                Typed.share(Typed.required(percent)))));
    }

    private BuyingOption optionOf(Chance chance) {
        return context.catalog().rules().option(chance.option());
    }

    private void addChance() {
        BuyingOption first = choices.options(PurchaseModel::suppliesGpus).get(0);
        Chance usual = new Chance(
                first.id(), "", "", first.purchaseModel().defaultChance().usual());
        Consumer<Chance> add = chance -> context.applyOrThrow(
                "Add chance", new ChangePlan(plan -> plan.chances(Lists.plus(plan.chances(), chance))));
        new FormSheet<>(usual, chanceColumns()).open(context.dialogs(), "Add your chance", "Add chance", add);
    }

    private void draw() {
        Evaluation evaluation = context.evaluation();
        inUse.setSubjects(new AssumptionsViewModel(evaluation).inUse());
        inUse.fitHeight(10);
        swings.showBusy();
        background.runWhile(
                wanted -> new Simulation(evaluation).swings(Simulation.USUAL_SEED, wanted), this::drawSwings);
    }

    private void drawSwings(List<Simulation.Swing> found) {
        swings.start("Input", "Moved", "Cost", "All on time");
        found.forEach(swing -> swings.add(
                Nodes.label(swing.input().label()),
                Nodes.caption(swing.input().range()),
                Nodes.label(new Money(swing.fullCost().dollars().round(new MathContext(3))).signed()),
                Nodes.label(swing.allOnTimeText())));
        if (found.isEmpty()) {
            swings.add(Nodes.label("Nothing in the plan is left to chance.", "muted"));
        }
    }
}
