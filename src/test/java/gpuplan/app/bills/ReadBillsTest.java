package gpuplan.app.bills;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.Fixtures;
import gpuplan.formats.BadInputException;
import gpuplan.formats.bills.Delivery;
import gpuplan.formats.bills.Delivery.PassedOver;
import gpuplan.formats.bills.Delivery.Progress;
import gpuplan.formats.bills.RateNeededException;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillCharge.Kind;
import gpuplan.model.bills.BillId;
import gpuplan.model.bills.BillLine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.duckdb.DuckDBDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every row here is made up. */
class ReadBillsTest {
    private static final String HEADER = "BilledCost,BillingAccountId,BillingCurrency,BillingPeriodStart,"
            + "ChargePeriodStart,ChargePeriodEnd,ProviderName,ChargeCategory,ChargeDescription,ResourceId\n";

    @TempDir
    Path folder;

    /** Hours of January on one disk, at 10 cents each. */
    private static String hours(int from, int to) {
        Instant first = Instant.parse("2027-01-01T00:00:00Z");
        return IntStream.range(from, to)
                .mapToObj(hour -> "0.10,7,USD,2027-01-01," + first.plusSeconds(hour * 3600L) + ","
                        + first.plusSeconds((hour + 1) * 3600L) + ",Acme,Usage,Disk,disk-1\n")
                .collect(Collectors.joining("", HEADER, ""));
    }

    @Test
    void sumsExactlyByDayAndKeepsNoDetailOfWhatIsNotOnAnAccelerator() throws IOException {
        write("bill.csv", hours(0, 30).replaceFirst("Disk", "Backup") + "  \n");

        Bill bill = read().bills().get(0);

        assertThat(bill.id()).isEqualTo(new BillId("Acme", "7", YearMonth.of(2027, 1)));
        assertThat(bill.through()).isEqualTo("2027-01-02T06:00:00Z");
        assertThat(bill.status()).isEqualTo(Bill.Status.MAY_CHANGE);
        assertThat(bill.lines())
                .extracting(BillLine::rows, BillLine::billed, BillLine::effective)
                .containsExactly(tuple(24L, new BigDecimal("2.4"), null), tuple(6L, new BigDecimal("0.6"), null));
    }

    @Test
    void twoDownloadsOfOneExportAreNotPartsOfOneDelivery() throws IOException {
        String part = "data/BILLING_PERIOD=2027-01/cur-00001.csv";
        for (String download : List.of("cur/", "cur (1)/")) {
            write(
                    download + "metadata/BILLING_PERIOD=2027-01/cur-Manifest.json",
                    "{\"dataFiles\": [\"s3://b/cur/" + part + "\"]}");
            write(download + part, hours(0, 20));
        }
        assertThat(billed(read())).isEqualByComparingTo("2");

        write("cur (1)/" + part, hours(0, 50));
        assertRefused("deliveries of one month");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"\"exportConfig\": {\"resourceId\": \"/subscriptions/%s/exports/daily\"}", "\"account\": \"%s\""})
    void twoAccountsExportsOfOneNameDoNotReplaceEachOther(String owner) throws IOException {
        for (String account : List.of("7", "8")) {
            write(
                    account + "/manifest.json",
                    "{" + owner.formatted(account)
                            + ", \"runInfo\": {\"submittedTime\": \"2027-02-0" + account + "\"},"
                            + " \"blobs\": [{\"blobName\": \"daily/20270101-20270131/run/part.csv\"}]}");
            write(account + "/part.csv", hours(0, 5).replace(",7,", "," + account + ","));
        }

        assertThat(read().bills()).extracting(bill -> bill.id().account()).containsExactly("7", "8");
    }

    @Test
    void anAwsAccountKeepsTheLeadingZeroThatASpreadsheetDropped() throws IOException {
        write("bill.csv", hours(0, 1).replace(",7,", ",12345678901,").replace("Acme", "AWS"));
        assertThat(read().bills().get(0).id().account()).isEqualTo("012345678901");

        write(
                "bill.csv",
                "bill/PayerAccountId,lineItem/UsageStartDate,lineItem/UnblendedCost\n12345678901,2027-01-05,1\n");
        assertThat(read().bills().get(0).id().account()).isEqualTo("012345678901");
    }

    @ParameterizedTest
    @CsvSource({"user:gpuplan-item, tune", "acme/gpuplan-item, tune", "GPUPlan-Item, tune", "old-gpuplan-item, ''"})
    void theTagMayHaveANamespaceButNoOtherPrefix(String key, String tag) throws IOException {
        write("bill.csv", hours(0, 1).replace("ResourceId", "Tags").replace("disk-1", "{'" + key + "': 'tune'}"));

        assertThat(read().bills().get(0).lines().get(0).charge().tag()).isEqualTo(tag);
    }

    @Test
    void addsUpPartsInEveryContainerAndCountsACopyOnce() throws IOException {
        write("a.csv", "\uFEFF" + hours(0, 10).replace("\n0.10", "\n\uFEFF0.10"));
        write("deeper/b.csv.gz", gzip(hours(10, 20)));
        write("deeper/copy of b.csv", hours(10, 20));
        write("c.zip", zip("inner.zip", zip("c.csv", hours(20, 30).getBytes(UTF_8))));
        String record = """
                {"BilledCost": 1e-1, "BillingAccountId": "7", "BillingCurrency": "USD", "ProviderName": "Acme",
                 "ChargePeriodStart": "2027-01-%s 00:00:00 UTC", "ChargePeriodEnd": "2027-01-21"}""";
        write("d.json", "[" + record.formatted("10") + "," + record.formatted("11") + "]");
        write("e.jsonl", record.formatted("12") + "\n" + record.formatted("13") + "\n");
        write("notes.txt", "From \"finance");
        write(".DS_Store", "");

        Delivery delivery = read();

        assertThat(billed(delivery)).isEqualByComparingTo("3.4");
        assertThat(delivery.bills().get(0).rows()).isEqualTo(34);
        assertThat(delivery.passedOver())
                .extracting(passed -> Path.of(passed.file()).getFileName().toString())
                .containsExactly("copy of b.csv", "notes.txt");
    }

    @Test
    void readsWhatASpreadsheetSaved() throws IOException {
        String european = hours(0, 3).replace(',', ';').replace(";2027-01-01;", ";01.01.2027;");
        write("bill.csv", european.replaceFirst("0\\.10", "1.320,96").replaceFirst("0\\.10", "-0,125"));
        assertThat(billed(read())).isEqualByComparingTo("1320.935");

        write("bill.csv", hours(0, 3).replace(',', '\t'));
        assertThat(billed(read())).isEqualByComparingTo("0.3");

        write("bill.csv", hours(0, 3).replace("0.10", "\"1,320\""));
        assertRefused("is not a number.");

        write("bill.csv", european.replace(";7;", ";1,11122E+11;"));
        assertRefused("A spreadsheet has shortened the account's number");
    }

    @Test
    void readsEveryMemberOfAGzipFile() throws IOException {
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        both.write(gzip(hours(0, 5)));
        both.write(gzip(hours(5, 9).substring(HEADER.length())));
        write("bill.csv.gz", both.toByteArray());

        assertThat(billed(read())).isEqualByComparingTo("0.9");
    }

    @Test
    void readsNestedParquetUnderANameThatIsNeitherSqlNorAPattern() throws IOException, SQLException {
        Path made = folder.resolve("made");
        try (Connection duck = new DuckDBDriver().connect("jdbc:duckdb:", new Properties());
                Statement statement = duck.createStatement()) {
            for (String tags : List.of("MAP {'gpuplan-item': 'a'}", "[{'key': 'gpuplan-item', 'value': 'b'}]")) {
                statement.execute("""
                        COPY (SELECT 0.1::DOUBLE AS BilledCost, 0.25::DECIMAL(38, 18) AS EffectiveCost,
                          {'Currency': 'USD'} AS Billing, 'Acme' AS ProviderName, %s AS Tags,
                          TIMESTAMP '2027-01-05 10:00:00' AS ChargePeriodStart,
                          TIMESTAMPTZ '2027-01-05 13:00:00+02' AS ChargePeriodEnd FROM range(3))
                        TO '%s' (FORMAT parquet)""".formatted(tags, made));
                Files.move(made, folder.resolve(tags.startsWith("MAP") ? "it's 1.parquet" : "it's [1].parquet"));
            }
        }

        assertThat(read().bills().get(0).lines())
                .extracting(line -> line.charge().tag(), BillLine::billed, BillLine::effective)
                .containsExactly(
                        tuple("a", new BigDecimal("0.3"), new BigDecimal("0.75")),
                        tuple("b", new BigDecimal("0.3"), new BigDecimal("0.75")));
        assertThat(read().bills().get(0).through()).isEqualTo("2027-01-05T11:00:00Z");

        byte[] whole = Files.readAllBytes(folder.resolve("it's 1.parquet"));
        write("it's 1.parquet", Arrays.copyOf(whole, whole.length - 20));
        assertRefused("it's 1.parquet: The Parquet file is damaged or cut short.");
    }

    @Test
    void refusesTwoDeliveriesOfAMonthButNotTwoMachinesThatCostTheSame() throws IOException {
        write("first.csv", hours(0, 20));
        write("second.csv", hours(0, 20).replace("disk-1", "disk-2"));
        assertThat(billed(read())).isEqualByComparingTo("4");

        write("second.csv", hours(0, 200));
        assertRefused("different deliveries of one month");
    }

    @Test
    void followsTheLatestManifestAndRefusesItIfAPartIsMissing() throws IOException {
        String month = "report/20270101-20270201/";
        String older = "{\"reportKeys\": [\"" + month + "old/r-1.csv.gz\"]}";
        String latest = "{\"reportKeys\": [\"" + month + "new/r-1.csv.gz\", \"" + month + "new/r-2.csv.zip\"]}";
        write(month + "old/r-Manifest.json", older);
        write(month + "old/r-1.csv.gz", gzip(hours(0, 10)));
        write(month + "new/r-Manifest.json", latest);
        write(month + "new/r-1.csv", hours(0, 20));
        write(month + "new/r-2.csv.zip", zip("r.csv", hours(20, 50).getBytes(UTF_8)));
        assertRefused("are of two deliveries of one month");

        write(month + "r-Manifest.json", latest);
        assertThat(billed(read())).isEqualByComparingTo("5");
        assertThat(read().passedOver())
                .extracting(PassedOver::reason)
                .contains("A later delivery of its month replaces it.");

        Files.delete(folder.resolve(month + "new/r-1.csv"));
        assertRefused("The bill would be too low without r-1.csv.gz");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.10,       | ten,         | line 2, BilledCost: "ten" is not a number.
            0.10,       | 1e999999,    | line 2, BilledCost: "1e999999" is too large a number.
            0.10,       | 1e15,        | line 2: The amount 1,000,000,000,000,000 is too large
            01T01:00    | 32T01:00     | line 2, ChargePeriodEnd: There is no such time
            01T00:00    | 09T00:00     | line 2, ChargePeriodEnd: The end comes before the start.
            2027-01-01, | 01/02/2027,  | line 2, BillingPeriodStart: "01/02/2027" is not a date
            2027-01-01, | 1027-01-01,  | line 2: The number must be from
            ,disk-1     | ''           | line 2: The row has 9 cells and the header has 10.
            ,Disk       | ,"Disk       | line 2: A quotation mark
            Usage       | Gift         | line 2, ChargeCategory: "Gift" is not Usage
            USD         | dollars      | line 2: "DOLLARS" is not a currency's code
            """)
    void aRowThatCannotBeReadRefusesTheWholeDelivery(String right, String wrong, String message) throws IOException {
        write("good.csv", hours(5, 9));
        write("wrong.csv", hours(0, 3).replaceFirst(right, wrong));

        assertRefused("wrong.csv, " + message);
    }

    @Test
    void refusesWhatIsCutShortOrDamaged() throws IOException {
        byte[] gzipped = gzip(hours(0, 700));
        write("bill", Arrays.copyOf(gzipped, gzipped.length - 9));
        assertRefused("bill: The file is damaged or cut short.");

        write("bill", "[{\"BilledCost\": 1,\n\"Charge");
        assertRefused("bill, line 2: The JSON is damaged or cut short.");

        write("bill", hours(0, 1).replace("Disk", "x".repeat(200_000)));
        assertRefused("100,000 characters in a cell");

        Files.delete(folder.resolve("bill"));
        byte[] zipped = zip("bill.csv", hours(0, 3).getBytes(UTF_8));
        zipped[new String(zipped, ISO_8859_1).indexOf("0.10")] = '9';
        write("bill.zip", zipped);
        assertRefused("bill.csv: The file is damaged or cut short.");
    }

    @Test
    void refusesABomb() throws IOException {
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        bomb.write(gzip(HEADER));
        byte[] member = gzip(hours(0, 1).substring(HEADER.length()).replace("disk-1", "x".repeat(90_000)));
        for (int copies = 0; copies < 10_000; copies++) {
            bomb.write(member);
        }
        write("bomb.zip", zip("bomb.csv.gz", bomb.toByteArray()));
        assertRefused("bomb.csv.gz: It unpacks to more than the limit of 200 times its size.");

        // The unpacked size is 24 bytes into an entry of the archive's directory.
        byte[] zipped = zip("bomb.csv", new byte[10]);
        zipped[new String(zipped, ISO_8859_1).indexOf("PK\1\2") + 24 + 3] = 0x7f;
        write("bomb.zip", zipped);
        assertRefused("bomb.zip: It unpacks to more than the limit of 200 times its size.");
    }

    @Test
    void aSummaryThatNamesNoAccountGivesWayToTheAccountsOwnBill() throws IOException {
        write("all.csv", hours(0, 5).replace(",7,", ",,"));
        write("one.csv", hours(0, 7));

        assertThat(billed(read())).isEqualByComparingTo("0.7");
        assertThat(read().passedOver())
                .extracting(PassedOver::reason)
                .containsExactly("Its rows for 2027-01 name no account, and would count twice beside one.csv.");
    }

    @Test
    void anotherCurrencyNeedsTheUsersRate() throws IOException {
        write("bill.csv", hours(0, 30).replace("USD", "EUR"));

        assertThatThrownBy(this::read).isInstanceOf(RateNeededException.class).hasMessageContaining("is in EUR");
        assertThat(billed(ReadBills.read(
                        List.of(folder), Fixtures.CATALOG, Map.of("EUR", new BigDecimal("1.08")), Progress.NONE)))
                .isEqualByComparingTo("3.24");
    }

    @Test
    void tellsItsProgressAndStopsWhenCancelled() throws IOException {
        write("a.csv", hours(0, 300));
        write("b.csv", hours(300, 600));
        List<Double> shares = new ArrayList<>();

        ReadBills.read(List.of(folder), Fixtures.CATALOG, Map.of(), (share, rows) -> shares.add(share));

        assertThat(shares).isSorted().contains(0.5).endsWith(1.0);
        assertThatThrownBy(
                        () -> ReadBills.read(List.of(folder), Fixtures.CATALOG, Map.of(), (share, rows) -> rows == 0))
                .isInstanceOf(CancellationException.class);
    }

    @Test
    void tellsABillFromASheetOfRequests() throws IOException {
        write("requests.csv", "Name,GPU type,GPUs,Hours\nTune,H100,8,10\n");
        assertRefused("requests.csv: It is not a billing export");
        write("bill.csv", "January\n\n" + hours(0, 1));

        assertThat(ReadBills.looksLikeBill(folder.resolve("bill.csv"), Fixtures.CATALOG))
                .isTrue();
        assertThat(ReadBills.looksLikeBill(folder.resolve("requests.csv"), Fixtures.CATALOG))
                .isFalse();
    }

    @Test
    void readsTheColumnsOfLaterFocusVersions() throws IOException {
        write("bill.csv", """
                BilledCost,EffectiveCost,BillingCurrency,BillingPeriodStart,ChargePeriodStart,ChargePeriodEnd,\
                ServiceProviderName,InvoiceIssuerName,InvoiceId,ChargeCategory,ChargeDescription,PricingQuantity,\
                PricingUnit,CapacityReservationId,CapacityReservationStatus,Tags
                900,0,USD,2026-12-31T15:00:00Z,2027-01-01,2027-01-31,"CoreWeave, Inc.",,7,Purchase,H100,1,Count,r/r-1,,
                0,600,USD,2027-01-01,2027-01-02,2027-01-03,CoreWeave,,7,Usage,H100,200,GPU-Hours,r/r-1,Used,\
                "{""user:gpuplan-item"": ""tune""}"
                0,300,USD,2027-01-01,2027-01-03,2027-01-04,CoreWeave,,7,Usage,H100,100,GPU-Hours,r/r-1,Unused,NULL
                5,5,USD,2027-01-01,2027-01-04,2027-02-01,A Seller,CoreWeave,7,Tax,VAT on H100,,,,,
                """);

        Bill bill = read().bills().get(0);

        assertThat(bill.id()).isEqualTo(new BillId("coreweave", "", YearMonth.of(2027, 1)));
        assertThat(bill.status()).isEqualTo(Bill.Status.FINAL);
        assertThat(bill.through()).isEqualTo("2027-01-04T00:00:00Z");
        assertThat(bill.lines())
                .extracting(
                        line -> line.charge().kind(),
                        line -> line.charge().accelerator(),
                        line -> line.charge().reservationId(),
                        line -> line.charge().tag(),
                        BillLine::gpuHours)
                .containsExactly(
                        tuple(Kind.PREPAID_FEE, "H100", "r-1", "", null),
                        tuple(Kind.USAGE, "H100", "r-1", "tune", new BigDecimal("200")),
                        tuple(Kind.UNUSED, "H100", "r-1", "", new BigDecimal("100")),
                        tuple(Kind.TAX, "", "", "", null));
    }

    @Test
    void aReservationThatIsOnlyTheResourceOfARowStillGivesItsId() throws IOException {
        write(
                "bill.csv",
                hours(0, 2)
                        .replaceFirst("disk-1", "arn:aws:ec2:us-east-2:7:capacity-reservation/cr-1")
                        .replaceFirst("disk-1", "/capacityReservationGroups/g/capacityReservations/held"));

        assertThat(read().bills().get(0).lines())
                .extracting(
                        line -> line.charge().reservationId(),
                        line -> line.charge().kind())
                .containsExactly(tuple("cr-1", Kind.USAGE), tuple("held", Kind.UNUSED));
    }

    private Delivery read() {
        return ReadBills.read(List.of(folder), Fixtures.CATALOG, Map.of(), Progress.NONE);
    }

    private void assertRefused(String message) {
        assertThatThrownBy(this::read).isInstanceOf(BadInputException.class).hasMessageContaining(message);
    }

    private static BigDecimal billed(Delivery delivery) {
        assertThat(delivery.bills()).hasSize(1);
        return delivery.bills().get(0).lines().stream().map(BillLine::billed).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private void write(String name, String text) throws IOException {
        write(name, text.getBytes(UTF_8));
    }

    private void write(String name, byte[] bytes) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.write(folder.resolve(name), bytes);
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    /** Not compressed, so that a test can find a byte to damage. */
    private static byte[] zip(String name, byte[] contents) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            out.setLevel(Deflater.NO_COMPRESSION);
            out.putNextEntry(new ZipEntry(name));
            out.write(contents);
        }
        return bytes.toByteArray();
    }
}
