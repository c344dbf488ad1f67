/** CSV in and out. */
@NullMarked
package gpuplan.formats.csv;

import org.jspecify.annotations.NullMarked;
