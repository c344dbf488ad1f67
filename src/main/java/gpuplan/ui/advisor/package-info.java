/** The Advisor screen: a few questions, and then the decision matrix. */
@NullMarked
package gpuplan.ui.advisor;

import org.jspecify.annotations.NullMarked;
