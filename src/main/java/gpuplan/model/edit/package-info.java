/** Changes to a plan, as values: a gesture, a form and a finding's fix all make the same ones. */
@NullMarked
package gpuplan.model.edit;

import org.jspecify.annotations.NullMarked;
