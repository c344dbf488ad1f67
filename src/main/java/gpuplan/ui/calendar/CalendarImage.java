package gpuplan.ui.calendar;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.time.Window;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.geometry.TimeAxis;
import gpuplan.ui.calendar.paint.CalendarPainter;
import gpuplan.ui.calendar.paint.CaptionPainter;
import gpuplan.ui.calendar.paint.Digest;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.kit.Theme;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** The whole calendar as a picture: every lane and every date, in the light theme, whatever the window shows. */
public final class CalendarImage {
    private static final double WIDTH = 1600;
    private static final double SHARPEST = 2;

    /** A taller calendar is drawn less sharply, so that the picture fits in memory. */
    private static final double MOST_PIXELS = 40_000_000;

    /** A canvas is one texture, and graphics cards limit its size. */
    private static final int STRIP_PIXELS = 2048;

    private CalendarImage() {}

    /** On the JavaFX thread. */
    public static byte[] png(Evaluation evaluation) {
        Frame frame = whole(evaluation);
        double height = CaptionPainter.HEIGHT + frame.height();
        double scale = Math.min(SHARPEST, Math.sqrt(MOST_PIXELS / (WIDTH * height)));
        BufferedImage image =
                new BufferedImage((int) (WIDTH * scale), (int) (height * scale), BufferedImage.TYPE_INT_RGB);
        int[] row = new int[image.getWidth()];
        for (int top = 0; top < image.getHeight(); top += STRIP_PIXELS) {
            int rows = Math.min(STRIP_PIXELS, image.getHeight() - top);
            WritableImage strip = strip(frame, scale, top, row.length, rows);
            for (int y = 0; y < rows; y++) {
                strip.getPixelReader()
                        .getPixels(0, y, row.length, 1, PixelFormat.getIntArgbInstance(), row, 0, row.length);
                image.getRaster().setDataElements(0, top + y, row.length, 1, row);
            }
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", out);
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
        return bytes.toByteArray();
    }

    /** Commitments run for years, so only reservations and runs widen the picture beyond the period. */
    private static Frame whole(Evaluation evaluation) {
        Schedule schedule = evaluation.schedule();
        Situation situation = evaluation.situation();
        Window busy = Stream.concat(
                        schedule.supply().holdings().stream().map(Holding::window),
                        schedule.workloads().stream().flatMap(progress -> progress.window().stream()))
                .reduce(evaluation.plan().period().in(situation.zone()), Window::span);
        TimeAxis axis = new TimeAxis(TimeAxis.wholePeriod(busy, situation.now()), Frame.LABEL_WIDTH, WIDTH);
        CalendarLayout layout = new CalendarLayout(schedule, axis, List.of(), Set.of());
        double above = Frame.HEADER_HEIGHT + layout.height() + CalendarLayout.GROUP_HEIGHT;
        return new Frame(
                Digest.of(evaluation),
                layout,
                axis,
                0,
                above + Frame.coverageHeight(above + Frame.coverageHeight(above)),
                Optional.empty(),
                Theme.LIGHT,
                Optional.empty(),
                Optional.empty());
    }

    private static WritableImage strip(Frame frame, double scale, int top, int width, int height) {
        Canvas canvas = new Canvas(width, height);
        GraphicsContext graphics = canvas.getGraphicsContext2D();
        graphics.translate(0, -top);
        graphics.scale(scale, scale);
        graphics.translate(0, CaptionPainter.HEIGHT);
        CalendarPainter painter = new CalendarPainter(graphics, frame);
        painter.paintAllButFoot();
        painter.paintFoot();
        graphics.translate(0, -CaptionPainter.HEIGHT);
        new CaptionPainter(graphics, frame).paint();
        return canvas.snapshot(null, null);
    }
}
