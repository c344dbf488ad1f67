/** Forms and editable tables, both made from one description of each field. */
@NullMarked
package gpuplan.ui.kit.form;

import org.jspecify.annotations.NullMarked;
