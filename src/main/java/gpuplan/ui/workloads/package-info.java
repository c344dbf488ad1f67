/** The table of workloads. */
@NullMarked
package gpuplan.ui.workloads;

import org.jspecify.annotations.NullMarked;
