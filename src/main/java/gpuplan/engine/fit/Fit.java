package gpuplan.engine.fit;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import java.util.List;
import java.util.Optional;

/**
 * The ways to say yes to one request.
 *
 * @param before the plan with the request in it, and its work still left
 * @param ways the best first; empty if there is none, or no work is left
 */
public record Fit(Evaluation before, Workload request, List<Way> ways, Answer answer) {

    /**
     * The answer in one sentence.
     *
     * @param verdict its first words, such as "Yes, at no extra cost,"
     * @param rest what follows them after a space
     */
    public record Answer(String verdict, String rest) {

        public String sentence() {
            return verdict + " " + rest;
        }
    }

    /** For a request that is new to the plan, or that replaces the workload with its id. */
    public static Fit of(PlanningInputs inputs, Workload request) {
        return of(Evaluation.of(inputs.with(new PutItem(request).applyTo(inputs.plan()))), request.id());
    }

    /** For the work that one of the plan's workloads has left. */
    public static Fit of(Evaluation before, String id) {
        Request request = Request.of(before, id);
        if (!Request.lacksGpus(before.schedule().workload(id))) {
            return new Fit(before, request.workload(), List.of(), AnswerWording.nothingLeft(request));
        }
        Judge judge = new Judge(request);
        List<Way> ways = request.demand().isDone() ? List.of() : new Search(request, judge).ways();
        Optional<Way> best = ways.stream().findFirst();
        Answer answer = ways.stream().allMatch(Way::isLate)
                ? AnswerWording.no(AnswerWording.obstacle(request, judge), best)
                : AnswerWording.of(best.orElseThrow());
        return new Fit(before, request.workload(), ways, answer);
    }

    public Optional<Way> best() {
        return ways.stream().findFirst();
    }

    /** What is asked for, such as "32 × H100 for 72 h, 15 Feb to 19 Feb". */
    public String asked() {
        return Request.lacksGpus(before.schedule().workload(request.id()))
                ? Request.of(before, request.id()).demand().describe(before.schedule())
                : request.requirement().text(request.accelerator());
    }

    /** A short plain text for the person who asked, on the best way, or on why there is none. */
    public String reply() {
        return best().map(this::reply).orElseGet(() -> heading() + answer.sentence() + "\n");
    }

    /** The same, on the way that was chosen. */
    public String reply(Way way) {
        Answer said = way.equals(best().orElse(null)) ? answer : AnswerWording.of(way);
        return heading() + said.sentence() + "\n" + way.text().forTheAsker() + "\n";
    }

    private String heading() {
        return request.title() + ": " + asked() + "\n";
    }
}
