/** The limits of a plan, and the checks that its records make on their fields. */
@NullMarked
package gpuplan.model.validation;

import org.jspecify.annotations.NullMarked;
