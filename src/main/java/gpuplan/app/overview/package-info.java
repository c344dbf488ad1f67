/** What the Overview does to a plan. */
@NullMarked
package gpuplan.app.overview;

import org.jspecify.annotations.NullMarked;
