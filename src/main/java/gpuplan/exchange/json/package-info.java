/** Strict reading of JSON, with errors that name the line, the field and the cause. */
@NullMarked
package gpuplan.exchange.json;

import org.jspecify.annotations.NullMarked;
