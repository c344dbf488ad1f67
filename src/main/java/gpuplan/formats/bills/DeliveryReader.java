package gpuplan.formats.bills;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import gpuplan.formats.BadInputException;
import gpuplan.formats.bills.BillFormat.RowReader;
import gpuplan.formats.bills.Delivery.PassedOver;
import gpuplan.formats.bills.Delivery.Progress;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillId;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/** Reads the files of one delivery, each once and in order. Any fault refuses all of it. Use one for each delivery. */
public final class DeliveryReader {
    private static final String NOT_A_BILL =
            "It is not a billing export from AWS, Google Cloud or Azure, nor in FOCUS columns.";
    private static final String PARQUET_MARK = "PAR1";

    /** The start of a JSON object or of a list of them, with the zero bytes of UTF-16 left out. */
    private static final Pattern JSON_START = Pattern.compile("[\\x80-\\xff]{0,3}\\s*(\\[\\s*)?\\{\\s*\"");

    private static final int FIRST_BYTES = 256;

    /** A CSV's separator is chosen by this many of its first bytes. */
    private static final int HEADER_BYTES = 32 * 1024;

    /** The listener hears of progress when it has grown by this share, or by this many rows. */
    private static final double TOLD_SHARE = 0.002;

    private static final int TOLD_ROWS = 10_000;

    private record Recognized(BillFormat format, Columns columns, RowReader reader) {}

    private final List<BillFormat> formats;
    private final Catalog catalog;
    private final Map<String, BigDecimal> rates = new HashMap<>();
    private final Progress progress;
    private final Map<BillId, BillDraft> drafts = new TreeMap<>();
    private final Map<String, String> fileByDigest = new HashMap<>();
    private final List<PassedOver> passedOver = new ArrayList<>();
    private boolean severalFiles;
    private double storedBytes = 1;
    private double storedBytesDone;
    private double share;
    private long rows;

    public DeliveryReader(
            List<BillFormat> formats, Catalog catalog, Map<String, BigDecimal> dollarsPerUnit, Progress progress) {
        this.formats = formats;
        this.catalog = catalog;
        this.progress = progress;
        dollarsPerUnit.forEach((currency, rate) -> {
            if (rate.compareTo(new BigDecimal("0.000000001")) < 0 || rate.compareTo(Limits.RATE) > 0) {
                throw new BadInputException(
                        "The rate for " + currency,
                        "It must be above 0, and at most " + Words.number(Limits.RATE) + ".");
            }
            rates.put(currency.toUpperCase(Locale.ROOT), rate);
        });
        rates.put(Money.CURRENCY, BigDecimal.ONE);
    }

    public Delivery read(List<Path> paths) {
        try (BillFiles files = new BillFiles(passedOver, this::tell)) {
            paths.forEach(files::add);
            Manifests manifests = new Manifests(files.all(), passedOver);
            severalFiles = manifests.toRead().size() > 1;
            storedBytes = Math.max(
                    1,
                    manifests.toRead().stream()
                            .mapToDouble(BillFile::storedSize)
                            .sum());
            for (BillFile file : manifests.toRead()) {
                read(file, manifests.lists(file.name()));
                storedBytesDone += file.storedSize();
            }
            if (drafts.isEmpty()) {
                throw nothingIn(paths);
            }
            List.copyOf(drafts.values()).forEach(this::dropIfCoveredByAnother);
            List<Bill> bills = drafts.values().stream()
                    .map(draft -> draft.finish(requireNonNull(rates.get(draft.currency)), manifests::listTogether))
                    .toList();
            share = 1;
            tell();
            return new Delivery(bills, List.copyOf(passedOver));
        }
    }

    /** From no more than its first rows. A folder, a zip archive or a Parquet file counts, since no other import takes one. */
    public boolean looksLikeBill(Path path) {
        if (Files.isDirectory(path)) {
            return true;
        }
        if (!Files.isRegularFile(path)) {
            return false;
        }
        if (path.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.(zip|parquet)")) {
            return true;
        }
        try {
            BillFile file = BillFile.onDisk(path);
            try (BufferedInputStream bytes = file.open(read -> {})) {
                if (startOf(bytes).startsWith(PARQUET_MARK)) {
                    return true;
                }
                try (RowSource table = tableOf(file, bytes, DigestUtils.getSha256Digest())) {
                    return recognize(table).isPresent();
                }
            }
        } catch (IOException | UncheckedIOException | BadInputException unreadable) {
            return false;
        }
    }

    private void read(BillFile file, boolean isListed) {
        MessageDigest digest = DigestUtils.getSha256Digest();
        try (BufferedInputStream bytes = file.open(read -> reached(file, read));
                RowSource table = tableOf(file, bytes, digest)) {
            Optional<Recognized> recognized = recognize(table);
            if (recognized.isEmpty()) {
                passOver(file, isListed);
                return;
            }
            FileReading reading = readRows(file, table, recognized.get());
            String same = fileByDigest.putIfAbsent(HexFormat.of().formatHex(digest.digest()), file.name());
            if (reading.drafts().isEmpty()) {
                passedOver.add(new PassedOver(file.name(), "It has no rows."));
            } else if (same != null) {
                passedOver.add(new PassedOver(file.name(), "It is the same as " + same + ", and counts once."));
            } else {
                reading.drafts().forEach(this::keep);
            }
        } catch (IOException problem) {
            throw BillFiles.unreadable(file.name(), problem);
        } catch (UncheckedIOException problem) {
            throw BillFiles.unreadable(file.name(), requireNonNull(problem.getCause()));
        }
    }

    /** Refuses what may be a part of the bill that did not download whole. */
    private void passOver(BillFile file, boolean isListed) {
        if (file.size() == 0
                && (isListed || file.name().toLowerCase(Locale.ROOT).matches("(?s).*\\.(gz|parquet)"))) {
            throw new BadInputException(file.name(), "The file is empty. Download it again.");
        }
        if (isListed) {
            throw new BadInputException(file.name(), "A manifest lists it as a part of a bill. " + NOT_A_BILL);
        }
        passedOver.add(new PassedOver(file.name(), file.size() == 0 ? "The file is empty." : NOT_A_BILL));
    }

    private static String startOf(BufferedInputStream bytes) throws IOException {
        return new String(BillFile.peek(bytes, FIRST_BYTES), ISO_8859_1).replace("\0", "");
    }

    /** Where there are several files, the digest has all of this one's bytes once its rows are read. */
    private RowSource tableOf(BillFile file, BufferedInputStream bytes, MessageDigest digest) throws IOException {
        String start = startOf(bytes);
        InputStream digested = severalFiles ? new DigestInputStream(bytes, digest) : bytes;
        if (start.startsWith(PARQUET_MARK)
                || file.name().toLowerCase(Locale.ROOT).endsWith(".parquet")) {
            if (severalFiles) {
                digestWhole(file, digest);
            }
            return new ParquetRows(file, read -> reached(file, read));
        }
        return JSON_START.matcher(start).lookingAt()
                ? new JsonRows(file.name(), digested)
                : new CsvRows(file.name(), digested, separatorOf(file, BillFile.peek(bytes, HEADER_BYTES)));
    }

    /** The first under which a format knows the header. Providers write commas, and a spreadsheet may save the others. */
    private char separatorOf(BillFile file, byte[] start) throws IOException {
        for (char separator : List.of(',', ';', '\t')) {
            try (RowSource table = new CsvRows(file.name(), new ByteArrayInputStream(start), separator)) {
                if (recognize(table).isPresent()) {
                    return separator;
                }
            }
        }
        return ',';
    }

    private void digestWhole(BillFile file, MessageDigest digest) throws IOException {
        try (InputStream whole = new DigestInputStream(file.open(read -> tell()), digest)) {
            whole.transferTo(OutputStream.nullOutputStream());
        }
    }

    private Optional<Recognized> recognize(RowSource table) throws IOException {
        for (Optional<Columns> header = table.nextHeader(); header.isPresent(); header = table.nextHeader()) {
            for (BillFormat format : formats) {
                Optional<RowReader> reader = format.open(header.get(), catalog);
                if (reader.isPresent()) {
                    return Optional.of(new Recognized(format, header.get(), reader.get()));
                }
            }
        }
        return Optional.empty();
    }

    private FileReading readRows(BillFile file, RowSource table, Recognized found) throws IOException {
        int[] telling = severalFiles
                ? RowSample.TELLING_COLUMNS.stream()
                        .mapToInt(found.columns()::find)
                        .toArray()
                : null;
        Row row = table.start(found.columns(), found.reader());
        FileReading reading = new FileReading(file, found.format(), row, telling, catalog.rules(), rates.keySet());
        try {
            while (table.next(row)) {
                found.reader().read(row, reading);
                if (++rows % TOLD_ROWS == 0) {
                    tell();
                    if (rows > BillLimits.ROWS) {
                        throw tooMany(file.name(), BillLimits.ROWS, "rows");
                    }
                }
            }
            found.reader().end(reading);
        } catch (InvalidValueException invalid) {
            throw row.problem(String.valueOf(invalid.getMessage()));
        }
        return reading;
    }

    private void keep(BillDraft ofFile) {

        BillDraft earlier = drafts.putIfAbsent(ofFile.id, ofFile);
        if (earlier != null) {
            earlier.add(ofFile);
        }
        if (drafts.size() > BillLimits.BILLS) {
            throw tooMany(ofFile.firstFile.name(), BillLimits.BILLS, "bills");
        }
        if (drafts.values().stream().mapToInt(BillDraft::lineCount).sum() > BillLimits.LINES) {
            throw tooManyLines(ofFile.firstFile.name());
        }
    }

    private void dropIfCoveredByAnother(BillDraft draft) {
        drafts.values().stream().filter(draft::givesWayTo).findFirst().ifPresent(other -> {
            drafts.remove(draft.id);
            String reason = "Its rows for " + draft.id.month() + " name no account, and would count twice beside "
                    + other.firstFile.shortName() + ".";
            draft.files.forEach(file -> passedOver.add(new PassedOver(file.name(), reason)));
        });
    }

    private void reached(BillFile file, double shareOfFile) {
        double now = Math.min(1, (storedBytesDone + shareOfFile * file.storedSize()) / storedBytes);
        if (now - share >= TOLD_SHARE || shareOfFile == 0) {
            share = Math.max(share, now);
            tell();
        }
    }

    private void tell() {
        if (!progress.goOn(share, rows)) {
            throw new CancellationException();
        }
    }

    private BadInputException nothingIn(List<Path> paths) {
        if (passedOver.size() == 1) {
            return new BadInputException(
                    passedOver.get(0).file(), passedOver.get(0).reason());
        }
        return new BadInputException(
                Words.someOf(paths.stream().map(Path::toString).toList(), 3),
                "No file here has rows of a billing export from AWS, Google Cloud or Azure, or in FOCUS columns.");
    }

    static BadInputException tooManyLines(String file) {
        return tooMany(file, BillLimits.LINES, "lines, once their rows are summed by day and charge");
    }

    static BadInputException tooMany(String file, long limit, String things) {
        return new BadInputException(
                file,
                "The files have more than the limit of " + Words.number(limit) + " " + things
                        + ". Import fewer months or accounts at a time.");
    }
}
