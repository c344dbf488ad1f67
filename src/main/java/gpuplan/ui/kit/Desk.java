package gpuplan.ui.kit;

import javafx.beans.property.ObjectProperty;

/** The parts of the window that outlast any one plan. */
public record Desk(Sheets sheets, Toasts toasts, FilePicker files, ObjectProperty<Theme> theme) {}
