/** Amounts in US dollars, and the prices they come from. */
@NullMarked
package gpuplan.model.money;

import org.jspecify.annotations.NullMarked;
