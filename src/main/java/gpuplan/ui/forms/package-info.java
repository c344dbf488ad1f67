/** Forms and editable tables, both made from one description of each field. */
@NullMarked
package gpuplan.ui.forms;

import org.jspecify.annotations.NullMarked;
