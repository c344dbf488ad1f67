/** Starts the next quarter's plan from what this one leaves. */
@NullMarked
package gpuplan.engine.rollover;

import org.jspecify.annotations.NullMarked;
