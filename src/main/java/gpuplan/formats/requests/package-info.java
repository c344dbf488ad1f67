/** Reads the rows of a spreadsheet as workload requests. What they do to a plan is decided in {@code app.imports}. */
@NullMarked
package gpuplan.formats.requests;

import org.jspecify.annotations.NullMarked;
