package gpuplan.ui.advisor;

import static java.util.Objects.requireNonNullElse;

import gpuplan.model.rules.Provider;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.editors.WorkloadFields;
import gpuplan.ui.offers.Job;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.Node;

/** The platform, clouds and regions that it may use, and where its data is. */
final class PlaceQuestion extends Question {
    private final PlanContext context;

    PlaceQuestion(PlanContext context, Job job) {
        super(
                job,
                "Where may it run?",
                "The platform decides which options can serve it. If it runs in another region than its data, moving the data is part of the cost.");
        this.context = context;
        add(job.form(
                new WorkloadFields(context).only("Platform", "Clouds", "Regions", "Data in", "Data region", "Data, GB"),
                LABEL_WIDTH));
    }

    @Override
    public String title() {
        return "Where";
    }

    @Override
    public String summary() {
        List<Provider> providers =
                requireNonNullElse(job.workload().clouds(), context.plan().clouds());
        List<String> regions =
                requireNonNullElse(job.workload().regions(), context.plan().regions());
        return (providers.isEmpty()
                                || providers.containsAll(
                                        context.catalog().rules().clouds())
                        ? "Any cloud"
                        : providers.stream().map(Provider::label).collect(Collectors.joining(", ")))
                + ", "
                + (regions.isEmpty()
                        ? "any region"
                        : regions.size() == 1 ? regions.get(0) : Words.count(regions.size(), "region"));
    }

    @Override
    public void focus() {
        view().lookupAll("#field-platform").forEach(Node::requestFocus);
    }
}
