/** The formats that a plan can be written in, and the history that lets an export carry on from earlier exports. */
@NullMarked
package gpuplan.app.exports;

import org.jspecify.annotations.NullMarked;
