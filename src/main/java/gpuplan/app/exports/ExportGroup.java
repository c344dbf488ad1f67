package gpuplan.app.exports;

import java.util.Arrays;
import java.util.List;

/** Whom an export is for. The Export menu lists the groups in this order. */
public enum ExportGroup {
    FINANCE("For finance"),
    BOOKING("For booking"),
    PLAN("The plan");

    private final String label;

    ExportGroup(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public List<ExportFormat> formats() {
        return Arrays.stream(ExportFormat.values())
                .filter(format -> format.group() == this)
                .toList();
    }
}
