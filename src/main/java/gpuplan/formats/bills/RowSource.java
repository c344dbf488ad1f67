package gpuplan.formats.bills;

import gpuplan.formats.bills.BillFormat.RowReader;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** The rows of one open file. */
interface RowSource extends Closeable {
    /** The next thing that may be the header; empty when there is no more to try. */
    Optional<Columns> nextHeader() throws IOException;

    /** Starts on the rows under the last header, and gives the object that {@link #next} fills. */
    Row start(Columns columns, RowReader reader) throws IOException;

    /** Moves to the next row that is not a footer; false at the end. */
    boolean next(Row row) throws IOException;
}
