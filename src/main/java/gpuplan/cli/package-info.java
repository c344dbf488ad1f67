/** The command line: one class for each command. */
@NullMarked
package gpuplan.cli;

import org.jspecify.annotations.NullMarked;
