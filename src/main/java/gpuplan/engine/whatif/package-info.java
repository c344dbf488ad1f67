/** Other versions of a plan: what levers make of it, and how it differs from a baseline. */
@NullMarked
package gpuplan.engine.whatif;

import org.jspecify.annotations.NullMarked;
