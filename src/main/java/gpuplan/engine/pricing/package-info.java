/** What each thing costs at any moment, the arithmetic of a cost, and what cancelling leaves to pay. */
@NullMarked
package gpuplan.engine.pricing;

import org.jspecify.annotations.NullMarked;
