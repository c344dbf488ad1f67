package gpuplan.engine.fit;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Leg;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.offers.fitting.GpuSteps;
import gpuplan.engine.reschedule.GivingWay;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import gpuplan.model.progress.Interruption;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes room for a request in the plan's reservations, by moving work that matters less. */
final class Room {
    /** Where a job could start at more moments than this, an even spread of them is tried. */
    private static final int MOST_STARTS = 60;

    /** Each takes a few evaluations of the plan. */
    private static final int MOST_CHOICES = 5;

    private static final Comparator<ResolvedWorkload> FIRST_TO_GIVE_WAY = Comparator.comparing(
                    (ResolvedWorkload each) -> each.stated().priority(), Comparator.reverseOrder())
            .thenComparing(each -> each.stated().gpuHours() == null)
            .thenComparing(each -> each.stated().kind() == WorkKind.SERVING)
            .thenComparing(each -> !each.stated().checkpoints());

    private final Request request;
    private final Judge judge;
    private final Schedule schedule;
    private final List<ResolvedWorkload> movable;

    /** Where the request goes, the GPUs that are then lacking, and who gives them up. */
    private record Choice(Placed request, GivingWay lack, List<ResolvedWorkload> displaced, BigDecimal gpuHours) {}

    Room(Request request, Judge judge) {
        this.request = request;
        this.judge = judge;
        this.schedule = request.schedule();
        this.movable = schedule.workloads().stream()
                .filter(each -> request.mayDisplace(each)
                        && each.runs().stream()
                                .anyMatch(run -> run.reservation() != null && !run.endsBy(schedule.now())))
                .sorted(FIRST_TO_GIVE_WAY)
                .toList();
    }

    /** The best way, and then a cheaper one if letting the displaced work be late or lost would save money. */
    List<Way> waysFor(Demand demand) {
        List<Way> found = new ArrayList<>();
        for (Choice choice : choicesFor(demand)) {
            for (MakeUp.Means means : MakeUp.Means.values()) {
                boolean delaysOthers = choice.displaced().stream()
                        .anyMatch(each -> request.firstFollowerOf(each.id()).isPresent());
                Way way = means == MakeUp.Means.BY_ITS_DEADLINE && !delaysOthers
                        ? null
                        : judge.of(placed(choice, means), Way.Kind.MAKE_ROOM).orElse(null);
                if (way != null && way.isHarmless() && way.isFree()) {
                    return List.of(way);
                }
                if (way != null) {
                    found.add(way);
                }
            }
        }
        found.sort(Way.BEST);
        return Stream.concat(
                        found.stream().limit(1),
                        found.stream()
                                .filter(way -> way.isFree() && !found.get(0).isFree())
                                .limit(1))
                .toList();
    }

    /** For each set of workloads that could give way, the place and time that takes the least from them. */
    private List<Choice> choicesFor(Demand demand) {
        if (movable.isEmpty()) {
            return List.of();
        }
        Set<List<String>> seen = new HashSet<>();
        return placesFor(demand)
                .flatMap(this::choicesOn)
                .sorted(Comparator.comparing(
                                (Choice choice) -> Collections.min(choice.displaced().stream()
                                        .map(each -> each.stated().priority())
                                        .toList()),
                                Comparator.reverseOrder())
                        .thenComparing(choice -> choice.request().guarantee(schedule.now()))
                        .thenComparing(Choice::gpuHours)
                        .thenComparing(choice -> choice.displaced().size())
                        .thenComparing(choice -> choice.request().finish()))
                .filter(choice -> seen.add(
                        choice.displaced().stream().map(ResolvedWorkload::id).toList()))
                .limit(MOST_CHOICES)
                .toList();
    }

    /** A job is tried from each moment at which it would start or end with a change in the free GPUs. */
    private Stream<Placed> placesFor(Demand demand) {
        Market cleared = cleared(schedule.plan());
        if (!Demand.isOneAfterAnother(demand.workload().requirement())) {
            return Stream.concat(inIdleTime(cleared, demand), afterIdleTime(demand));
        }
        Instant deadline = schedule.plan().deadlineOf(demand.workload());
        List<Instant> later = Stream.concat(request.changesInSupply().stream(), Stream.of(deadline))
                .flatMap(change -> Stream.of(
                        Instants.roundUp(change, ChronoUnit.MINUTES),
                        change.minus(demand.work()).truncatedTo(ChronoUnit.MINUTES)))
                .filter(start -> start.isAfter(demand.notBefore())
                        && !start.plus(demand.work()).isAfter(deadline))
                .distinct()
                .sorted()
                .toList();
        int stride = later.size() / MOST_STARTS + 1;
        Stream<Instant> spread = IntStream.iterate(0, index -> index < later.size(), index -> index + stride)
                .mapToObj(later::get);
        return Stream.concat(Stream.of(demand.notBefore()), spread)
                .flatMap(start -> inIdleTime(cleared, demand.from(start)));
    }

    /** The market as it would be if all the work that may move had no runs. */
    private Market cleared(Plan plan) {
        Set<String> ids = movable.stream().map(ResolvedWorkload::id).collect(Collectors.toSet());
        return Market.of(schedule.inputs()
                .with(plan.withEachWorkload(each -> ids.contains(each.id()) ? each.withRuns(List.of()) : each)));
    }

    /** A pool takes what is idle anyway, and room is made only for the rest. */
    private Stream<Placed> afterIdleTime(Demand demand) {
        if (demand.workload().gpuHours() == null) {
            return Stream.empty();
        }
        Placed first = Placed.partlyInIdleTime(request.before().market(), demand);
        Market cleared = cleared(first.plan());
        Demand rest = Demand.leftBy(cleared.schedule(), cleared.schedule().workload(request.id()));
        return first.offers().isEmpty()
                ? Stream.empty()
                : inIdleTime(cleared, rest)
                        .map(more -> new Placed(more.plan(), Lists.concat(first.offers(), more.offers())));
    }

    private Stream<Placed> inIdleTime(Market cleared, Demand demand) {
        return cleared.idleOffers(demand).stream()
                .filter(offer -> offer.isEligible() && offer.buysNothing())
                .map(offer -> Placed.on(offer, schedule.plan()));
    }

    private Stream<Choice> choicesOn(Placed placed) {
        Interruption.check();
        GivingWay lack = lackWith(placed);
        List<ResolvedWorkload> inTheWay = Lists.without(movable, each -> !lack.isInTheWay(each));
        List<ResolvedWorkload> first = fewestOf(inTheWay, lack);
        List<ResolvedWorkload> others = first.isEmpty()
                ? first
                : fewestOf(
                        Lists.without(
                                inTheWay, each -> each.id().equals(first.get(0).id())),
                        lack);
        BigDecimal gpuHours = Load.hoursOf(
                lack.lacking().values().stream().flatMap(List::stream).toList());
        return Stream.of(first, others)
                .filter(some -> !some.isEmpty())
                .map(some -> new Choice(placed, lack, some, gpuHours));
    }

    /** The GPUs that each reservation would lack while the request is on it. */
    private GivingWay lackWith(Placed placed) {
        Map<String, Load> asked = new HashMap<>();
        for (Offer part : placed.parts().toList()) {
            for (Leg leg : part.legs()) {
                asked.computeIfAbsent(requireNonNull(leg.idleIn()).firstPieceId(), any -> new Load())
                        .add(leg.asked());
            }
        }
        Map<String, List<Load.Step>> lacking = new HashMap<>();
        asked.forEach((id, load) -> {
            ResolvedReservation reservation = schedule.supply().reservation(id);
            Load all = new Load().add(schedule.demandOn(reservation)).add(load.steps());
            List<Load.Step> excess = Load.positive(Load.positive(load.steps()).stream()
                    .flatMap(step -> GpuSteps.within(all.stepsIn(step.window()), step.window()).stream())
                    .map(step -> new Load.Step(step.window(), step.count() - reservation.gpus()))
                    .toList());
            if (!excess.isEmpty()) {
                lacking.put(id, excess);
            }
        });
        return new GivingWay(schedule, lacking);
    }

    /** Those that must give way once all that come later in the list have been spared where they can be; empty if all are too few. */
    private static List<ResolvedWorkload> fewestOf(List<ResolvedWorkload> inOrder, GivingWay lack) {
        if (!suffice(inOrder, lack)) {
            return List.of();
        }
        List<ResolvedWorkload> needed = inOrder;
        for (int index = inOrder.size() - 1; index >= 0; index--) {
            List<ResolvedWorkload> fewer = Lists.splice(needed, index, List.of());
            needed = suffice(fewer, lack) ? fewer : needed;
        }
        return needed;
    }

    private static boolean suffice(List<ResolvedWorkload> some, GivingWay lack) {
        GivingWay left = lack;
        for (ResolvedWorkload each : some) {
            left = left.without(each);
        }
        return left.lacking().isEmpty();
    }

    /** A job gives up all of its GPUs or none, so jobs leave first. The work that matters most is made up first. */
    private Placed placed(Choice choice, MakeUp.Means means) {
        Plan plan = choice.request().plan();
        GivingWay lack = choice.lack();
        List<ResolvedWorkload> cut = new ArrayList<>();
        for (ResolvedWorkload each : choice.displaced().stream()
                .sorted(Comparator.comparing(each -> each.stated().runsOverlapFreely()))
                .toList()) {
            if (lack.isInTheWay(each)) {
                Workload smaller = lack.of(each);
                lack = lack.after(each, schedule.layOut(smaller).runs());
                plan = new PutItem(smaller).applyTo(plan);
                cut.add(each);
            }
        }
        cut.sort(FIRST_TO_GIVE_WAY.reversed());
        for (ResolvedWorkload each : cut) {
            plan = new MakeUp(request, each, means).in(plan);
        }
        return new Placed(plan, choice.request().offers());
    }
}
