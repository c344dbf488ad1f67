package gpuplan.formats.bills;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.formats.BadInputException;
import gpuplan.formats.bills.BillFormat.RowReader;
import gpuplan.model.text.Words;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** A Parquet file's rows, through DuckDB in memory. No other class names DuckDB, so it loads with the first such file. */
final class ParquetRows implements RowSource {
    private static final Map<String, String> SETTINGS = Map.of(
            "autoinstall_known_extensions", "false",
            "autoload_known_extensions", "false",
            "threads", "1",
            "memory_limit", "1GB",
            "temp_directory", "",
            "jdbc_stream_results", "true");

    /** How many structs deep a field may lie, and still be a column of its own. */
    private static final int DEEPEST_COLUMN = 3;

    private final String file;
    private final @Nullable Path copy;
    private final String source;
    private final DoubleConsumer shareRead;
    private final List<String> names = new ArrayList<>();

    /** For each name, the SQL that gives its cells as text. */
    private final List<String> expressions = new ArrayList<>();

    private @Nullable Connection connection;
    private @Nullable RowReader reader;
    private @Nullable ResultSet rows;
    private long rowCount;
    private long rowsRead;

    ParquetRows(BillFile file, DoubleConsumer shareRead) throws IOException {
        this.file = file.name();
        this.shareRead = shareRead;
        Path path = file.name().endsWith(".gz") ? null : file.path();
        // DuckDB takes some characters in a path for a pattern, and would then read other files or none.
        if (path == null
                || path.toAbsolutePath().toString().replace(File.separator, "/").matches("(?s).*[*?\\[{\\\\].*")) {
            copy = BillFiles.copyOf(file, () -> shareRead.accept(0));
            path = copy;
        } else {
            copy = null;
        }
        source = "read_parquet('" + path.toAbsolutePath().toString().replace("'", "''")
                + "', hive_partitioning = false, binary_as_string = true) AS bill";
    }

    @Override
    public Optional<Columns> nextHeader() {
        if (connection != null) {
            return Optional.empty();
        }
        Properties settings = new Properties();
        settings.putAll(SETTINGS);
        try {
            connection = new DuckDBDriver().connect("jdbc:duckdb:", settings);
        } catch (SQLException | LinkageError problem) {
            throw new BadInputException(
                    file,
                    "The Parquet reader could not start. It needs 75 MB in the temporary folder, and to run from there.");
        }
        try {
            addColumns("", "", 1);
        } catch (SQLException problem) {
            throw damaged(problem);
        }
        return Optional.of(new Columns(file, names, List.of(), false));
    }

    /** Adds the fields of a struct, or with "" the file's own columns. */
    private void addColumns(String struct, String prefix, int depth) throws SQLException {
        Map<String, String> types = new LinkedHashMap<>();
        String all = struct.isEmpty() ? "*" : "unnest(" + struct + ")";
        try (Statement statement = requireNonNull(connection).createStatement();
                ResultSet columns = statement.executeQuery("DESCRIBE SELECT " + all + " FROM " + source)) {
            while (columns.next()) {
                types.put(columns.getString("column_name"), columns.getString("column_type"));
            }
        }
        for (Map.Entry<String, String> column : types.entrySet()) {
            String value = (struct.isEmpty() ? "bill" : struct) + ".\""
                    + column.getKey().replace("\"", "\"\"") + "\"";
            String type = column.getValue();
            names.add(prefix + column.getKey());
            expressions.add(asText(value, type));
            if (type.startsWith("STRUCT(") && type.endsWith(")") && depth < DEEPEST_COLUMN) {
                addColumns(value, prefix + column.getKey() + ".", depth + 1);
            }
        }
    }

    /** A double becomes its shortest decimal form, and a timestamp with no zone is in UTC. */
    private static String asText(String value, String type) {
        boolean nested = type.startsWith("STRUCT(") || type.startsWith("MAP(") || type.endsWith("]");
        String text = "CAST(" + (nested ? "to_json(" + value + ")" : value) + " AS VARCHAR)";
        return type.matches("TIMESTAMP(_\\w+)?")
                ? text + " || 'Z'"
                : nested || type.equals("VARCHAR")
                        ? "left(" + text + ", " + (BillLimits.CELL_CHARACTERS + 1) + ")"
                        : text;
    }

    @Override
    public Row start(Columns columns, RowReader rowReader) {
        reader = rowReader;
        String wanted = columns.asked().stream()
                .map(name -> expressions.get(columns.positionOf(name)))
                .collect(Collectors.joining(", "));
        try {
            Statement statement = requireNonNull(connection).createStatement();
            try (ResultSet count = statement.executeQuery("SELECT count(*) FROM " + source)) {
                rowCount = count.next() ? count.getLong(1) : 0;
            }
            if (rowCount > BillLimits.ROWS) {
                throw DeliveryReader.tooMany(file, BillLimits.ROWS, "rows");
            }
            rows = statement.executeQuery("SELECT " + wanted + " FROM " + source);
        } catch (SQLException problem) {
            throw damaged(problem);
        }
        return new Row(columns, "row");
    }

    @Override
    public boolean next(Row row) {
        ResultSet result = requireNonNull(rows);
        try {
            while (result.next()) {
                row.moveTo(++rowsRead);
                for (int number = 0; number < row.cells.length; number++) {
                    row.cells[number] = requireNonNullElse(result.getString(number + 1), "");
                    if (row.cells[number].length() > BillLimits.CELL_CHARACTERS) {
                        throw row.problem(
                                number,
                                "The cell is longer than the limit of " + Words.number(BillLimits.CELL_CHARACTERS)
                                        + " characters.");
                    }
                }
                shareRead.accept((double) rowsRead / rowCount);
                if (!requireNonNull(reader).isFooter(row)) {
                    return true;
                }
            }
            if (rowsRead != rowCount) {
                throw new SQLException("It ends after " + rowsRead + " of its " + rowCount + " rows");
            }
            return false;
        } catch (SQLException problem) {
            throw damaged(problem);
        }
    }

    private BadInputException damaged(SQLException problem) {
        String cause = String.valueOf(problem.getMessage()).lines().findFirst().orElse("");
        return new BadInputException(
                file,
                "The Parquet file is damaged or cut short. Download it again. (" + BillSum.shortened(cause) + ")");
    }

    @Override
    public void close() throws IOException {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException problem) {
            throw new IOException(problem);
        } finally {
            if (copy != null) {
                Files.deleteIfExists(copy);
            }
        }
    }
}
