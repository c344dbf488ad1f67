package gpuplan.store;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** A store's file as another program sees it, for damaging it and for looking inside. */
public record StoreFile(Path file) {
    public static StoreFile in(Path folder) {
        return new StoreFile(folder.resolve(PlanStore.FILE_NAME));
    }

    public void execute(String sql, Object... values) {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < values.length; index++) {
                statement.setObject(index + 1, values[index]);
            }
            statement.execute();
        } catch (SQLException failure) {
            throw new AssertionError(sql, failure);
        }
    }

    public String value(String sql) {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                PreparedStatement statement = connection.prepareStatement(sql);
                ResultSet row = statement.executeQuery()) {
            return row.getString(1);
        } catch (SQLException failure) {
            throw new AssertionError(sql, failure);
        }
    }
}
