package gpuplan.store;

import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/**
 * What was passed over to open a plan whose latest revision is damaged.
 *
 * @param opened the newest sound revision
 * @param savesPassedOver how many newer ones could not be read
 * @param baselinesLeftOut the names of that revision's baselines that could not be read
 */
public record Recovery(Save opened, int savesPassedOver, List<String> baselinesLeftOut) {
    /** Sentences for the user, with times in the given zone. */
    public String explain(String planName, ZoneId zone) {
        List<String> sentences = new ArrayList<>();
        if (savesPassedOver > 0) {
            Instant at = opened.at();
            sentences.add((savesPassedOver == 1 ? "The latest save" : "The latest " + savesPassedOver + " saves")
                    + " of " + Words.quoted(planName) + (savesPassedOver == 1 ? " is" : " are")
                    + " damaged. This is the newest sound one, from " + Dates.full(LocalDate.ofInstant(at, zone))
                    + ", " + Dates.clock(at, zone) + " " + Dates.zone(at, zone) + ".");
        }
        if (!baselinesLeftOut.isEmpty()) {
            boolean one = baselinesLeftOut.size() == 1;
            sentences.add((one ? "The baseline " : "The baselines ")
                    + Words.list(baselinesLeftOut.stream().map(Words::quoted).toList(), "and")
                    + (one ? " is" : " are") + " damaged, and left out.");
        }
        sentences.add("What is damaged stays in the store, and a backup may hold a sound copy.");
        return String.join(" ", sentences);
    }
}
