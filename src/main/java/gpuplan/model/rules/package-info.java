/** The providers' booking rules, as read from the dated files in assets/rules. */
@NullMarked
package gpuplan.model.rules;

import org.jspecify.annotations.NullMarked;
