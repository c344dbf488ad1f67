package gpuplan.app.exports;

import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import gpuplan.Fixtures;
import gpuplan.app.workspace.Sample;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.SpendCurve;
import gpuplan.formats.csv.CsvStyle;
import gpuplan.formats.planfile.PlanReader;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The sample with every kind of demand, as finance gets it. */
class VaryingWorkExportsTest {
    private static final Evaluation LAB = evaluate(Sample.RESEARCH_LAB.read(new PlanReader(Fixtures.CATALOG.rules())));

    @Test
    void theWorkbookSaysWhatEachKindNeeds() throws IOException {
        assertThat(Exported.Book.of(LAB).between("Workloads", "Workload", "Paid idle"))
                .extracting(
                        row -> row.getCellText(3),
                        row -> row.getCell(5).asNumber().intValue(),
                        row -> row.getCell(7).asNumber().intValue())
                .contains(
                        tuple("32 × H100 for 132 h", 4224, 4224),
                        tuple("28,000 GPU-hours on 16 to 64 × H100", 28_000, 28_000),
                        tuple("8 × H100 for 4 h, every night from 02:00, within 6 h", 90 * 32, 90 * 32),
                        // 45, 28 and 17 days.
                        tuple("16 × H100, then 24 from 15 Feb and 48 from 15 Mar", 52_992, 52_992));
    }

    @Test
    void aSeriesHasAFocusRowForEachMonthFromItsFirstStartToItsLastEnd() {
        assertThat(Exported.csv(ExportFormat.FOCUS, LAB, CsvStyle.COMMA))
                .filteredOn(row -> row.get("x_Item").equals("nightly-evals"))
                .allMatch(row -> row.get("ChargeDescription").contains("every night"))
                .extracting(
                        row -> row.get("ChargePeriodStart"),
                        row -> row.get("ChargePeriodEnd"),
                        row -> row.get("PricingQuantity"))
                .containsExactly(
                        tuple("2027-01-01T02:00:00Z", "2027-01-31T06:00:00Z", "124"),
                        tuple("2027-02-01T02:00:00Z", "2027-02-28T06:00:00Z", "112"),
                        tuple("2027-03-01T02:00:00Z", "2027-03-31T06:00:00Z", "124"));
    }

    @Test
    void thePageHasATickForEachOccurrenceAndStacksWorkByItsGpus() throws IOException {
        Exported.Page page = Exported.Page.of(LAB);

        assertThat(page.texts("//rect[@class='tick']")).hasSize(90 + 13);
        assertThat(page.texts("//text[@class='name']")).contains("Pretrain", "Research pool");
        // The pool's runs on the block have 64, 16, 64, 32 and 64 GPUs.
        List<Double> heights = page.texts("//rect[@class='work shade2']/@height").stream()
                .map(Double::valueOf)
                .toList();
        assertThat(heights.stream().map(height -> Math.round(64 * height / Collections.max(heights))))
                .containsExactlyInAnyOrder(64L, 16L, 64L, 32L, 64L);
    }

    @Test
    void theSpendCurveSteepensOnTheDayOfAStep() {
        List<Double> spent = SpendCurve.of(evaluate(workloads(serving(
                        "w", 8, "'ramp':[{'from':'2027-01-21','gpus':80}]", runs(run(ON_DEMAND, "01-01T00:00"))))))
                .expensed();

        assertThat(spent.get(19)).isCloseTo(20 * 24 * 55.04, within(0.01));
        assertThat(spent.get(20)).isCloseTo(30 * 24 * 55.04, within(0.01));
    }
}
