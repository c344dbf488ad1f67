package gpuplan.engine.versions;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.basics.Item;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.TokenWay;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.AddedProvider;
import gpuplan.model.rules.BilledService;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.SpendCommitment;
import gpuplan.model.supply.Term;
import gpuplan.model.text.Keyword;
import gpuplan.model.time.Moment;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecordDiffTest {
    private static final Evaluation PLAN = evaluate(
            reservations(reservation("r", BLOCK, 8, "02-01T11:30", "02-08T11:30", "'name':'Main block'")),
            workloads(h100s("prep", 8, 10, "'name':'Data prep'"), h100s("w", 64, 160, runs(run("r", "02-01T11:30")))));
    private static final Workload JOB = PLAN.plan().workload("w").orElseThrow();

    /** The classes whose values {@link ValueWords} has words for, other than keywords and records. */
    private static final Set<Class<?>> WORDED = Set.of(
            String.class,
            int.class,
            Integer.class,
            boolean.class,
            Boolean.class,
            BigDecimal.class,
            Instant.class,
            LocalDate.class,
            Moment.class,
            ZoneId.class,
            DayOfWeek.class,
            TokenWay.class);

    static String between(Object older, Object newer) {
        return new RecordDiff(PLAN.schedule(), PLAN.schedule()).between(older, newer);
    }

    @Test
    void everyFieldOfEveryRecordHasWords() {
        Set<String> lacking = new TreeSet<>();
        Set<Class<?>> seen = new HashSet<>();
        // The plan's lists of items are untold, because each item gets a line of its own.
        for (RecordComponent part : Plan.class.getRecordComponents()) {
            classesIn(part.getGenericType())
                    .filter(Item.class::isAssignableFrom)
                    .forEach(item -> visit(item, seen, lacking));
        }
        Stream.of(Plan.class, AddedProvider.Node.class).forEach(root -> visit(root, seen, lacking));

        assertThat(seen).contains(Reservation.class, SpendCommitment.class, Run.class, DataLocation.Copy.class);
        assertThat(lacking)
                .as("Add these to FieldWords, or their types to ValueWords")
                .isEmpty();
    }

    private static void visit(Class<?> type, Set<Class<?>> seen, Set<String> lacking) {
        if (!ValueWords.isToldByField(type)) {
            if (!type.isRecord() && !WORDED.contains(type) && !Keyword.class.isAssignableFrom(type)) {
                lacking.add(type.getName());
            }
        } else if (seen.add(type)) {
            for (RecordComponent part : type.getRecordComponents()) {
                FieldWords words = FieldWords.of(part).orElse(null);
                if (words == null) {
                    lacking.add(type.getSimpleName() + "." + part.getName());
                } else if (words.unit() != FieldWords.Unit.UNTOLD) {
                    classesIn(part.getGenericType()).forEach(held -> visit(held, seen, lacking));
                }
            }
        }
    }

    private static Stream<Class<?>> classesIn(Type type) {
        return type instanceof ParameterizedType holder
                ? Arrays.stream(holder.getActualTypeArguments()).flatMap(RecordDiffTest::classesIn)
                : Stream.of((Class<?>) type);
    }

    @Test
    void valuesReadAsTheUserKnowsThem() {
        Workload changed = JOB.with(copy -> copy.kind(WorkKind.FINE_TUNING)
                .worstCaseHours(BigDecimal.valueOf(200))
                .checkpointGb(BigDecimal.valueOf(1500))
                .after(List.of("prep")));
        assertThat(between(JOB, changed))
                .isEqualTo("Kind Training → Fine-tuning; worst-case hours none → 200; checkpoint size none → 1,500 GB;"
                        + " after none → Data prep");
        assertThat(between(PLAN.plan(), PLAN.plan().with(copy -> copy.fiscalYearStartMonth(7))))
                .isEqualTo("Fiscal year's first month January → July");
        OtherUsage usage =
                OtherUsage.builder("u", BilledService.EC2, BigDecimal.ONE).build();
        assertThat(between(usage, usage.withRate(new Term("aws-compute-savings-plan", 3), new BigDecimal("0.5"))))
                .matches("Committed rates none → AWS Compute Savings Plan for 3 years \\$0.50");
    }

    @Test
    void aRunSaysWhereItWasAndIs() {
        Run onDemand = Run.on(new Offering("aws-on-demand", "p5.48xlarge", "us-east-1"), at("02-01T11:30"));
        assertThat(between(JOB, JOB.withRuns(List.of(onDemand))))
                .isEqualTo("Run on Main block → AWS On demand, p5.48xlarge in us-east-1");
        assertThat(between(JOB, JOB.withRuns(List.of()))).isEqualTo("Runs 1 → 0, no longer with Main block");
    }
}
