package gpuplan.engine.sizing;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.RandomPlans;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Offer;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Terms;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** The lengths on sale are written out here from the providers' pages, apart from the rule files. */
class SizingProperties {
    private static final int DAY = 24 * 60;
    private static final List<Integer> DAYS_THEN_WEEKS = IntStream.rangeClosed(1, 182)
            .filter(days -> days <= 14 || days % 7 == 0)
            .map(days -> days * DAY)
            .boxed()
            .toList();

    /** Paid minutes on sale, and how many of them at the end are unusable. */
    enum Sold {
        BLOCK("aws-capacity-block", "p5.48xlarge", DAYS_THEN_WEEKS, 30),
        ULTRASERVER("aws-capacity-block", "u-p6e-gb200x72", DAYS_THEN_WEEKS, 60),
        TRAINING_PLAN(
                "sagemaker-training-plan",
                "p5.48xlarge",
                IntStream.rangeClosed(1, 182).map(days -> days * DAY).boxed().toList(),
                30),
        CALENDAR(
                "gcp-calendar",
                "a3-highgpu-8g",
                IntStream.rangeClosed(24, 90 * 24)
                        .map(hours -> hours * 60)
                        .boxed()
                        .toList(),
                0),
        AZURE(
                "azure-capacity-block",
                "Standard_ND96isr_H100_v5",
                DAYS_THEN_WEEKS.stream().map(minutes -> minutes - 30).toList(),
                0);

        private final String option;
        private final String machine;

        @SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
        private final List<Integer> minutes;

        private final int closing;

        Sold(String option, String machine, List<Integer> minutes, int closing) {
            this.option = option;
            this.machine = machine;
            this.minutes = minutes;
            this.closing = closing;
        }
    }

    @Property(tries = 3000, seed = "5")
    void sizingGivesTheShortestLegalWindow(
            @ForAll Sold sold,
            @ForAll @IntRange(max = 185) int days,
            @ForAll @IntRange(min = -70, max = 70) int minutesOver) {
        int work = Math.max(1, days * DAY + minutesOver);
        Terms terms = terms(sold);
        Optional<Window> window =
                SaleableShapes.shortestFor(terms, terms.nextStart(Fixtures.NOW), Duration.ofMinutes(work));
        assertThat(window.map(paid -> (int) paid.length().toMinutes()))
                .isEqualTo(sold.minutes.stream()
                        .filter(paid -> paid - sold.closing >= work)
                        .findFirst());
        window.ifPresent(
                paid -> assertThat(SaleableShapes.sellsLength(terms, paid) && SaleableShapes.keepsClock(terms, paid))
                        .isTrue());
    }

    @Property(tries = 300, seed = "6")
    void theNextStartIsTheFirstOneSold(@ForAll Sold sold, @ForAll @IntRange(max = 200_000) int minutes) {
        Instant wanted = Fixtures.NOW.plus(Duration.ofMinutes(minutes));
        Predicate<LocalTime> onSale = time -> sold == Sold.CALENDAR
                ? time.getMinute() == 0
                : time.equals(sold == Sold.AZURE ? LocalTime.NOON : LocalTime.of(11, 30));
        Instant first = Stream.iterate(wanted, minute -> minute.plusSeconds(60))
                .filter(minute -> onSale.test(LocalTime.ofInstant(minute, ZoneOffset.UTC)))
                .findFirst()
                .orElseThrow();
        assertThat(terms(sold).nextStart(wanted)).isEqualTo(first);
    }

    private static Terms terms(Sold sold) {
        return Fixtures.CATALOG
                .rules()
                .option(sold.option)
                .termsFor(Fixtures.CATALOG
                        .machineNamed(sold.machine)
                        .orElseThrow()
                        .family());
    }

    @Property(tries = 120, seed = "7")
    void takingAnOfferRaisesNoErrorAndAddsExactlyItsCost(@ForAll long seed) {
        Workload workload = new RandomPlans(seed).demand("w");
        Evaluation before = Fixtures.evaluate(new PutItem(workload).applyTo(Fixtures.plan()));
        for (Offer offer : before.market().bestOffers(Demand.wholeOf(before.schedule(), workload))) {
            Evaluation after = Fixtures.evaluate(offer.edit(before.plan()).applyTo(before.plan()));
            assertThat(Fixtures.errors(after)).as(offer.offering().toString()).isEmpty();
            assertThat(after.ledger().wholeLife()).isEqualTo(Total.of(offer.cost()));
        }
    }
}
