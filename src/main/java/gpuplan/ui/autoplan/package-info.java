/** Auto-planning: its options, its progress and its proposals. */
@NullMarked
package gpuplan.ui.autoplan;

import org.jspecify.annotations.NullMarked;
