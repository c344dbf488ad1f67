package gpuplan.ui.kit.editors;

import gpuplan.engine.compare.Comparison;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutWorkload;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Workload;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.ui.kit.Nodes;
import gpuplan.ui.kit.PlanContext;
import gpuplan.ui.kit.Sheets;
import gpuplan.ui.kit.form.Field;
import gpuplan.ui.kit.form.FieldTable;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;

/** Lists where a workload could run, idle time first and then by cost, and places it on the one chosen. */
final class PlaceSheet {
    private final PlanContext context;
    private final Evaluation evaluation;
    private final Demand demand;
    private final boolean replacing;

    private record Place(
            String what, String where, Window running, Total cost, String priceBasis, Supplier<Edit> edit) {}

    PlaceSheet(PlanContext context, String workloadId) {
        this.context = context;
        Evaluation current = context.current();
        Progress progress = current.schedule().progress(workloadId);
        replacing = !progress.hasWorkLeft();
        // Its own runs must not stand in the way of their replacement.
        evaluation = replacing
                ? Evaluation.of(current.situation()
                        .with(new PutWorkload(progress.workload().withRuns(List.of())).applyTo(current.plan())))
                : current;
        demand = Demand.leftBy(evaluation.schedule(), evaluation.schedule().progress(workloadId));
    }

    void open() {
        ZoneId zone = evaluation.situation().zone();
        FieldTable<Place> table = FieldTable.readOnly(
                        List.of(
                                Field.derived("Option", Place::what).width(230),
                                Field.derived("Machine and region", Place::where)
                                        .width(260),
                                Field.<Place>derived("Runs", place -> Dates.range(place.running(), zone))
                                        .sortedBy(place ->
                                                Optional.of(place.running().end()))
                                        .width(130),
                                Field.<Place>figure(
                                                "Adds",
                                                place -> place.cost().equals(Total.ZERO)
                                                        ? "Nothing"
                                                        : place.cost().whole(),
                                                place -> Optional.of(place.cost())
                                                        .filter(Total::complete)
                                                        .map(Total::known)
                                                        .map(Money::dollars))
                                        .width(96),
                                Field.derived("Price", Place::priceBasis).width(104)),
                        place -> place,
                        context.desk().toasts())
                .fitted();
        table.setId("places");
        table.setSubjects(places());
        table.setPrefHeight(300);
        table.setPlaceholder(Nodes.emptyState(
                "Nothing can finish this in time",
                "Loosen its deadline, accelerators, clouds or assurance, or enter a missing price or speed."));
        table.getSelectionModel().selectFirst();
        Sheets sheets = context.desk().sheets();
        Workload workload = demand.workload();
        Button confirm = Nodes.named(
                "confirm",
                Nodes.button(
                        "Place",
                        () -> table.selected().ifPresent(place -> {
                            sheets.close();
                            context.apply(
                                    "Place " + workload.title(), place.edit().get());
                        }),
                        "accent"));
        confirm.setDisable(table.getItems().isEmpty());
        table.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER) {
                confirm.fire();
            } else if (event.getCode() == KeyCode.ESCAPE) {
                sheets.close();
            }
        });
        String intro = workload.gpus() + " × " + workload.accelerator() + " for " + Hours.text(demand.work())
                + ". Each option and machine is shown in its cheapest allowed region."
                + (replacing ? " This replaces its present runs; reservations that it leaves stay in the plan." : "");
        sheets.open(
                "Place " + workload.title(),
                880,
                new VBox(8, Nodes.paragraph(intro, "muted"), Nodes.styled(table, "framed")),
                sheets.closeButton("Cancel"),
                confirm);
    }

    private List<Place> places() {
        Schedule schedule = evaluation.schedule();
        Market market = evaluation.market();
        return Stream.concat(
                        market.idleOffers(demand).stream().filter(Offer::isEligible),
                        market.bestOffers(demand).stream())
                .map(offer -> new Place(
                        Comparison.titleOf(schedule, offer),
                        offer.where(),
                        offer.running().orElseThrow(),
                        Total.of(offer.cost()),
                        offer.rate() == null
                                ? "In the plan"
                                : offer.rate().basis().label(),
                        () -> offer.edit(context.plan())))
                .toList();
    }
}
