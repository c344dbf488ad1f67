package gpuplan.ui.commitments;

import gpuplan.engine.billing.CommitmentUse;
import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.billing.ResolvedCommitment;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Commitment;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Screen;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Segments;
import gpuplan.ui.editors.LongTermActions;
import gpuplan.ui.forms.Field;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Everything that is bought by the year or by the token, a page at a time. */
public final class CommitmentsScreen implements Screen {
    private final PlanContext context;
    private final LongTermActions actions;
    private final Map<Page, Region> pages = new EnumMap<>(Page.class);
    private final Segments<Page> tabs;
    private final StackPane page = Nodes.grow(new StackPane());
    private final Button add;
    private final VBox view;
    private Page shown = Page.COMMITMENTS;

    private enum Page implements Keyword {
        COMMITMENTS("In the plan", "Commitment"),
        HOW_MUCH("How much to commit", ""),
        BEDROCK("Bedrock", "Workload"),
        OTHER_USAGE("Other usage", "Usage");

        private final String label;
        private final String added;

        Page(String label, String added) {
            this.label = label;
            this.added = added;
        }

        @Override
        public String label() {
            return label;
        }
    }

    public CommitmentsScreen(PlanContext context) {
        this.context = context;
        actions = new LongTermActions(context);
        tabs = new Segments<>(List.of(Page.values()), Page::label, this::turnTo);
        add = Nodes.named("add-item", Nodes.button(Feather.PLUS, "", this::add));
        page.setMinSize(0, 0);
        view = new VBox(Nodes.toolbar("Commitments", tabs, Nodes.spacer(), add), page);
        context.selection().addListener((selection, before, now) -> followSelection());
        show(shown);
        followSelection();
    }

    private void followSelection() {
        context.selected()
                .flatMap(selection -> context.plan().item(selection.id()))
                .ifPresent(item -> show(
                        item instanceof Commitment
                                ? Page.COMMITMENTS
                                : item instanceof TokenWorkload
                                        ? Page.BEDROCK
                                        : item instanceof OtherUsage ? Page.OTHER_USAGE : shown));
    }

    private void turnTo(Page chosen) {
        if (chosen != shown) {
            context.clearSelection();
            show(chosen);
        }
    }

    private void show(Page chosen) {
        shown = chosen;
        tabs.show(chosen);
        add.setText(chosen.added);
        Nodes.show(add, !chosen.added.isEmpty());
        Region wanted = pages.computeIfAbsent(chosen, this::build);
        if (!page.getChildren().contains(wanted)) {
            page.getChildren().setAll(wanted);
        }
    }

    private Region build(Page unbuilt) {
        return switch (unbuilt) {
            case COMMITMENTS -> commitments();
            case HOW_MUCH -> new HowMuchPage(context);
            case BEDROCK -> new BedrockPage(context);
            case OTHER_USAGE -> otherUsage();
        };
    }

    private void add() {
        switch (shown) {
            case BEDROCK -> actions.newTokenWorkload();
            case OTHER_USAGE -> actions.newUsage();
            default -> actions.newCommitment();
        }
    }

    private Optional<CommitmentUse> useOf(Commitment commitment) {
        return context.evaluation().ledger().commitment(commitment.id());
    }

    private ResolvedCommitment commitmentOf(Commitment commitment) {
        return ResolvedCommitment.of(
                context.evaluation().inputs(), context.evaluation().market().prices(), commitment);
    }

    private Region commitments() {
        List<Field<Commitment>> columns = List.of(
                Field.<Commitment>derived("Name", Item::title).width(200),
                Field.<Commitment>derived(
                                "Size",
                                commitment -> commitmentOf(commitment).sizeText() + ", " + commitment.years() + " yr")
                        .width(168),
                Field.<Commitment>figure(
                                "Used",
                                commitment -> useOf(commitment)
                                        .map(CommitmentUse::useText)
                                        .orElse(""),
                                commitment -> useOf(commitment).flatMap(CommitmentUse::use))
                        .width(84),
                ItemTable.amount("Of it idle", commitment -> useOf(commitment).map(CommitmentUse::onIdleReservations)),
                ItemTable.amount("Saved", commitment -> useOf(commitment).map(CommitmentUse::saved)),
                ItemTable.amount("Owed after", commitment -> useOf(commitment).map(CommitmentUse::owedAfterPeriod)),
                ItemTable.amount(
                        "Whole term",
                        commitment -> useOf(commitment)
                                .map(use ->
                                        Total.of(use.commitment().wholeTerm().amount()))),
                Field.<Commitment>derived(
                                "Status", commitment -> commitment.status().label())
                        .width(84),
                Field.<Commitment>derived(
                                "Option",
                                commitment -> commitmentOf(commitment).option().title())
                        .width(240),
                Field.<Commitment>derived(
                                "For", commitment -> commitmentOf(commitment).scopeText())
                        .width(160));
        return new VBox(
                ItemTable.of(
                        context,
                        "commitments",
                        Plan::commitments,
                        columns,
                        Nodes.emptyState(
                                "No commitments yet",
                                "A commitment is a one- or three-year discount on steady use. It holds no GPUs.",
                                Nodes.button("See how much to commit", () -> turnTo(Page.HOW_MUCH), "accent"),
                                Nodes.button("Enter one you have", actions::newCommitment))),
                Nodes.paragraph(
                        "Used, its part on idle reservations, and Saved are within the plan's period. Saved is what the covered hours would cost on demand, less all that is owed for the period.",
                        "footnote"));
    }

    private Region otherUsage() {
        List<Field<OtherUsage>> columns = List.of(
                Field.<OtherUsage>derived("Name", Item::title).width(200),
                Field.<OtherUsage>derived("Service", usage -> usage.service().label()),
                Field.<OtherUsage>derived("Each hour", usage -> Words.number(usage.quantity()) + " " + usage.unitName())
                        .width(180),
                Field.<OtherUsage>figure(
                        "On demand",
                        usage -> usage.rate() == null ? "Unknown" : Money.rateText(usage.rate()),
                        usage -> Optional.ofNullable(usage.rate())),
                ItemTable.amount(
                        "Cost",
                        usage -> context.evaluation().ledger().find(usage.id()).map(ItemCost::total)),
                Field.derived("Machine", OtherUsage::machine),
                Field.derived("Region", OtherUsage::region));
        return new VBox(
                ItemTable.of(
                        context,
                        "other-usage",
                        Plan::otherUsage,
                        columns,
                        Nodes.emptyState(
                                "No other usage",
                                "EC2, EMR, Fargate, Lambda and SageMaker use takes its share of a savings plan before or after your GPUs do.",
                                Nodes.button(Feather.PLUS, "Add usage", actions::newUsage, "accent"))),
                Nodes.paragraph(
                        "Each runs steadily through the period, and its cost counts against the plan's budget.",
                        "footnote"));
    }

    @Override
    public Region view() {
        return view;
    }

    @Override
    public void focus() {
        Optional.ofNullable(page.lookup(".table-view")).orElse(page).requestFocus();
    }

    @Override
    public boolean hasInspector() {
        return true;
    }
}
