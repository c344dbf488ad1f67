/** The codes and severities of everything that can be wrong with a plan or an offer. */
@NullMarked
package gpuplan.engine.findings;

import org.jspecify.annotations.NullMarked;
