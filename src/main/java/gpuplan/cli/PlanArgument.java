package gpuplan.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.Optional;

/** The PLAN of a command line, which is a file or else the name of a stored plan. */
final class PlanArgument {
    private PlanArgument() {}

    /** Empty for a stored plan. */
    static Optional<Path> fileOf(String argument) {
        return Optional.of(new File(argument)).filter(File::exists).map(File::toPath);
    }
}
