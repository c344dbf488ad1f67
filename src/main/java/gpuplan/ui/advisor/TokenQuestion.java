package gpuplan.ui.advisor;

import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.editors.TokenFields;
import gpuplan.ui.forms.Form;
import gpuplan.ui.offers.Job;
import gpuplan.ui.offers.TokenJob;
import java.util.Optional;

/** What is asked of a hosted model. */
final class TokenQuestion extends Question {
    private final TokenJob tokens;

    TokenQuestion(PlanContext context, Job job, TokenJob tokens) {
        super(
                job,
                "How many tokens, and how soon?",
                "Volumes are over all of its dates. Provisioned Throughput is weighed only once you give what one unit handles, which AWS does not publish.");
        this.tokens = tokens;
        add(tokens.watch(new Form<>(
                new TokenFields(context).demand(),
                LABEL_WIDTH,
                () -> Optional.of(tokens.work()),
                (field, work) -> tokens.change(work))));
    }

    @Override
    public String title() {
        return "Tokens";
    }

    @Override
    public String summary() {
        return Words.large(tokens.work().tokens()) + ", "
                + tokens.work().traffic().id();
    }
}
