/** How long work says how far it has got, and is stopped. */
@NullMarked
package gpuplan.model.progress;

import org.jspecify.annotations.NullMarked;
