/** What every screen is built from: the open plan, the theme, and small shared parts. */
@NullMarked
package gpuplan.ui.kit;

import org.jspecify.annotations.NullMarked;
