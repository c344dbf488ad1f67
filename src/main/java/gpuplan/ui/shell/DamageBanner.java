package gpuplan.ui.shell;

import gpuplan.app.workspace.OpenPlan;
import gpuplan.engine.findings.Severity;
import gpuplan.ui.controls.Nodes;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** Says that the plan's latest save is damaged and what was opened in its place, until the user carries on. */
final class DamageBanner extends HBox {
    private final OpenPlan open;
    private final Label message = Nodes.paragraph("");

    DamageBanner(OpenPlan open, PlanLibrary library) {
        super(8);
        this.open = open;
        setId("damage-banner");
        setAlignment(Pos.CENTER_LEFT);
        getChildren()
                .addAll(
                        Nodes.icon(Severity.WARNING),
                        Nodes.grow(message),
                        Nodes.button("Show the backups…", library::showBackups),
                        Nodes.named(
                                "carry-on",
                                Nodes.button("Carry on from here", () -> library.attempt(open::carryOnAfterDamage))));
    }

    void refresh() {
        Optional<String> damage = open.damage();
        message.setText(damage.orElse(""));
        Nodes.show(this, damage.isPresent());
    }
}
