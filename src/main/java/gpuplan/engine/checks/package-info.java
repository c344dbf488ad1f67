/** Finds what is wrong with a plan, and the edits that would mend it. */
@NullMarked
package gpuplan.engine.checks;

import org.jspecify.annotations.NullMarked;
