package gpuplan.app.workspace;

import gpuplan.app.imports.Import;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.feeds.PriceFeeds;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.rules.Provider;
import gpuplan.model.util.Lists;
import gpuplan.providers.tools.FeedException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/** Fetches list prices for some regions. It changes nothing, and gives an import for the user to look at first. */
public final class PriceRefresh {
    private PriceRefresh() {}

    /** The providers that have a feed. */
    public static List<Provider> providers(Catalog catalog) {
        return PriceFeeds.providers(catalog);
    }

    /** The regions that have a feed. */
    public static List<String> regions(Catalog catalog) {
        return PriceFeeds.regions(catalog);
    }

    /** Those of them that a plan uses or allows. */
    public static List<String> regionsInUse(Evaluation evaluation) {
        Set<String> used = new HashSet<>(evaluation.plan().regions());
        evaluation.ledger().rows().forEach(row -> used.add(row.key().offering().region()));
        return Lists.without(regions(evaluation.inputs().catalog()), region -> !used.contains(region));
    }

    /** Empty if it was no longer wanted. Throws {@link WorkspaceException} if any part fails. */
    public static Optional<Import> fetch(
            List<String> regions, PlanningInputs inputs, BiConsumer<Double, String> progress, BooleanSupplier wanted) {
        try {
            return Optional.of(new Import.Rates(
                    PriceFeeds.usual().fetch(regions, inputs.catalog(), inputs.today(), progress, wanted),
                    "GCP's prices, and AWS's for blocks and spot, have no public feed."));
        } catch (CancellationException cancelled) {
            return Optional.empty();
        } catch (FeedException failure) {
            throw new WorkspaceException(failure);
        }
    }
}
