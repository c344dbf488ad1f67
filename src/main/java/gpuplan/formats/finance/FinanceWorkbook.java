package gpuplan.formats.finance;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerKey;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Dimension;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Exposure;
import gpuplan.engine.evaluation.Summary;
import gpuplan.engine.versions.Diff;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;

/** The finance pack as an XLSX workbook. It holds values and no formulas, so every reader shows the planner's own cents. */
public final class FinanceWorkbook {
    private FinanceWorkbook() {}

    public static byte[] write(Report report) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "GPU Planner", "1.0")) {

            SummaryTab.write(workbook, report);
            byMonth(workbook, report, "Billed", Summary.Cell::billed, Summary.Cell::billedInPeriod);
            byMonth(workbook, report, "Expensed", Summary.Cell::expensed, Summary.Cell::expensedInPeriod);
            commitments(workbook, report);
            changes(workbook, report);
            BasisTabs.assumptions(workbook, report);
            BasisTabs.prices(workbook, report);
            ledger(workbook, report);
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
        return bytes.toByteArray();
    }

    private static void byMonth(
            Workbook workbook,
            Report report,
            String name,
            Function<Summary.Cell, Total> whole,
            Function<Summary.Cell, Total> inPeriod) {
        Summary summary = report.summary();
        List<YearMonth> months = summary.months();
        Tab tab = new Tab(
                workbook,
                name,
                Stream.concat(Stream.of(30), Collections.nCopies(months.size() + 2, 20).stream())
                        .toList());
        tab.title(
                name + " by month and "
                        + Words.uncapitalized(summary.dimension().label()),
                report.subtitle());
        tab.skip();
        tab.header(Stream.<Object>concat(
                        Stream.of(summary.dimension().label(), ">In the " + report.period(), ">All months"),
                        months.stream())
                .toList());
        tab.pinHeader(1);
        for (String key : summary.keys()) {
            Summary.Cell all = summary.cell(key, null);
            tab.row(Stream.concat(
                            Stream.of(report.nameOf(key), inPeriod.apply(all), whole.apply(all)),
                            months.stream().map(month -> whole.apply(summary.cell(key, month))))
                    .toArray());
        }
        Summary.Cell all = report.everything();
        tab.total(Stream.concat(
                        Stream.of("Total", inPeriod.apply(all), whole.apply(all)),
                        months.stream().map(month -> whole.apply(summary.cell(null, month))))
                .toArray());
        tab.skip();
        tab.warning(report.caveat());
    }

    private static void commitments(Workbook workbook, Report report) {
        Tab tab = new Tab(workbook, "Commitments", List.of(30, 42, 11, 14, 20, 20, 19, 19, 19, 20, 26));
        tab.title(
                "Reservations and commitments",
                report.subtitle() + " · times in " + report.zone().getId());
        tab.skip();
        tab.header(List.of(
                "Item",
                "What is bought",
                "Status",
                "Cost center",
                "Starts",
                "Ends",
                ">Whole cost",
                ">" + Report.NON_REFUNDABLE_TODAY,
                ">" + Report.NON_REFUNDABLE_ONCE_BOOKED,
                "Free to cancel until",
                "Provider's reference"));
        tab.pinHeader(1);
        for (Exposure.Purchase purchase : report.exposure().purchases()) {
            Instant free = purchase.freeToCancelUntil();
            boolean openEnded = purchase.item() instanceof Reservation reservation && reservation.end() == null;
            tab.row(
                    purchase.title(),
                    purchase.option().title() + "\n" + purchase.size(),
                    purchase.status().label(),
                    purchase.item().costCenter(),
                    LocalDateTime.ofInstant(purchase.term().start(), report.zone()),
                    openEnded
                            ? "Open-ended"
                            : LocalDateTime.ofInstant(purchase.term().end(), report.zone()),
                    purchase.cost(),
                    purchase.today(),
                    purchase.onceBooked(),
                    free == null ? null : LocalDateTime.ofInstant(free, report.zone()),
                    purchase.reference());
        }
        if (report.exposure().spentAsItRanToday().known().signum() != 0) {
            tab.row(
                    Report.SPENT_AS_IT_RAN,
                    "Runs, tokens and other costs",
                    "",
                    "",
                    "",
                    "",
                    "",
                    report.exposure().spentAsItRanToday(),
                    report.exposure().spentAsItRanOnceBooked(),
                    "",
                    "");
        }
        tab.total(
                "Total",
                "",
                "",
                "",
                "",
                "",
                "",
                report.exposure().today(),
                report.exposure().onceBooked(),
                "",
                "");
        tab.skip();
        tab.note(
                "Whole costs are not added up: a commitment's includes the use that it covers. An open-ended reservation is costed to the end of the "
                        + report.period() + ".");
    }

    private static void changes(Workbook workbook, Report report) {
        Tab tab = new Tab(workbook, "Since the baseline", List.of(36, 56, 26, 24, 24));
        tab.title("Change since the baseline", report.subtitle());
        tab.skip();
        Report.Drift drift = report.drift().orElse(null);
        if (drift == null) {
            tab.note("No version of this plan has been frozen as approved, so there is nothing to compare it with.");
            return;
        }
        Diff diff = drift.diff();
        tab.header(List.of(
                "Change",
                "Details",
                ">Expensed in the " + report.period(),
                ">Billed in the " + report.period(),
                ">" + Report.NON_REFUNDABLE_TODAY));
        tab.pinHeader(0);
        tab.total(
                drift.baseline().name(),
                "As frozen on "
                        + Dates.full(LocalDate.ofInstant(drift.baseline().frozenAt(), report.zone())),
                diff.before().expensed(),
                diff.before().billed(),
                diff.before().committed());
        for (Diff.Change change : diff.changes()) {
            tab.row(
                    change.title(),
                    change.details(),
                    Tab.change(change.effect().expensed()),
                    Tab.change(change.effect().billed()),
                    Tab.change(change.effect().committed()));
        }
        tab.total(
                "The plan now",
                "",
                diff.after().expensed(),
                diff.after().billed(),
                diff.after().committed());
        tab.row(
                "Whole change",
                Words.count(diff.changes().size(), "change"),
                Tab.change(diff.whole().expensed()),
                Tab.change(diff.whole().billed()),
                Tab.change(diff.whole().committed()));
        tab.skip();
        tab.note("The changes are made in this order, each on top of those above it, so they add up exactly.");
    }

    /** A bare table from the first cell, so that it filters and pivots. */
    private static void ledger(Workbook workbook, Report report) {
        Evaluation evaluation = report.evaluation();
        Ledger ledger = evaluation.ledger();
        Rulebook rules = evaluation.inputs().catalog().rules();
        Tab tab = new Tab(
                workbook,
                "Ledger",
                List.of(12, 14, 18, 18, 32, 34, 14, 18, 32, 32, 12, 12, 15, 15, 15, 18, 18, 18, 18, 100, 30));
        tab.header(List.of(
                "Month",
                "Fiscal quarter",
                "Cost center",
                "Team",
                "Workload",
                "Item",
                "Cloud",
                "Region",
                "Option",
                "Machine",
                "Status",
                "Charge",
                ">GPU-hours",
                ">Rate per node-hour",
                "Price date",
                ">Billed",
                ">Expensed",
                ">Billed in the " + report.period(),
                ">Expensed in the " + report.period(),
                "Arithmetic",
                "Commitment"));
        tab.pinHeader(1);
        for (LedgerRow row : ledger.rows()) {
            LedgerKey key = row.key();
            Offering offering = key.offering();
            Price price = row.price();
            BigDecimal gpuHours = row.gpuHours();
            tab.row(
                    row.month(),
                    report.plan().fiscalQuarter(row.month()),
                    key.costCenter(),
                    key.team(),
                    key.workload().isEmpty() ? "" : evaluation.titleOf(key.workload()),
                    evaluation.titleOf(key.item()),
                    key.cloud().isEmpty() ? "" : Dimension.CLOUD.nameOf(key.cloud(), rules),
                    offering.region(),
                    rules.find(offering.option()).map(BuyingOption::title).orElse(""),
                    offering.machine(),
                    Keyword.find(Status.class, key.status()).map(Status::label).orElse(""),
                    key.charge().label(),
                    gpuHours == null ? null : new Tab.Formatted(gpuHours, "#,##0.00"),
                    Tab.rate(row.rate()),
                    price == null ? null : price.asOf(),
                    row.billedTotal(),
                    row.expensedTotal(),
                    ledger.billedInPeriod(row),
                    ledger.expensedInPeriod(row),
                    row.arithmetic(),
                    ledger.commitmentOf(row).isEmpty() ? "" : evaluation.titleOf(ledger.commitmentOf(row)));
        }
        tab.filter();
    }
}
