package gpuplan.formats.requests;

import gpuplan.model.text.Keyword;
import gpuplan.model.util.Lists;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a column of requests can hold. The usual headings are in {@code assets/imports/request-headings.csv}. */
public enum RequestField implements Keyword {
    NAME("Name"),
    PHASE("Phase"),
    TEAM("Team"),
    OWNER("Owner"),
    COST_CENTER("Cost center"),
    KIND("Kind"),
    ACCELERATOR("GPU type"),
    ALSO_RUNS_ON("Also runs on"),
    GPUS("GPUs"),
    MIN_GPUS("Min GPUs"),
    NODES("Nodes"),
    GPUS_PER_NODE("GPUs per node"),
    HOURS("Hours"),
    DAYS("Days"),
    WEEKS("Weeks"),
    GPU_HOURS("GPU-hours"),
    WORST_CASE("Worst-case hours"),
    UNIT("Unit"),
    EARLIEST_START("Earliest start"),
    DEADLINE("Deadline"),
    TARGET_DATE("Target date"),
    DATES("Dates"),
    PRIORITY("Priority"),
    STATUS("Status"),
    CHECKPOINTS("Checkpoints"),
    AFTER("After"),
    ASSURANCE("Assurance"),
    SPOT("Spot allowed"),
    CLOUD("Cloud"),
    REGION("Region"),
    FREQUENCY("Frequency"),
    RUNS("Runs"),
    RAMP("Ramp"),
    STANDING("Standing"),
    NOTES("Notes"),
    ID("Id");

    /** The fields that say how many GPUs a request needs, or of what type. */
    static final List<RequestField> HARDWARE = List.of(ACCELERATOR, GPUS, NODES, GPUS_PER_NODE);

    /** The fields that say how long it needs them. */
    static final List<RequestField> LENGTHS = List.of(HOURS, DAYS, WEEKS, GPU_HOURS);

    static final List<RequestField> SIZES = Lists.concat(HARDWARE, LENGTHS);

    private static final Pattern NOT_A_LETTER = Pattern.compile("[^\\p{L}\\p{N}]");

    private final String label;

    RequestField(String label) {
        this.label = label;
    }

    @Override
    public String label() {
        return label;
    }

    /** In lower case, and with nothing between its words. */
    static String letters(String text) {
        return NOT_A_LETTER.matcher(text.toLowerCase(Locale.ROOT)).replaceAll("");
    }
}
