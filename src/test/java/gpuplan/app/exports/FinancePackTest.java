package gpuplan.app.exports;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CALENDAR;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.JanuaryBills;
import gpuplan.RandomPlans;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.versions.Versions;
import gpuplan.formats.csv.CsvStyle;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillId;
import gpuplan.model.bills.Bills;
import gpuplan.model.plan.Plan;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.dhatim.fastexcel.reader.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FinancePackTest {
    private static List<String> focus(Evaluation evaluation, String... columns) {
        return Exported.csv(ExportFormat.FOCUS, evaluation, CsvStyle.COMMA).stream()
                .map(row -> Arrays.stream(columns).map(row::get).collect(Collectors.joining("|")))
                .toList();
    }

    @Test
    void aPrepaidBlockIsAPurchaseAndThenUsedOrUnused() {
        Evaluation evaluation = evaluate(
                reservations(
                        reservation("r", BLOCK, 8, "03-25T11:30", "04-08T11:30", "'rate':40,'purchased':'2027-02-10'")),
                workloads(h100s("w", 64, 312, runs(run("r", "03-25T11:30")))));
        assertThat(focus(
                        evaluation,
                        "BillingPeriodStart",
                        "ChargeCategory",
                        "ChargeFrequency",
                        "CapacityReservationStatus",
                        "PricingQuantity",
                        "BilledCost",
                        "EffectiveCost"))
                .containsExactly(
                        "2027-02-01T00:00:00Z|Purchase|One-Time||2688|107520.00|0.00",
                        "2027-03-01T00:00:00Z|Usage|Usage-Based|Used|1252|0.00|50080.00",
                        "2027-04-01T00:00:00Z|Usage|Usage-Based|Used|1244|0.00|49760.00",
                        "2027-04-01T00:00:00Z|Usage|Usage-Based|Unused|192|0.00|7680.00");
        assertThat(focus(
                        evaluation,
                        "CapacityReservationId",
                        "PricingUnit",
                        "ServiceCategory",
                        "ProviderName",
                        "ChargeClass"))
                .containsOnly("r|Node-Hours|Compute|AWS|");
    }

    /** Two nodes for 100 hours. The plan of $43.344 an hour covers one of them; the list price is $55.04. January has 744 hours. */
    @Test
    void useUnderACommitmentHasARowOfItsOwn() {
        Evaluation evaluation = evaluate(
                workloads(h100s("w", 16, 100, runs(run(VIRGINIA, "01-04T00:00")))),
                commitments(commitment("sp", "aws-compute-savings-plan", "'hourly':43.344,'payment':'partial'")));
        assertThat(focus(
                        evaluation,
                        "x_Month",
                        "ChargeCategory",
                        "PricingCategory",
                        "CommitmentDiscountId",
                        "CommitmentDiscountStatus",
                        "PricingQuantity",
                        "ListCost",
                        "BilledCost",
                        "EffectiveCost"))
                .startsWith(
                        "2027-01|Purchase|Standard|sp||372|16123.97|16123.97|0.00",
                        "2027-01|Usage|Committed|sp|Used|100|5504.00|0.00|4334.40",
                        "2027-01|Usage|Standard|||100|5504.00|5504.00|5504.00",
                        "2027-01|Purchase|Standard|sp||4380|189846.72|189846.72|0.00",
                        "2027-01|Usage|Committed|sp|Unused|644|27913.54|0.00|27913.54");
    }

    @Test
    void aDiscountSeparatesListFromContractedCostAndSpotIsDynamic() {
        assertThat(focus(
                        evaluate(
                                "'discounts':{'aws':0.1}",
                                workloads(h100s("w", 8, 100, runs(run(VIRGINIA, "01-04T00:00"))))),
                        "ListCost",
                        "ContractedCost",
                        "BilledCost"))
                .containsExactly("5504.00|4953.60|4953.60");
        assertThat(focus(
                        evaluate(workloads(h100s("w", 8, 1, runs(run(Fixtures.SPOT, "01-04T00:00"))))),
                        "PricingCategory"))
                .containsExactly("Dynamic");
    }

    /** The block cannot be cancelled. The calendar reservation can, until 30 days before its start, and the held one at any time. */
    @Test
    void theApproverSeesWhatBookingWouldMakeNonRefundable() throws IOException {
        Evaluation evaluation = evaluate(
                reservations(
                        reservation(
                                "bought", BLOCK, 1, "01-04T11:30", "01-05T11:30", "'status':'booked','fee':1000.25"),
                        reservation("draft", BLOCK, 1, "02-01T11:30", "02-02T11:30", "'fee':2000"),
                        reservation("free", CALENDAR, 1, "02-15T00:00", "02-16T00:00", "'fee':4000"),
                        reservation("held", HELD, 1, "03-01T00:00", "03-02T00:00")),
                commitments(commitment("sp", "sagemaker-savings-plan", "'hourly':1")));
        Exported.Page page = Exported.Page.of(evaluation);
        assertThat(page.figure("Non-refundable today")).isEqualTo("$1,000.25");
        assertThat(page.figure("Non-refundable once")).isEqualTo("$11,760.25");
        assertThat(page.column("What cannot be taken back", 4))
                .containsExactly("None", "None", "None", "Free until 16 Jan", "Any time");
        assertThat(page.texts("//svg/g/rect[@class='booked']")).hasSize(1);
        assertThat(page.texts("//svg/g/rect[starts-with(@class, 'draft')]")).hasSize(4);

        Row free = Exported.Book.of(evaluation)
                .between("Commitments", "Item", "Total")
                .get(3);
        assertThat(free.getCell(4).asDate()).isEqualTo(LocalDateTime.of(2027, 2, 15, 0, 0));
        assertThat(free.getCell(9).asDate()).isEqualTo(LocalDateTime.of(2027, 1, 16, 0, 0));
    }

    @Test
    void anUnknownIsNeverAZero() throws IOException {
        Evaluation evaluation = evaluate(
                "'budget':5000",
                reservations(reservation(
                        "r",
                        "'option':'aws-capacity-block','machine':'p5.48xlarge','region':'nowhere-1'",
                        1,
                        "02-01T11:30",
                        "02-02T11:30",
                        "'status':'booked'")));
        assertThat(focus(evaluation, "BilledCost", "EffectiveCost", "ListCost", "ContractedCost", "x_Complete"))
                .containsOnly("||||false");
        Exported.Book book = Exported.Book.of(evaluation);
        assertThat(List.of(
                        book.row("Summary", "Expensed in").getCellText(1),
                        book.row("Summary", "Non-refundable today").getCellText(1),
                        book.row("Expensed", "Total").getCellText(1)))
                .containsOnly("Unknown");
        assertThat(book.row("Expensed", "Total").getCell(1).getFormula())
                .isEqualTo("IF(ROUND(SUM(B5:B5),2)=0,\"Unknown\",ROUND(SUM(B5:B5),2))");
        assertThat(book.row("Summary", "Budget left").getCell(1).getDataFormatString())
                .contains("or less");
        assertThat(book.row("Summary", "The amounts are incomplete").getCellText(0))
                .contains("an item has no price");
        Exported.Page page = Exported.Page.of(evaluation);
        assertThat(List.of(page.figure("Expensed in"), page.figure("Non-refundable today")))
                .containsOnly("Unknown");
        assertThat(page.figure("Left of")).isEqualTo("At most $5,000.00");
    }

    /** One node for 100 hours at $55.04 is $5,504. */
    @Test
    void theApproverSeesBudgetsProvidersRiskAndWhereToSign() throws IOException {
        Exported.Page page = Exported.Page.of(evaluate(
                "'budget':9000,'budgets':{'Research':5000,'Serving':700}",
                workloads(h100s("w", 8, 100, "'costCenter':'Research'", runs(run(VIRGINIA, "01-04T00:00"))))));
        assertThat(page.texts("//section[header/h2='Budgets']/dl/*"))
                .containsExactly("Research", "$504.00", "over its $5,000", "Serving", "$700.00", "left of $700");
        assertThat(page.texts("//section[header/h2='By provider']/dl/*")).containsExactly("AWS", "$5,504.00", "100%");
        assertThat(page.strip("All the work done")).hasSize(5);
        assertThat(page.texts("//header[h2='All the work done']/p").get(0)).contains("assumptions");
        assertThat(page.texts("//p[@class='sign']/span")).containsExactly("Approved by", "Signature", "Date");
    }

    @Test
    void theApproverSeesTeamsAndWhatIsLockedLater() throws IOException {
        String reserved = "'option':'gcp-future-reservation','machine':'a3-highgpu-8g','region':'us-central1'";
        Exported.Page page = Exported.Page.of(evaluate(
                reservations(reservation("r", reserved, 1, "03-15T00:00", "03-20T00:00", "'fee':9000")),
                workloads(h100s("w", 8, 100, "'team':'Vision'", runs(run("r", "03-15T00:00"))))));
        assertThat(page.texts("//p[@class='line']"))
                .singleElement()
                .asString()
                .startsWith("Up to $9,000.00 more becomes non-refundable");
        assertThat(page.texts("//h2")).contains("By team");
    }

    /** One node for 100 hours in each of two months. January's two bills have $1,234.567 each that matches nothing. */
    @Test
    void withBillsEachExportSaysWhatIsActual() throws IOException {
        Evaluation planned = Fixtures.evaluateAt(
                Fixtures.at("02-10T00:00"),
                Fixtures.plan(workloads(
                        h100s(
                                "jan",
                                8,
                                100,
                                "'purchaseOrder':'PO-7','ledgerAccount':'6100'",
                                runs(run(VIRGINIA, "01-04T00:00"))),
                        h100s("feb", 8, 100, runs(run(VIRGINIA, "02-15T00:00"))))));
        Evaluation billed = Evaluation.of(planned.inputs().with(JanuaryBills.of(planned, 1)));
        String sentence =
                "The figures are the forecast: actual through 31 Jan 2027 for AWS and GCP. The rest is as planned.";

        assertThat(Exported.Book.of(planned).sheets()).doesNotContainKeys("Actuals", "Variance");
        Exported.Book book = Exported.Book.of(billed);
        assertThat(List.of("Summary", "Variance", "Cash"))
                .allSatisfy(sheet -> assertThat(book.row(sheet, "The figures").getCellText(0))
                        .isEqualTo(sentence));
        assertThat(book.row("Actuals", "Unmatched").getCell(1).asNumber()).isEqualByComparingTo("2469.14");
        assertThat(Exported.Page.of(billed).texts("//p[@class='actual']")).containsExactly(sentence);
        assertThat(Exported.csv(ExportFormat.LEDGER, billed, CsvStyle.COMMA))
                .filteredOn(row -> row.get("charge").equals("used"))
                .extracting(row -> String.join(
                        "|",
                        row.get("item"),
                        row.get("purchase_order"),
                        row.get("ledger_account"),
                        row.get("actual_through")))
                .containsExactly("jan|PO-7|6100|2027-01-31", "feb|||");
    }

    /** The two bills have $1,234.567 each that matches nothing, and $100.004 each of a credit that the plan lacks. */
    @Test
    void whatBillsAddToAPurchaseIsOnItsOwnRow() throws IOException {
        Evaluation planned = Fixtures.evaluateAt(
                Fixtures.at("02-10T00:00"),
                Fixtures.plan(reservations(reservation(
                        "r",
                        BLOCK,
                        1,
                        "01-11T11:30",
                        "01-18T11:30",
                        "'name':'Main','status':'booked','purchased':'2027-01-05'"))));
        Evaluation billed = Evaluation.of(planned.inputs().with(JanuaryBills.of(planned, 2)));
        BigDecimal onTheBill = billed.ledger().actuals().items().get(0).actual().dollars();
        assertThat(onTheBill)
                .isNotEqualByComparingTo(planned.totals().expensed().known().dollars());

        Exported.Book book = Exported.Book.of(billed);
        assertThat(List.of(6, 7, 8))
                .allSatisfy(column -> assertThat(
                                book.row("Commitments", "Main").getCell(column).asNumber())
                        .isEqualByComparingTo(onTheBill));
        assertThat(book.row("Commitments", "Already spent").getCell(7).asNumber())
                .isEqualByComparingTo("2469.14");
        assertThat(book.row("Commitments", "Credits on bills").getCell(7).asNumber())
                .isEqualByComparingTo("-200");
        assertThat(Exported.csv(ExportFormat.FOCUS, billed, CsvStyle.COMMA))
                .filteredOn(row -> row.get("ChargeCategory").equals("Credit"))
                .extracting(row -> row.get("ChargeDescription"))
                .containsOnly("Credits on bills");
    }

    @Test
    void aBillsTextStaysTextInTheWorkbook() throws IOException {
        String text = "=1+1<c r=\"A1\"><f>$1#@</f>";
        Evaluation planned = Fixtures.evaluateAt(Fixtures.at("02-10T00:00"), Fixtures.plan());
        Bill usual = JanuaryBills.of(planned, 1).all().get(0);
        Bill bill = new Bill(
                new BillId(text, "", JanuaryBills.JANUARY),
                usual.status(),
                usual.through(),
                "USD",
                BigDecimal.ONE,
                List.of(text),
                usual.lines());
        Exported.Book book = Exported.Book.of(Evaluation.of(planned.inputs().with(Bills.NONE.with(List.of(bill)))));
        assertThat(List.of(0, 9)).map(book.row("Actuals", text)::getCell).allSatisfy(cell -> {
            assertThat(cell.getFormula()).isNull();
            assertThat(cell.getText()).isEqualTo(text);
        });
    }

    private static Evaluation namedThroughout(String text) {
        Plan plan = Fixtures.plan(
                reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-08T11:30")),
                workloads(h100s("w", 8, 24.5, runs(run("r", "02-01T11:30")))));
        Plan named = plan.with(copy -> {
            copy.name(text);
            copy.reservations(List.of(plan.reservations().get(0).with(reservation -> {
                reservation.name(text);
                reservation.costCenter(text);
                reservation.providerId(text);
                reservation.account(text);
            })));
            copy.workloads(List.of(plan.workloads().get(0).with(workload -> {
                workload.name(text);
                workload.team(text);
                workload.costCenter(text);
            })));
        });
        return evaluate(named.with(copy -> copy.baselines(List.of(Versions.freeze(evaluate(plan), text)))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "=HYPERLINK(\"x\";1.5)",
                "@SUM(1,2)",
                "</text><script>alert('x')</script>",
                "]]>&amp; %s <img src=x>",
                "a;b,c\"d Größe 😀",
                ">1.50"
            })
    void usersTextStaysText(String text) throws IOException {
        Evaluation evaluation = namedThroughout(text);
        String guarded = text.startsWith("=") || text.startsWith("@") ? "'" + text : text;
        for (CsvStyle style : CsvStyle.values()) {
            assertThat(Exported.csv(ExportFormat.LEDGER, evaluation, style))
                    .extracting(row -> row.get("cost_center"))
                    .containsOnly(guarded);
            assertThat(Exported.csv(ExportFormat.SUMMARY, evaluation, style))
                    .extracting(row -> row.get("cost_center"))
                    .containsOnly(guarded);
            assertThat(Exported.csv(ExportFormat.FOCUS, evaluation, style))
                    .flatMap(row -> List.of(
                            row.get("x_CostCenter"), row.get("CapacityReservationId"), row.get("BillingAccountId")))
                    .containsOnly(guarded);
            assertThat(Exported.csv(ExportFormat.WORKLOADS, evaluation, style).get(0))
                    .containsEntry("Name", guarded)
                    .containsEntry("Hours", style == CsvStyle.COMMA ? "24.5" : "24,5");
        }
        Exported.Book book = Exported.Book.of(evaluation);
        assertThat(book.cells()).noneMatch(Formulas::isNotOurs);
        assertThat(book.between("Ledger", "Month", ""))
                .extracting(row -> row.getCell(2).asString())
                .containsOnly(text);
        Exported.Page page = Exported.Page.of(evaluation);
        assertThat(page.texts("//h1")).containsExactly(text);
        assertThat(page.column("By cost center", 1)).containsExactly(text);
        assertThat(page.texts("//script | //img | //link | //@src | //@href")).isEmpty();
        assertThat(Fixtures.read(Exported.text(ExportFormat.PORTABLE, evaluation, CsvStyle.COMMA))
                        .workloads())
                .isEqualTo(evaluation.plan().workloads());
    }

    @Test
    void whatXmlCannotHoldOrExcelWouldDecodeDoesNoHarm() throws IOException {
        Evaluation evaluation = namedThroughout("a" + (char) 0xFFFF + "_x0041_");
        assertThat(Exported.Page.of(evaluation).texts("//h1")).containsExactly("a\uFFFD_x0041_");
        assertThat(Exported.Book.of(evaluation).row("Summary", "a").getCellText(0))
                .isEqualTo("a\uFFFD_x005F_x0041_");
    }

    @Test
    void thePageDoesNotGrowWithThePlan() throws IOException {
        Exported.Page page = Exported.Page.of(evaluate(new RandomPlans(3).plan(80, 80)));
        assertThat(page.texts("//tbody/tr")).hasSizeLessThanOrEqualTo(18);
        assertThat(page.texts("//p[starts-with(@class, 'problem')]")).hasSize(3);
        assertThat(Integer.parseInt(page.texts("//svg/@viewBox").get(0).replaceAll(".* ", "")))
                .isLessThanOrEqualTo(248);
    }

    @Test
    void anEmptyPlanExportsInEveryFormat() {
        assertThat(ExportFormat.values())
                .allSatisfy(format -> assertThat(FirstExport.of(format, evaluate(), ExportOptions.USUAL))
                        .isNotEmpty());
    }
}
