package gpuplan.cli;

import gpuplan.cli.text.TextTable;
import gpuplan.engine.scenario.MovedWork;
import gpuplan.model.text.Keyword;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The new dates of the work that a scenario moves, as {@code diff} and {@code risk} print them. */
final class MovesOutput {
    private MovesOutput() {}

    record Move(
            String id,
            Keyword effect,
            @Nullable Instant wasStart,
            @Nullable Instant wasFinish,
            @Nullable Instant start,
            @Nullable Instant finish,
            Instant deadline,
            BigDecimal gpuHoursLeft) {}

    static List<Move> json(List<MovedWork> moves) {
        return moves.stream()
                .map(move -> new Move(
                        move.id(),
                        move.effect(),
                        moment(move.was(), Window::start),
                        moment(move.was(), Window::end),
                        moment(move.now(), Window::start),
                        moment(move.now(), Window::end),
                        move.deadline(),
                        move.gpuHoursLeft().setScale(1, RoundingMode.HALF_UP)))
                .toList();
    }

    private static @Nullable Instant moment(@Nullable Window window, Function<Window, Instant> edge) {
        return window == null ? null : Instants.toTheSecond(edge.apply(window));
    }

    /** "" if nothing moves. */
    static String text(List<MovedWork> moves, ZoneId zone) {
        TextTable table = new TextTable();
        table.row(MovedWork.headings().toArray(String[]::new));
        moves.forEach(
                move -> table.row(Lists.plus(move.cells(zone), move.detail()).toArray(String[]::new)));
        return moves.isEmpty() ? "" : "\nNew dates: " + MovedWork.counted(moves) + ".\n" + table;
    }
}
