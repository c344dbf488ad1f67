/** The list of formats that a plan can be written in, and the history that lets an export carry on from earlier ones. */
@NullMarked
package gpuplan.exchange.export;

import org.jspecify.annotations.NullMarked;
