package gpuplan.engine.optimize;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Twelve small jobs came first and fill a booked week, so a large one has bought its own. */
class AimsTest {
    private static final String IN_THAT_WEEK =
            "'clouds':['aws'],'regions':['us-east-2'],'earliestStart':'2027-02-01','deadline':'2027-02-08'";

    private final Problem problem = new ProblemReader(Leeway.of(evaluate(
                    reservations(
                            reservation("r", BLOCK, 8, "02-01T11:30", "02-08T11:30", "'status':'booked','fee':60000")),
                    workloads(Stream.concat(
                                    IntStream.range(0, 12).mapToObj(index -> h100s("s" + index, 8, 80, IN_THAT_WEEK)),
                                    Stream.of(h100s("large", 64, 160, IN_THAT_WEEK)))
                            .toArray(String[]::new)))))
            .read(any -> Care.USUAL, false);
    private final Layout layout = new Layout(problem, List.of());
    private final Random random = new Random(1);
    private final Sequencer sequencer = new Sequencer(layout, random);
    private final Job large = problem.jobs().stream()
            .filter(job -> job.workload.id().equals("large"))
            .findFirst()
            .orElseThrow();
    private final Route intoTheWeek = large.routes.stream()
            .filter(route -> route.site().kind() == Site.Kind.ROOM)
            .findFirst()
            .orElseThrow();

    @BeforeEach
    void placeTheSmallJobsFirst() {
        sequencer.placeAll(
                problem.jobs().stream().filter(job -> !job.equals(large)).toList(), 0);
        sequencer.placeAll(List.of(large), 0);
    }

    @Test
    void anAimAtPaidTimeClearsItForItsJob() {
        Aims aims = new Aims(layout, new Neighbours(layout, problem.jobs(), random), random);
        Aims.Aim aim = Stream.generate(aims::pick)
                .limit(1000)
                .flatMap(Optional::stream)
                .filter(picked -> picked.route().equals(intoTheWeek))
                .findFirst()
                .orElseThrow();
        aim.jobs().forEach(layout::take);
        sequencer.tryOn(aim.route(), 0);
        assertThat(layout.lotsOf(large)).extracting(lot -> lot.site.kind()).containsExactly(Site.Kind.ROOM);
    }

    @Test
    void aJobThatDoesNotFitWhereItIsAimedChangesNothing() {
        layout.take(large);
        List<Lot> before = layout.lots();
        assertThat(sequencer.tryOn(intoTheWeek, 0)).isFalse();
        assertThat(layout.lots()).isEqualTo(before);
    }
}
