package gpuplan.ui.editors;

import gpuplan.app.edits.Delete;
import gpuplan.app.edits.Duplicate;
import gpuplan.app.edits.FillIdle;
import gpuplan.app.edits.MarkFinished;
import gpuplan.app.edits.Unplace;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.Workload;
import gpuplan.model.supply.OtherCost;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.MenuItem;

/** What can be done to the selected item, from a menu, a button or a key alike. */
public record SelectionCommands(PlanContext context) {

    public Optional<Reservation> selectedReservation() {
        return context.selected().flatMap(selection -> context.plan().reservation(selection.id()));
    }

    public Optional<Workload> selectedWorkload() {
        return context.selected().flatMap(selection -> context.plan().workload(selection.id()));
    }

    /** Other monthly costs are left out, because only their table in Settings edits them. */
    private Optional<Item> selectedItem() {
        return context.selected()
                .flatMap(selection -> context.plan().item(selection.id()))
                .filter(item -> !(item instanceof OtherCost));
    }

    public void duplicate() {
        selectedItem().ifPresent(item -> context.run(Duplicate.of(context.current(), item)));
    }

    public void delete() {
        selectedItem().ifPresent(item -> context.run(Delete.of(context.current(), item)));
    }

    public void markBooked() {
        selectedReservation().ifPresent(reservation -> BookingSheet.open(context, reservation.id()));
    }

    public void fillIdle() {
        Schedule schedule = context.current().schedule();
        selectedReservation()
                .map(reservation -> schedule.supply().reservation(reservation.id()))
                .ifPresent(reservation -> context.run(FillIdle.whole(schedule, reservation)));
    }

    public void place() {
        selectedWorkload().ifPresent(workload -> PlaceSheet.open(context, workload.id()));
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
                .map(workload -> context.current().schedule().workload(workload.id()))
                .ifPresent(workload ->
                        context.run(Unplace.workload(workload, context.current().now())));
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

    private void finish(ResolvedWorkload workload, ResolvedRun last) {
        if (MarkFinished.endsAsAWhole(workload)) {
            FinishSheet.openForAllRuns(context, workload.id());
        } else {
            FinishSheet.open(context, workload.id(), last.index());
        }
    }

    private List<MenuItem> planningItems(Workload workload) {
        ResolvedWorkload resolved = context.current().schedule().workload(workload.id());
        if (resolved.isFinished()) {
            return List.of(Nodes.item("It has not finished", () -> FinishSheet.takeBack(context, workload.id())));
        }
        List<MenuItem> items = new ArrayList<>(List.of(
                Nodes.item("Place…", this::place),
                Nodes.item("Compare", this::compare),
                Nodes.item("Ask the advisor", this::advise)));
        resolved.runs().stream()
                .filter(run -> run.start().isBefore(context.inputs().now()))
                .reduce((earlier, later) -> later)
                .ifPresent(run -> items.add(Nodes.item("Mark as finished…", () -> finish(resolved, run))));
        if (resolved.isPlaced()) {
            items.add(Nodes.item("This fell through", new FallbackCommands(context, workload.id())::fellThrough));
            items.add(Nodes.item("Unplace", this::unplace));
        }
        return items;
    }
}
