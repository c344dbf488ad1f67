package gpuplan.store;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.CLOCK;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.RESOURCES;
import static gpuplan.Fixtures.plan;
import static gpuplan.MadeUpBills.storage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.Fixtures;
import gpuplan.app.workspace.OpenPlan;
import gpuplan.app.workspace.Workspace;
import gpuplan.engine.usage.Histories;
import gpuplan.formats.planfile.PlanWriter;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillId;
import gpuplan.model.bills.Bills;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.plan.Plan;
import gpuplan.model.usage.UsageHistory;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BillStoreTest {
    private static final Plan PLAN = plan();
    private static final Bill JANUARY = storage("aws", 1, 2, 10);
    private static final Bill FEBRUARY = storage("aws", 2, 1, 20);

    @TempDir
    Path folder;

    private PlanStore open() {
        return new PlanStore(folder, CATALOG.rules(), CLOCK);
    }

    private Workspace workspace() {
        return new Workspace(
                Fixtures.environment(folder),
                Fixtures.threads(Runnable::run, Runnable::run, Runnable::run, Runnable::run, Runnable::run));
    }

    @Test
    void aLaterDeliveryReplacesOnlyItsOwnMonthOfItsOwnPlan() {
        Plan other = PLAN.with(copy -> copy.name("Other"));
        Bill restated = storage("aws", 1, 3, 11);
        try (PlanStore store = open()) {
            store.bills().keep(PLAN, List.of(JANUARY, FEBRUARY));
            store.bills().keep(other, List.of(JANUARY));
            store.bills().keep(PLAN, List.of(restated));

            assertThat(store.bills().load(PLAN).bills().all()).containsExactly(restated, FEBRUARY);
            assertThat(store.bills().load(other).bills().all()).containsExactly(JANUARY);
            assertThat(StoreFile.in(folder).value("SELECT count(*) FROM bill_lines"))
                    .isEqualTo("6");
        }
    }

    @Test
    void aBillThatNamesNoAccountReplacesAndIsReplacedByOneThatDoes() {
        Bill summary = new Bill(
                new BillId("aws", "", JANUARY.id().month()),
                Bill.Status.MAY_CHANGE,
                JANUARY.through(),
                "USD",
                BigDecimal.ONE,
                List.of(),
                JANUARY.lines());
        try (PlanStore store = open()) {
            for (List<Bill> order : List.of(List.of(summary, JANUARY), List.of(JANUARY, summary))) {
                order.forEach(bill -> store.bills().keep(PLAN, List.of(bill)));

                assertThat(store.bills().load(PLAN).bills().all()).containsExactly(order.get(1));
                assertThat(Bills.NONE
                                .with(order.subList(0, 1))
                                .with(order.subList(1, 2))
                                .all())
                        .containsExactly(order.get(1));
            }
        }
    }

    @Test
    void bothSidesOfAConflictKeepTheBills() {
        try (Workspace one = workspace();
                Workspace other = workspace()) {
            OpenPlan first = one.begin(PLAN);
            first.keepBills(List.of(JANUARY));
            OpenPlan second = other.open(first.id());
            first.apply("Notes", new ChangePlan(copy -> copy.notes("first")));
            second.apply("Notes", new ChangePlan(copy -> copy.notes("second")));
            second.takeTheirs();

            assertThat(one.plans())
                    .hasSize(2)
                    .allSatisfy(listed ->
                            assertThat(one.open(listed.id()).bills().all()).containsExactly(JANUARY));
        }
    }

    @Test
    void aNewPlanNeverGetsTheBillsOfADeletedNamesake() {
        try (Workspace workspace = workspace()) {
            workspace.begin(PLAN);
            OpenPlan numbered = workspace.begin(PLAN);
            numbered.keepBills(List.of(JANUARY));
            workspace.setDeleted(numbered.id(), true);

            assertThat(workspace.begin(PLAN).bills().all()).isEmpty();
        }
    }

    @Test
    void aChangedFileOfAStoredPlanGetsItsOwnCopyOfTheBills() throws IOException {
        try (Workspace workspace = workspace()) {
            OpenPlan open = workspace.begin(PLAN);
            open.keepBills(List.of(JANUARY));
            Plan changed = open.plan().with(copy -> copy.notes("Changed"));
            Path file = Files.write(folder.resolve("plan.json"), PlanWriter.bytesOf(changed));
            OpenPlan imported = workspace.importFile(file);

            assertThat(imported.bills().all()).containsExactly(JANUARY);
            assertThat(workspace.importFile(file).id()).isEqualTo(imported.id());
            imported.removeBill(JANUARY.id());
            assertThat(workspace.open(open.id()).bills().all()).containsExactly(JANUARY);
        }
    }

    @Test
    void aDeletedPlanIsRestoredWithTheBillsOfItsBackup() {
        try (Workspace workspace = workspace()) {
            OpenPlan open = workspace.begin(PLAN);
            open.keepBills(List.of(JANUARY));
            workspace.backUpIfDue();
            Bill wrong = storage("aws", 1, 3, 999);
            open.keepBills(List.of(wrong));
            workspace.setDeleted(open.id(), true);

            assertThat(workspace.restore(Fixtures.NOW, open.id()).bills().all()).containsExactly(JANUARY);
            assertThat(workspace.undelete(open.id()).bills().all()).containsExactly(wrong);
        }
    }

    @Test
    void aDeliveryThatFailsHalfwayLeavesTheOldOne() {
        try (PlanStore store = open()) {
            store.bills().keep(PLAN, List.of(JANUARY));
            StoreFile.in(folder)
                    .execute(
                            "CREATE TRIGGER full BEFORE INSERT ON bills WHEN new.month = '2027-02' BEGIN SELECT raise(ABORT, 'full'); END");

            assertThatThrownBy(() -> store.bills().keep(PLAN, List.of(storage("aws", 1, 1, 99), FEBRUARY)))
                    .isInstanceOf(StoreException.class);
            assertThat(store.bills().load(PLAN).bills().all()).containsExactly(JANUARY);
        }
    }

    @Test
    void usageLeavesTheLoadedBillsAloneUnlessAnotherWindowHasChangedThem() {
        try (Workspace one = workspace();
                Workspace other = workspace()) {
            OpenPlan open = one.create(PLAN);
            open.keepBills(List.of(JANUARY));
            Bills loaded = open.bills();
            long before = open.lastImport();
            open.keepUsage(Map.of());
            open.removeUsage("H100");
            open.catchUp();
            assertThat(open.bills()).isSameAs(loaded);
            assertThat(open.lastImport()).isEqualTo(before + 2);

            other.open(open.id()).removeBill(JANUARY.id());
            open.removeUsage("H100");
            assertThat(open.bills().all()).isEmpty();
        }
    }

    @Test
    void anotherWindowsBillsAreReadInTheBackground() {
        Queue<Runnable> background = new ArrayDeque<>();
        try (Workspace one = workspace();
                Workspace other = new Workspace(
                        Fixtures.environment(folder),
                        Fixtures.threads(
                                Runnable::run, background::add, Runnable::run, Runnable::run, Runnable::run))) {
            OpenPlan open = one.create(PLAN);
            OpenPlan watching = other.open(open.id());
            open.keepBills(List.of(JANUARY));
            watching.catchUp();
            assertThat(watching.bills().all()).isEmpty();
            while (!background.isEmpty()) {
                background.remove().run();
            }
            assertThat(watching.evaluation().inputs().bills().all()).containsExactly(JANUARY);
        }
    }

    @Test
    void billsFollowARenameACopyAndAnotherWindowAndStayOutOfThePlanFile() {
        try (Workspace one = workspace();
                Workspace other = workspace()) {
            OpenPlan open = one.create(PLAN);
            OpenPlan watching = other.open(open.id());
            open.keepBills(List.of(JANUARY));
            open.apply(
                    "Rename",
                    before -> before.with(copy -> copy.name("New name")).asVersionOf(before));
            watching.catchUp();

            assertThat(watching.evaluation().inputs().bills().all()).containsExactly(JANUARY);
            assertThat(one.open(open.id()).bills().all()).containsExactly(JANUARY);
            assertThat(Fixtures.fileOf(open.plan())).doesNotContain("Storage");

            OpenPlan copy = one.duplicate(open.plan());
            open.removeBill(JANUARY.id());
            assertThat(open.evaluation().inputs().bills().all()).isEmpty();
            assertThat(one.open(copy.id()).bills().all()).containsExactly(JANUARY);
        }
    }

    @Test
    void aDeliveryAloneStartsABackupAndARestoredPlanHasItsBills() {
        Clock later = Clock.offset(CLOCK, Duration.ofHours(2));
        try (PlanStore store = open()) {
            store.create(PLAN);
            new Backups(folder, CATALOG.rules(), CLOCK).takeIfDue(store);
        }
        try (PlanStore store = new PlanStore(folder, CATALOG.rules(), later)) {
            store.bills().keep(PLAN, List.of(JANUARY));
            new Backups(folder, CATALOG.rules(), later).takeIfDue(store);
            store.bills().remove(PLAN, JANUARY.id());
        }
        try (Workspace workspace = workspace()) {
            assertThat(workspace
                            .restore(NOW.plus(Duration.ofHours(2)), 1)
                            .bills()
                            .all())
                    .containsExactly(JANUARY);
        }
    }

    @Test
    void theThirdVersionOpensWhole() throws IOException {
        Map<String, UsageHistory> usage = Map.of("H100", Histories.of("vision", "2026-10-01", 3, hour -> hour * 1.5));
        Files.copy(RESOURCES.resolve("store-3/plans.db"), folder.resolve("plans.db"));
        try (PlanStore store = open()) {
            assertThat(store.bills().load(store.load(1).plan()).bills().all()).containsExactly(JANUARY, FEBRUARY);
            assertThat(store.usage().load(PLAN)).usingRecursiveComparison().isEqualTo(usage);
        }
    }
}
