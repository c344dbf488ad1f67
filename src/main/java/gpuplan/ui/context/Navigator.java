package gpuplan.ui.context;

import gpuplan.app.ledger.LedgerQuery;
import gpuplan.model.scenario.Lever;
import java.nio.file.Path;
import java.util.List;

/** The ways from one screen to another, or to an import. The shell, which owns both, provides them. */
public interface Navigator {
    void toLedger(LedgerQuery query);

    void toInspector();

    void toBaselines();

    /** To the What-if screen, with these levers in place of those that it had. */
    void toScenario(List<Lever> levers);

    /** To what each budget buys. */
    void toBudgets();

    void toComparison(String workloadId);

    void toAdvisor(String workloadId);

    void toCalendar();

    /** To the calendar's "Fit a request" panel, with the keyboard in its field. */
    void toFit();

    /** To the same panel, for the unplaced work of one of the plan's workloads. */
    void toFit(String workloadId);

    void toProviders();

    /** Opens the list of problems, beside the calendar if the screen in view has no room for it. */
    void toProblems();

    /** To the card of a credit or a spend commitment, or with "" to the top of their page. */
    void toDeals(String itemId);

    void toAutoPlan();

    /** To the screen that shows an item, with the item selected. */
    void toItem(String id);

    void toActuals();

    /** To the list of actions, with one of them selected. */
    void toAction(String id);

    void toNextQuarter();

    /** Reads files and folders as bills, whatever they look like. */
    void toBillImport(List<Path> paths);

    void toFileImport();

    void toPasteImport();

    void toPriceRefresh();

    void toBundledPrices();
}
