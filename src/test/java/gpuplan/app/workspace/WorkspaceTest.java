package gpuplan.app.workspace;

import static gpuplan.Fixtures.CLOCK;
import static gpuplan.Fixtures.RESOURCES;
import static gpuplan.Fixtures.environment;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.json;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.DearerCatalog;
import gpuplan.Fixtures;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.formats.catalog.CatalogReader;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.edit.Edit;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.validation.InvalidValueException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkspaceTest {
    private final List<Workspace> windows = new ArrayList<>();

    @TempDir
    Path folder;

    private Workspace window() {
        return window(environment(folder));
    }

    private Workspace window(Environment environment) {
        return window(
                environment,
                Fixtures.threads(Runnable::run, Runnable::run, Runnable::run, Runnable::run, Runnable::run));
    }

    private Workspace window(Threads threads) {
        return window(environment(folder), threads);
    }

    private Workspace window(Environment environment, Threads threads) {
        Workspace workspace = new Workspace(environment, threads);
        windows.add(workspace);
        return workspace;
    }

    @AfterEach
    void closeWindows() {
        windows.forEach(Workspace::close);
    }

    private static Edit budget(int dollars) {
        return new ChangePlan(plan -> plan.budget(BigDecimal.valueOf(dollars)));
    }

    private void sql(String statement) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("plans.db"));
                Statement command = connection.createStatement()) {
            command.execute(statement);
        }
    }

    private List<String> storedBudgets() {
        Workspace workspace = window();
        return workspace.plans().stream()
                .map(listed -> listed.name() + ": "
                        + workspace.open(listed.id()).plan().budget())
                .toList();
    }

    @Test
    void everyEditUndoAndRedoIsSaved() {
        OpenPlan open = window().create(plan());
        open.apply("First", budget(1));
        open.apply("Second", budget(2));
        open.apply("No change", budget(2));
        assertThat(open.undoLabel()).contains("Second");
        open.undo();
        assertThat(storedBudgets()).containsExactly("Test: 1");
        open.redo();
        assertThat(window().open(open.id()).plan().budget()).isEqualTo("2");
    }

    @Test
    void aRefusedEditChangesNothing() {
        OpenPlan open = window().create(plan());
        assertThatThrownBy(() -> open.apply("Bad", budget(-1))).isInstanceOf(InvalidValueException.class);
        assertThat(open.plan()).isEqualTo(plan());
        assertThat(open.undoLabel()).isEmpty();
    }

    @Test
    void anEditAfterWhichThePlanCouldNotBeReadIsRefusedWithTheLimit() {
        OpenPlan open = window().create(plan());
        Baseline.Figures nothing = new Baseline.Figures(Total.ZERO, Total.ZERO, Total.ZERO);
        Baseline.Line line = new Baseline.Line("run", "A run", "x".repeat(2000), Total.ZERO);
        // 40,000 lines of 2,000 bytes are 80 MB.
        Map.of(40_000, "limit of 64 MB", 50_001, "limit of 50,000 items").forEach((lines, limit) -> {
            Baseline huge = new Baseline(
                    "Approved",
                    Instant.parse("2026-12-25T09:00:00Z"),
                    plan(),
                    nothing,
                    Collections.nCopies(lines, lines > 50_000 ? new Baseline.Line("run", "", "", Total.ZERO) : line));
            assertThatThrownBy(() -> open.apply("Freeze", new ChangePlan(plan -> plan.baselines(List.of(huge)))))
                    .isInstanceOf(InvalidValueException.class)
                    .hasMessageContaining(limit);
        });
        assertThat(open.plan()).isEqualTo(plan());
        assertThat(open.saveState().kind()).isEqualTo(SaveState.Kind.SAVED);
    }

    @Test
    void anEvaluationThatWasOvertakenIsNeverPublished() {
        Deque<Runnable> foreground = new ArrayDeque<>();
        OpenPlan open = window(
                        Fixtures.threads(foreground::push, Runnable::run, Runnable::run, Runnable::run, Runnable::run))
                .create(plan());
        open.apply("First", budget(1));
        open.apply("Second", budget(2));
        assertThat(open.currentEvaluation().totals().budget().plain()).isEqualTo("2.00");
        foreground.forEach(Runnable::run);
        assertThat(open.evaluation().totals().budget().plain()).isEqualTo("2.00");
    }

    @Test
    void aFailedSaveIsShownAndLosesNothing() throws SQLException {
        OpenPlan open = window().create(plan());
        sql("CREATE TRIGGER broken BEFORE INSERT ON revisions BEGIN SELECT RAISE(ABORT, 'out of order'); END");
        open.apply("Budget", budget(1));
        assertThat(open.saveState().kind()).isEqualTo(SaveState.Kind.FAILED);
        assertThat(open.saveState().reason()).contains("plans.db", "out of order");
        assertThat(storedBudgets()).as("the half-made save was rolled back").containsExactly("Test: null");
        sql("DROP TRIGGER broken");
        assertThat(open.saveNow()).isTrue();
        assertThat(storedBudgets()).containsExactly("Test: 1");
    }

    private OpenPlan loserOfARace() {
        OpenPlan first = window().create(plan());
        OpenPlan second = window().open(first.id());
        first.apply("Budget", budget(1));
        second.apply("Budget", budget(2));
        assertThat(second.saveState().kind()).isEqualTo(SaveState.Kind.CONFLICT);
        assertThat(second.catchUp()).isFalse();
        assertThat(storedBudgets()).containsExactly("Test: 1");
        return second;
    }

    @Test
    void keepingMineAfterAConflictKeepsTheirsToo() {
        OpenPlan second = loserOfARace();
        second.keepMine();
        assertThat(second.saveState().kind()).isEqualTo(SaveState.Kind.SAVED);
        assertThat(storedBudgets()).containsExactlyInAnyOrder("Test: 2", "Test (other window): 1");
    }

    @Test
    void takingTheirsAfterAConflictKeepsMineToo() {
        OpenPlan second = loserOfARace();
        second.takeTheirs();
        assertThat(second.plan().budget()).isEqualTo("1");
        assertThat(storedBudgets()).containsExactlyInAnyOrder("Test: 1", "Test (my changes): 2");
    }

    @Test
    void aWindowWithNothingUnsavedFollowsTheOther() {
        OpenPlan first = window().create(plan());
        OpenPlan second = window().open(first.id());
        first.apply("Budget", budget(1));
        assertThat(second.catchUp()).isTrue();
        assertThat(second.evaluation().totals().budget().plain()).isEqualTo("1.00");
    }

    @Test
    void aDeletedPlanComesBackWhole() {
        Workspace workspace = window();
        OpenPlan open = workspace.create(plan("'budget':7"));
        workspace.setLastOpened(Optional.of(open));
        long id = open.id();
        workspace.setDeleted(id, true);
        assertThat(workspace.plans()).isEmpty();
        assertThat(workspace.lastOpened()).isEmpty();
        workspace.setDeleted(workspace.deletedPlans().get(0).id(), false);
        assertThat(storedBudgets()).containsExactly("Test: 7");
    }

    @Test
    void importingNeverReplacesAStoredPlanOrRepeatsOne() throws IOException {
        Workspace workspace = window();
        Path file = Files.writeString(folder.resolve("plan.json"), json("'budget':1"));
        workspace.importFile(file);
        workspace.importFile(file).apply("Budget", budget(2));
        workspace.duplicate(workspace.importFile(file).plan());
        assertThatThrownBy(() -> workspace.importFile(Files.writeString(file, "{")))
                .isInstanceOf(WorkspaceException.class)
                .hasMessageContaining("plan.json");
        assertThat(storedBudgets()).containsExactlyInAnyOrder("Test: 2", "Test 2: 1", "Test 2 (copy): 1");
    }

    @ParameterizedTest
    @CsvSource({"PRAGMA user_version = 99, newer version", "PRAGMA application_id = 7, another program"})
    void aStoreThatIsNotOursIsRefusedAndLeftAlone(String change, String message) throws SQLException, IOException {
        window();
        sql(change);
        byte[] before = Files.readAllBytes(folder.resolve("plans.db"));
        assertThatThrownBy(this::window).isInstanceOf(WorkspaceException.class).hasMessageContaining(message);
        assertThat(folder.resolve("plans.db")).hasBinaryContent(before);
    }

    @Test
    void aDamagedStoreIsRefusedAndLeftAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("plans.db"), "not a database ".repeat(100));
        assertThatThrownBy(this::window).hasMessageContaining("is damaged");
        assertThat(file).hasContent("not a database ".repeat(100));
    }

    @Test
    void aStoreOfTheFirstFormatOpensWhole() throws IOException {
        Files.copy(RESOURCES.resolve("format-1/plans.db"), folder.resolve("plans.db"));
        Workspace workspace = window();
        Plan opened = workspace.open(workspace.lastOpened().orElseThrow().id()).plan();
        assertThat(opened.keptPrices()).isNotEmpty();
        assertThat(opened.with(copy -> copy.keptPrices(List.of())))
                .isEqualTo(read(Files.readString(RESOURCES.resolve("format-1/every-field.json"))));
    }

    @Test
    void aPlanThatIsOnlyOpenedUnderANewerListKeepsItsPast() {
        Plan running = Fixtures.plan(Fixtures.workloads(
                Fixtures.h100s("job", 8, 600, Fixtures.runs(Fixtures.run(Fixtures.VIRGINIA, "03-01T00:00")))));
        long id = window().create(running).id();
        Catalog doubled = DearerCatalog.of(Fixtures.CATALOG, BigDecimal.valueOf(2));
        for (String day : List.of("03-15T00:00", "04-20T00:00")) {
            Workspace later =
                    window(new Environment(folder, doubled, null, Clock.fixed(Fixtures.at(day), ZoneOffset.UTC)));
            // 336 h × 55.04 + 264 h × 110.08.
            assertThat(later.open(id).evaluation().totals().expensed().exact()).isEqualTo("$47,554.56");
        }
    }

    @Test
    void aNewPlanIsForTheComingQuarter() {
        assertThat(window().blankPlan().period()).isEqualTo(plan().period());
    }

    @ParameterizedTest
    @CsvSource({
        "MID_QUARTER, outside-reservation pretrain",
        "FOUNDATION_MODEL, outside-reservation post-training",
        "FINE_TUNING_STARTUP, ''",
        "INFERENCE_LAUNCH, ''",
        "RESEARCH_LAB, ''",
        "CREDITS_AND_CONTRACTS, ''"
    })
    void theSamplesHoldOnlyTheErrorsTheyTeachEvenYearsLater(Sample sample, String errors) {
        Environment later =
                new Environment(folder, CatalogReader.read(null), null, Clock.offset(CLOCK, Duration.ofDays(900)));
        assertThat(String.join(", ", errors(Evaluation.of(later.inputs(sample.read(later.planReader()))))))
                .isEqualTo(errors);
    }

    @Test
    void theMidQuarterSampleComesWithItsBillsAlsoBesideAnEditedCopy() {
        Workspace workspace = window();
        OpenPlan first = workspace.openSample(Sample.MID_QUARTER);
        first.apply("Edit", plan -> plan.with(copy -> copy.notes("Mine")));
        OpenPlan second = workspace.openSample(Sample.MID_QUARTER);

        assertThat(second.id()).isNotEqualTo(first.id());
        // Seven days of two nodes at $55.04, in a region where nothing was planned.
        assertThat(second.evaluation().ledger().actuals().unmatched().exact()).isEqualTo("$18,493.44");
    }

    @Test
    void aFileWithAnIdThatIsStoredUnderAnotherNameIsNotStoredAgain() throws IOException {
        Workspace workspace = window();
        workspace.create(plan("'budget':1"));
        Path file = Files.writeString(folder.resolve("theirs.json"), json("'id':'theirs'"));
        OpenPlan first = workspace.importFile(file);
        assertThat(first.plan().name()).isEqualTo("Test 2");
        assertThat(workspace.importFile(file).id()).isEqualTo(first.id());
    }

    @Test
    void plansOfOneNameThatBeginOnTwoMachinesAreToldApart() {
        Plan here = window().begin(plan()).plan();
        Plan there = window(environment(folder.resolve("there"))).begin(plan()).plan();
        assertThat(here.name()).isEqualTo(there.name());
        assertThat(here.identity()).isNotEqualTo(there.identity());
    }
}
