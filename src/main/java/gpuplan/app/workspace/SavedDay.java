package gpuplan.app.workspace;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** The saves of one day that are still kept, the newest first. */
public record SavedDay(LocalDate date, List<OpenPlan.Saved> saves) {
    /** Groups saves that are listed the newest first, and keeps that order. */
    public static List<SavedDay> of(List<OpenPlan.Saved> saves, ZoneId zone) {
        return saves.stream()
                .collect(Collectors.groupingBy(
                        save -> LocalDate.ofInstant(save.at(), zone), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(day -> new SavedDay(day.getKey(), List.copyOf(day.getValue())))
                .toList();
    }

    /** The plan as the day ended. */
    public OpenPlan.Saved last() {
        return saves.get(0);
    }
}
