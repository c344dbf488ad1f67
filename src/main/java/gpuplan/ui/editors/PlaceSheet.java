package gpuplan.ui.editors;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Lists where a workload could run, idle time first and then by cost, and places it on the one chosen. */
final class PlaceSheet {
    private final PlanContext context;
    private final Market market;
    private final Demand demand;

    /** What makes way for the new runs; null where they are only added, for the work that no run covers. */
    private final @Nullable Comparison replacing;

    /** What the plan no longer pays once the runs that are replaced have gone. */
    private final Total freed;

    /** {@code cost} is the change in what the whole plan costs. */
    private record Place(
            String what, String where, Window running, Total cost, String priceBasis, Supplier<Edit> edit) {}

    PlaceSheet(PlanContext context, String workloadId) {
        this.context = context;
        Evaluation current = context.current();
        ResolvedWorkload workload = current.schedule().workload(workloadId);
        replacing = workload.hasWorkLeft() ? null : Comparison.of(current.inputs(), workload.stated());
        market = replacing == null ? current.market() : replacing.market();
        demand = replacing == null ? Demand.leftBy(current.schedule(), workload) : replacing.demand();
        freed = replacing == null
                ? Total.ZERO
                : new Total(
                        current.ledger()
                                .wholeLife()
                                .known()
                                .minus(new Ledger(market.schedule(), market.prices())
                                        .wholeLife()
                                        .known()),
                        current.costOf(workload).complete());
    }

    /** Cutting a run in two can move a cent, which is no change worth showing. */
    private static String changeText(Total change) {
        if (change.complete()
                && change.known().dollars().setScale(0, RoundingMode.HALF_UP).signum() == 0) {
            return "None";
        }
        return (change.known().signum() > 0 ? "+" : "") + change.whole();
    }

    void open() {
        Workload workload = demand.workload();
        boolean started = replacing != null && replacing.clearing().hasStarted();
        if (started && (demand.work().isZero() || !workload.checkpoints())) {
            context.services()
                    .toasts()
                    .warn(workload.title()
                            + (demand.work().isZero()
                                    ? " is done, so there is nothing left to place."
                                    : " has started, and keeps no checkpoints to resume from elsewhere."));
            return;
        }
        ZoneId zone = market.inputs().zone();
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
                                                "Cost change",
                                                place -> changeText(place.cost()),
                                                place -> Optional.of(place.cost())
                                                        .filter(Total::complete)
                                                        .map(Total::known)
                                                        .map(Money::dollars))
                                        .width(108),
                                Field.derived("Price", Place::priceBasis).width(104)),
                        place -> place,
                        context.services().toasts())
                .fitted();
        table.setId("places");
        table.setSubjects(places());
        table.setPrefHeight(300);
        table.setPlaceholder(Nodes.emptyState(
                "Nothing can finish this in time",
                "Loosen its deadline, accelerators, clouds or assurance, or enter a missing price or speed."));
        table.getSelectionModel().selectFirst();
        DialogHost dialogs = context.services().dialogs();
        Button confirm = Nodes.named(
                "confirm",
                Nodes.button(
                        "Place",
                        () -> table.selected().ifPresent(place -> {
                            dialogs.close();
                            context.apply(
                                    "Place " + workload.title(), place.edit().get());
                        }),
                        "accent"));
        confirm.setDisable(table.getItems().isEmpty());
        table.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER) {
                confirm.fire();
            } else if (event.getCode() == KeyCode.ESCAPE) {
                dialogs.close();
            }
        });
        String intro = workload.gpus() + " × " + workload.accelerator() + " for " + Hours.text(demand.work())
                + ". Each option and machine is shown in its cheapest allowed region."
                + (replacing == null
                        ? ""
                        : (started
                                        ? " What has run stays, and this replaces the rest of its runs."
                                        : " This replaces its present runs.")
                                + " A draft that held nothing else goes too.");
        dialogs.open(
                "Place " + workload.title(),
                880,
                new VBox(8, Nodes.paragraph(intro, "muted"), Nodes.styled(table, "framed")),
                dialogs.closeButton("Cancel"),
                confirm);
    }

    private List<Place> places() {

        return Stream.concat(
                        market.idleOffers(demand).stream().filter(Offer::isEligible),
                        market.bestOffers(demand).stream())
                .map(offer -> new Place(
                        replacing == null ? Comparison.titleOf(market.schedule(), offer) : replacing.titleOf(offer),
                        offer.where(),
                        offer.running().orElseThrow(),
                        offer.cost() == null
                                ? Total.UNKNOWN
                                : Total.of(offer.cost()).minus(freed),
                        offer.rate() == null
                                ? "In the plan"
                                : offer.rate().basis().label(),
                        () -> replacing == null ? offer.edit(context.plan()) : replacing.take(offer)))
                .toList();
    }
}
