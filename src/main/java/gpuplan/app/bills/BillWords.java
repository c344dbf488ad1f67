package gpuplan.app.bills;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.money.Money;
import gpuplan.model.plan.BillRule;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How bills and rules read on screen. A bill may be from a provider that the plan does not know. */
public record BillWords(PlanningInputs inputs) {
    public String provider(String id) {
        return inputs.rules().providerLabel(id);
    }

    /** Such as "AWS, Jan 2027". */
    public String name(Bill bill) {
        return provider(bill.id().provider()) + ", " + Dates.month(bill.id().month());
    }

    /** What promotional credit takes off some bills; positive. */
    public static Money creditOn(Stream<Bill> bills) {
        return new Money(bills.flatMap(bill -> bill.lines().stream())
                .filter(line -> line.charge().kind() == BillCharge.Kind.CREDIT)
                .map(line -> requireNonNullElse(line.billed(), requireNonNullElse(line.effective(), BigDecimal.ZERO)))
                .reduce(BigDecimal.ZERO, BigDecimal::subtract));
    }

    /** Such as "8 Feb". */
    public String lastDay(Bill bill) {
        return Dates.lastDay(bill.through(), inputs.billingZone(bill.id().provider()));
    }

    /** From the start of its month to its last usage. */
    public String covers(Bill bill) {
        Window month = Window.of(bill.id().month(), inputs.billingZone(bill.id().provider()));
        Window used = Window.between(month.start(), bill.through());
        return days(bill.id().provider(), used.isEmpty() ? month : used);
    }

    /** Such as "11 to 13 Jan", "30 Jan to 2 Feb" or "5 Jan". */
    public String days(String provider, Window during) {
        ZoneId zone = inputs.billingZone(provider);
        String first = Dates.day(during.start(), zone);
        String last = during.isEmpty() ? first : Dates.lastDay(during.end(), zone);
        if (first.equals(last)) {
            return first;
        }
        return (during.months(zone).size() == 1
                        ? String.valueOf(during.start().atZone(zone).getDayOfMonth())
                        : first) + " to " + last;
    }

    /** The rows that a rule holds for, such as "AWS p5.48xlarge in us-west-2". */
    public String rowsOf(BillRule rule) {
        return Stream.of(
                        provider(rule.provider()),
                        rule.reservationId(),
                        rule.machine(),
                        rule.description().isEmpty() ? rule.service() : Words.quoted(rule.description()),
                        rule.region().isEmpty() ? "" : "in " + rule.region(),
                        rule.from() == null ? "" : "from " + Dates.full(rule.from()),
                        rule.to() == null ? "" : "to " + Dates.full(rule.to()))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" "));
    }
}
