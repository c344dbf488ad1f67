/** Finds a cheap solution to a problem, by insertion and simulated annealing, and writes it as a plan. */
@NullMarked
package gpuplan.engine.optimize.search;

import org.jspecify.annotations.NullMarked;
