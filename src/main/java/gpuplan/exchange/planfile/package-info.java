/** The JSON plan file, which is also how the store keeps a plan. */
@NullMarked
package gpuplan.exchange.planfile;

import org.jspecify.annotations.NullMarked;
