/** The fields, dialogs and actions for a plan's items, shared by the screens and the menus. */
@NullMarked
package gpuplan.ui.editors;

import org.jspecify.annotations.NullMarked;
