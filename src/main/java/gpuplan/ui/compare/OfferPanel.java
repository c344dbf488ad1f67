package gpuplan.ui.compare;

import static java.util.Objects.requireNonNull;

import gpuplan.app.offers.AddOffer;
import gpuplan.app.offers.OfferImpact;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.advice.Cautions;
import gpuplan.engine.advice.Wording;
import gpuplan.engine.compare.CancellationOption;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.offers.DraftForms;
import gpuplan.ui.offers.OfferViews;
import gpuplan.ui.offers.QuoteField;
import gpuplan.ui.offers.WorkloadDraftViewModel;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The chosen offer: its arithmetic, terms, availability and other regions, and the way into the plan. */
final class OfferPanel extends VBox {
    private static final int REGIONS_SHOWN = 6;

    private final PlanContext context;
    private final WorkloadDraftViewModel.Gpus draft;
    private final DraftForms<Workload> forms;
    private final CompareViewModel model;
    private final LatestOnly background;
    private final VBox sections = new VBox();
    private final ScrollPane scroller = Nodes.grow(Nodes.scroller(sections));
    private final VBox outcome = Nodes.named("outcome", Nodes.section());
    private final QuoteField quote;
    private final Button add = Nodes.named("add-to-plan", Nodes.button("Add to plan", this::add, "accent"));
    private final Button fallback =
            Nodes.named("add-as-fallback", Nodes.button("Add as fallback", this::addAsFallback));
    private @Nullable Offer offer;

    OfferPanel(
            PlanContext context,
            CompareViewModel model,
            WorkloadDraftViewModel.Gpus draft,
            DraftForms<Workload> forms) {
        this.context = context;
        this.draft = draft;
        this.forms = forms;
        this.model = model;
        background = context.background();
        quote = new QuoteField(context);
        setId("offer");
        getChildren().addAll(scroller, Nodes.foot(Nodes.grow(add), Nodes.grow(fallback)));
    }

    void draw(ComparisonViewState shown, Optional<Offer> chosen) {
        Offer row = chosen.orElse(null);
        if (row == null || offer == null || !row.key().equals(offer.key())) {
            scroller.setVvalue(0);
        }
        offer = row;
        background.cancel();
        add.setText("Add to plan");
        add.setDisable(row == null || !row.isEligible());
        fallback.setDisable(row == null
                || !row.isEligible()
                || row.idleIn() != null
                || row.commitment() != null
                || row.rest() != null
                || draft.isNew()
                || draft.workload().fallbacks().stream()
                        .map(Fallback::asOwn)
                        .anyMatch(Fallback.of(row.offering())::equals));
        if (row == null) {
            sections.getChildren()
                    .setAll(Nodes.emptyState(
                            "Nothing to show", "Clear the filters, or choose an accelerator that a cloud sells."));
            return;
        }
        List<Node> parts = new ArrayList<>(List.of(head(shown, row)));
        if (!row.legs().isEmpty()) {
            parts.addAll(List.of(new BreakdownView(row), availability(shown, row), terms(shown, row)));
            if (row.isEligible()) {
                parts.add(outcome);
                outcome.setOpacity(0.4);
                Evaluation before = context.evaluation();
                background.run(() -> OfferImpact.of(before, shown.comparison(), row), this::showImpact);
            }
            otherRegions(shown, row).ifPresent(parts::add);
        }
        sections.getChildren().setAll(parts);
    }

    private Node head(ComparisonViewState shown, Offer row) {
        String size = row.legs().isEmpty()
                ? ""
                : "\n" + Words.count(row.nodes(), "node") + " of "
                        + row.machine().contents() + theRest(shown, row);
        Node title =
                Nodes.named("offer-title", Nodes.paragraph(shown.comparison().titleOf(row), "heading"));
        VBox head = Nodes.section(
                new VBox(2, Nodes.row(8, Nodes.swatch(row.provider()), title), Nodes.note(row.where() + size)));
        if (row.cost() != null) {
            String span = Wording.span(row).isEmpty() ? "" : Wording.span(row).strip() + " · ";
            Node perGpuHour = Nodes.caption(span
                    + (row.relief().isEmpty()
                            ? Unit.PER_GPU_HOUR.text(row) + " per GPU-hour of work"
                            : "added to the plan"));
            FlowPane cost = new FlowPane(
                    8, 0, Nodes.named("offer-cost", Nodes.label(Unit.TOTAL.text(row), "display")), perGpuHour);
            cost.setRowValignment(VPos.BASELINE);
            head.getChildren().add(cost);
        }
        if (!row.relief().isEmpty()) {
            String price = "Its price is " + Total.of(row.expected().total()).whole() + ", or "
                    + Unit.PER_GPU_HOUR.text(row) + " per GPU-hour of work.";
            head.getChildren()
                    .addAll(
                            Nodes.paragraph(price, "small"),
                            OfferViews.relief(row.relief().reason()));
        }
        for (Objection objection : row.objections()) {
            head.getChildren().add(OfferViews.remark(Nodes.icon(Severity.ERROR), objection.sentence()));
        }
        if (row.isEligible()) {
            head.getChildren().add(OfferViews.badge(row, shown.now()));
            head.getChildren().addAll(OfferViews.cautions(Cautions.about(shown.comparison(), row)));
        } else if (row.missingRate().isPresent()) {
            quote.quoteFor(row.missingRate().get());
            head.getChildren().add(quote);
        }
        return head;
    }

    /** A line for each further part, such as "+ up to 6 nodes of AWS On demand". */
    private static String theRest(ComparisonViewState shown, Offer row) {
        Schedule schedule = shown.comparison().market().schedule();
        return row.parts().stream()
                .skip(1)
                .map(part -> "\n+ up to " + Words.count(part.nodes(), "node")
                        + (part.idleIn() != null
                                ? " in " + schedule.titleOf(part.idleIn())
                                : " of " + part.option().title()
                                        + (part.where().equals(row.where()) ? "" : ", " + part.where())))
                .collect(Collectors.joining());
    }

    private void showImpact(OfferImpact impact) {
        String heading = impact.unchanged() ? "The plan, with this in it" : "The plan, if this is added";
        outcome.getChildren().setAll(Nodes.heading(heading), OfferViews.facts(impact.figures()));
        impact.newErrors().stream()
                .limit(2)
                .forEach(error -> outcome.getChildren().add(OfferViews.caution(error.message())));
        outcome.getChildren().add(Nodes.note(impact.replaced()));
        outcome.setOpacity(1);
        add.setDisable(impact.unchanged());
        add.setText(impact.unchanged() ? "In the plan" : "Add to plan");
    }

    private static Node terms(ComparisonViewState shown, Offer row) {
        PlanningInputs inputs = shown.inputs();
        ZoneId zone = inputs.zone();
        Window running = row.running().orElseThrow();
        Map<String, String> terms = new LinkedHashMap<>();
        Offer bought = row.firstPurchase().orElse(row);
        if (bought.idleIn() == null && bought.purchaseModel().reserves()) {
            terms.put("Reserved", Dates.range(bought.paid().orElseThrow(), zone));
            terms.put("Billed", bought.option().prepaid() ? "In full, when booked" : "As it passes");
        }
        boolean repeats = row.workload().repeats() != null;
        terms.put(repeats ? "The first starts" : "Starts", Dates.dayAndTime(running.start(), zone));
        String end = repeats ? "The last ends" : row.expected().delay().isZero() ? "Finishes" : "At best";
        terms.put(end, Dates.dayAndTime(running.end(), zone));
        terms.put("Backing out", CancellationOption.of(row, inputs).words());
        String cancellation =
                row.needsBooking() ? bought.bought().cancellation().summary() : "";
        return Nodes.section(Nodes.heading("Terms"), OfferViews.facts(terms), Nodes.note(cancellation));
    }

    private static Node availability(ComparisonViewState shown, Offer row) {
        VBox section = Nodes.named("availability", Nodes.section(Nodes.heading("Availability")));
        section.getChildren().addAll(OfferViews.availability(shown.comparison(), row));
        return section;
    }

    private Optional<Node> otherRegions(ComparisonViewState shown, Offer row) {
        List<Offer> others = shown.comparison().otherRegions(row).stream()
                .filter(shown.rows()::contains)
                .toList();
        VBox lines = new VBox(4);
        for (Offer other : others.subList(0, Math.min(REGIONS_SHOWN, others.size()))) {
            String remark = !other.isEligible() && !shown.verdict(other).equals(shown.verdict(row))
                    ? shown.verdict(other).toLowerCase(Locale.ROOT)
                    : difference(other, row, shown.now());
            Node region = Nodes.rigid(Nodes.link(other.regionText(), () -> model.pick(other)));
            Node cost = Nodes.rigid(Nodes.label(shown.unit().text(other)));
            lines.getChildren().add(Nodes.row(8, region, Nodes.spacer(), Nodes.label(remark, "tiny", "muted"), cost));
        }
        if (others.size() > REGIONS_SHOWN) {
            lines.getChildren().add(Nodes.note("The list has " + (others.size() - REGIONS_SHOWN) + " more."));
        }
        return others.isEmpty()
                ? Optional.empty()
                : Optional.of(Nodes.named("other-regions", Nodes.section(Nodes.heading("Other regions"), lines)));
    }

    private static String difference(Offer other, Offer row, Instant now) {
        String doubt = OfferViews.doubt(other, now);
        Money theirs = other.expectedAdds();
        Money ours = row.expectedAdds();
        if (!doubt.isEmpty() || theirs == null || ours == null) {
            return doubt;
        }
        if (!other.relief().isEmpty()) {
            return "price " + Total.of(other.expected().total()).whole();
        }
        return theirs.equals(ours) ? "same" : theirs.minus(ours).signed();
    }

    private void add() {
        Offer shown = requireNonNull(offer);
        forms.addToPlan((inputs, workload) -> AddOffer.forGpus(inputs, workload, shown, List.of()));
    }

    private void addAsFallback() {
        Offering step = requireNonNull(offer).offering();
        String name = new Choices(context).describe(step);
        context.plan()
                .workload(draft.workload().id())
                .ifPresent(workload -> context.run(AddOffer.asFallback(workload, step, name)));
    }
}
