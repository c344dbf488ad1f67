/** Tables and progress for a terminal. */
@NullMarked
package gpuplan.cli.text;

import org.jspecify.annotations.NullMarked;
