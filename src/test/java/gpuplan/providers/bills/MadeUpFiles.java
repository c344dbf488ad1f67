package gpuplan.providers.bills;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.app.bills.ReadBills;
import gpuplan.formats.bills.Delivery;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillLine;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes and reads billing files. Every row in these tests is made up, in the shape that its provider documents. */
final class MadeUpFiles {
    private MadeUpFiles() {}

    /** Each row is {@code column=value} pairs between bars, over those that all rows have. */
    static Path csv(Path file, String everyRow, String... rows) throws IOException {
        List<Map<String, String>> records = new ArrayList<>();
        for (String row : rows) {
            Map<String, String> cells = new LinkedHashMap<>();
            Stream.of((everyRow + "|" + row).split("\\|"))
                    .map(pair -> pair.split("=", 2))
                    .forEach(pair -> cells.put(pair[0], pair[1]));
            records.add(cells);
        }
        List<String> header = records.stream()
                .flatMap(cells -> cells.keySet().stream())
                .distinct()
                .toList();
        List<String> lines = new ArrayList<>(List.of(String.join(",", header)));
        records.forEach(cells -> lines.add(header.stream()
                .map(column -> '"' + cells.getOrDefault(column, "").replace("\"", "\"\"") + '"')
                .collect(Collectors.joining(","))));
        return Files.write(file, lines);
    }

    /** With double quotes in place of single ones. */
    static String json(String text) {
        return text.replace('\'', '"');
    }

    static List<Bill> bills(Path... files) {
        return ReadBills.read(
                        List.of(files), Fixtures.CATALOG, Map.of("EUR", new BigDecimal("1.1")), Delivery.Progress.NONE)
                .bills();
    }

    static Bill bill(Path... files) {
        List<Bill> bills = bills(files);
        assertThat(bills).hasSize(1);
        return bills.get(0);
    }

    /** Billed and effective, with "?" for one that is unknown. */
    static String totals(Bill bill) {
        return total(bill, BillLine::billed) + "/" + total(bill, BillLine::effective);
    }

    private static String total(Bill bill, Function<BillLine, BigDecimal> amount) {
        return bill.lines().stream().map(amount).anyMatch(Objects::isNull)
                ? "?"
                : plain(bill.lines().stream().map(amount).reduce(BigDecimal.ZERO, BigDecimal::add));
    }

    /** Each line's kind, what it is for, its GPU-hours and its billed and effective cost. */
    static List<String> lines(Bill bill) {
        return bill.lines().stream()
                .map(line -> {
                    BillCharge charge = line.charge();
                    return Stream.of(
                                    charge.kind().name(),
                                    charge.onAccelerator() ? "gpu" : "",
                                    charge.machine(),
                                    charge.accelerator(),
                                    charge.region(),
                                    charge.option(),
                                    charge.reservationId(),
                                    charge.commitmentId(),
                                    charge.tag().isEmpty() ? "" : "#" + charge.tag(),
                                    line.gpuHours() == null ? "" : plain(line.gpuHours()) + "h",
                                    plain(line.billed()) + "/" + plain(line.effective()))
                            .filter(word -> !word.isEmpty())
                            .collect(Collectors.joining(" "));
                })
                .toList();
    }

    private static String plain(BigDecimal amount) {
        return amount == null ? "?" : amount.stripTrailingZeros().toPlainString();
    }
}
