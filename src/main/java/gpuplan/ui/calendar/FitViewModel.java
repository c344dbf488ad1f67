package gpuplan.ui.calendar;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.app.fit.FitAnswer;
import gpuplan.app.fit.FitMark;
import gpuplan.app.fit.TypedRequest;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fit.Way;
import gpuplan.formats.requests.RequestField;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.validation.InvalidValueException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What "Fit a request" is asked, its latest answer, and the way that is chosen. */
final class FitViewModel {

    private final Supplier<Evaluation> evaluation;
    private final LatestOnly background;
    private final Runnable onChange;
    private final Map<RequestField, Correction> corrections = new EnumMap<>(RequestField.class);

    private String line = "";

    /** The plan's own workload that is asked about; "" while it is the line. */
    private String workloadId = "";

    private @Nullable TypedRequest typed;
    private @Nullable FitAnswer answer;
    private String problem = "";
    private int chosen;

    /** The title of the way that the user picked, which stays chosen while the same request has such a way. */
    private String picked = "";

    private boolean working;

    /** It lapses once the line says something else of that detail. */
    private record Correction(String inPlaceOf, String text) {}

    FitViewModel(Supplier<Evaluation> evaluation, LatestOnly background, Runnable onChange) {
        this.evaluation = evaluation;
        this.background = background;
        this.onChange = onChange;
    }

    /** Starts afresh, for one of the plan's workloads or, with "", for a line. */
    void turnTo(String id) {
        workloadId = id;
        typed = null;
        answer = null;
        type("");
        ask();
    }

    /** The answer is out of date from now until {@link #ask} has been answered. */
    void type(String text) {
        line = text;
        picked = "";
        if (text.isBlank()) {
            corrections.clear();
        }
        pause();
    }

    /** Drops any answer that is on its way. */
    void pause() {
        background.cancel();
        working = true;
    }

    void correct(RequestField field, String text) {
        corrections.put(field, new Correction(typed == null ? "" : typed.said(field), text));
        picked = "";
        ask();
    }

    /** Reads the request, and then looks for its ways, both in the background. */
    void ask() {
        Evaluation asked = evaluation.get();
        String id = workloadId;
        String text = line;
        Map<RequestField, Correction> made = Map.copyOf(corrections);
        pause();
        problem = "";
        if (asked.plan().workload(id).isPresent()) {
            search(() -> FitAnswer.of(asked, id));
        } else if (text.isBlank()) {
            workloadId = "";
            typed = null;
            show(null, "");
        } else {
            background.run(() -> read(text, made, asked), request -> {
                typed = request;
                corrections.keySet().retainAll(holding(made, request).keySet());
                request.workload()
                        .ifPresentOrElse(
                                workload -> search(() -> FitAnswer.of(asked.inputs(), workload)),
                                () -> show(null, request.problem()));
            });
        }
    }

    private static TypedRequest read(String text, Map<RequestField, Correction> made, Evaluation asked) {
        TypedRequest plain = TypedRequest.read(text, asked.inputs());
        return made.isEmpty() ? plain : TypedRequest.read(text, holding(made, plain), asked.inputs());
    }

    private static Map<RequestField, String> holding(Map<RequestField, Correction> made, TypedRequest request) {
        Map<RequestField, String> texts = new EnumMap<>(RequestField.class);
        made.forEach((field, correction) -> {
            if (correction.inPlaceOf().equals(request.said(field))) {
                texts.put(field, correction.text());
            }
        });
        return texts;
    }

    private void search(Supplier<FitAnswer> work) {
        onChange.run();
        background.<Runnable>run(
                () -> {
                    try {
                        FitAnswer found = work.get();
                        return () -> show(found, "");
                    } catch (InvalidValueException beyondLimits) {
                        return () -> show(null, beyondLimits.reason());
                    }
                },
                Runnable::run);
    }

    private void show(@Nullable FitAnswer found, String why) {
        answer = found;
        problem = why;
        working = false;
        chosen = Math.max(
                0, ways().stream().map(way -> way.text().title()).toList().indexOf(picked));
        onChange.run();
    }

    void choose(int index) {
        if (index >= 0 && index < ways().size()) {
            chosen = index;
            picked = ways().get(index).text().title();
            onChange.run();
        }
    }

    String workloadId() {
        return workloadId;
    }

    /** The request as it was understood. */
    Optional<Workload> request() {
        return evaluation.get().plan().workload(workloadId).or(() -> typed().flatMap(TypedRequest::workload));
    }

    Optional<TypedRequest> typed() {
        return Optional.ofNullable(typed);
    }

    /** The words for one detail, with a correction that has not been read yet. */
    String detail(RequestField field) {
        Correction correction = corrections.get(field);
        return correction != null
                ? correction.text()
                : typed().map(request -> request.detail(field)).orElse("");
    }

    String problem() {
        return problem;
    }

    boolean isWorking() {
        return working;
    }

    /** It stays while the next is worked out. */
    Optional<FitAnswer> answer() {
        return Optional.ofNullable(answer);
    }

    List<Way> ways() {
        return answer == null ? List.of() : answer.fit().ways();
    }

    int chosenIndex() {
        return chosen;
    }

    Optional<Way> chosen() {
        return ways().stream().skip(chosen).findFirst();
    }

    List<FitMark> marks() {
        return answer == null || ways().isEmpty() ? List.of() : answer.marks().get(chosen);
    }

    /** The text for the person who asked; empty while the answer is out of date. */
    Optional<String> reply() {
        return answer().filter(any -> !working)
                .map(found -> chosen().map(found.fit()::reply).orElseGet(found.fit()::reply));
    }

    /** Empty unless the answer on show is for the request as it stands, and for this very plan. */
    Optional<Change> change(Plan plan) {
        return answer().filter(found -> !working && found.askedOf().equals(plan))
                .flatMap(found -> chosen().map(found::taking)
                        .or(() -> found.isNew() ? Optional.of(found.addingUnplaced()) : Optional.empty()));
    }
}
