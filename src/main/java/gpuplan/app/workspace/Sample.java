package gpuplan.app.workspace;

import gpuplan.app.bills.ReadBills;
import gpuplan.formats.BadInputException;
import gpuplan.formats.TextFiles;
import gpuplan.formats.bills.Delivery;
import gpuplan.formats.planfile.PlanReader;
import gpuplan.model.bills.Bill;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Keyword;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** The plans that ship with the program. */
public enum Sample implements Keyword {
    MID_QUARTER(
            "Mid-quarter",
            "Week six, with pools, a contract, a credit and made-up bills. A big run is late, and January is closed."),
    FOUNDATION_MODEL(
            "Foundation models",
            "A $2M quarter on three clouds: a dozen workloads, booked blocks and two problems to solve."),
    FINE_TUNING_STARTUP(
            "Fine-tuning start-up", "A small budget stretched with spot, Flex-start and a rack of its own."),
    INFERENCE_LAUNCH(
            "Inference launch",
            "Held capacity for launch day under a savings plan, with overflow by day and two Bedrock workloads."),
    RESEARCH_LAB(
            "Research lab",
            "A pool around the big jobs, nightly evals, a service that grows and a job across two blocks."),
    CREDITS_AND_CONTRACTS(
            "Credits and contracts",
            "Made-up deals: a GPU cloud's contract, a GCP credit that will expire, and an AWS spend commitment.");

    private final String label;
    private final String description;

    Sample(String label, String description) {
        this.label = label;
        this.description = description;
    }

    @Override
    public String label() {
        return label;
    }

    public String description() {
        return description;
    }

    public Plan read(PlanReader reader) {
        String path = "sample-plans/" + id() + ".json";
        return reader.read(path, TextFiles.bundled(path));
    }

    /** The made-up bills that come with it, if any. Bills are read from files, so they are copied out of the program first. */
    List<Bill> bills(Catalog catalog) {
        if (this != MID_QUARTER) {
            return List.of();
        }
        try {
            Path folder = Files.createTempDirectory("gpuplan-sample");
            try {
                for (String provider : List.of("aws", "gcp", "northwind")) {
                    String name = "made-up-" + provider + ".csv";
                    Files.writeString(folder.resolve(name), TextFiles.bundled("sample-plans/made-up-bills/" + name));
                }
                return ReadBills.read(List.of(folder), catalog, Map.of(), Delivery.Progress.NONE)
                        .bills();
            } finally {
                PathUtils.deleteDirectory(folder);
            }
        } catch (IOException problem) {
            throw new BadInputException(
                    label, "", "Its bills cannot be copied to a temporary folder. " + TextFiles.explain(problem));
        }
    }
}
