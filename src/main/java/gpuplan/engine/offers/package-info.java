/** Ways to place a workload: sized, priced and checked, each with the edit that takes it. */
@NullMarked
package gpuplan.engine.offers;

import org.jspecify.annotations.NullMarked;
