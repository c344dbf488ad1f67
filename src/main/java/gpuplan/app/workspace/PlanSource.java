package gpuplan.app.workspace;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.model.util.Lists;
import gpuplan.store.PlanStore;
import gpuplan.store.Recovery;
import gpuplan.store.Revision;
import gpuplan.store.StoreException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds the plan that a command names: a file, or failing that a stored plan. */
public final class PlanSource {
    private PlanSource() {}

    /**
     * Reads the plan. A stored plan comes with its bills. A file comes with none, so that it gives the same figures anywhere.
     *
     * @param warnings is told if the plan was read in spite of damage
     * @throws BadInputException if there is no such plan, or it cannot be read
     */
    public static PlanningInputs read(Environment environment, String fileOrName, Consumer<String> warnings) {
        Optional<Path> file = fileOf(fileOrName);
        if (file.isPresent()) {
            return environment.inputs(environment.planReader().read(file.get()));
        }
        if (!Files.exists(environment.storeFile())) {
            throw missing(fileOrName);
        }
        try (PlanStore store = environment.openStore()) {
            List<Workspace.Listed> named = Lists.without(
                    Workspace.Listed.in(store, false), plan -> !plan.name().equals(fileOrName));
            if (named.size() > 1) {
                throw new BadInputException(
                        fileOrName, "", named.size() + " stored plans have this name. Rename one in the workbench.");
            }
            if (named.isEmpty()) {
                throw missing(fileOrName);
            }
            Revision revision = store.load(named.get(0).id());
            Recovery recovery = revision.recovery();
            if (recovery != null) {
                warnings.accept(recovery.explain(fileOrName, environment.clock().getZone()));
            }
            return environment
                    .inputs(revision.plan())
                    .with(store.bills().load(revision.plan()).bills());
        } catch (StoreException unusable) {
            throw new BadInputException(
                    fileOrName,
                    "",
                    "There is no such file, and a stored plan cannot be read. " + unusable.getMessage());
        }
    }

    /** The file that a command's argument names. Empty for a stored plan. */
    public static Optional<Path> fileOf(String fileOrName) {
        try {
            return Optional.of(Path.of(fileOrName)).filter(Files::exists);
        } catch (InvalidPathException onlyAName) {
            return Optional.empty();
        }
    }

    private static BadInputException missing(String fileOrName) {
        return new BadInputException(fileOrName, "", "There is no such file, and no stored plan has this name.");
    }
}
