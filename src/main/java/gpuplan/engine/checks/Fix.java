package gpuplan.engine.checks;

import gpuplan.model.edit.Edit;
import java.util.function.Supplier;

/**
 * An edit that removes a finding, with the label of its button.
 *
 * @param edit worked out only when it is asked for, because most fixes never are
 */
public record Fix(String label, Supplier<Edit> edit) {}
