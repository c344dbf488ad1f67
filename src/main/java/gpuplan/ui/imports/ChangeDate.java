package gpuplan.ui.imports;

import gpuplan.app.imports.Import;
import gpuplan.model.time.Moment;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.layout.VBox;

/** Asks since when a listing's new counts, ends and cancellations hold. */
final class ChangeDate extends VBox {
    private Import.Purchases purchases;

    ChangeDate(Import.Purchases first, ZoneId zone, Optional<LocalDate> near, Consumer<Import> onChange) {
        super(4);
        purchases = first;
        Field<Import.Purchases> date = Field.<Import.Purchases>date(
                        "Changed on",
                        listing -> Optional.ofNullable(listing.changedOn()).map(day -> day.date(zone)),
                        any -> near,
                        (listing, day) -> listing.changedOn(day.map(Moment::of).orElse(null)))
                .prompt("Now");
        Form<Import.Purchases> form = new Form<>(List.of(date), 84, () -> Optional.of(purchases), (field, changed) -> {
            purchases = changed;
            onChange.accept(changed);
        });
        form.setMaxWidth(280);
        getChildren()
                .addAll(
                        form,
                        Nodes.note(
                                "The list does not say when these changes took effect, so they apply from now, and the hours before cost what they did."
                                        + " Give the real date to correct those too."));
    }
}
