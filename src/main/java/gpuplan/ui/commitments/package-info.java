/** The screen for commitments, how much to commit, Bedrock, and other steady usage. */
@NullMarked
package gpuplan.ui.commitments;

import org.jspecify.annotations.NullMarked;
