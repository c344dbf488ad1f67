/** The rule files and the price lists. */
@NullMarked
package gpuplan.formats.catalog;

import org.jspecify.annotations.NullMarked;
