/** Files in and out. */
@NullMarked
package gpuplan.formats;

import org.jspecify.annotations.NullMarked;
