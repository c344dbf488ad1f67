package gpuplan.ui.settings;

import gpuplan.formats.Spelling;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.money.Total;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.PlanBuilder;
import gpuplan.model.supply.OtherCost;
import gpuplan.model.text.Words;
import gpuplan.model.time.Moment;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Screen;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.editors.ListSection;
import gpuplan.ui.editors.PlanForm;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.time.Month;
import java.time.ZoneId;
import java.time.format.TextStyle;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The plan's settings. Each change takes effect, and is saved, as it is made. */
public final class SettingsScreen implements Screen {
    private final PlanContext context;
    private final Choices choices;
    private final Form<Plan> form;
    private final VBox view;

    private record Budget(String costCenter, Optional<BigDecimal> dollars) {}

    private record NewCost(String name, Optional<BigDecimal> monthly, String costCenter) {}

    public SettingsScreen(PlanContext context) {
        this.context = context;
        this.choices = new Choices(context);
        form = PlanForm.of(
                context,
                Stream.concat(PlanForm.basics(context.catalog().rules()).stream(), calendarFields().stream())
                        .toList(),
                112);
        VBox general = new VBox(8, Nodes.label("Plan", "heading"), form);
        general.setMinWidth(384);
        general.setPrefWidth(384);
        HBox page = Nodes.styled(new HBox(40, general, Nodes.grow(new VBox(24, budgets(), otherCosts()))), "page");
        view = new VBox(Nodes.toolbar("Settings"), Nodes.grow(Nodes.scroller(page)));
    }

    private List<Field<Plan>> calendarFields() {
        return List.of(
                Field.<Plan>several(
                                "Regions",
                                plan -> choices.regions(plan.clouds()),
                                Plan::regions,
                                (plan, regions) -> plan.with(copy -> copy.regions(regions)))
                        .prompt("All"),
                Field.<Plan>text(
                                "Time zone",
                                plan -> plan.timeZone().getId(),
                                (plan, name) -> plan.with(copy -> copy.timeZone(zoneNamed(name))))
                        .suggesting(plan -> Stream.of(
                                        "UTC",
                                        ZoneId.systemDefault().getId(),
                                        "America/Los_Angeles",
                                        "America/New_York",
                                        "Europe/London",
                                        "Europe/Berlin",
                                        "Asia/Kolkata",
                                        "Asia/Singapore",
                                        "Asia/Tokyo")
                                .distinct()
                                .toList())
                        .help(
                                "For dates and deadlines. Invoices keep each provider's own zone. Type a city or a zone's name."),
                Field.<Plan, Month>choice(
                        "Fiscal year starts",
                        plan -> List.of(Month.values()),
                        month -> month.getDisplayName(TextStyle.FULL, Locale.US),
                        plan -> Month.of(plan.fiscalYearStartMonth()),
                        (plan, month) -> plan.with(copy -> copy.fiscalYearStartMonth(month.getValue()))),
                Field.<Plan>date(
                                "Pin today to",
                                plan -> Optional.ofNullable(plan.asOf()).map(moment -> moment.date(plan.timeZone())),
                                any -> context.middleDay(),
                                (plan, date) -> plan.with(
                                        copy -> copy.asOf(date.map(Moment::of).orElse(null))))
                        .prompt("The real date")
                        .help("Judges lead times, purchases and commitments as of this day."),
                Field.longText("Notes", Plan::notes, (plan, notes) -> plan.with(copy -> copy.notes(notes))));
    }

    /** By its full name or by its city, in any letter case. */
    private static ZoneId zoneNamed(String typed) {
        SortedSet<String> zones = new TreeSet<>(ZoneId.getAvailableZoneIds());
        String name = typed.replace(' ', '_').toLowerCase(Locale.ROOT);
        return zones.stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .or(() -> zones.stream()
                        .filter(zone -> zone.toLowerCase(Locale.ROOT).endsWith("/" + name))
                        .findFirst())
                .map(ZoneId::of)
                .orElseThrow(() -> Typed.refusal(
                        "Unknown time zone " + Words.quoted(typed) + "." + Spelling.suggestion(typed, zones)));
    }

    private Node budgets() {
        Field<Budget> center = Field.<Budget>text(
                        "Cost center", Budget::costCenter, (budget, name) -> new Budget(name, budget.dollars()))
                .suggesting(budget -> choices.costCenters())
                .width(200);
        Field<Budget> dollars =
                Field.dollars("Budget", Budget::dollars, (budget, amount) -> new Budget(budget.costCenter(), amount));
        Field<Budget> expensed = Field.figure(
                "Expensed",
                budget -> expensed(budget).exact(),
                budget -> Optional.of(expensed(budget).known().dollars()));
        ListSection.Subject<Budget> subject = new ListSection.Subject<>(
                "Cost center budgets",
                "budget",
                "Each is compared with what its cost center expenses in the period.",
                SettingsScreen::budgetsOf,
                SettingsScreen::setBudgets,
                Budget::costCenter);
        return new ListSection<>(
                context,
                subject,
                List.of(center, dollars, expensed),
                () -> new FormSheet<>(new Budget("", Optional.empty()), List.of(center, dollars))
                        .open(
                                context.services().dialogs(),
                                "Add a cost center's budget",
                                "Add budget",
                                budget -> context.applyOrThrow(
                                        "Add budget",
                                        new ChangePlan(plan ->
                                                setBudgets(plan, Lists.plus(budgetsOf(context.plan()), budget))))));
    }

    private Total expensed(Budget budget) {
        return context.evaluation()
                .ledger()
                .expensedInPeriod(key -> key.costCenter().equals(budget.costCenter()));
    }

    private static List<Budget> budgetsOf(Plan plan) {
        return plan.budgets().entrySet().stream()
                .map(budget -> new Budget(budget.getKey(), Optional.of(budget.getValue())))
                .toList();
    }

    private static void setBudgets(PlanBuilder plan, List<Budget> budgets) {
        Map<String, BigDecimal> byCenter = new LinkedHashMap<>();
        for (Budget budget : budgets) {
            if (budget.costCenter().isBlank() || budget.dollars().isEmpty()) {
                throw Typed.refusal("A budget needs a cost center and an amount.");
            }
            if (byCenter.put(budget.costCenter(), budget.dollars().get()) != null) {
                throw Typed.refusal(budget.costCenter() + " already has a budget.");
            }
        }
        plan.budgets(byCenter);
    }

    private Node otherCosts() {
        List<Field<OtherCost>> columns = List.of(
                Field.text(
                                "Name",
                                OtherCost::title,
                                (OtherCost cost, String name) -> new OtherCost(
                                        cost.id(),
                                        name,
                                        cost.monthly(),
                                        cost.costCenter(),
                                        cost.notes(),
                                        cost.from(),
                                        cost.to()))
                        .width(200),
                Field.dollars(
                        "Each month",
                        cost -> Optional.of(cost.monthly()),
                        (cost, monthly) -> new OtherCost(
                                cost.id(),
                                cost.name(),
                                Typed.required(monthly),
                                cost.costCenter(),
                                cost.notes(),
                                cost.from(),
                                cost.to())),
                Field.text(
                                "Cost center",
                                OtherCost::costCenter,
                                (OtherCost cost, String center) -> new OtherCost(
                                        cost.id(),
                                        cost.name(),
                                        cost.monthly(),
                                        center,
                                        cost.notes(),
                                        cost.from(),
                                        cost.to()))
                        .suggesting(cost -> choices.costCenters()),
                Field.<OtherCost>date(
                                "From",
                                cost -> Optional.ofNullable(cost.from()),
                                any -> context.middleDay(),
                                (cost, day) -> cost.startingIn(day.orElse(null)))
                        .prompt("The first month"),
                Field.<OtherCost>date(
                                "Last day",
                                cost -> Optional.ofNullable(cost.to()),
                                any -> context.middleDay(),
                                (cost, day) -> cost.endingOn(day.orElse(null)))
                        .prompt("It goes on"));
        return new ListSection<>(
                context,
                new ListSection.Subject<>(
                        "Other monthly costs",
                        "cost",
                        "Storage, support, tax or contingency, charged in each month of the period, and by the day in part of a month. A credit is negative.",
                        Plan::otherCosts,
                        (plan, costs) -> plan.otherCosts(costs),
                        OtherCost::id),
                columns,
                this::addCost);
    }

    private void addCost() {
        List<Field<NewCost>> fields = List.of(
                Field.text("Name", NewCost::name, (cost, name) -> new NewCost(name, cost.monthly(), cost.costCenter())),
                Field.dollars(
                        "Each month",
                        NewCost::monthly,
                        (cost, monthly) -> new NewCost(cost.name(), monthly, cost.costCenter())),
                Field.text(
                                "Cost center",
                                NewCost::costCenter,
                                (NewCost cost, String center) -> new NewCost(cost.name(), cost.monthly(), center))
                        .suggesting(cost -> choices.costCenters()));
        new FormSheet<>(new NewCost("", Optional.empty(), ""), fields)
                .open(context.services().dialogs(), "Add a monthly cost", "Add cost", typed -> {
                    if (typed.name().isBlank() || typed.monthly().isEmpty()) {
                        throw Typed.refusal("A cost needs a name and an amount.");
                    }
                    OtherCost cost = new OtherCost(
                            new FreshIds(context.plan()).from(typed.name()),
                            typed.name(),
                            typed.monthly().get(),
                            typed.costCenter(),
                            "",
                            null,
                            null);
                    context.applyOrThrow(
                            "Add cost", new ChangePlan(plan -> plan.otherCosts(Lists.plus(plan.otherCosts(), cost))));
                });
    }

    @Override
    public Region view() {
        return view;
    }

    @Override
    public void focus() {
        form.focusFirst();
    }
}
