package gpuplan.ui.editors;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.Prices;
import gpuplan.engine.billing.ResolvedCommitment;
import gpuplan.engine.commitments.CommitmentDrafts;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.TokenSwitch;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveItem;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.rules.BilledService;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.FormSheet;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** What can be done to a commitment, a token workload or other usage. */
public final class LongTermActions {
    private final PlanContext context;

    public LongTermActions(PlanContext context) {
        this.context = context;
    }

    public void newCommitment() {
        CommitmentFields fields = new CommitmentFields(context);
        BuyingOption first =
                new Choices(context).options(PurchaseModel::isCommitment).get(0);
        new FormSheet<>(
                        fields.likely(first, 1, CommitmentDrafts.firstStart(context.inputs(), first)),
                        Stream.of(List.of(fields.name()), fields.shape(), List.of(fields.costCenter()))
                                .flatMap(List::stream)
                                .toList())
                .summarizing(commitment -> new VBox(
                        8,
                        Nodes.paragraph(
                                "The size starts as a placeholder of about one node. How much to commit works out the best one.",
                                "small",
                                "muted"),
                        obligationOf(commitment)))
                .open(context.services().dialogs(), "New commitment", "Add commitment", filled -> {
                    Commitment added = CommitmentDrafts.named(
                            context.plan(), context.catalog().rules().option(filled.option()), filled);
                    add("Add commitment", new PutItem(added), added.id());
                });
    }

    private Node obligationOf(Commitment commitment) {
        ResolvedCommitment resolved = ResolvedCommitment.of(context.inputs(), new Prices(context.inputs()), commitment);
        return new VBox(8, CostViews.arithmetic(resolved.wholeTerm()), CostViews.terms(resolved));
    }

    public void newTokenWorkload() {
        TokenFields fields = new TokenFields(context);
        new FormSheet<>(
                        fields.blank(),
                        Stream.of(List.of(fields.name()), fields.owner(), fields.demand())
                                .flatMap(List::stream)
                                .toList())
                .open(context.services().dialogs(), "New Bedrock workload", "Add workload", filled -> {
                    TokenWorkload added = filled.with(copy -> copy.id(freshId(filled)));
                    add("Add Bedrock workload", new PutItem(added), added.id());
                });
    }

    public void newUsage() {
        UsageFields fields = new UsageFields(context);
        OtherUsage blank = OtherUsage.builder("usage", BilledService.EC2, BigDecimal.ONE)
                .build()
                .with(copy -> copy.name("New usage"));
        new FormSheet<>(
                        blank,
                        Stream.concat(fields.basics().stream(), fields.committedRates().stream())
                                .toList())
                .open(context.services().dialogs(), "New steady usage", "Add usage", filled -> {
                    OtherUsage added = filled.with(copy -> copy.id(freshId(filled)));
                    add("Add usage", new PutItem(added), added.id());
                });
    }

    private String freshId(Item item) {
        return new FreshIds(context.plan()).from(item.title());
    }

    private void add(String label, Edit edit, String id) {
        context.applyOrThrow(label, edit);
        context.select(Selection.of(id));
    }

    /** Asks what the provider's confirmation says. */
    public void book(String id) {
        CommitmentFields fields = new CommitmentFields(context);
        context.plan()
                .item(id, Commitment.class)
                .ifPresent(draft -> new FormSheet<>(
                                draft.with(copy -> {
                                    copy.status(Status.BOOKED);
                                    copy.cancelledAt(null);
                                    copy.purchased(requireNonNullElse(
                                            draft.purchased(),
                                            Moment.of(LocalDate.ofInstant(
                                                    Instants.earlier(
                                                            context.inputs().now(), draft.start()),
                                                    context.plan().timeZone()))));
                                }),
                                Stream.concat(
                                                Stream.of(
                                                        fields.hourly(),
                                                        fields.rate().prompt("Not confirmed")),
                                                fields.paperwork().stream())
                                        .toList())
                        .summarizing(this::obligationOf)
                        .open(
                                context.services().dialogs(),
                                "Mark " + draft.title() + " as booked",
                                "Mark as booked",
                                booked -> context.applyOrThrow("Mark as booked", new PutItem(booked))));
    }

    /** Does nothing for other kinds of item. The copy is a draft. */
    void duplicate(Item item, String name) {
        String id = new FreshIds(context.plan()).from(item.id());
        Edit edit = null;
        if (item instanceof Commitment commitment) {
            edit = new PutItem(commitment.with(copy -> {
                copy.id(id);
                copy.name(name);
                copy.status(Status.DRAFT);
                copy.purchased(null);
                copy.cancelledAt(null);
                copy.providerId("");
                copy.draftedFor("");
            }));
        } else if (item instanceof TokenWorkload work) {
            edit = new PutItem(work.with(copy -> {
                copy.id(id);
                copy.name(name);
                copy.status(Status.DRAFT);
            }));
        } else if (item instanceof OtherUsage usage) {
            edit = new PutItem(usage.with(copy -> {
                copy.id(id);
                copy.name(name);
            }));
        }
        if (edit != null && context.apply("Duplicate " + item.title(), edit)) {
            context.select(Selection.of(id));
        }
    }

    void delete(Item item) {
        boolean owed = (item instanceof Commitment commitment
                        && commitment.isInForce(context.plan().timeZone())
                        && commitment.status() != Status.DRAFT
                        && commitment.status() != Status.QUOTED)
                || (item instanceof TokenWorkload work && work.status() == Status.BOOKED);
        if (owed) {
            context.services().toasts().warn(item.title() + ItemActions.WOULD_HIDE_MONEY);
        } else if (Unconfirmed.is(context.inputs(), item)) {
            new PurchaseQuestion(context, item.id()).open();
        } else {
            new PastActions(context)
                    .delete(item.title(), hasRun(item), "Delete " + item.title(), new RemoveItem(item.id()), "");
        }
    }

    private boolean hasRun(Item item) {
        PlanningInputs inputs = context.inputs();
        return (item instanceof TokenWorkload work && TokenSwitch.hasBegun(inputs, work))
                || (item instanceof OtherUsage usage
                        && inputs.billingPeriod(context.catalog().rules().providerOf(usage.service()))
                                .start()
                                .isBefore(inputs.now()));
    }
}
