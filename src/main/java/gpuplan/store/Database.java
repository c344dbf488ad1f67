package gpuplan.store;

import gpuplan.exchange.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** One connection to the store's file, with its schema and transactions. */
final class Database implements AutoCloseable {
    /** "GPUP" in ASCII. */
    private static final int APPLICATION_ID = 0x47505550;

    private static final int VERSION = 1;
    private static final int WAIT_FOR_LOCK_MILLIS = 3000;
    private static final List<String> SCHEMA = List.of(
            """
            CREATE TABLE plans (
              id INTEGER PRIMARY KEY AUTOINCREMENT,
              name TEXT NOT NULL,
              period TEXT NOT NULL,
              revision INTEGER NOT NULL,
              saved_at TEXT NOT NULL,
              deleted INTEGER NOT NULL DEFAULT 0
            ) STRICT""",
            """
            CREATE TABLE revisions (
              plan_id INTEGER NOT NULL REFERENCES plans (id),
              number INTEGER NOT NULL,
              saved_at TEXT NOT NULL,
              document TEXT NOT NULL,
              PRIMARY KEY (plan_id, number)
            ) STRICT""",
            "CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT",
            "PRAGMA application_id = " + APPLICATION_ID,
            "PRAGMA user_version = " + VERSION);

    private final Path file;
    private final Connection connection;

    /** Work that may fail in SQLite. */
    interface Work<T> {
        T run() throws SQLException;
    }

    /** Turns the current row of a result into a value. */
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    Database(Path file) {
        this.file = file;
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(WAIT_FOR_LOCK_MILLIS);
        config.enforceForeignKeys(true);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            // As a URI, so that a "?" in a folder's name is not taken for the start of options.
            connection = config.createConnection("jdbc:sqlite:" + file.toUri());
        } catch (IOException problem) {
            throw new StoreException(
                    "The folder for " + file + " cannot be made. " + TextFiles.explain(problem), problem);
        } catch (SQLException problem) {
            throw explained(problem);
        }
        try {
            prepare();
        } catch (StoreException unusable) {
            close();
            throw unusable;
        }
    }

    private void prepare() {
        if (read(this::isBlank)) {
            write(() -> {
                // Another window may have set it up while this one waited for the lock.
                if (isBlank()) {
                    for (String statement : SCHEMA) {
                        execute(statement);
                    }
                }
                return true;
            });
        }
        if (read(() -> number("PRAGMA application_id")) != APPLICATION_ID) {
            throw new StoreException(file + " is another program's database. It has been left as it is.", null, true);
        }
        if (read(() -> number("PRAGMA user_version")) > VERSION) {
            throw new StoreException(
                    file
                            + " was written by a newer version of GPU Planner. It has been left as it is: update the program to open it.",
                    null);
        }
    }

    /** Reads every page, so that damage is found before anything is written beside it. */
    void requireSound() {
        if (!read(() -> query("PRAGMA quick_check(1)", row -> row.getString(1))).equals(List.of("ok"))) {
            throw damaged(null);
        }
    }

    private StoreException damaged(@Nullable Throwable cause) {
        return new StoreException("The store " + file + " is damaged. It has been left as it is.", cause, true);
    }

    private boolean isBlank() throws SQLException {
        return number("SELECT count(*) FROM sqlite_schema") == 0;
    }

    synchronized <T> T read(Work<T> work) {
        try {
            return work.run();
        } catch (SQLException problem) {
            throw explained(problem);
        } catch (DateTimeParseException garbled) {
            // SQLite checks a page's structure, but not the text in it.
            throw damaged(garbled);
        }
    }

    /** Runs the work in one transaction, holding the write lock from its first read. */
    synchronized <T> T write(Work<T> work) {
        return read(() -> {
            execute("BEGIN IMMEDIATE");
            try {
                T result = work.run();
                execute("COMMIT");
                return result;
            } catch (SQLException | RuntimeException failure) {
                try {
                    execute("ROLLBACK");
                } catch (SQLException alreadyRolledBack) {
                    failure.addSuppressed(alreadyRolledBack);
                }
                throw failure;
            }
        });
    }

    /** Runs a statement, and gives the number of rows that it changed. */
    int execute(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = prepared(sql, values)) {
            return statement.executeUpdate();
        }
    }

    <T> List<T> query(String sql, RowReader<T> reader, Object... values) throws SQLException {
        try (PreparedStatement statement = prepared(sql, values);
                ResultSet result = statement.executeQuery()) {
            List<T> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(reader.read(result));
            }
            return rows;
        }
    }

    long number(String sql) throws SQLException {
        return query(sql, row -> row.getLong(1)).get(0);
    }

    private PreparedStatement prepared(String sql, Object... values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int index = 0; index < values.length; index++) {
            statement.setObject(index + 1, values[index]);
        }
        return statement;
    }

    private StoreException explained(SQLException problem) {
        SQLiteErrorCode code = SQLiteErrorCode.getErrorCode(problem.getErrorCode() & 0xFF);
        String cause = switch (code) {
            case SQLITE_BUSY, SQLITE_LOCKED -> "is locked by another program";
            case SQLITE_FULL -> "cannot grow, because the disk is full";
            case SQLITE_READONLY, SQLITE_PERM -> "is read-only, or has been moved";
            case SQLITE_CANTOPEN -> "cannot be opened or written. Its folder may be read-only, or its disk full";
            case SQLITE_IOERR -> "could not be read or written. Its disk may be full, or failing";
            case SQLITE_CORRUPT, SQLITE_NOTADB -> "is damaged, or is no database. It has been left as it is";
            default -> "reported a fault: " + problem.getMessage();
        };
        return new StoreException(
                "The store " + file + " " + cause + ".",
                problem,
                code == SQLiteErrorCode.SQLITE_CORRUPT || code == SQLiteErrorCode.SQLITE_NOTADB);
    }

    @Override
    public synchronized void close() {
        read(() -> {
            connection.close();
            return true;
        });
    }
}
