package gpuplan.app.exports;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.providers.booking.Terraform;
import gpuplan.providers.booking.TerraformAddress;
import gpuplan.providers.booking.TerraformFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Writes Terraform that accounts for every purchase that an earlier file may have made. Those purchases are found in
 * the plan's history, and in the files and state in the target's folder.
 */
final class TerraformExport {
    /** Every address exported so far. */
    record Exported(List<TerraformAddress> addresses) {}

    private TerraformExport() {}

    static Export write(Evaluation evaluation, ExportRoute route) throws IOException {
        ExportHistory<Exported> history =
                new ExportHistory<>(ExportFormat.TERRAFORM, Exported.class, evaluation.plan(), route);
        Set<TerraformAddress> earlier = new HashSet<>();
        history.exported()
                .ifPresent(exported -> exported.addresses().stream()
                        .filter(TerraformAddress::couldBeExported)
                        .forEach(earlier::add));
        Path replaced = route.replaced().orElse(null);
        if (replaced != null) {
            earlier.addAll(TerraformFiles.namedIn(replaced));
        }
        for (Path state : route.neighbours(".tfstate")) {
            earlier.addAll(TerraformFiles.heldIn(state));
        }
        Set<TerraformAddress> takenOver = new HashSet<>();
        for (Path file : route.neighbours(".tf")) {
            if (TerraformFiles.isAnExport(file)) {
                if (history.isEmpty()) {
                    earlier.addAll(TerraformFiles.namedIn(file));
                }
            } else if (!route.replaces(file)) {
                takenOver.addAll(TerraformFiles.namedIn(file));
            }
        }
        // Terraform refuses to release a resource that the user has moved into a file of their own.
        Terraform terraform = new Terraform(evaluation, earlier, takenOver);
        return Export.text(terraform.text(), history.keep(history.key(), new Exported(terraform.addresses())));
    }
}
