package gpuplan.engine.scenario;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.WorkErrors;
import gpuplan.engine.evaluation.WorkloadLine;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.scenario.Lever;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A workload whose dates or GPUs differ between a plan and its scenario, or that has an error only in the scenario.
 *
 * @param was from its start to its finish in the plan; null if it has no GPUs there
 * @param now the same in the scenario
 * @param deadline the one that it had, or that it was asked for with, even if the scenario gives it a later one
 * @param gpuHoursLeft the work that has no GPUs in the scenario
 * @param outcome such as "2 days late", "5 days to spare" or "Left out"
 * @param detail its new size, where it now runs, its error, or what placing it would cost; "" if there is nothing to add
 */
public record MovedWork(
        String id,
        String title,
        Effect effect,
        @Nullable Window was,
        @Nullable Window now,
        Instant deadline,
        BigDecimal gpuHoursLeft,
        String outcome,
        String detail) {

    /** In GPU-hours. Rescheduling rounds runs to the minute, which can leave a little more undone. */
    private static final BigDecimal ROUNDING = new BigDecimal("0.5");

    /** The gravest first. */
    public enum Effect implements Keyword {
        LEFT_OUT("left out"),
        TRIMMED("trimmed"),

        /** It has its GPUs in time, but an error, such as an overfull reservation, keeps it from running. */
        BLOCKED("with an error"),

        LATE("late"),
        DROPPED("dropped"),
        ADDED("added"),
        PLACED("newly placed"),
        MOVED("moved"),

        /** The part from now on of running work that has changed size, which becomes a workload of its own. */
        RESIZED("resized");

        private final String afterACount;

        Effect(String afterACount) {
            this.afterACount = afterACount;
        }

        /** Whether work that is still wanted is not done in time. */
        public boolean harms() {
            return compareTo(LATE) <= 0;
        }
    }

    /** The gravest first, and then by start. */
    static List<MovedWork> between(Evaluation plan, Evaluation scenario, List<Lever> levers) {
        Map<String, Workload> asked = new LinkedHashMap<>();
        Set<String> dropped = new HashSet<>();
        Set<Workload> requests = new HashSet<>();
        scenario.plan().workloads().forEach(workload -> asked.put(workload.id(), workload));
        for (Lever lever : Lists.without(levers, each -> !each.on())) {
            Workload request = lever.request();
            if (request != null) {
                requests.add(request);
                asked.replaceAll((id, workload) -> workload.title().equals(request.title()) ? request : workload);
            } else if (lever.kind() == Lever.Kind.DROP) {
                dropped.add(lever.target());
            }
        }
        plan.plan().workloads().forEach(workload -> asked.put(workload.id(), workload));
        WorkErrors errors = new WorkErrors(scenario);
        WorkErrors oldErrors = new WorkErrors(plan);
        List<MovedWork> moves = new ArrayList<>();
        asked.forEach(
                (id, workload) -> new Pair(plan, scenario, id, plan.plan().deadlineOf(workload), errors, oldErrors)
                        .move(requests.contains(workload), dropped.contains(id))
                        .ifPresent(moves::add));
        moves.sort(Comparator.comparing(MovedWork::effect)
                .thenComparing(move -> move.now == null ? move.deadline : move.now.start()));
        return moves;
    }

    /** Such as "1 left out, 2 late, 3 moved"; "" if there are none. */
    public static String counted(List<MovedWork> moves) {
        return moves.stream()
                .collect(Collectors.groupingBy(MovedWork::effect, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(count -> Words.number(count.getValue()) + " " + count.getKey().afterACount)
                .collect(Collectors.joining(", "));
    }

    /** The headings of {@link #cells}. */
    public static List<String> headings() {
        return List.of("Workload", "In the plan", "In the scenario", "Due", "Outcome");
    }

    public List<String> cells(ZoneId zone) {
        return List.of(title, dates(was, zone), dates(now, zone), Dates.lastDay(deadline, zone), outcome);
    }

    private static String dates(@Nullable Window window, ZoneId zone) {
        if (window == null) {
            return "–";
        }
        return Dates.daysOfWork(window, zone);
    }

    /** One workload in the two versions. It is missing from one of them if a lever adds or drops it. */
    private record Pair(
            Evaluation plan,
            Evaluation scenario,
            String id,
            Instant deadline,
            WorkErrors errors,
            WorkErrors oldErrors) {

        Optional<MovedWork> move(boolean requested, boolean dropped) {
            ResolvedWorkload was = plan.schedule().find(id).orElse(null);
            ResolvedWorkload is = scenario.schedule().find(id).orElse(null);
            if (is == null || dropped) {
                return was == null || (is != null && !moves(was, is))
                        ? Optional.empty()
                        : Optional.of(of(Effect.DROPPED, was, is, "Dropped", ""));
            }
            boolean lacksMore =
                    is.gpuHoursLeft().compareTo(ROUNDING.add(was == null ? BigDecimal.ZERO : was.gpuHoursLeft())) > 0;
            if (!is.isPlaced()) {
                return was != null && !was.isPlaced()
                        ? Optional.empty()
                        : Optional.of(of(Effect.LEFT_OUT, was, is, "Left out", costOfTheRest(is)));
            }
            if (lacksMore) {
                String lacks = "Lacks " + Words.number(is.gpuHoursLeft(), 0) + " GPU-hours";
                return Optional.of(of(Effect.TRIMMED, was, is, lacks, costOfTheRest(is)));
            }
            Instant finish = is.window().orElseThrow().end();
            // A change to a running service leaves its past behind as a workload, which has not moved.
            String error = errors.reasonFor(id);
            boolean newlyBlocked = !error.isEmpty() && oldErrors.reasonFor(id).isEmpty();
            if (!finish.isAfter(scenario.now()) || (was != null && !moves(was, is) && !newlyBlocked)) {
                return Optional.empty();
            }
            if (is.stated().repeats() == null && finish.isAfter(deadline)) {
                return Optional.of(of(
                        Effect.LATE,
                        was,
                        is,
                        Hours.inDays(Duration.between(deadline, finish)) + " late",
                        news(was, is)));
            }
            if (!error.isEmpty() && !is.hasWorkLeft()) {
                return Optional.of(
                        of(Effect.BLOCKED, was, is, errors.isInDoubt(id) ? "Unknown" : "Cannot run as planned", error));
            }
            boolean hasSlack =
                    is.stated().repeats() == null && !is.stated().requirement().spansItsDates();
            String outcome = is.hasWorkLeft()
                    ? "Lacks " + Words.number(is.gpuHoursLeft(), 0) + " GPU-hours"
                    : hasSlack && finish.isBefore(deadline)
                            ? roundedDown(Duration.between(finish, deadline)) + " to spare"
                            : "On time";
            Effect ofNewWork = requested ? Effect.ADDED : Effect.RESIZED;
            Effect effect = was == null ? ofNewWork : was.isPlaced() ? Effect.MOVED : Effect.PLACED;
            return Optional.of(of(effect, was, is, outcome, news(was, is)));
        }

        private MovedWork of(
                Effect effect,
                @Nullable ResolvedWorkload was,
                @Nullable ResolvedWorkload is,
                String outcome,
                String detail) {
            return new MovedWork(
                    id,
                    requireNonNull(is == null ? was : is).title(),
                    effect,
                    was == null ? null : was.window().orElse(null),
                    is == null ? null : is.window().orElse(null),
                    deadline,
                    is == null ? BigDecimal.ZERO : is.gpuHoursLeft(),
                    outcome,
                    detail);
        }

        private static boolean moves(ResolvedWorkload was, ResolvedWorkload is) {
            Function<ResolvedWorkload, List<?>> stays = workload -> workload.runs().stream()
                    .map(run -> List.of(run.window(), run.offering()))
                    .toList();
            return !stays.apply(was).equals(stays.apply(is));
        }

        /** In whole days from two days on, and otherwise in hours or minutes. */
        private static String roundedDown(Duration length) {
            return Hours.inDays(
                    length.toDays() >= 2
                            ? Duration.ofDays(length.toDays())
                            : length.toHours() > 0 ? Duration.ofHours(length.toHours()) : length);
        }

        private String costOfTheRest(ResolvedWorkload is) {
            Offer offer = scenario.cheapestForWorkLeft().get(id);
            if (offer == null || offer.adds() == null) {
                return "";
            }
            return (is.isPlaced() ? "The rest" : "It")
                    + (offer.adds().signum() == 0
                            ? " could be placed at no extra cost"
                            : " would cost about " + offer.adds().whole());
        }

        /** Its size and its places, each only if it is new. */
        private String news(@Nullable ResolvedWorkload was, ResolvedWorkload is) {
            String need = WorkloadLine.needOf(is.stated(), scenario.zone());
            String places = WorkloadLine.placesOf(scenario.schedule(), is);
            List<String> news = new ArrayList<>();
            if (was == null || !need.equals(WorkloadLine.needOf(was.stated(), plan.zone()))) {
                news.add(need);
            }
            if (was == null || !places.equals(WorkloadLine.placesOf(plan.schedule(), was))) {
                news.add((news.isEmpty() ? "Now on " : "on ") + places);
            }
            return String.join(", ", news);
        }
    }
}
