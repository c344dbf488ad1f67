package gpuplan.engine.matching;

import static gpuplan.Fixtures.at;

import gpuplan.Fixtures;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillCharge.Kind;
import gpuplan.model.bills.BillId;
import gpuplan.model.bills.BillLine;
import gpuplan.model.bills.Bills;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;

/** Small bills for 2027. Times are as in {@link Fixtures#at}. */
final class SmallBills {
    static final BillCharge P5 = BillCharge.builder(Kind.USAGE)
            .onAccelerator(true)
            .service("AmazonEC2")
            .machine("p5.48xlarge")
            .region("us-east-2")
            .option("aws-on-demand")
            .build();
    static final BillCharge STORAGE =
            BillCharge.builder(Kind.USAGE).service("AmazonS3").build();

    private SmallBills() {}

    static BillLine line(BillCharge charge, String from, String to, double dollars) {
        return line(charge, from, to, dollars, dollars);
    }

    static BillLine line(BillCharge charge, String from, String to, Double billed, Double effective) {
        Window during = new Window(at(from), at(to));
        boolean hasGpus = charge.kind() == Kind.USAGE && !(charge.machine() + charge.accelerator()).isEmpty();
        return new BillLine(
                charge,
                during,
                BigDecimal.ONE,
                hasGpus ? BigDecimal.valueOf(8 * during.length().toHours()) : null,
                billed == null ? null : BigDecimal.valueOf(billed),
                effective == null ? null : BigDecimal.valueOf(effective),
                1);
    }

    /** AWS's, for all of a month. */
    static Bill aws(int month, BillLine... lines) {
        return bill("aws", "1", month, Bill.Status.FINAL, lines);
    }

    static Bill bill(String provider, String account, int month, Bill.Status status, BillLine... lines) {
        YearMonth invoiced = YearMonth.of(2027, 1).plusMonths(month - 1L);
        return new Bill(
                new BillId(provider, account, invoiced),
                status,
                Window.of(invoiced, ZoneOffset.UTC).end(),
                "USD",
                BigDecimal.ONE,
                List.of(),
                List.of(lines));
    }

    /** On 5 March. */
    static Evaluation held(Plan plan, Bill... bills) {
        return Evaluation.of(
                new PlanningInputs(plan, Fixtures.CATALOG, at("03-05T00:00"), Bills.NONE.with(List.of(bills))));
    }
}
