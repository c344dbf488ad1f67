/** Fitting a request: one typed or pasted line becomes a workload, and a way to run it becomes an edit. */
@NullMarked
package gpuplan.app.fit;

import org.jspecify.annotations.NullMarked;
