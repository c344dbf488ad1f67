package gpuplan.store;

import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillId;
import gpuplan.model.bills.BillLine;
import gpuplan.model.bills.Bills;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Keyword;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The bills that the store keeps for each plan. A delivery is one transaction, so it is there whole or not at all. */
public final class BillStore {
    private static final String THIS_BILL = "plan = ? AND provider = ? AND account = ? AND month = ?";

    private final Database database;
    private final Clock clock;

    /** A plan's bills as they stood after one change. */
    public record Kept(Bills bills, long change) {}

    BillStore(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Each bill replaces those that its id overlaps. */
    public void keep(Plan plan, List<Bill> delivery) {
        database.write(() -> {
            database.query("SELECT * FROM bills WHERE plan = ?", BillStore::idOf, plan.identity()).stream()
                    .filter(old -> delivery.stream().anyMatch(bill -> bill.id().overlaps(old)))
                    .forEach(old -> delete(plan, old));
            delivery.forEach(bill -> insert(plan, bill));
            return recordChange(plan);
        });
    }

    public void remove(Plan plan, BillId id) {
        database.write(() -> {
            delete(plan, id);
            return recordChange(plan);
        });
    }

    private void delete(Plan plan, BillId id) {
        database.execute(
                "DELETE FROM bills WHERE " + THIS_BILL,
                plan.identity(),
                id.provider(),
                id.account(),
                id.month().toString());
    }

    private void insert(Plan plan, Bill bill) {
        database.execute(
                "INSERT INTO bills (plan, provider, account, month, status, through, currency, dollars_per_unit)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                plan.identity(),
                bill.id().provider(),
                bill.id().account(),
                bill.id().month().toString(),
                bill.status().id(),
                bill.through().toString(),
                bill.currency(),
                bill.dollarsPerUnit().toString());
        long billId = database.number("SELECT last_insert_rowid()");
        database.executeEach(
                "INSERT INTO bill_files VALUES (?, ?, ?)",
                IntStream.range(0, bill.files().size())
                        .mapToObj(position ->
                                List.of(billId, position, bill.files().get(position))));
        database.executeEach(
                "INSERT INTO bill_lines VALUES (?" + ", ?".repeat(20) + ")",
                IntStream.range(0, bill.lines().size())
                        .mapToObj(position ->
                                columnsOf(billId, position, bill.lines().get(position))));
    }

    private static List<?> columnsOf(long billId, int position, BillLine line) {
        BillCharge charge = line.charge();
        return Arrays.asList(
                billId,
                position,
                charge.kind().id(),
                charge.onAccelerator() ? 1 : 0,
                charge.service(),
                charge.description(),
                charge.machine(),
                charge.accelerator(),
                charge.region(),
                charge.option(),
                charge.reservationId(),
                charge.commitmentId(),
                charge.tag(),
                charge.unit(),
                line.during().start().toString(),
                line.during().end().toString(),
                text(line.quantity()),
                text(line.gpuHours()),
                text(line.billed()),
                text(line.effective()),
                line.rows());
    }

    private static @Nullable String text(@Nullable BigDecimal number) {
        return number == null ? null : number.toString();
    }

    int recordChange(Plan plan) {
        return database.execute(
                "INSERT INTO bill_changes (token, plan, changed_at) VALUES (?, ?, ?)",
                UUID.randomUUID().toString(),
                plan.identity(),
                clock.instant().truncatedTo(ChronoUnit.SECONDS).toString());
    }

    /** Grows whenever a plan's bills change; 0 if it has never had any. */
    public long lastChange(Plan plan) {
        return database.number("SELECT coalesce(max(number), 0) FROM bill_changes WHERE plan = ?", plan.identity());
    }

    /** The number of a plan's one change since an earlier one; 0 if there have been none or several. */
    public long onlyChangeSince(Plan plan, long earlier) {
        return database.number(
                "SELECT iif(count(*) = 1, max(number), 0) FROM bill_changes WHERE plan = ? AND number > ?",
                plan.identity(),
                earlier);
    }

    public Kept load(Plan plan) {
        return database.read(() -> new Kept(
                Bills.NONE.with(database.query("SELECT * FROM bills WHERE plan = ?", this::bill, plan.identity())),
                lastChange(plan)));
    }

    private static BillId idOf(ResultSet row) throws SQLException {
        return new BillId(row.getString("provider"), row.getString("account"), YearMonth.parse(row.getString("month")));
    }

    private Bill bill(ResultSet row) throws SQLException {
        long billId = row.getLong("id");
        return new Bill(
                idOf(row),
                keyword(Bill.Status.class, row.getString("status")),
                Instant.parse(row.getString("through")),
                row.getString("currency"),
                new BigDecimal(row.getString("dollars_per_unit")),
                database.texts("SELECT name FROM bill_files WHERE bill_id = ? ORDER BY position", billId),
                database.query(
                        "SELECT * FROM bill_lines WHERE bill_id = ? ORDER BY position", BillStore::line, billId));
    }

    private static BillLine line(ResultSet row) throws SQLException {
        return new BillLine(
                new BillCharge(
                        keyword(BillCharge.Kind.class, row.getString("kind")),
                        row.getBoolean("on_accelerator"),
                        row.getString("service"),
                        row.getString("description"),
                        row.getString("machine"),
                        row.getString("accelerator"),
                        row.getString("region"),
                        row.getString("option"),
                        row.getString("reservation_id"),
                        row.getString("commitment_id"),
                        row.getString("tag"),
                        row.getString("unit")),
                new Window(Instant.parse(row.getString("starts_at")), Instant.parse(row.getString("ends_at"))),
                new BigDecimal(row.getString("quantity")),
                number(row.getString("gpu_hours")),
                number(row.getString("billed")),
                number(row.getString("effective")),
                row.getLong("row_count"));
    }

    private static <K extends Enum<K> & Keyword> K keyword(Class<K> type, String id) {
        return Keyword.find(type, id).orElseThrow(IllegalArgumentException::new);
    }

    private static @Nullable BigDecimal number(@Nullable String text) {
        return text == null ? null : new BigDecimal(text);
    }

    /** When any plan's bills last changed. */
    Optional<Instant> lastChangedAt() {
        return database.texts("SELECT changed_at FROM bill_changes ORDER BY number DESC LIMIT 1").stream()
                .map(Instant::parse)
                .findFirst();
    }
}
