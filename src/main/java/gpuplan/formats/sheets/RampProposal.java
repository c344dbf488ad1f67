package gpuplan.formats.sheets;

import gpuplan.model.util.Lists;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fills in what a sheet leaves open about a ramp. For example, "16 -> 64" with a launch on 15 February and 64 by
 * 15 March becomes 16, then 32 from 15 February, then 64 from 15 March.
 */
public final class RampProposal {
    private static final int USUAL_NODE = 8;

    /**
     * So many GPUs from a day on.
     *
     * @param from null if the sheet does not say
     * @param gradual whether the GPUs are reached by that day, where otherwise they begin on it
     */
    public record Level(int gpus, @Nullable LocalDate from, boolean gradual) {
        public Level on(LocalDate day) {
            return new Level(gpus, day, gradual);
        }
    }

    private RampProposal() {}

    /**
     * The levels, each with a day. The first has {@code start}.
     *
     * @param levels at least two, in order
     * @param launch the day on which growth begins; null if it is not known
     * @param end the day after the service's last
     */
    public static List<Level> complete(List<Level> levels, @Nullable LocalDate launch, LocalDate start, LocalDate end) {
        List<Level> all = new ArrayList<>(levels);
        all.set(0, all.get(0).on(start));
        Level last = Lists.last(all);
        int middle = between(all.get(0).gpus(), last.gpus());
        LocalDate reached = last.from();
        // With only a launch, the last level begins then. With only "from 1 March", nothing comes before it.
        boolean growsOverTime =
                launch == null ? reached == null || last.gradual() : reached != null && launch.isBefore(reached);
        if (all.size() == 2 && growsOverTime && middle != all.get(0).gpus() && middle != last.gpus() && middle > 0) {
            all.add(1, new Level(middle, null, false));
        }
        if (launch != null && launch.isBefore(end) && all.get(1).from() == null) {
            all.set(1, all.get(1).on(launch));
        }
        LocalDate previous = start;
        int firstOpen = 1;
        for (int index = 1; index <= all.size(); index++) {
            LocalDate next = index == all.size() ? end : all.get(index).from();
            if (next != null) {
                List<LocalDate> days = spread(index - firstOpen, previous, next);
                for (int open = firstOpen; open < index; open++) {
                    all.set(open, all.get(open).on(days.get(open - firstOpen)));
                }
                previous = next;
                firstOpen = index + 1;
            }
        }
        return all;
    }

    /**
     * Gives a day to the level of that size, or else adds a level where its size lies between two others. A size outside
     * the ramp is some other number in the notes.
     */
    public static void date(List<Level> levels, Level dated) {
        for (int index = 1; index < levels.size(); index++) {
            Level level = levels.get(index);
            if (level.gpus() == dated.gpus()) {
                levels.set(index, level.from() == null ? dated : level);
                return;
            }
            if ((long) (dated.gpus() - levels.get(index - 1).gpus()) * (level.gpus() - dated.gpus()) > 0) {
                levels.add(index, dated);
                return;
            }
        }
    }

    /** Halfway by ratio, as 32 is between 16 and 64, and in whole nodes where both ends are. */
    private static int between(int first, int last) {
        int unit = first % USUAL_NODE == 0 && last % USUAL_NODE == 0 ? USUAL_NODE : 1;
        return (int) Math.round(Math.sqrt((double) first * last) / unit) * unit;
    }

    /** So many days between two others: the firsts of the months if there are just that many, or else evenly apart. */
    private static List<LocalDate> spread(int count, LocalDate after, LocalDate before) {
        List<LocalDate> firsts = IntStream.rangeClosed(1, count + 1)
                .mapToObj(months -> after.withDayOfMonth(1).plusMonths(months))
                .filter(before::isAfter)
                .toList();
        long days = ChronoUnit.DAYS.between(after, before);
        return firsts.size() == count
                ? firsts
                : IntStream.rangeClosed(1, count)
                        .mapToObj(step -> after.plusDays(days * step / (count + 1)))
                        .toList();
    }
}
