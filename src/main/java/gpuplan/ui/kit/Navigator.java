package gpuplan.ui.kit;

/** The ways from one screen to another. The shell, which owns the screens, provides them. */
public interface Navigator {
    void toLedger(LedgerQuery query);

    void toInspector();

    void toComparison(String workloadId);

    void toAdvisor(String workloadId);

    /** Shows the calendar with an item selected. */
    void toCalendar(String id);
}
