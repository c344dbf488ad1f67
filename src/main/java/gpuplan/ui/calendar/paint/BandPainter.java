package gpuplan.ui.calendar.paint;

import gpuplan.engine.billing.CommitmentUse;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.TokenLoad;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.paint.Pen.Face;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;

/** Paints a commitment or a token workload as a band, filled to the share that is used and hatched above that. */
final class BandPainter extends Painter {
    private static final double GAP = 8;

    private final Evaluation evaluation;

    BandPainter(Pen pen, Frame frame) {
        super(pen, frame);
        this.evaluation = frame.evaluation();
    }

    void paintLabel(Bar.Band band) {
        double top = frame.y(band.top() - Bar.Band.MARGIN);
        String kind = band.item() instanceof TokenWorkload work
                ? "Bedrock · " + work.model()
                : evaluation
                        .ledger()
                        .commitment(band.id())
                        .orElseThrow()
                        .commitment()
                        .option()
                        .label();
        paintRowLabel(top, band.item().title(), kind);
        pen.across(palette.grid(), 0, axis.right(), top + Bar.Band.ROW_HEIGHT - 1);
    }

    void paint(Bar.Band band, Provider provider) {
        if (!band.window().overlaps(axis.visible())) {
            return;
        }
        if (band.item() instanceof TokenWorkload work) {
            TokenLoad load = TokenLoad.of(evaluation.plan(), work);
            BigDecimal share = load.use().map(BigDecimal.ONE::min).orElse(BigDecimal.ONE);
            paintUse(band, provider, band.window(), Flow.of(load.dates(), share));
            paintWords(
                    band,
                    provider,
                    work.status(),
                    work.way().label() + (work.units() == null ? "" : " · " + Words.count(work.units(), "unit")),
                    load.useOfTheTerm()
                                    .map(use -> Words.percent(use) + " used · ")
                                    .orElse("")
                            + evaluation.ledger().item(band.id()).total().whole());
        } else {
            CommitmentUse use = evaluation.ledger().commitment(band.id()).orElseThrow();
            Commitment commitment = use.commitment().stated();
            // The plan says nothing of use outside its period, and a missing rate hides it inside.
            paintUse(
                    band,
                    provider,
                    use.use().isPresent() ? use.inPeriod() : Window.of(commitment.start(), Duration.ZERO),
                    use.usedShare());
            paintWords(
                    band,
                    provider,
                    commitment.status(),
                    commitment.status().label() + " · " + use.commitment().sizeText() + " · "
                            + Words.count(commitment.years(), "year"),
                    use.use().map(share -> Words.percent(share) + " used").orElse("Use unknown") + " · "
                            + Total.of(use.commitment().wholeTerm().amount()).whole() + " in all");
        }
    }

    private void paintUse(Bar.Band band, Provider provider, Window known, Flow used) {
        double top = frame.y(band.top());
        double left = frame.x(band.window().start());
        pen.fillRounded(palette.paper(), left, top, frame.x(band.window().end()) - left, band.height(), 4);
        fillOver(known, palette.hatch(), top + 1, band.height() - 2);
        // A daily shape is finer than the pixels of a quarter, so it is shown as each day's average there.
        List<Window> pieces = axis.step().toHours() > 1 && !known.isEmpty()
                ? known.inPiecesOf(Duration.ofDays(1))
                : used.stepsIn(known).stream().map(Flow.Step::window).toList();
        for (Window piece : pieces) {
            double height = (band.height() - 2)
                    * used.over(piece).doubleValue()
                    / Hours.seconds(piece.length()).doubleValue();
            fillOver(piece, palette.tint(provider), top + band.height() - 1 - height, height);
        }
    }

    private void paintWords(Bar.Band band, Provider provider, Status status, String lead, String details) {
        double top = frame.y(band.top());
        double left = frame.x(band.window().start());
        double width = Math.max(4, frame.x(band.window().end()) - left);
        pen.outline(palette.of(provider), left, top, width, band.height(), 1.4, status == Status.DRAFT);
        double words = Pen.width(lead, Face.SMALL_STRONG) + GAP + Pen.width(details, Face.SMALL);
        double x = Math.max(left, axis.left()) + GAP;
        if (x + words > left + width) {
            x = left + width + GAP + words < axis.right() ? left + width + GAP : left - GAP - words;
        }
        double middle = top + band.height() / 2;
        x += pen.labels.write(lead, x, middle, Face.SMALL_STRONG, palette.of(provider), palette.paper()) + GAP;
        pen.labels.note(details, x, middle);
        if (frame.data().isFaulty(band.id())) {
            pen.labels.badge(() -> pen.alert(Math.min(left + width, axis.right() - 20), top + 1));
        }
    }
}
