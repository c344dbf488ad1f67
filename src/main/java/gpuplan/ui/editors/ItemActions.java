package gpuplan.ui.editors;

import gpuplan.engine.billing.Prices;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.basics.Item;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveReservation;
import gpuplan.model.edit.RemoveWorkloads;
import gpuplan.model.money.Total;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.rules.Terms;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FormSheet;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;

/** What can be done to a reservation or a workload, from a menu, a button or a key alike. */
public final class ItemActions {
    private static final Duration USUAL_LENGTH = Duration.ofDays(7);

    static final String WOULD_HIDE_MONEY =
            " was bought, and deleting it would hide money that is spent or owed. If it never was, set its status back to Draft first.";

    private final PlanContext context;
    private final Choices choices;

    public ItemActions(PlanContext context) {
        this.context = context;
        this.choices = new Choices(context);
    }

    public void newReservation() {
        PlanningInputs inputs = context.inputs();
        Offering offering =
                choices.likely(choices.options(PurchaseModel::reserves).get(0));
        Terms terms = inputs.terms(offering);
        Instant start = terms.nextStart(Instants.later(
                inputs.plan().period().in(inputs.zone()).start(), terms.firstBookableStart(inputs.now())));
        Reservation draft = Reservation.draft(
                new FreshIds(inputs.plan()).from("reservation"),
                offering,
                1,
                SaleableShapes.atLeast(terms, start, USUAL_LENGTH));
        ReservationFields fields = new ReservationFields(context);
        List<Field<Reservation>> shown = Stream.of(
                        List.of(fields.name()),
                        fields.shape(),
                        List.of(fields.costCenter(), fields.price().get(0)))
                .flatMap(List::stream)
                .toList();
        new FormSheet<>(draft, shown)
                .summarizing(this::costOf)
                .open(context.services().dialogs(), "New reservation", "Add reservation", filled -> {
                    Reservation added = filled.name().isBlank()
                            ? filled
                            : filled.with(copy -> copy.id(new FreshIds(context.plan()).from(filled.name())));
                    context.applyOrThrow("Add reservation", new PutItem(added));
                    context.select(Selection.of(added.id()));
                });
    }

    private Node costOf(Reservation reservation) {
        PlanningInputs inputs = context.inputs();
        ResolvedReservation resolvedReservation = ResolvedReservation.alone(inputs, reservation);
        return new VBox(
                8,
                CostViews.arithmetic(new Prices(inputs)
                        .formula(resolvedReservation, Window.totalLength(resolvedReservation.held()))),
                CostViews.terms(inputs, resolvedReservation));
    }

    public void newWorkload() {
        WorkloadFields fields = new WorkloadFields(context);
        Workload blank = Workload.builder(
                        new FreshIds(context.plan()).from("workload"), "H100", 8, BigDecimal.valueOf(100))
                .build()
                .with(copy -> copy.name("New workload"));
        new FormSheet<>(
                        blank,
                        Stream.of(List.of(fields.name()), fields.owner(), fields.demand(), fields.pattern())
                                .flatMap(List::stream)
                                .toList())
                .open(context.services().dialogs(), "New workload", "Add workload", filled -> {
                    Workload added = filled.with(copy -> copy.id(new FreshIds(context.plan()).from(filled.title())));
                    context.applyOrThrow("Add workload", new PutItem(added));
                    context.select(Selection.of(added.id()));
                });
    }

    public Optional<Reservation> selectedReservation() {
        return context.selected().flatMap(selection -> context.plan().reservation(selection.id()));
    }

    public Optional<Workload> selectedWorkload() {
        return context.selected().flatMap(selection -> context.plan().workload(selection.id()));
    }

    private Optional<Item> selectedLongTermItem() {
        return context.selected()
                .flatMap(selection -> context.plan().item(selection.id()))
                .filter(item ->
                        item instanceof Commitment || item instanceof TokenWorkload || item instanceof OtherUsage);
    }

    /** A reservation's copy is an empty draft straight after it. A workload's copy is unplaced. */
    public void duplicate() {
        FreshIds ids = new FreshIds(context.plan());
        Optional<Workload> workload = selectedWorkload();
        selectedLongTermItem().ifPresent(item -> new LongTermActions(context).duplicate(item, copyName(item.title())));
        selectedReservation().ifPresent(original -> {
            ResolvedReservation reservation =
                    context.current().schedule().supply().reservation(original.id());
            PlanningInputs inputs = context.inputs();
            Terms terms = inputs.terms(original.offering());
            Instant start = terms.nextStart(Instants.later(
                    original.end() == null
                            ? original.start()
                            : reservation.window().end(),
                    terms.firstBookableStart(inputs.now())));
            Reservation copy = ReservationEdits.asSold(
                    inputs, ReservationEdits.startingAt(original, start).with(draft -> {
                        boolean providersPrice = original.status() != Status.DRAFT
                                && reservation.option().purchaseModel().isBought();
                        draft.id(ids.from(original.id()));
                        draft.name(copyName(original.name()));
                        draft.status(Status.DRAFT);
                        draft.extendsId(null);
                        draft.purchased(null);
                        draft.cancelledAt(null);
                        draft.providerId("");
                        draft.fee(providersPrice ? null : original.fee());
                        draft.rate(providersPrice ? null : original.rate());
                    }));
            addAndSelect("Duplicate reservation", new PutItem(copy), copy.id());
        });
        workload.ifPresent(original -> {
            Workload copy = original.with(unplaced -> {
                unplaced.id(ids.from(original.id()));
                unplaced.name(copyName(original.title()));
                unplaced.runs(List.of());
            });
            addAndSelect("Duplicate workload", new PutItem(copy), copy.id());
        });
    }

    private static String copyName(String name) {
        return name.isBlank() ? name : name.substring(0, Math.min(name.length(), Limits.NAME_LENGTH - 10)) + " (copy)";
    }

    private void addAndSelect(String label, Edit edit, String id) {
        if (context.apply(label, edit)) {
            context.select(Selection.of(id));
        }
    }

    public void delete() {
        Optional<Workload> workload = selectedWorkload();
        selectedLongTermItem().ifPresent(new LongTermActions(context)::delete);
        selectedReservation().ifPresent(this::delete);
        workload.ifPresent(doomed -> new PastActions(context)
                .delete(
                        doomed.title(),
                        context.current()
                                .schedule()
                                .workload(doomed.id())
                                .hasStarted(context.inputs().now()),
                        "Delete workload",
                        new RemoveWorkloads(Set.of(doomed.id())),
                        ""));
    }

    private void delete(Reservation reservation) {
        Evaluation evaluation = context.current();
        Schedule schedule = evaluation.schedule();
        ResolvedReservation resolvedReservation = schedule.supply().reservation(reservation.id());
        String title = schedule.titleOf(resolvedReservation);
        RemoveReservation removal = new RemoveReservation(reservation.id());
        Optional<ResolvedReservation> owed = removal.removedFrom(evaluation.plan()).stream()
                .map(schedule.supply()::reservation)
                .filter(piece -> piece.status() == Status.BOOKED
                        || (piece.status() == Status.CANCELLED
                                && !evaluation.ledger().item(piece.id()).total().equals(Total.ZERO)))
                .findFirst();
        if (owed.isPresent()) {
            context.services().toasts().warn(schedule.titleOf(owed.get()) + WOULD_HIDE_MONEY);
            return;
        }
        Instant now = evaluation.inputs().now();
        if (Unconfirmed.is(resolvedReservation, now)) {
            new PurchaseQuestion(context, resolvedReservation.id()).open();
            return;
        }
        List<ResolvedRun> onIt = Lists.without(
                schedule.runsOn(resolvedReservation),
                run -> !reservation.id().equals(run.stated().reservation()));
        new PastActions(context)
                .delete(
                        title,
                        onIt.stream().anyMatch(run -> run.elapsed(now).isPresent()),
                        "Delete reservation",
                        removal,
                        onIt.isEmpty() ? "" : "Its work is back in the unplaced tray.");
    }

    public void markBooked() {
        selectedReservation().ifPresent(reservation -> BookingSheet.open(context, reservation.id()));
    }

    public void place() {
        selectedWorkload().ifPresent(workload -> new PlaceSheet(context, workload.id()).open());
    }

    public void compare() {
        selectedWorkload().ifPresent(workload -> context.go().toComparison(workload.id()));
    }

    public void advise() {
        selectedWorkload().ifPresent(workload -> context.go().toAdvisor(workload.id()));
    }

    public void unplace() {
        selectedWorkload()
                .filter(workload -> !workload.runs().isEmpty())
                .ifPresent(workload -> new PastActions(context).unplace(workload.id()));
    }

    /** The actions that apply to the selection. */
    public List<MenuItem> menuItems() {
        List<MenuItem> items = new ArrayList<>();
        selectedReservation()
                .filter(reservation -> reservation.status() != Status.BOOKED)
                .ifPresent(reservation -> items.add(Nodes.item("Mark as booked…", this::markBooked)));
        selectedWorkload().ifPresent(workload -> items.addAll(planningItems(workload)));
        items.addAll(List.of(Nodes.item("Duplicate", this::duplicate), Nodes.item("Delete", this::delete)));
        return items;
    }

    private List<MenuItem> planningItems(Workload workload) {
        ResolvedWorkload resolvedWorkload = context.current().schedule().workload(workload.id());
        if (resolvedWorkload.isFinished()) {
            return List.of(Nodes.item("It has not finished", () -> FinishSheet.takeBack(context, workload.id())));
        }
        List<MenuItem> items = new ArrayList<>(List.of(
                Nodes.item("Place…", this::place),
                Nodes.item("Compare", this::compare),
                Nodes.item("Ask the advisor", this::advise)));
        resolvedWorkload.runs().stream()
                .filter(run -> run.window().start().isBefore(context.inputs().now()))
                .reduce((earlier, later) -> later)
                .ifPresent(run -> items.add(
                        Nodes.item("Mark as finished…", () -> FinishSheet.open(context, workload.id(), run.index()))));
        if (resolvedWorkload.isPlaced()) {
            items.add(Nodes.item("This fell through", new ChainActions(context, workload.id())::fellThrough));
            items.add(Nodes.item("Unplace", this::unplace));
        }
        return items;
    }
}
