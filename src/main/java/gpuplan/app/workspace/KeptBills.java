package gpuplan.app.workspace;

import gpuplan.model.bills.Bill;
import gpuplan.model.bills.Bills;
import gpuplan.model.plan.Plan;
import gpuplan.model.usage.UsageHistory;
import gpuplan.store.PlanStore;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;

/** The bills that the store keeps for a plan, as a command sees them. A failure is a {@link WorkspaceException}. */
public final class KeptBills {
    private KeptBills() {}

    /** Makes no store where there is none. */
    public static Bills of(Environment environment, Plan plan) {
        if (!Files.exists(environment.storeFile())) {
            return Bills.NONE;
        }
        return WorkspaceException.guarding(() -> {
            try (PlanStore store = environment.openStore()) {
                return store.bills().load(plan).bills();
            }
        });
    }

    /** The usage history that is kept beside the bills, by accelerator. */
    public static Map<String, UsageHistory> usageOf(Environment environment, Plan plan) {
        if (!Files.exists(environment.storeFile())) {
            return Map.of();
        }
        return WorkspaceException.guarding(() -> {
            try (PlanStore store = environment.openStore()) {
                return store.usage().load(plan);
            }
        });
    }

    /** Stores a delivery, and gives all of the plan's bills. */
    public static Bills keep(Environment environment, Plan plan, List<Bill> delivery) {
        return WorkspaceException.guarding(() -> {
            try (PlanStore store = environment.openStore()) {
                store.bills().keep(plan, delivery);
                return store.bills().load(plan).bills();
            }
        });
    }
}
