/** The JSON plan file, which is also how the store keeps a plan. */
@NullMarked
package gpuplan.formats.planfile;

import org.jspecify.annotations.NullMarked;
