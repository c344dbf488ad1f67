package gpuplan.engine.status;

import gpuplan.model.money.Total;

/**
 * One headline amount, as it is shown.
 *
 * @param title such as "Spent through 8 Feb"
 * @param note such as "$44,100 more than approved"
 * @param alarming whether the note is bad news, such as being over budget
 */
public record KeyFigure(String title, Total amount, String note, boolean alarming) {}
