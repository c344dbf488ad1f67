/** Recognises a file or a paste, and decides what importing it does to the plan. */
@NullMarked
package gpuplan.app.imports;

import org.jspecify.annotations.NullMarked;
