package gpuplan.ui.imports;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Situation;
import gpuplan.exchange.imports.Import;
import gpuplan.exchange.providers.OfferImport;
import gpuplan.model.edit.Lists;
import gpuplan.model.plan.Reservation;
import gpuplan.ui.kit.Nodes;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.TextField;
import javafx.scene.control.TextFormatter;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** What a picked offer is for: a draft, or a new reservation, whose size GCP's advice leaves to the user. */
final class OfferChoices extends HBox {
    private final Situation situation;
    private final Consumer<Import> onChange;
    private final Dropdown<Optional<Reservation>> draft;
    private final Dropdown<String> machine;
    private final VBox count;
    private OfferImport offers;

    OfferChoices(OfferImport first, Situation situation, Consumer<Import> onChange) {
        super(8);
        this.offers = first;
        this.situation = situation;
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

    String picked() {
        return offers.picked();
    }

    void pick(String offer) {
        change(offers.picking(offer));
    }

    private String describe(Reservation reservation) {
        return (reservation.name().isEmpty() ? "" : reservation.name() + ": ")
                + Holding.alone(situation, reservation).describe(situation.zone());
    }

    private void change(OfferImport changed) {
        offers = changed;
        show();
        onChange.accept(new Import.Offers(changed));
    }

    private void show() {
        Nodes.show(this, offers.offer().isPresent());
        draft.show(
                Lists.plus(offers.drafts(situation).stream().map(Optional::of).toList(), Optional.empty()),
                offers.target(situation));
        machine.show(offers.machines(situation), offers.machine().isEmpty() ? null : offers.machine());
        Stream.of(machine, count).forEach(field -> Nodes.show(field, offers.lacksSize(situation)));
    }
}
