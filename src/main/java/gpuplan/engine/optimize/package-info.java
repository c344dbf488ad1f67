/** Auto-planning. The search works in whole seconds and doubles; every proposal is checked and priced again by the ordinary engine. */
@NullMarked
package gpuplan.engine.optimize;

import org.jspecify.annotations.NullMarked;
