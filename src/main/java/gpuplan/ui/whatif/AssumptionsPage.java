package gpuplan.ui.whatif;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.odds.Odds;
import gpuplan.engine.odds.SourcedEstimate;
import gpuplan.engine.odds.SpotModel;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Assumption;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.scenario.Chance;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Require;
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
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Everything that the simulation rests on, each marked with where it comes from, and which of it matters most. */
final class AssumptionsPage extends VBox {
    private final PlanContext context;
    private final Choices choices;
    private final LatestOnly background;
    private final RuledTable swings = Nodes.named("swings", new RuledTable(200, 120, -100, -90));
    private final FieldTable<InUse> inUse;

    /** An offering that a run or a fallback counts on. */
    private record InUse(Offering offering, SourcedEstimate chance, String spot, Optional<BigDecimal> own) {}

    AssumptionsPage(PlanContext context) {
        super(16);
        this.context = context;
        choices = new Choices(context);
        background = context.slowBackground();
        getStyleClass().add("page");
        Form<Plan> form = PlanForm.of(context, fields(), 236);
        form.setMinWidth(470);
        VBox matters = Nodes.grow(new VBox(
                8,
                Nodes.label("What moves the result most", "heading"),
                Boxes.ruled(swings),
                Nodes.paragraph(
                        "Each input is moved from its better end to its worse, alone, over at least 1,000 trials. Cost is the mean when everything gets GPUs, which worse odds can lower where a fallback is cheaper than the plan.",
                        "small",
                        "muted")));
        matters.setPrefWidth(0);
        inUse = Nodes.named(
                "chances",
                new FieldTable<>(
                                columns(),
                                InUse::offering,
                                (field, shown, change) -> keep(change.apply(shown)),
                                context.services().toasts())
                        .fitted());
        inUse.setPlaceholder(Nodes.label("Everything in the plan is booked, or has started.", "muted"));
        getChildren()
                .addAll(
                        new HBox(32, new VBox(8, Nodes.label("Defaults", "heading"), form), matters),
                        new VBox(
                                8,
                                Nodes.label("What the plan counts on", "heading"),
                                Nodes.styled(inUse, "framed"),
                                new ListSection<>(
                                        context,
                                        new ListSection.Subject<>(
                                                "Your chances",
                                                "chance",
                                                "The most specific one applies.",
                                                Plan::chances,
                                                (plan, chances) -> plan.chances(chances),
                                                chance -> List.of(chance.option(), chance.machine(), chance.region())),
                                        chanceColumns(),
                                        this::addChance)));
        context.draw(this, this::draw);
    }

    private List<Field<Plan>> fields() {
        List<Field<Plan>> fields = new ArrayList<>();
        for (Assumption assumption : Assumption.values()) {
            int places = assumption.isChance() ? 2 : 0;
            fields.add(Field.<Plan>number(
                            assumption.label(),
                            plan -> Optional.ofNullable(plan.assumptions().get(assumption))
                                    .map(value -> value.movePointRight(places)),
                            (plan, typed) -> {
                                Map<Assumption, BigDecimal> changed = new LinkedHashMap<>(plan.assumptions());
                                changed.compute(
                                        assumption,
                                        (any, old) -> typed.map(value -> Require.between(
                                                                "",
                                                                value,
                                                                BigDecimal.ZERO,
                                                                assumption
                                                                        .most()
                                                                        .movePointRight(places))
                                                        .movePointLeft(places))
                                                .orElse(null));
                                return plan.with(copy -> copy.assumptions(changed));
                            })
                    .prompt(Words.number(assumption.usual().movePointRight(places)))
                    .aside(plan -> assumption.unit() + ", "
                            + (plan.assumptions().containsKey(assumption) ? "yours" : "assumed")));
        }
        fields.add(
                Field.<Plan>number(
                                "Failing together in one market",
                                plan -> Optional.ofNullable(plan.sameMarketCorrelation()),
                                (plan, typed) -> plan.with(copy -> copy.sameMarketCorrelation(typed.orElse(null))))
                        .prompt(Words.number(Odds.USUAL_CORRELATION))
                        .aside(plan -> "0 to 1, " + (plan.sameMarketCorrelation() == null ? "assumed" : "yours"))
                        .help(
                                "For requests in one cloud, region, accelerator and week. 0 is independent, and 1 is in lockstep."));
        fields.add(
                Field.flag(
                                "Spot keeps an even pace",
                                Plan::spotKeepsPace,
                                (Plan plan, Boolean keeps) -> plan.with(copy -> copy.spotKeepsPace(keeps)))
                        .help(
                                "Work that falls behind bridges the gap on its on-demand fallback. Otherwise it waits for spot until the last safe moment."));
        return fields;
    }

    private List<Field<InUse>> columns() {
        return List.of(
                Field.<InUse>derived("Offering", entry -> choices.describe(entry.offering()))
                        .width(330),
                Field.<InUse>derived("Chance", entry -> entry.chance().asChance())
                        .width(170),
                Field.<InUse>number(
                                "Yours, %",
                                InUse::own,
                                (entry, percent) -> new InUse(entry.offering(), entry.chance(), entry.spot(), percent))
                        .prompt("Enter")
                        .width(88),
                Field.derived("Reclaims and gaps", InUse::spot).width(400));
    }

    private static BigDecimal share(BigDecimal percent) {
        return Require.between("", percent, BigDecimal.ZERO, BigDecimal.valueOf(100))
                .movePointLeft(2);
    }

    private static boolean isFor(Chance chance, Offering offering) {
        return new Offering(chance.option(), chance.machine(), chance.region()).equals(offering);
    }

    private void keep(InUse entry) {
        Offering offering = entry.offering();
        Optional<Chance> chance = entry.own()
                .map(percent -> new Chance(offering.option(), offering.machine(), offering.region(), share(percent)));
        context.applyOrThrow(
                "Change a chance",
                new ChangePlan(plan -> plan.chances(Stream.concat(
                                plan.chances().stream().filter(old -> !isFor(old, offering)), chance.stream())
                        .toList())));
    }

    private List<Field<Chance>> chanceColumns() {
        return List.of(
                Field.<Chance, BuyingOption>choice(
                                "Option",
                                any -> choices.options(PurchaseModel::suppliesGpus),
                                BuyingOption::title,
                                chance -> context.catalog().rules().option(chance.option()),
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
                        .suggesting(chance -> context.catalog()
                                .regions(context.catalog()
                                        .rules()
                                        .option(chance.option())
                                        .provider()))
                        .prompt("Any"),
                Field.<Chance>number(
                        "Chance, %",
                        chance -> Optional.of(chance.chance().movePointRight(2)),
                        (chance, percent) -> new Chance(
                                chance.option(), chance.machine(), chance.region(), share(Typed.required(percent)))));
    }

    private void addChance() {
        BuyingOption first = choices.options(PurchaseModel::suppliesGpus).get(0);
        new FormSheet<>(
                        new Chance(
                                first.id(),
                                "",
                                "",
                                first.purchaseModel().defaultChance().usual()),
                        chanceColumns())
                .open(
                        context.services().dialogs(),
                        "Add your chance",
                        "Add chance",
                        chance -> context.applyOrThrow(
                                "Add chance",
                                new ChangePlan(plan -> plan.chances(Lists.plus(plan.chances(), chance)))));
    }

    private void draw() {
        Evaluation evaluation = context.evaluation();
        Map<Offering, InUse> entries = new LinkedHashMap<>();
        for (ResolvedWorkload workload : evaluation.schedule().workloads()) {
            workload.runs().stream()
                    .filter(run ->
                            run.window().end().isAfter(evaluation.inputs().now()))
                    .forEach(run -> note(
                            entries,
                            run.offering(),
                            evaluation.market().odds().chanceOf(run),
                            run.gpus(),
                            run.nodes()));
            FallbackChain.of(evaluation.market(), workload).stream()
                    .flatMap(chain -> chain.steps().stream())
                    .filter(step -> step.canBeTaken())
                    .forEach(step -> note(
                            entries,
                            step.fallback().offering(),
                            step.chance(),
                            step.sized().demand().workload().gpus(),
                            step.sized().nodes()));
        }
        inUse.setSubjects(List.copyOf(entries.values()));
        inUse.setPrefHeight(31 + inUse.getFixedCellSize() * Math.max(2, Math.min(10, entries.size())));
        swings.setOpacity(0.5);
        if (swings.getChildren().isEmpty()) {
            swings.start("Simulating…");
        }
        background.runWhile(
                wanted -> new Simulation(evaluation).swings(Simulation.USUAL_SEED, wanted), this::drawSwings);
    }

    private void note(Map<Offering, InUse> entries, Offering offering, SourcedEstimate chance, int gpus, int nodes) {
        boolean spot = choices.option(offering).purchaseModel().canBeReclaimed();
        if (spot || !chance.isSettled()) {
            SpotModel model = context.evaluation().market().odds().spot(offering, gpus, nodes);
            entries.putIfAbsent(
                    offering,
                    new InUse(
                            offering,
                            chance,
                            spot
                                    ? Words.number(model.reclaimsPerDay().value(), 3) + " a day, "
                                            + model.reclaimsPerDay().basis() + "; "
                                            + Words.number(model.gapHours().value(), 1) + " h, "
                                            + model.gapHours().basis()
                                    : "",
                            context.evaluation().plan().chances().stream()
                                    .filter(own -> isFor(own, offering))
                                    .map(own -> own.chance().movePointRight(2))
                                    .findFirst()));
        }
    }

    private void drawSwings(List<Simulation.Swing> found) {
        swings.setOpacity(1);
        swings.start("Input", "Moved", "Cost", "All on time");
        found.forEach(swing -> swings.add(
                Nodes.label(swing.input().label()),
                Nodes.label(swing.input().range(), "small", "muted"),
                Nodes.label(
                        swing.cost() == null
                                ? "Unknown"
                                : new Money(swing.cost().dollars().round(new MathContext(3))).signed()),
                Nodes.label(SimulationResult.points(swing.allOnTime()))));
        if (found.isEmpty()) {
            swings.add(Nodes.label("Nothing in the plan is left to chance.", "muted"));
        }
    }
}
