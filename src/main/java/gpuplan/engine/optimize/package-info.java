/** Auto-plan. It searches in whole seconds and doubles, and the ordinary engine checks and prices each proposal. */
@NullMarked
package gpuplan.engine.optimize;

import org.jspecify.annotations.NullMarked;
