package gpuplan.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import gpuplan.exchange.BadInputException;
import gpuplan.exchange.TextFiles;
import gpuplan.workspace.Environment;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that a command writes, whole or not at all. It is never the store. */
final class OutputFile {
    private final Path path;

    OutputFile(Path path, Environment environment) {
        this.path = path;
        refuse(environment.storeFile().toFile(), "This is the store of your plans.");
    }

    /** Refuses the file that the command reads. */
    OutputFile other(String input) {
        refuse(new File(input), "This is the file that is read.");
        return this;
    }

    private void refuse(File other, String why) {
        try {
            if (other.exists() && Files.exists(path) && Files.isSameFile(path, other.toPath())) {
                throw new BadInputException(path.toString(), "", why + " Name another file to write.");
            }
        } catch (IOException problem) {
            throw notWritten(problem);
        }
    }

    void write(String text) {
        write(text.getBytes(UTF_8));
    }

    void write(byte[] bytes) {
        try {
            TextFiles.write(path, bytes);
        } catch (IOException problem) {
            throw notWritten(problem);
        }
    }

    private BadInputException notWritten(IOException problem) {
        return new BadInputException(path.toString(), "", "The file was not written. " + TextFiles.explain(problem));
    }
}
