package gpuplan.ui.imports;

import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.Fixtures;
import gpuplan.app.imports.Import;
import gpuplan.app.imports.ImportFile;
import gpuplan.app.imports.SheetRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.formats.requests.RequestRow.Outcome;
import gpuplan.formats.requests.RequestSheet;
import gpuplan.model.demand.Workload;
import gpuplan.model.typed.DateOrder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PreviewViewModelTest {
    private static final String HEADINGS = "Name\tGPUs\tHours\n";
    private static final String TRAIN = workloads(h100s("train", 8, 100, runs(run(ON_DEMAND, "02-01T00:00"))));

    private Evaluation plan = Fixtures.evaluate();

    private PreviewViewModel preview(String text) {
        return preview(Import.ofText("sheet", text, plan.inputs()));
    }

    private PreviewViewModel preview(Import found) {
        PreviewViewModel model =
                new PreviewViewModel(found, () -> plan, work -> work.get().run());
        model.choose(found);
        return model;
    }

    private static List<Workload> confirmed(PreviewViewModel model) {
        assertThat(model.canConfirm.get()).isTrue();
        return model.confirm().orElseThrow().result().workloads();
    }

    @Test
    void anAmbiguousDateHoldsTheImportUntilItIsAnswered() {
        PreviewViewModel model =
                preview("Name\tGPUs\tHours\tDue\nTrain\t8xH100\t10\t03/04/2027\nEvals\t8xH100\t10\t\n");
        assertThat(model.sheet.questions.get().ambiguousDate()).contains("\"03/04/2027\" (row 2, column Due)");
        assertThat(model.canConfirm.get()).isFalse();

        model.sheet.change(sheet -> sheet.withDates(DateOrder.MONTH_FIRST));

        assertThat(confirmed(model).get(0).deadline().iso()).isEqualTo("2027-03-04");
        assertThat(model.sheet.questions.get().ambiguousDate())
                .as("the answer can be changed")
                .isPresent();
    }

    @Test
    void aCorrectedCellIsReadAgain() {
        PreviewViewModel model = preview(HEADINGS + "Ablations\t8xH100\tsoon\nEvals\t8xH100\t10\n");
        SheetRow refused = model.sheet.rows.get().get(0);
        assertThat(model.tally.get()).isEqualTo("1 added, 1 skipped");
        assertThat(model.sheet.rowsToCheck()).containsExactly(2L);
        assertThat(RequestsViewModel.summaryOf(refused)).isEmpty();
        assertThat(model.sheet.describe(refused, refused.remarks().get(0)))
                .startsWith("Row 2, Hours: ")
                .contains("soon");

        model.sheet.type(2, 2, "~2 days");

        assertThat(model.tally.get()).isEqualTo("2 added");
        assertThat(model.sheet.rowsToCheck()).isEmpty();
        assertThat(confirmed(model).get(0).hours()).isEqualByComparingTo("48");
    }

    @Test
    void theGpuTypeIsAskedOnceAndAnUpdateShowsItsOldValues() {
        plan = Fixtures.evaluate(workloads(h100s("Ablations", 8, 100)));
        PreviewViewModel model = preview("Name\tGPUs\tHours\tColour\nAblations\t16\t100\tred\nEvals\t8\t10\tblue\n");
        assertThat(model.sheet.questions.get().gpuType()).isTrue();
        assertThat(model.sheet.rows.get()).extracting(SheetRow::outcome).containsExactly(Outcome.READ, Outcome.SKIPPED);

        model.sheet.change(sheet -> sheet.withAccelerator("H100"));

        assertThat(model.tally.get()).isEqualTo("1 added, 1 updated");
        assertThat(model.note.get()).contains("Colour");
        assertThat(model.sheet.rows.get().get(0).oldValues()).isEqualTo(Map.of(1, "8 × H100"));
        assertThat(confirmed(model))
                .extracting(Workload::gpus, Workload::accelerator)
                .containsExactly(tuple(16, "H100"), tuple(8, "H100"));
    }

    @Test
    void anOldValueReadsAsItDoesInTheRowsSummary() {
        plan = Fixtures.evaluate(preview("Name,GPUs,Hours,After\nData prep,8xH100,1,\nTrain,8xH100,1,Data prep")
                .confirm()
                .orElseThrow()
                .result());

        SheetRow row = preview("Name,GPUs,Hours,After\nTrain,8xH100,1,")
                .sheet
                .rows
                .get()
                .get(0);

        assertThat(row.summary()).isEqualTo("After Data prep → none");
        assertThat(row.oldValues()).isEqualTo(Map.of(3, "Data prep"));
    }

    @Test
    void noDoubtIsRepeatedInTheSummaryOfARow() {
        SheetRow row =
                preview(HEADINGS + "Train\t8xA100\t10+\n").sheet.rows.get().get(0);

        assertThat(row.remarks()).hasSize(2);
        assertThat(RequestsViewModel.summaryOf(row).orElseThrow())
                .startsWith("Row 2, Train: 8 × A100-80GB for 10 h")
                .doesNotContain("is taken as");
    }

    /** One node at $55.04 an hour goes from 100 hours to 150. */
    @Test
    void theFiguresShowWhatChangesAndWarnOfTheBudget() {
        plan = Fixtures.evaluate("'budget':6000", TRAIN);

        ImportFile imported =
                preview(HEADINGS + "train\t8xH100\t150\n").result.get().orElseThrow();

        assertThat(imported.changedFigures())
                .extracting(ImportFile.Figure::name, ImportFile.Figure::change)
                .containsExactly(tuple("Expensed in the period", "+$2,752.00"));
        assertThat(imported.budgetWarning()).isEqualTo("The plan would then be $2,256.00 over its budget.");
    }

    @Test
    void aPlanThatWasOverItsBudgetAlreadyGetsNoWarningForAnImportThatChangesNothing() {
        plan = Fixtures.evaluate("'budget':1000", TRAIN);

        PreviewViewModel model = preview(HEADINGS + "train\t8xH100\t100\n");

        assertThat(model.result.get().orElseThrow().budgetWarning()).isEmpty();
        assertThat(model.canConfirm.get()).isFalse();
    }

    @Test
    void aPreviewOfAPlanThatHasChangedSinceIsWorkedOutAgain() {
        PreviewViewModel model = preview(HEADINGS + "Evals\t8xH100\t10\n");
        plan = Fixtures.evaluate(TRAIN);

        assertThat(model.confirm()).isEmpty();
        assertThat(confirmed(model)).extracting(Workload::title).containsExactly("train", "Evals");
    }

    @Test
    void aSheetOfAWorkbookKeepsItsCorrectionsButNotItsAnswers() {
        RequestSheet first =
                RequestSheet.of("first", HEADINGS + "Train\t8\t10\n").orElseThrow();
        RequestSheet second =
                RequestSheet.of("second", HEADINGS + "Evals\t4xL4\t5\n").orElseThrow();
        PreviewViewModel model = preview(new Import.Requests(first, "Q1", Map.of("Q1", first, "Q2", second)));
        model.sheet.change(sheet -> sheet.withAccelerator("H100"));
        model.sheet.type(2, 2, "20");

        model.sheet.turnTo("Q2");
        assertThat(model.note.get()).startsWith("This is the sheet \"Q2\". Not read: \"Q1\".");
        model.sheet.turnTo("Q1");

        assertThat(model.sheet.rows.get().get(0).cells().cell(2)).isEqualTo("20");
        assertThat(model.sheet.rows.get().get(0).summary()).isEqualTo(RequestSheet.NO_GPU_TYPE);
    }
}
