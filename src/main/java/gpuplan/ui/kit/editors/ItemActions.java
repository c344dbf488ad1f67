package gpuplan.ui.kit.editors;

import gpuplan.engine.billing.Prices;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Reshape;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Shapes;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.engine.sizing.Unconfirmed;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.Lists;
import gpuplan.model.edit.PutReservation;
import gpuplan.model.edit.PutWorkload;
import gpuplan.model.edit.RemoveReservation;
import gpuplan.model.edit.RemoveWorkloads;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Commitment;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Item;
import gpuplan.model.plan.Limits;
import gpuplan.model.plan.OtherUsage;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.TokenWorkload;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Terms;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.ui.kit.Nodes;
import gpuplan.ui.kit.PlanContext;
import gpuplan.ui.kit.Selection;
import gpuplan.ui.kit.form.Field;
import gpuplan.ui.kit.form.FormSheet;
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
        Situation situation = context.situation();
        Offering offering = choices.likely(choices.options(Way::reserves).get(0));
        Terms terms = situation.terms(offering);
        Instant start = Shapes.nextStart(
                terms,
                Instants.later(
                        situation.plan().period().in(situation.zone()).start(),
                        Shapes.firstBookableStart(terms, situation.now())));
        Reservation draft = Reservation.draft(
                new FreshIds(situation.plan()).from("reservation"),
                offering,
                1,
                Shapes.atLeast(terms, start, USUAL_LENGTH));
        ReservationFields fields = new ReservationFields(context);
        List<Field<Reservation>> shown = Stream.of(
                        List.of(fields.name()),
                        fields.shape(),
                        List.of(fields.costCenter(), fields.price().get(0)))
                .flatMap(List::stream)
                .toList();
        new FormSheet<>(draft, shown)
                .summarizing(this::costOf)
                .open(context.desk().sheets(), "New reservation", "Add reservation", filled -> {
                    Reservation added = filled.name().isBlank()
                            ? filled
                            : filled.with(copy -> copy.id = new FreshIds(context.plan()).from(filled.name()));
                    context.applyOrThrow("Add reservation", new PutReservation(added));
                    context.select(Selection.of(added.id()));
                });
    }

    private Node costOf(Reservation reservation) {
        Situation situation = context.situation();
        Holding holding = Holding.alone(situation, reservation);
        return new VBox(
                8,
                CostViews.arithmetic(new Prices(situation).formula(holding, Window.totalLength(holding.held()))),
                CostViews.terms(situation, holding));
    }

    public void newWorkload() {
        WorkloadFields fields = new WorkloadFields(context);
        Workload blank = new Workload.Builder(
                        new FreshIds(context.plan()).from("workload"), "H100", 8, BigDecimal.valueOf(100))
                .build()
                .with(copy -> copy.name = "New workload");
        new FormSheet<>(
                        blank,
                        Stream.of(List.of(fields.name()), fields.owner(), fields.demand(), fields.pattern())
                                .flatMap(List::stream)
                                .toList())
                .open(context.desk().sheets(), "New workload", "Add workload", filled -> {
                    Workload added = filled.with(copy -> copy.id = new FreshIds(context.plan()).from(filled.title()));
                    context.applyOrThrow("Add workload", new PutWorkload(added));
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
            Holding holding = context.current().schedule().supply().holding(original.id());
            Situation situation = context.situation();
            Terms terms = situation.terms(original.offering());
            Instant start = Shapes.nextStart(
                    terms,
                    Instants.later(
                            original.end() == null
                                    ? original.start()
                                    : holding.window().end(),
                            Shapes.firstBookableStart(terms, situation.now())));
            Reservation copy = Reshape.asSold(
                    situation, Reshape.startingAt(original, start).with(draft -> {
                        boolean providersPrice = original.status() != Status.DRAFT
                                && holding.option().way() != Way.OWN;
                        draft.id = ids.from(original.id());
                        draft.name = copyName(original.name());
                        draft.status = Status.DRAFT;
                        draft.extendsId = null;
                        draft.purchased = null;
                        draft.cancelledAt = null;
                        draft.providerId = "";
                        draft.fee = providersPrice ? null : original.fee();
                        draft.rate = providersPrice ? null : original.rate();
                    }));
            addAndSelect("Duplicate reservation", new PutReservation(copy), copy.id());
        });
        workload.ifPresent(original -> {
            Workload copy = original.with(unplaced -> {
                unplaced.id = ids.from(original.id());
                unplaced.name = copyName(original.title());
                unplaced.runs = List.of();
            });
            addAndSelect("Duplicate workload", new PutWorkload(copy), copy.id());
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
                                .progress(doomed.id())
                                .hasStarted(context.situation().now()),
                        "Delete workload",
                        new RemoveWorkloads(Set.of(doomed.id())),
                        ""));
    }

    private void delete(Reservation reservation) {
        Evaluation evaluation = context.current();
        Schedule schedule = evaluation.schedule();
        Holding holding = schedule.supply().holding(reservation.id());
        String title = schedule.titleOf(holding);
        RemoveReservation removal = new RemoveReservation(reservation.id());
        Optional<Holding> owed = removal.removedFrom(evaluation.plan()).stream()
                .map(schedule.supply()::holding)
                .filter(piece -> piece.status() == Status.BOOKED
                        || (piece.status() == Status.CANCELLED
                                && !evaluation.ledger().item(piece.id()).total().equals(Total.ZERO)))
                .findFirst();
        if (owed.isPresent()) {
            context.desk().toasts().warn(schedule.titleOf(owed.get()) + WOULD_HIDE_MONEY);
            return;
        }
        Instant now = evaluation.situation().now();
        if (Unconfirmed.is(holding, now)) {
            new PurchaseQuestion(context, holding.id()).open();
            return;
        }
        List<Stay> onIt = Lists.without(
                schedule.staysOn(holding),
                stay -> !reservation.id().equals(stay.run().reservation()));
        new PastActions(context)
                .delete(
                        title,
                        onIt.stream().anyMatch(stay -> stay.elapsed(now).isPresent()),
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
        Progress progress = context.current().schedule().progress(workload.id());
        if (progress.isFinished()) {
            return List.of(Nodes.item("It has not finished", () -> FinishSheet.takeBack(context, workload.id())));
        }
        List<MenuItem> items = new ArrayList<>(List.of(
                Nodes.item("Place…", this::place),
                Nodes.item("Compare", this::compare),
                Nodes.item("Ask the advisor", this::advise)));
        progress.stays().stream()
                .filter(stay ->
                        stay.window().start().isBefore(context.situation().now()))
                .reduce((earlier, later) -> later)
                .ifPresent(stay -> items.add(
                        Nodes.item("Mark as finished…", () -> FinishSheet.open(context, workload.id(), stay.index()))));
        if (progress.isPlaced()) {
            items.add(Nodes.item("This fell through", new ChainActions(context, workload.id())::fellThrough));
            items.add(Nodes.item("Unplace", this::unplace));
        }
        return items;
    }
}
