/** Strict reading of JSON, with errors that name the line, the field and the cause. */
@NullMarked
package gpuplan.formats.json;

import org.jspecify.annotations.NullMarked;
