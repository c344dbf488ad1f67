/** Auto-planning, as the screen and the command line ask for it. */
@NullMarked
package gpuplan.app.autoplan;

import org.jspecify.annotations.NullMarked;
