package gpuplan.ui.inspector;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.checks.Fix;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.Severity;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.PurchaseQuestion;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The findings about one item, each with its fix. */
final class ItemFindings extends Section {
    private final PlanContext context;

    ItemFindings(PlanContext context) {
        this.context = context;
    }

    /** Notes are left out: the terms beside the cost say the same. */
    void draw(Evaluation evaluation, String id) {
        getChildren()
                .setAll(evaluation.findingsAbout(id).stream()
                        .filter(finding -> finding.severity() != Severity.NOTE)
                        .map(this::view)
                        .toList());
        Nodes.show(this, !getChildren().isEmpty());
    }

    private Node view(Finding finding) {
        VBox words = new VBox(4, Nodes.paragraph(finding.message(), "small"));
        Fix fix = finding.fix();
        if (finding.asksIfBought()) {
            words.getChildren().add(new PurchaseQuestion(context, finding.subject()).view());
        } else if (fix != null) {
            Hyperlink link = Nodes.link(fix.label(), () -> context.fix(fix));
            link.setWrapText(true);
            words.getChildren().add(link);
        }
        return new HBox(8, Nodes.icon(finding.severity()), Nodes.grow(words));
    }
}
