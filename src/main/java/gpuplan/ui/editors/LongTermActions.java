package gpuplan.ui.editors;

import gpuplan.ui.context.PlanContext;

public final class LongTermActions {
    private final PlanContext context;

    public LongTermActions(PlanContext context) {
        this.context = context;
    }

    public void newCommitment() {
        new NewItemSheets(context).newCommitment();
    }

    public void newTokenWorkload() {
        new NewItemSheets(context).newTokenWorkload();
    }

    public void newUsage() {
        new NewItemSheets(context).newUsage();
    }

    public void book(String id) {
        BookingSheet.open(context, id);
    }
}
