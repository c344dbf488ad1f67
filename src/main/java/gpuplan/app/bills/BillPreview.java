package gpuplan.app.bills;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.matching.BillTotal;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.bills.Delivery;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillId;
import gpuplan.model.money.Money;
import gpuplan.model.time.Dates;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a delivery holds and what keeping it would do, worked out before anything is kept. */
public record BillPreview(Delivery delivery, Evaluation before, Evaluation after) {

    /** Evaluates the plan twice, so call it in the background. */
    public static BillPreview of(Delivery delivery, PlanningInputs inputs) {
        return new BillPreview(
                delivery,
                Evaluation.of(inputs),
                Evaluation.of(inputs.with(inputs.bills().with(delivery.bills()))));
    }

    /** A sentence on the forecast, and on the shortfall, which can take up a difference without a trace. */
    public String effect() {
        Totals was = before.totals();
        Totals is = after.totals();
        String forecast = was.expensed().equals(is.expensed())
                ? "The forecast stays at " + is.expensed().whole()
                : "The forecast goes from " + was.expensed().whole() + " to "
                        + is.expensed().whole();
        return was.shortfall().equals(is.shortfall())
                ? forecast
                : forecast + ", as the shortfall on spend commitments goes from "
                        + was.shortfall().whole() + " to " + is.shortfall().whole();
    }

    /** The delivery's bills, as they would be matched. */
    public List<BillTotal> bills() {
        List<BillId> ids = delivery.bills().stream().map(Bill::id).toList();
        return after.ledger().actuals().bills().stream()
                .filter(total -> ids.contains(total.bill().id()))
                .toList();
    }

    private Stream<BillTotal> replacedBy(Bill bill) {
        return before.ledger().actuals().bills().stream()
                .filter(old -> bill.id().overlaps(old.bill().id()));
    }

    /** Sentences on what a bill replaces, and on anything that would surprise; "" if there is neither. */
    public String remarksOn(BillTotal total) {
        Bill bill = total.bill();
        BillWords words = new BillWords(after.inputs());
        List<String> remarks = new ArrayList<>();
        replacedBy(bill)
                .forEach(old -> remarks.add(
                        old.bill().status() == Bill.Status.TYPED_IN
                                ? "Replaces the typed invoice of " + old.total().exact() + "."
                                : "Replaces the bill of " + old.total().exact() + " through "
                                        + words.lastDay(old.bill())
                                        + (old.bill().through().isAfter(bill.through())
                                                ? ", which covers more days than this one."
                                                : ".")));
        Money credit = BillWords.creditOn(Stream.of(bill));
        if (credit.signum() > 0) {
            remarks.add("Its amounts are after " + credit.exact() + " of credits.");
        }
        if (!bill.currency().equals(Money.CURRENCY)) {
            remarks.add("Converted at " + Money.rateText(bill.dollarsPerUnit()) + " for 1 " + bill.currency() + ".");
        }
        if (!total.tellsGpus()) {
            remarks.add("It cannot tell GPUs from the rest, so the plan's own figures stand.");
        }
        if (after.plan().closing(bill.id().month()).isPresent()) {
            remarks.add("The month is closed, so any change shows as an adjustment in "
                    + Dates.month(after.plan().firstOpenMonth()) + ".");
        } else if (!after.plan().months().contains(bill.id().month())) {
            remarks.add("The month is outside the plan's period.");
        }
        return String.join(" ", remarks);
    }
}
