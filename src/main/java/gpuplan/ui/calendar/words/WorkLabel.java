package gpuplan.ui.calendar.words;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Requirement;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;

/**
 * The label of some runs of one workload that are drawn as one shape.
 *
 * @param part what follows the name even where that is cut short, such as " 1/2" or " overflow"; often ""
 * @param details the same facts at several lengths, the longest first
 */
public record WorkLabel(String name, String part, List<String> details) {

    public static WorkLabel of(Evaluation evaluation, List<ResolvedRun> runs) {
        return new Writer(
                        evaluation,
                        evaluation.schedule().workload(runs.get(0).workload().id()),
                        runs)
                .label();
    }

    /** Such as "4 h each night" or "12 h every Monday". */
    public static String eachTime(Duration length, Requirement.Recurring series) {
        return Hours.text(length) + " " + series.repeats().frequencyText().replaceFirst("^every night", "each night");
    }

    public String title() {
        return name + part;
    }

    private record Writer(Evaluation evaluation, ResolvedWorkload workload, List<ResolvedRun> runs) {

        WorkLabel label() {
            Requirement requirement = workload.stated().requirement();
            if (requirement instanceof Requirement.Recurring series) {
                return labelled("", ofSeries(series));
            }
            if (requirement instanceof Requirement.Pool) {
                String gpuHours = Words.number(Load.hoursOf(steps()), 0) + " GPU-hours";
                return labelled("", withCost(gpuHours + " on " + widths(), gpuHours));
            }
            if (requirement instanceof Requirement.Service service) {
                return labelled(isOverflow() ? " overflow" : "", withCost(sizeOf(service), widths()));
            }
            return labelled(placeInCluster(), ofJob());
        }

        private WorkLabel labelled(String part, Stream<String> details) {
            String finished = runs.stream().anyMatch(run -> run.stated().finished()) ? "Finished · " : "";
            return new WorkLabel(
                    workload.title().replace('\n', ' '),
                    part,
                    details.distinct().map(text -> finished + text).toList());
        }

        private Stream<String> ofJob() {
            ResolvedRun run = runs.get(0);
            String length = run.speed() == null ? "unknown length" : Hours.text(run.runningTime());
            boolean priced = run.reservation() == null && workload.runs().size() == 1;
            return Stream.of(run.gpusText() + " · " + (priced ? ownCost() : length), run.gpusText());
        }

        /** Such as " 1/2", for one of the runs that share a job's GPUs side by side. */
        private String placeInCluster() {
            List<Integer> beside = workload.runs().stream()
                    .filter(other -> other.stated().isBeside(runs.get(0).stated()))
                    .map(ResolvedRun::index)
                    .toList();
            return beside.size() < 2 ? "" : " " + (beside.indexOf(runs.get(0).index()) + 1) + "/" + beside.size();
        }

        private Stream<String> ofSeries(Requirement.Recurring series) {
            ResolvedRun last = Lists.last(runs);
            String size = last.gpusText() + " · " + eachTime(last.longestStretch(), series);
            long here = occurrencesOf(runs);
            long all = occurrencesOf(workload.runs());
            String count = (here == all ? "" : Words.number(here) + " of ") + Words.count(all, "run");
            String cost = workload.hasWorkLeft()
                    ? evaluation.ledger().costOfWorkload(workload.id()).whole()
                    : evaluation.costOf(workload).whole();
            String priced = cost + (runs.size() == workload.runs().size() ? "" : " in all");
            return Stream.of(size + " · " + count + " · " + priced, size + " · " + count, size, last.gpusText());
        }

        private static long occurrencesOf(List<ResolvedRun> series) {
            return series.stream()
                    .flatMap(run -> run.occurrences().stream())
                    .distinct()
                    .count();
        }

        /** Pay-as-you-go runs that take only what a run listed before them leaves. */
        private boolean isOverflow() {
            return runs.stream()
                    .anyMatch(run -> run.reservation() == null
                            && workload.runs().stream()
                                    .anyMatch(base -> base.index() < run.index()
                                            && base.reservation() != null
                                            && base.window().overlaps(run.window())));
        }

        /** Such as "16 GPUs, rising to 64" or "8 to 32 GPUs, with a daily peak". */
        private String sizeOf(Requirement.Service service) {
            List<Long> counts = steps().stream().map(Load.Step::count).toList();
            if (counts.size() < 2) {
                return widths();
            }
            boolean level = counts.stream().distinct().count() == 1;
            if (service.shape() != null) {
                return widths() + (level ? " at the daily peak" : ", with a daily peak");
            }
            boolean rises = counts.stream().sorted().toList().equals(counts);
            boolean falls =
                    counts.stream().sorted(Comparator.reverseOrder()).toList().equals(counts);
            return level || !(rises || falls)
                    ? widths()
                    : Words.count(counts.get(0), "GPU")
                            + (rises ? ", rising to " : ", falling to ")
                            + Words.number(Lists.last(counts));
        }

        /** Such as "16 to 48 GPUs", for the times when the runs take any. */
        private String widths() {
            LongSummaryStatistics counts =
                    steps().stream().mapToLong(Load.Step::count).summaryStatistics();
            if (counts.getCount() == 0) {
                return runs.get(0).gpusText();
            }
            return (counts.getMin() == counts.getMax() ? "" : Words.number(counts.getMin()) + " to ")
                    + Words.count(counts.getMax(), "GPU");
        }

        private List<Load.Step> steps() {
            Load load = new Load();
            runs.forEach(run -> load.add(run.asked()));
            return Load.positive(load.steps());
        }

        /** The ledger has one cost for all of a workload's pay-as-you-go runs, so only a shape with them all shows it. */
        private Stream<String> withCost(String size, String brief) {
            long lone = workload.runs().stream()
                    .filter(run -> run.reservation() == null)
                    .count();
            return runs.get(0).reservation() == null && runs.size() == lone
                    ? Stream.of(size + " · " + ownCost(), brief + " · " + ownCost(), brief)
                    : Stream.of(size, brief);
        }

        private String ownCost() {
            return evaluation.ledger().item(workload.id()).total().whole();
        }
    }
}
