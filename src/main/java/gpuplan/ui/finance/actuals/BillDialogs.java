package gpuplan.ui.finance.actuals;

import gpuplan.app.bills.AssignRows;
import gpuplan.app.bills.BillWords;
import gpuplan.app.closing.CloseMonth;
import gpuplan.app.closing.ReopenMonth;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.matching.BillTotal;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.bills.Bill;
import gpuplan.model.edit.Edit;
import gpuplan.model.plan.BillRule;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FormSheet;
import java.time.YearMonth;
import java.util.List;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The page's small dialogs: removing a bill, the rules, and closing or reopening a month. */
final class BillDialogs {
    private static final double WIDTH = 560;

    private final PlanContext context;
    private final LatestOnly background;

    BillDialogs(PlanContext context) {
        this.context = context;
        background = context.background();
    }

    private BillWords words() {
        return new BillWords(context.inputs());
    }

    void keep(Bill invoice) {
        context.changeBills(
                open -> open.keepBills(List.of(invoice)), "Kept the invoice of " + words().name(invoice) + ".");
    }

    void remove(BillTotal total) {
        Bill bill = total.bill();
        String name = words().name(bill);
        String text = "Its total is " + total.total().exact() + ". This cannot be undone: to have it back, "
                + (bill.files().isEmpty() ? "type it" : "import its files") + " again. "
                + (context.plan().closing(bill.id().month()).isPresent()
                        ? "The month keeps the figures that it was closed with. To change them, reopen it."
                        : "The plan's own figures take its place.");
        Runnable remove =
                () -> context.changeBills(open -> open.removeBill(bill.id()), "Removed the bill of " + name + ".");
        context.dialogs()
                .ask(
                        "Remove the bill of " + name + "?",
                        460,
                        Nodes.paragraph(text),
                        Nodes.named("confirm", context.dialogs().closeButton("Remove", remove, "danger")));
    }

    void showRules() {
        VBox list = new VBox(
                8, Nodes.note("A row with no reservation id or tag of an item follows these rules, on every bill."));
        for (BillRule rule : context.plan().billRules()) {
            String item = rule.item().equals(AssignRows.OUTSIDE)
                    ? "Outside the plan"
                    : context.evaluation().titleOf(rule.item())
                            + (context.plan().item(rule.item()).isEmpty() ? " (deleted)" : "");
            Hyperlink remove = Nodes.link("Remove", () -> {
                context.run(AssignRows.withoutRule(rule));
                if (context.plan().billRules().isEmpty()) {
                    context.dialogs().close();
                } else {
                    showRules();
                }
            });
            list.getChildren()
                    .addAll(
                            Nodes.styled(new Region(), "hairline"),
                            Nodes.row(
                                    12,
                                    Nodes.column(Nodes.paragraph(words().rowsOf(rule))),
                                    Nodes.icon(Feather.ARROW_RIGHT),
                                    Nodes.column(Nodes.paragraph(item, "medium")),
                                    Nodes.rigid(remove)));
        }
        // As the main button it takes the focus, so that Enter does not remove the first rule.
        context.dialogs()
                .open("Rules for bill rows", 680, list, context.dialogs().closeButton("Close", () -> {}, "accent"));
    }

    /** The month's figures are worked out in the background, and the dialog opens when they are ready. */
    void close(YearMonth month, Runnable onClosed) {
        PlanningInputs inputs = context.current().inputs();
        CloseMonth closing = new CloseMonth(context.current(), month);
        String name = Dates.monthName(month);
        if (closing.refusal().isPresent()) {
            String pinned = inputs.plan().asOf() == null || month.isBefore(YearMonth.from(inputs.today()))
                    ? ""
                    : " Today is pinned to " + Dates.full(inputs.today()) + ", which Settings can change.";
            context.dialogs()
                    .tell(
                            name + " cannot be closed",
                            460,
                            Nodes.paragraph(closing.refusal().get() + pinned));
            return;
        }
        record Ready(String summary, List<String> cautions, Edit edit) {}
        background.run(() -> new Ready(closing.summary(), closing.cautions(), closing.edit()), ready -> {
            if (!context.plan().equals(inputs.plan())
                    || !context.openPlan().bills().equals(inputs.bills())) {
                close(month, onClosed);
                return;
            }
            VBox body = new VBox(12, Nodes.paragraph(ready.summary()));
            ready.cautions()
                    .forEach(caution -> body.getChildren()
                            .add(new HBox(8, Nodes.icon(Severity.WARNING), Nodes.paragraph(caution))));
            Runnable close = () -> {
                onClosed.run();
                context.apply("Close " + name, ready.edit());
            };
            String label = ready.cautions().isEmpty() ? "Close " + name : "Close it anyway";
            context.dialogs()
                    .ask(
                            "Close " + name + "?",
                            WIDTH,
                            body,
                            Nodes.named("confirm", context.dialogs().closeButton(label, close, "accent")));
        });
    }

    void reopen(YearMonth month) {
        ReopenMonth reopening = new ReopenMonth(context.inputs(), month);
        String name = Dates.monthName(month);
        if (reopening.refusal().isPresent()) {
            context.dialogs()
                    .tell(
                            name + " cannot be reopened",
                            460,
                            Nodes.paragraph(reopening.refusal().get()));
            return;
        }
        new FormSheet<>("", List.of(Field.<String>text("Reason", reason -> reason, (before, typed) -> typed)))
                .summarizing(reason -> Nodes.note(reopening.summary()))
                .open(
                        context.dialogs(),
                        "Reopen " + name + "?",
                        "Reopen " + name,
                        reason -> context.applyOrThrow("Reopen " + name, reopening.edit(reason)));
    }
}
