package gpuplan.ui.kit.editors;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.Discount;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.commit.Drafts;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.TokenSwitch;
import gpuplan.engine.sizing.Unconfirmed;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutCommitment;
import gpuplan.model.edit.PutOtherUsage;
import gpuplan.model.edit.PutTokenWorkload;
import gpuplan.model.edit.RemoveItem;
import gpuplan.model.plan.Commitment;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Item;
import gpuplan.model.plan.OtherUsage;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.TokenWorkload;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Service;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.ui.kit.Nodes;
import gpuplan.ui.kit.PlanContext;
import gpuplan.ui.kit.Selection;
import gpuplan.ui.kit.form.FormSheet;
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
                new Choices(context).options(Way.COMMITMENT::equals).get(0);
        new FormSheet<>(
                        fields.likely(first, 1, Drafts.firstStart(context.situation(), first)),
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
                .open(context.desk().sheets(), "New commitment", "Add commitment", filled -> {
                    Commitment added = Drafts.named(
                            context.plan(), context.catalog().rules().option(filled.option()), filled);
                    add("Add commitment", new PutCommitment(added), added.id());
                });
    }

    private Node obligationOf(Commitment commitment) {
        Discount discount = Discount.of(context.situation(), new Prices(context.situation()), commitment);
        return new VBox(8, CostViews.arithmetic(discount.wholeTerm()), CostViews.terms(discount));
    }

    public void newTokenWorkload() {
        TokenFields fields = new TokenFields(context);
        new FormSheet<>(
                        fields.blank(),
                        Stream.of(List.of(fields.name()), fields.owner(), fields.demand())
                                .flatMap(List::stream)
                                .toList())
                .open(context.desk().sheets(), "New Bedrock workload", "Add workload", filled -> {
                    TokenWorkload added = filled.with(copy -> copy.id = freshId(filled));
                    add("Add Bedrock workload", new PutTokenWorkload(added), added.id());
                });
    }

    public void newUsage() {
        UsageFields fields = new UsageFields(context);
        OtherUsage blank = new OtherUsage.Builder("usage", Service.EC2, BigDecimal.ONE)
                .build()
                .with(copy -> copy.name = "New usage");
        new FormSheet<>(
                        blank,
                        Stream.concat(fields.basics().stream(), fields.committedRates().stream())
                                .toList())
                .open(context.desk().sheets(), "New steady usage", "Add usage", filled -> {
                    OtherUsage added = filled.with(copy -> copy.id = freshId(filled));
                    add("Add usage", new PutOtherUsage(added), added.id());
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
                                    copy.status = Status.BOOKED;
                                    copy.cancelledAt = null;
                                    copy.purchased = requireNonNullElse(
                                            draft.purchased(),
                                            Moment.of(LocalDate.ofInstant(
                                                    Instants.earlier(
                                                            context.situation().now(), draft.start()),
                                                    context.plan().timeZone())));
                                }),
                                Stream.concat(
                                                Stream.of(
                                                        fields.hourly(),
                                                        fields.rate().prompt("Not confirmed")),
                                                fields.paperwork().stream())
                                        .toList())
                        .summarizing(this::obligationOf)
                        .open(
                                context.desk().sheets(),
                                "Mark " + draft.title() + " as booked",
                                "Mark as booked",
                                booked -> context.applyOrThrow("Mark as booked", new PutCommitment(booked))));
    }

    /** Does nothing for other kinds of item. The copy is a draft. */
    void duplicate(Item item, String name) {
        String id = new FreshIds(context.plan()).from(item.id());
        Edit edit = null;
        if (item instanceof Commitment commitment) {
            edit = new PutCommitment(commitment.with(copy -> {
                copy.id = id;
                copy.name = name;
                copy.status = Status.DRAFT;
                copy.purchased = null;
                copy.cancelledAt = null;
                copy.providerId = "";
                copy.draftedFor = "";
            }));
        } else if (item instanceof TokenWorkload work) {
            edit = new PutTokenWorkload(work.with(copy -> {
                copy.id = id;
                copy.name = name;
                copy.status = Status.DRAFT;
            }));
        } else if (item instanceof OtherUsage usage) {
            edit = new PutOtherUsage(usage.with(copy -> {
                copy.id = id;
                copy.name = name;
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
            context.desk().toasts().warn(item.title() + ItemActions.WOULD_HIDE_MONEY);
        } else if (Unconfirmed.is(context.situation(), item)) {
            new PurchaseQuestion(context, item.id()).open();
        } else {
            new PastActions(context)
                    .delete(item.title(), hasRun(item), "Delete " + item.title(), new RemoveItem(item.id()), "");
        }
    }

    private boolean hasRun(Item item) {
        Situation situation = context.situation();
        return (item instanceof TokenWorkload work && TokenSwitch.hasBegun(situation, work))
                || (item instanceof OtherUsage usage
                        && situation
                                .billingPeriod(usage.service().cloud())
                                .start()
                                .isBefore(situation.now()));
    }
}
