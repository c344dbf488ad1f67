package gpuplan.workspace;

import java.util.Optional;

/** The workspace, with its last plan read and evaluated. That needs no window, so it can be done while one is starting. */
public record Resumed(Workspace workspace, Optional<OpenPlan> lastPlan) {
    /** Empty if the store or the plan cannot be read. Opening them in the ordinary way then says why. */
    public static Optional<Resumed> attempt(Environment environment, Threads threads) {
        Workspace workspace;
        try {
            workspace = new Workspace(environment, threads);
        } catch (WorkspaceException unusable) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Resumed(workspace, workspace.openLast()));
        } catch (WorkspaceException unreadable) {
            workspace.close();
            return Optional.empty();
        }
    }
}
