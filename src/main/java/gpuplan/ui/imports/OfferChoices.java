package gpuplan.ui.imports;

import gpuplan.app.imports.Import;
import gpuplan.app.listings.OfferImport;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.formats.Preview;
import gpuplan.model.supply.Reservation;
import gpuplan.model.util.Lists;
import gpuplan.ui.controls.Nodes;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.TextFormatter;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** What a picked offer is for: a draft, or a new reservation, whose size GCP's advice leaves to the user. */
final class OfferChoices extends HBox {
    private final PlanningInputs inputs;
    private final Consumer<Import> onChange;
    private final Dropdown<Optional<Reservation>> draft;
    private final Dropdown<String> machine;
    private final VBox count;
    private final ToggleGroup radios = new ToggleGroup();
    private OfferImport offers;

    OfferChoices(OfferImport first, PlanningInputs inputs, Consumer<Import> onChange) {
        super(8);
        this.offers = first;
        this.inputs = inputs;
        this.onChange = onChange;
        draft = new Dropdown<>(
                "draft",
                "Take the offer for",
                520,
                choice -> choice.map(this::describe).orElse("A new reservation"),
                choice -> change(offers.forDraft(choice.map(Reservation::id).orElse(""))));
        machine = new Dropdown<>(
                "machine", "Machine", 200, name -> name, name -> change(offers.sized(name, offers.nodes())));
        TextField nodes = Nodes.named("nodes", new TextField());
        nodes.setPrefWidth(80);
        nodes.setAccessibleText("Nodes");
        nodes.setTextFormatter(
                new TextFormatter<>(typed -> typed.getControlNewText().matches("[0-9]{0,5}") ? typed : null));
        nodes.textProperty()
                .addListener((text, before, now) ->
                        change(offers.sized(offers.machine(), now.isEmpty() ? 0 : Integer.parseInt(now))));
        count = new VBox(2, Nodes.label("Nodes", "small", "medium"), nodes);
        getChildren().addAll(draft, machine, count);
        show();
    }

    /** The button that picks one of the listed offers. */
    RadioButton radio(Preview.Entry offer) {
        RadioButton radio = Nodes.named("offer-" + (radios.getToggles().size() + 1), new RadioButton("Pick"));
        radio.setAccessibleText(offer.title() + ". " + offer.details());
        radio.setToggleGroup(radios);
        radio.setSelected(offer.id().equals(offers.picked()));
        radio.selectedProperty().addListener((selected, before, now) -> {
            if (now) {
                change(offers.picking(offer.id()));
            }
        });
        return radio;
    }

    private String describe(Reservation reservation) {
        return (reservation.name().isEmpty() ? "" : reservation.name() + ": ")
                + ResolvedReservation.alone(inputs, reservation).describe(inputs.zone());
    }

    private void change(OfferImport changed) {
        offers = changed;
        show();
        onChange.accept(new Import.Offers(changed));
    }

    private void show() {
        Nodes.show(this, offers.offer().isPresent());
        draft.show(
                Lists.plus(offers.drafts(inputs).stream().map(Optional::of).toList(), Optional.empty()),
                offers.target(inputs));
        machine.show(offers.machines(inputs), offers.machine().isEmpty() ? null : offers.machine());
        Stream.of(machine, count).forEach(field -> Nodes.show(field, offers.lacksSize(inputs)));
    }
}
