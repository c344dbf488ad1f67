/**
 * What a user can do to the items of a plan, one class each. A class checks its rules and returns an {@link
 * gpuplan.app.edits.EditResult}, or the changed item where a form is still being filled in. A value that no plan may
 * hold throws {@link gpuplan.model.validation.InvalidValueException}.
 */
@NullMarked
package gpuplan.app.edits;

import org.jspecify.annotations.NullMarked;
