package gpuplan.ui.compare;

import static java.util.Objects.requireNonNull;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.advice.Cautions;
import gpuplan.engine.advice.Wording;
import gpuplan.engine.compare.CancellationOption;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Fallback;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.offers.Job;
import gpuplan.ui.offers.OfferViews;
import gpuplan.ui.offers.PlanImpact;
import gpuplan.ui.offers.QuoteField;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The chosen offer: its arithmetic, terms, availability and other regions, and the way into the plan. */
final class OfferPanel extends VBox {
    private static final int REGIONS_SHOWN = 6;

    private final PlanContext context;
    private final Job job;
    private final Consumer<Pick> onPick;
    private final LatestOnly background;
    private final VBox sections = new VBox();
    private final ScrollPane scroller = Nodes.grow(Nodes.scroller(sections));
    private final VBox outcome = Nodes.named("outcome", Nodes.section());
    private final QuoteField quote;
    private final Button add = Nodes.named("add-to-plan", Nodes.button("Add to plan", this::add, "accent"));
    private final Button fallback =
            Nodes.named("add-as-fallback", Nodes.button("Add as fallback", this::addAsFallback));
    private @Nullable Offer offer;

    OfferPanel(PlanContext context, Job job, Consumer<Pick> onPick) {
        this.context = context;
        this.job = job;
        this.onPick = onPick;
        background = context.background();
        quote = new QuoteField(context);
        setId("offer");
        getChildren()
                .addAll(scroller, Nodes.styled(Nodes.row(8, Nodes.grow(add), Nodes.grow(fallback)), "inspector-foot"));
    }

    void draw(Shown shown, Optional<Offer> chosen) {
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
                || job.isNew()
                || job.workload().fallbacks().contains(Fallback.of(row.offering())));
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
                PlanImpact.of(context, background, shown.comparison(), row, this::showOutcome);
            }

            otherRegions(shown, row).ifPresent(parts::add);
        }
        sections.getChildren().setAll(parts);
    }

    private Node head(Shown shown, Offer row) {
        String size = row.legs().isEmpty()
                ? ""
                : "\n" + Words.count(row.nodes(), "node") + " of "
                        + row.machine().contents();
        VBox head = Nodes.section(new VBox(
                2,
                Nodes.row(
                        8,
                        Nodes.swatch(row.provider()),
                        Nodes.named(
                                "offer-title",
                                Nodes.paragraph(shown.comparison().titleOf(row), "heading"))),
                Nodes.paragraph(row.where() + size, "small", "muted")));
        if (row.cost() != null) {
            FlowPane cost = new FlowPane(
                    8,
                    0,
                    Nodes.named("offer-cost", Nodes.label(Unit.TOTAL.text(row), "display")),
                    Nodes.label(
                            (Wording.span(row).isEmpty()
                                            ? ""
                                            : Wording.span(row).strip() + " · ") + Unit.PER_GPU_HOUR.text(row)
                                    + " per GPU-hour of work",
                            "small",
                            "muted"));
            cost.setRowValignment(VPos.BASELINE);
            head.getChildren().add(cost);
        }
        row.objections()
                .forEach(objection -> head.getChildren()
                        .add(new HBox(
                                8,
                                Nodes.icon(Severity.ERROR),
                                Nodes.grow(Nodes.paragraph(objection.sentence(), "small")))));
        if (row.isEligible()) {
            head.getChildren().add(OfferViews.badge(Guarantee.of(row, shown.now())));
            Cautions.about(shown.comparison(), row)
                    .forEach(caution -> head.getChildren().add(OfferViews.caution(caution)));
        } else if (row.missingRate().isPresent()) {
            quote.quoteFor(row.missingRate().get());
            head.getChildren().add(quote);
        }
        return head;
    }

    private void showOutcome(PlanImpact result) {
        VBox figures = new VBox(4);
        result.figures().forEach(figure -> figures.getChildren().add(Nodes.fact(figure.getKey(), figure.getValue())));
        outcome.getChildren()
                .setAll(
                        Nodes.heading(result.unchanged() ? "The plan, with this in it" : "The plan, if this is added"),
                        figures);
        result.newErrors().stream()
                .limit(2)
                .forEach(error -> outcome.getChildren().add(OfferViews.caution(error.message())));
        String replaced = result.replaced(job.workload());
        if (!replaced.isEmpty()) {
            outcome.getChildren().add(Nodes.paragraph(replaced, "small", "muted"));
        }
        outcome.setOpacity(1);
        add.setDisable(result.unchanged());
        add.setText(result.unchanged() ? "In the plan" : "Add to plan");
    }

    private static Node terms(Shown shown, Offer row) {
        PlanningInputs inputs = shown.comparison().inputs();
        ZoneId zone = inputs.zone();
        Window running = row.running().orElseThrow();
        VBox facts = new VBox(4);
        if (row.idleIn() == null && row.purchaseModel().reserves()) {
            facts.getChildren()
                    .addAll(
                            Nodes.fact("Reserved", Dates.range(row.paid().orElseThrow(), zone)),
                            Nodes.fact("Billed", row.option().prepaid() ? "In full, when booked" : "As it passes"));
        }
        facts.getChildren()
                .addAll(
                        Nodes.fact("Starts", Dates.dayAndTime(running.start(), zone)),
                        Nodes.fact(
                                row.expected().delay().isZero() ? "Finishes" : "At best",
                                Dates.dayAndTime(running.end(), zone)),
                        Nodes.fact(
                                "Backing out",
                                CancellationOption.of(row, inputs).words()));
        VBox section = Nodes.section(Nodes.heading("Terms"), facts);
        if (row.commitment() != null
                || (row.idleIn() == null && row.purchaseModel().reserves())) {
            section.getChildren()
                    .add(Nodes.paragraph(row.bought().cancellation().summary(), "small", "muted"));
        }
        return section;
    }

    private static Node availability(Shown shown, Offer row) {
        VBox section = Nodes.named("availability", Nodes.section(Nodes.heading("Availability")));
        section.getChildren().addAll(OfferViews.availability(shown.comparison(), row));
        return section;
    }

    private Optional<Node> otherRegions(Shown shown, Offer row) {
        List<Offer> others = shown.comparison().otherRegions(row).stream()
                .filter(shown.rows()::contains)
                .toList();
        VBox lines = new VBox(4);
        for (Offer other : others.subList(0, Math.min(REGIONS_SHOWN, others.size()))) {
            String remark = !other.isEligible() && !OfferViews.verdict(other).equals(OfferViews.verdict(row))
                    ? OfferViews.verdict(other).toLowerCase(Locale.ROOT)
                    : difference(other, row, shown.now());
            lines.getChildren()
                    .add(Nodes.row(
                            8,
                            Nodes.rigid(Nodes.link(other.offering().region(), () -> onPick.accept(Pick.row(other)))),
                            Nodes.spacer(),
                            Nodes.label(remark, "tiny", "muted"),
                            Nodes.rigid(Nodes.label(shown.unit().text(other)))));
        }
        if (others.size() > REGIONS_SHOWN) {
            lines.getChildren()
                    .add(Nodes.label("The list has " + (others.size() - REGIONS_SHOWN) + " more.", "small", "muted"));
        }
        return others.isEmpty()
                ? Optional.empty()
                : Optional.of(Nodes.named("other-regions", Nodes.section(Nodes.heading("Other regions"), lines)));
    }

    private static String difference(Offer other, Offer row, Instant now) {
        String doubt = OfferViews.doubt(other, now);
        Money theirs = other.expected().total();
        Money ours = row.expected().total();
        if (!doubt.isEmpty() || theirs == null || ours == null) {
            return doubt;
        }
        return theirs.equals(ours) ? "same" : theirs.minus(ours).signed();
    }

    private void add() {
        job.addToPlan(requireNonNull(offer), List.of());
    }

    private void addAsFallback() {
        Offering step = requireNonNull(offer).offering();
        context.plan()
                .workload(job.workload().id())
                .ifPresent(workload -> context.applyAndTell(
                        "Add fallback",
                        new PutItem(workload.with(
                                copy -> copy.fallbacks(Lists.plus(workload.fallbacks(), Fallback.of(step))))),
                        new Choices(context).describe(step) + " is fallback "
                                + (workload.fallbacks().size() + 1) + " for " + workload.title() + "."));
    }
}
