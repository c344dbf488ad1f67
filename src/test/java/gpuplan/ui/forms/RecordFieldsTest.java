package gpuplan.ui.forms;

import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.Fixtures;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Moment;
import gpuplan.ui.editors.Choices;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class RecordFieldsTest {
    private final Plan plan = plan(workloads(h100s("w", 8, 100, "'worstCaseHours':120")));
    private final Workload workload = plan.workloads().get(0);
    private final RecordFields<Workload, WorkloadBuilder> fields =
            new RecordFields<>(WorkloadBuilder::builder, WorkloadBuilder::build, () -> plan);

    @Test
    void anEmptyNumberIsNullUnlessItIsRequired() {
        Field<Workload> field = fields.number("Worst case", Workload::worstCaseHours, WorkloadBuilder::worstCaseHours);
        assertThat(field.display(workload)).isEqualTo("120");
        assertThat(field.change.apply(workload, "1,500").worstCaseHours()).isEqualByComparingTo("1500");
        assertThat(field.change.apply(workload, "").worstCaseHours()).isNull();
        assertThatThrownBy(() -> field.required().change.apply(workload, " ")).hasMessage("This cannot be empty.");
    }

    @Test
    void aPriceThatHoldsEverywhereIsInAllRegions() {
        List<Field<Offering>> offering = new Choices(() -> Fixtures.evaluate("'clouds':['coreweave']"))
                .offeringFields(any -> true, same -> same, (before, after) -> after);

        assertThat(offering.get(2).display(new Offering("coreweave-on-demand", "hgx-h100", Offering.ANY_REGION)))
                .isEqualTo("All regions");
    }

    @Test
    void aDateWithoutItsYearIsTheOneNearestToThePlansPeriod() {
        Field<Workload> field = fields.moment("Deadline", Workload::deadline, WorkloadBuilder::deadline);
        assertThat(field.change.apply(workload, "14 Feb").deadline()).isEqualTo(Moment.of(LocalDate.of(2027, 2, 14)));
    }

    @Test
    void theDayAndTheTimeOfAMomentChangeSeparately() {
        Function<Instant, ZonedDateTime> inBerlin = instant -> instant.atZone(ZoneId.of("Europe/Berlin"));
        Instant noon = at("03-01T11:00");
        // Berlin's clocks go forward on 28 March.
        assertThat(Field.dayOf("Day", inBerlin, (old, changed) -> changed)
                        .change
                        .apply(noon, "30 Mar"))
                .isEqualTo(at("03-30T10:00"));
        assertThat(Field.timeOf("At", inBerlin, (old, changed) -> changed)
                        .change
                        .apply(noon, "14:30"))
                .isEqualTo(at("03-01T13:30"));
    }
}
