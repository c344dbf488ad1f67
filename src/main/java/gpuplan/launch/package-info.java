/** Builds the objects, and starts the workbench or a command. */
@NullMarked
package gpuplan.launch;

import org.jspecify.annotations.NullMarked;
