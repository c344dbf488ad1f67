package gpuplan.app.workspace;

import gpuplan.model.bills.Bills;
import gpuplan.model.plan.Plan;
import gpuplan.store.BillStore;

/** An open plan's bills in memory. Reading them all is slow, so they are read again only when they may have changed. */
final class LoadedBills {
    private final BillStore store;
    private volatile BillStore.Kept kept;

    LoadedBills(BillStore store, Plan plan) {
        this.store = store;
        this.kept = WorkspaceException.guarding(() -> store.load(plan));
    }

    Bills bills() {
        return kept.bills();
    }

    /** The number of the last change to the bills or the usage history that has been taken up. */
    long change() {
        return kept.change();
    }

    boolean areBehind(Plan plan) {
        return WorkspaceException.guarding(() -> store.lastChange(plan)) != kept.change();
    }

    synchronized void reload(Plan plan) {
        if (areBehind(plan)) {
            kept = WorkspaceException.guarding(() -> store.load(plan));
        }
    }

    /** The store numbers changes to usage and to bills together. If this write is the only new one, the bills stand. */
    synchronized void changeUsage(Plan plan, Runnable write) {
        WorkspaceException.guard(write);
        long only = WorkspaceException.guarding(() -> store.onlyChangeSince(plan, kept.change()));
        if (only == 0) {
            reload(plan);
        } else {
            kept = new BillStore.Kept(kept.bills(), only);
        }
    }
}
