/** Resolves a plan against the catalog: which nodes are held when, and which workload runs on them. */
@NullMarked
package gpuplan.engine.schedule;

import org.jspecify.annotations.NullMarked;
