/** The window around the screens: menus, plan switcher, navigation, totals and problems. */
@NullMarked
package gpuplan.ui.shell;

import org.jspecify.annotations.NullMarked;
