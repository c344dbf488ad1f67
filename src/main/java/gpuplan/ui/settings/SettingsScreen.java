package gpuplan.ui.settings;

import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.PlanBuilder;
import gpuplan.model.supply.OtherCost;
import gpuplan.model.supply.OtherCostBuilder;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.ToolbarScreen;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Segments;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.editors.ListSection;
import gpuplan.ui.editors.PlanForm;
import gpuplan.ui.editors.ProviderSheet;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.forms.RecordFields;
import gpuplan.ui.settings.SettingsViewModel.Budget;
import gpuplan.ui.settings.SettingsViewModel.NewCost;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The plan's settings. Each change takes effect, and is saved, as it is made. */
public final class SettingsScreen extends ToolbarScreen {
    private static final String PLAN = "Plan";
    private static final String PROVIDERS = "Providers";

    private final PlanContext context;
    private final SettingsViewModel model;
    private final Choices choices;
    private final Form<Plan> form;
    private final Segments<String> tabs = new Segments<>(List.of(PLAN, PROVIDERS), title -> title, this::show);
    private final Button addProvider;
    private final Node planPage;
    private final StackPane stage = Nodes.grow(new StackPane());
    private @Nullable Node providersPage;

    public SettingsScreen(PlanContext context) {
        this.context = context;
        this.model = new SettingsViewModel(context::evaluation);
        this.choices = new Choices(context);
        form = PlanForm.of(context, Field.join(PlanForm.basics(), calendarFields()), 112);
        VBox general = Nodes.titled("Plan", form);
        general.setMinWidth(384);
        general.setPrefWidth(384);
        VBox page = Nodes.styled(
                new VBox(24, new HBox(40, general, Nodes.grow(new VBox(budgets()))), otherCosts()), "page");
        planPage = Nodes.scroller(page);
        addProvider = Nodes.named(
                "add-provider", Nodes.button(Feather.PLUS, "Add a provider…", () -> ProviderSheet.open(context)));
        addToolbar("Settings", tabs, Nodes.spacer(), addProvider);
        getChildren().add(stage);
        show(PLAN);
    }

    public void showProviders() {
        tabs.show(PROVIDERS);
        show(PROVIDERS);
        focus();
    }

    private void show(String tab) {
        if (tab.equals(PROVIDERS) && providersPage == null) {
            providersPage = Nodes.scroller(new ProvidersPage(context));
        }
        stage.getChildren().setAll(tab.equals(PLAN) ? planPage : providersPage);
    }

    private List<Field<Plan>> calendarFields() {
        RecordFields<Plan, PlanBuilder> field = PlanForm.fields(context);
        return List.of(
                field.several(
                                "Regions",
                                plan -> Lists.without(
                                        choices.regions(Lists.without(
                                                context.inputs().cloudsInUse(), cloud -> !plan.uses(cloud))),
                                        Offering.ANY_REGION::equals),
                                Plan::regions,
                                PlanBuilder::regions)
                        .prompt("All"),
                field.dollars("Further region", Plan::regionCost, PlanBuilder::regionCost)
                        .prompt(Money.rateText(Plan.USUAL_REGION_COST) + ", assumed")
                        .unit("each")
                        .help(
                                "What it costs you to work in one more region. Auto-plan weighs it, and it is never billed."),
                Field.<Plan>text(
                                "Time zone",
                                plan -> plan.timeZone().getId(),
                                (plan, name) -> plan.with(copy -> copy.timeZone(SettingsViewModel.zoneNamed(name))))
                        .suggesting(any -> SettingsViewModel.suggestedZones())
                        .help(
                                "For dates and deadlines. Invoices keep each provider's own zone. Type a city or a zone's name."),
                Field.<Plan, Month>choice(
                        "Fiscal year starts",
                        any -> List.of(Month.values()),
                        month -> month.getDisplayName(TextStyle.FULL, Locale.US),
                        plan -> Month.of(plan.fiscalYearStartMonth()),
                        field.setting((copy, month) -> copy.fiscalYearStartMonth(month.getValue()))),
                field.moment("Pin today to", Plan::asOf, PlanBuilder::asOf)
                        .prompt("The real date")
                        .help("Judges lead times, purchases and commitments as of this day."),
                field.notes(Plan::notes, PlanBuilder::notes));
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
                budget -> model.expensed(budget).exact(),
                budget -> Optional.of(model.expensed(budget).known().dollars()));
        ListSection.Subject<Budget> subject = new ListSection.Subject<>(
                "Cost center budgets",
                "budget",
                "Each is compared with what its cost center expenses in the period.",
                SettingsViewModel::budgetsOf,
                SettingsViewModel::setBudgets,
                Budget::costCenter);
        Runnable add = () -> new FormSheet<>(new Budget("", Optional.empty()), List.of(center, dollars))
                .open(
                        context.dialogs(),
                        "Add a cost center's budget",
                        "Add budget",
                        budget -> context.applyOrThrow("Add budget", SettingsViewModel.add(budget)));
        return new ListSection<>(context, subject, List.of(center, dollars, expensed), add);
    }

    private Node otherCosts() {
        RecordFields<OtherCost, OtherCostBuilder> field =
                new RecordFields<>(OtherCostBuilder::builder, OtherCostBuilder::build, context::plan);
        List<Field<OtherCost>> columns = List.of(
                field.text("Name", OtherCost::title, OtherCostBuilder::name).width(144),
                field.dollars("Each month", OtherCost::monthly, OtherCostBuilder::monthly)
                        .required(),
                field.text("Cost center", OtherCost::costCenter, OtherCostBuilder::costCenter)
                        .suggesting(any -> choices.costCenters()),
                field.date("From", OtherCost::from, OtherCostBuilder::from).prompt("The first month"),
                field.date("Last day", OtherCost::to, OtherCostBuilder::to)
                        .prompt("It goes on")
                        .width(96),
                field.text("Purchase order", OtherCost::purchaseOrder, OtherCostBuilder::purchaseOrder),
                field.text("Ledger account", OtherCost::ledgerAccount, OtherCostBuilder::ledgerAccount)
                        .prompt("The usual one"));
        return new ListSection<>(
                context,
                new ListSection.Subject<>(
                        "Other monthly costs",
                        "cost",
                        "Storage, support, tax or contingency, charged in each month of the period, and by the day in part of a month. A refund is negative. Cloud credits go under Commitments.",
                        Plan::otherCosts,
                        PlanBuilder::otherCosts,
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
                .open(
                        context.dialogs(),
                        "Add a monthly cost",
                        "Add cost",
                        typed -> context.applyOrThrow("Add cost", SettingsViewModel.add(typed)));
    }

    @Override
    public void focus() {
        if (stage.getChildren().contains(planPage)) {
            form.focusFirst();
        } else {
            addProvider.requestFocus();
        }
    }
}
