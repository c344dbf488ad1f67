package gpuplan.app.workspace;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.pricing.PriceKeeping;
import gpuplan.formats.BadInputException;
import gpuplan.formats.planfile.PlanFileSize;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.bills.Bill;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Moment;
import gpuplan.model.usage.UsageHistory;
import gpuplan.store.PlanStore;
import gpuplan.store.Revision;
import gpuplan.store.StoreException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The user's plans and preferences. A failure of the store or a file is a {@link WorkspaceException}. */
public final class Workspace implements AutoCloseable {
    private static final String LAST_PLAN = "last-plan";
    private static final Logger LOG = Logger.getLogger(Workspace.class.getName());

    private volatile Environment environment;
    private final Threads threads;
    private final PlanStore store;
    private final AtomicReference<Optional<String>> backupWarning = new AtomicReference<>(Optional.empty());
    private boolean backupsFailing;
    private boolean closed;

    /** A stored plan, as the plan switcher lists it. */
    public record Listed(long id, String name, String period, Instant savedAt) {
        static List<Listed> in(PlanStore store, boolean deleted) {
            return store.entries().stream()
                    .filter(entry -> entry.deleted() == deleted)
                    .map(entry -> new Listed(entry.id(), entry.name(), entry.period(), entry.savedAt()))
                    .toList();
        }
    }

    public Workspace(Environment environment, Threads threads) {
        this.environment = environment;
        this.threads = threads;
        this.store = WorkspaceException.guarding(() -> sound(environment.openStore()));
        backUpIfDue();
    }

    private static PlanStore sound(PlanStore store) {
        try {
            store.requireSound();
            return store;
        } catch (StoreException damaged) {
            store.close();
            throw damaged;
        }
    }

    /** Runs in the background. A failing backup is tried each time, but warned of only once until one succeeds. */
    public void backUpIfDue() {
        threads.saving().execute(this::backUp);
    }

    private synchronized void backUp() {
        try {
            if (!closed) {
                environment.backups().takeIfDue(store);
                backupsFailing = false;
            }
        } catch (StoreException failure) {
            if (!backupsFailing) {
                backupWarning.set(Optional.of(failure.getMessage() + " "
                        + FaultLog.record(environment.dataFolder(), environment.clock(), failure)));
            }
            backupsFailing = true;
        }
    }

    /** Why backups have begun to fail. It is given once. */
    public Optional<String> takeBackupWarning() {
        return backupWarning.getAndSet(Optional.empty());
    }

    /** Plans are never erased, so this means that the store's file was emptied, removed or set aside. */
    public boolean isEmptyDespiteBackups() {
        return !environment.backups().times().isEmpty()
                && WorkspaceException.guarding(store::entries).isEmpty();
    }

    public Environment environment() {
        return environment;
    }

    /** The last saved first. */
    public List<Listed> plans() {
        return WorkspaceException.guarding(() -> Listed.in(store, false));
    }

    public List<Listed> deletedPlans() {
        return WorkspaceException.guarding(() -> Listed.in(store, true));
    }

    public OpenPlan open(long id) {
        Revision revision = WorkspaceException.guarding(() -> store.load(id));
        return opened(revision, withItsPrices(revision.plan()));
    }

    /**
     * Reads and evaluates a plan in the background.
     *
     * @param source calls {@link #open}, {@link #create} or one of the like
     */
    public Opening inBackground(Supplier<OpenPlan> source, Opening.Listener listener) {
        return new Opening(threads, source, listener);
    }

    /** The plan that was open last, if it is still there. */
    public Optional<Listed> lastOpened() {
        return preference(LAST_PLAN)
                .flatMap(id -> plans().stream()
                        .filter(plan -> Long.toString(plan.id()).equals(id))
                        .findFirst());
    }

    /** Sets the plan that the next start opens. With none, it shows the list of plans. */
    public void setLastOpened(Optional<OpenPlan> plan) {
        setPreference(LAST_PLAN, plan.map(open -> Long.toString(open.id())).orElse(""));
    }

    /** Ends what {@code --now} pinned, for every plan until the program is started again. */
    public void dropNow() {
        environment = environment.withoutNow();
    }

    /** Stores a new plan, under a name that no other has, and opens it. */
    public OpenPlan create(Plan plan) {
        return createPriced(withItsPrices(plan));
    }

    /** Like {@link #create}, with a new id, so that no plan of the same name elsewhere shares this plan's reminders. */
    public OpenPlan begin(Plan plan) {
        return create(NewPlans.withNewId(plan));
    }

    private OpenPlan createPriced(Plan priced) {
        return added(plans -> plans.add(priced));
    }

    private OpenPlan added(Function<NewPlans, Revision> adding) {
        Revision first = WorkspaceException.guarding(() -> adding.apply(new NewPlans(store)));
        return opened(first, first.plan());
    }

    /** The copy has the plan's bills and usage history. */
    public OpenPlan duplicate(Plan plan) {
        return added(plans -> plans.addCopy(withItsPrices(plan), "copy"));
    }

    /** Stores a backup's plan as a new plan, with the bills and history that it had then. */
    public OpenPlan restore(Instant time, long planId) {
        return added(plans -> {
            try (PlanStore backup = environment.backups().open(time)) {
                return plans.addRestored(
                        backup, withItsPrices(backup.load(planId).plan()));
            }
        });
    }

    /** Gives a new plan the scheduler history of the plan that it follows. */
    public OpenPlan withUsageOf(Plan source, OpenPlan next) {
        Map<String, UsageHistory> usage =
                WorkspaceException.guarding(() -> store.usage().load(source));
        if (!usage.isEmpty()) {
            next.keepUsage(usage);
        }
        return next;
    }

    /** Opens a plan file as a stored plan. A file that is already stored, unchanged, is not stored again. */
    public OpenPlan importFile(Path file) {
        Plan plan = WorkspaceException.guarding(() -> readWithinLimits(file));
        return openOrCreate(plan, UnaryOperator.identity());
    }

    /** A file with no spaces or line breaks can be within the size limit while the plan's own file is beyond it. */
    private Plan readWithinLimits(Path file) {
        Plan plan = environment.planReader().read(file);
        new PlanFileSize().of(plan).excess().ifPresent(excess -> {
            throw new BadInputException(file.toString(), "", excess);
        });
        return plan;
    }

    public OpenPlan openSample(Sample sample) {
        return openOrCreate(sample.read(environment.planReader()), plan -> {
            Plan own = NewPlans.withNewId(plan);
            List<Bill> bills = WorkspaceException.guarding(() -> sample.bills(environment.catalog()));
            if (!bills.isEmpty()) {
                WorkspaceException.guard(() -> store.bills().keep(own, bills));
            }
            return own;
        });
    }

    /** Opens the stored plan that equals {@code plan} apart from its name and id. If there is none, stores it. */
    private OpenPlan openOrCreate(Plan plan, UnaryOperator<Plan> beforeStoring) {
        Plan priced = withItsPrices(plan);
        List<Revision> namesakes = plans().stream()
                .filter(listed -> listed.name().startsWith(plan.name()))
                .flatMap(listed -> readable(listed.id()).stream())
                .toList();
        for (Revision stored : namesakes) {
            Plan storedPriced = withItsPrices(stored.plan());
            if (storedPriced.with(copy -> copy.name(plan.name()).id(plan.id())).equals(priced)) {
                return opened(stored, storedPriced);
            }
        }
        return createPriced(beforeStoring.apply(priced));
    }

    /** A stored plan whose text is damaged must not keep out the file that would replace it. */
    private Optional<Revision> readable(long id) {
        try {
            return Optional.of(store.load(id));
        } catch (StoreException damaged) {
            return Optional.empty();
        }
    }

    /** An empty plan for the coming quarter, not yet stored. */
    public Plan blankPlan() {
        Moment now = requireNonNullElse(
                environment.now(), Moment.of(environment.clock().instant()));
        PlanPeriod quarter = PlanPeriod.quarterAfter(now.date(ZoneOffset.UTC));
        return Plan.builder(quarter.label(ZoneOffset.UTC), quarter).build();
    }

    /** Moves a plan to the deleted plans, or back. */
    public void setDeleted(long id, boolean deleted) {
        WorkspaceException.guard(() -> store.setDeleted(id, deleted));
    }

    /** Takes a plan back from the deleted plans, and opens it. */
    public OpenPlan undelete(long id) {
        setDeleted(id, false);
        return open(id);
    }

    private OpenPlan opened(Revision revision, Plan priced) {
        return new OpenPlan(this::environment, store, threads, savedWithItsPrices(revision, priced), priced);
    }

    private Plan withItsPrices(Plan plan) {
        return PriceKeeping.of(environment.inputs(plan));
    }

    /** Newer bundled prices apply from when a plan is first opened with them, so that is saved even with no edit. */
    private Revision savedWithItsPrices(Revision revision, Plan priced) {
        try {
            return priced.equals(revision.plan()) || revision.recovery() != null
                    ? revision
                    : store.save(revision, priced, "Kept its prices").orElse(revision);
        } catch (StoreException readOnly) {
            LOG.log(Level.FINE, "The prices will be saved with the first edit", readOnly);
            return revision;
        }
    }

    public Optional<String> preference(String name) {
        return WorkspaceException.guarding(() -> store.preference(name));
    }

    /** A preference that cannot be saved is not worth interrupting the user for. */
    public void setPreference(String name, String value) {
        try {
            store.setPreference(name, value);
        } catch (StoreException failure) {
            LOG.log(Level.FINE, "A preference was not saved", failure);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        store.close();
    }
}
