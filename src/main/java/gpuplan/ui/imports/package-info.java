/** The dialogs that bring files, pasted cells, fresh prices and the last quarter into a plan. */
@NullMarked
package gpuplan.ui.imports;

import org.jspecify.annotations.NullMarked;
