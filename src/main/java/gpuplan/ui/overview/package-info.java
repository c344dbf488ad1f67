/** The first screen of a plan that has work: where it stands, and what to decide. */
@NullMarked
package gpuplan.ui.overview;

import org.jspecify.annotations.NullMarked;
