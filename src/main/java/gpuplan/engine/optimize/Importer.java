package gpuplan.engine.optimize;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Supply;
import gpuplan.model.catalog.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a layout of a plan as it stands, with all of its free work that is soundly placed. */
final class Importer {
    private static final Set<FindingCode> MISSHAPEN =
            Constraint.codesOf(Constraint.SHAPE_ON_SALE, Constraint.BOOKABLE_IN_TIME, Constraint.RESERVATION_CAPACITY);
    private static final Set<FindingCode> MISPLACED = Constraint.codesOf(
            Constraint.ALL_WORK_DONE, Constraint.RUN_LENGTH, Constraint.ASSURANCE, Constraint.INSIDE_RESERVATION);

    private final Evaluation evaluation;
    private final Map<String, List<Finding>> findingsBySubject;
    private final Layout layout;

    /** A piece, with the draft that it is on if it needs one. */
    private record Found(Piece piece, @Nullable ResolvedReservation draft) {}

    private Importer(Problem problem, Evaluation evaluation) {
        this.evaluation = evaluation;
        this.findingsBySubject = evaluation.findings().stream().collect(Collectors.groupingBy(Finding::subject));
        this.layout = new Layout(problem, List.of());
    }

    static Layout layoutOf(Problem problem, Evaluation evaluation) {
        return new Importer(problem, evaluation).read();
    }

    private Layout read() {
        // The runs on one draft form one group, and any other run a group of its own.
        Map<Object, List<Found>> groups = layout.problem.jobs().stream()
                .sorted(Neighbours.FIRST_ORDERS.get(0))
                .flatMap(job -> piecesOf(job).stream())
                .collect(Collectors.groupingBy(
                        found -> found.draft() == null
                                ? new Object()
                                : found.draft().id(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        Set<Job> broken = new LinkedHashSet<>();
        for (List<Found> group : groups.values()) {
            int mark = layout.mark();
            Lot lot = lotOf(group);
            if (lot == null || !layout.addAndCheck(lot) || !layout.isWithinBudgets()) {
                layout.rollBack(mark);
                group.forEach(found -> broken.add(found.piece().job()));
            }
        }
        broken.forEach(layout::take);
        for (Job job : layout.problem.jobs()) {
            if (layout.isPlaced(job)
                    && layout.spanOf(job).start()
                            < layout.windowOf(job, List.of()).start()) {
                layout.take(job);
            }
        }
        layout.commit();
        return layout;
    }

    private boolean hasAny(Set<FindingCode> codes, String id) {
        return findingsBySubject.getOrDefault(id, List.of()).stream()
                .anyMatch(finding -> codes.contains(finding.code()));
    }

    /** A draft keeps its shape if that is sold and holds its work. */
    private @Nullable Lot lotOf(List<Found> group) {
        List<Piece> pieces = group.stream().map(Found::piece).toList();
        Site site = pieces.get(0).route().site();
        ResolvedReservation draft = group.get(0).draft();
        Lot least = layout.pricing.covering(site, pieces);
        if (draft == null || least == null || hasAny(MISSHAPEN, draft.id())) {
            return least;
        }
        Shape shape = new Shape(
                draft.stated().nodes(),
                draft.window().start().getEpochSecond(),
                draft.window().end().getEpochSecond());
        boolean holds = shape.nodes() >= least.shape.nodes()
                && pieces.stream()
                        .allMatch(piece -> piece.held() + site.terms().closing().toSeconds() <= shape.end());
        return holds ? layout.pricing.of(site, shape, pieces) : least;
    }

    /** None unless all of its runs can stay. */
    private List<Found> piecesOf(Job job) {
        List<ResolvedRun> runs = hasAny(MISPLACED, job.workload.id())
                ? List.of()
                : evaluation.schedule().workload(job.workload.id()).runs();
        long due = job.after.stream()
                .flatMap(after -> evaluation.schedule().workload(after.workload.id()).window().stream())
                .mapToLong(window -> window.start().getEpochSecond())
                .reduce(job.dates.end(), Math::min);
        List<Found> found = new ArrayList<>();
        Set<Location> hasData = new HashSet<>();
        for (ResolvedRun run : runs) {
            ResolvedReservation draft = draftOf(run);
            Route route = job.routes.stream()
                    .filter(each -> isAt(each.site(), run, draft))
                    .findFirst()
                    .orElse(null);
            Span span = Span.around(run.window());
            boolean last = run.window()
                    .start()
                    .equals(runs.get(runs.size() - 1).window().start());
            long held = span.end() + (route != null && last ? route.slack().worstCase() : 0);
            if (route == null || span.length() == 0 || span.start() < job.dates.start() || held > job.dates.end()) {
                return List.of();
            }
            // It keeps what slack it has.
            long until = last ? Math.max(held, Math.min(due, held + route.delay(span.length()))) : held;
            boolean movesData = hasData.add(route.site().location());
            Piece piece =
                    new Piece(route, run.gpus(), span.start(), span.end(), held, until, movesData, found.isEmpty());
            found.add(new Found(piece, draft));
        }
        return found;
    }

    /** The last of a run's reservations that is not fixed. */
    private @Nullable ResolvedReservation draftOf(ResolvedRun run) {
        Supply fixed = layout.problem.leeway().fixed().schedule().supply();
        return Stream.ofNullable(run.reservation())
                .flatMap(reservation -> evaluation.schedule().supply().pieces(reservation).stream())
                .filter(piece -> fixed.find(piece.id()).isEmpty()
                        && !run.endsBy(
                                piece.window().start().minus(piece.terms().closing())))
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    private static boolean isAt(Site site, ResolvedRun run, @Nullable ResolvedReservation draft) {
        ResolvedReservation reservation = run.reservation();
        Site.Kind kind = reservation == null
                ? Site.Kind.RUN
                : draft == null
                        ? Site.Kind.ROOM
                        : draft.stated().extendsId() == null ? Site.Kind.BLOCK : Site.Kind.EXTENSION;
        return site.kind() == kind
                && site.offering().equals(run.offering())
                && (site.reservation() == null
                        || (reservation != null
                                && site.reservation().firstPieceId().equals(reservation.firstPieceId())))
                && (kind != Site.Kind.EXTENSION
                        || requireNonNull(draft).window().start().getEpochSecond() == site.firstStart());
    }
}
