package gpuplan.app.workspace;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.PriceKeeping;
import gpuplan.formats.BadInputException;
import gpuplan.formats.planfile.PlanFileSize;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Moment;
import gpuplan.store.PlanEntry;
import gpuplan.store.PlanStore;
import gpuplan.store.Revision;
import gpuplan.store.StoreException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The user's plans and preferences. Its methods throw {@link WorkspaceException} where the store or a file fails them. */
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
        static Listed of(PlanEntry entry) {
            return new Listed(entry.id(), entry.name(), entry.period(), entry.savedAt());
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

    /** In the background. A backup that fails is tried again each time, but logged and warned of only once until one succeeds. */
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
        return list(false);
    }

    public List<Listed> deletedPlans() {
        return list(true);
    }

    private List<Listed> list(boolean deleted) {
        return WorkspaceException.guarding(store::entries).stream()
                .filter(entry -> entry.deleted() == deleted)
                .map(Listed::of)
                .toList();
    }

    public OpenPlan open(long id) {
        return opened(WorkspaceException.guarding(() -> store.load(id)));
    }

    /**
     * Reads and evaluates a plan in the background.
     *
     * @param source calls {@link #open}, {@link #create} or one of the like
     */
    public Opening inBackground(Supplier<OpenPlan> source, Opening.Listener listener) {
        Opening opening = new Opening(threads.foreground(), source, listener);
        opening.startOn(threads.evaluating().get());
        return opening;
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

    /** Stores a new plan, under a name of its own, and opens it. */
    public OpenPlan create(Plan plan) {
        return create(plan, UnaryOperator.identity());
    }

    /** The same for a plan that begins here. It gets an id of its own, so that no plan of the same name elsewhere shares its reminders. */
    public OpenPlan begin(Plan plan) {
        return create(
                plan, named -> named.with(copy -> copy.id(UUID.randomUUID().toString())));
    }

    private OpenPlan create(Plan plan, UnaryOperator<Plan> identified) {
        return opened(WorkspaceException.guarding(
                () -> store.create(identified.apply(PlanNames.distinct(withItsPrices(plan), store.entries())))));
    }

    public OpenPlan duplicate(Plan plan) {
        return begin(PlanNames.copyOf(plan, "copy", List.of()));
    }

    /** Opens a plan file as a stored plan. A file that is already stored, unchanged, is not stored again. */
    public OpenPlan importFile(Path file) {
        return openOrCreate(
                WorkspaceException.guarding(() -> {
                    Plan plan = environment.planReader().read(file);
                    // A file with no spaces or line breaks can be within the limit, and its plan's own file beyond it.
                    new PlanFileSize().of(plan).excess().ifPresent(excess -> {
                        throw new BadInputException(file.toString(), "", excess);
                    });
                    return plan;
                }),
                this::create);
    }

    public OpenPlan openSample(Sample sample) {
        return openOrCreate(sample.read(environment.planReader()), this::begin);
    }

    /** A stored plan may have been given another name and id than the same plan has in its file. */
    private OpenPlan openOrCreate(Plan plan, Function<Plan, OpenPlan> create) {
        for (Listed listed : plans()) {
            if (listed.name().startsWith(plan.name())) {
                Optional<Revision> same = readable(listed.id())
                        .filter(stored -> withItsPrices(stored.plan())
                                .with(copy -> copy.name(plan.name()))
                                .with(copy -> copy.id(plan.id()))
                                .equals(withItsPrices(plan)));
                if (same.isPresent()) {
                    return opened(same.get());
                }
            }
        }
        return create.apply(plan);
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
        WorkspaceException.guarding(() -> {
            store.setDeleted(id, deleted);
            return deleted;
        });
    }

    private OpenPlan opened(Revision revision) {
        return new OpenPlan(this::environment, store, threads, savedWithItsPrices(revision));
    }

    private Plan withItsPrices(Plan plan) {
        return PriceKeeping.of(environment.inputs(plan));
    }

    /** A newer bundled list applies from the first time that a plan is opened with it, so that moment is saved even if nothing is edited. */
    private Revision savedWithItsPrices(Revision revision) {
        Plan kept = withItsPrices(revision.plan());
        try {
            return kept.equals(revision.plan()) || revision.recovery() != null
                    ? revision
                    : store.save(revision, kept, "Kept its prices").orElse(revision);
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
