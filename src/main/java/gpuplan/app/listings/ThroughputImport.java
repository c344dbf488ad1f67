package gpuplan.app.listings;

import gpuplan.app.edits.Book;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.TokenSwitch;
import gpuplan.formats.Preview;
import gpuplan.model.catalog.HostedModel;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.TokenWorkloadBuilder;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.providers.listings.ListedThroughput;
import gpuplan.providers.listings.ParseResult;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Books the token workloads that a listing of Provisioned Throughput is for, and adds the rest. One that has begun
 * keeps its units and term.
 */
final class ThroughputImport {
    private ThroughputImport() {}

    static Preview preview(ParseResult<ListedThroughput> found, PlanningInputs inputs) {
        ImportedChanges changes = new ImportedChanges(inputs, found.skipped());
        // A token workload keeps no provider's id. So only one record may take it, and names go before sizes.
        Set<String> taken = new HashSet<>();
        found.items().forEach(listed -> named(listed, inputs.plan()).ifPresent(work -> taken.add(work.id())));
        for (ListedThroughput listed : found.items()) {
            TokenWorkload known = named(listed, inputs.plan())
                    .or(() -> inputs.plan().tokenWorkloads().stream()
                            .filter(work -> !taken.contains(work.id())
                                    && isAlike(listed, work)
                                    && canServe(listed, work, inputs.plan()))
                            .findFirst())
                    .orElse(null);
            changes.attempt(listed.name(), () -> taken.add(take(listed, known, changes)));
        }
        return changes.preview("throughput", "Provisioned Throughput that you hold", "");
    }

    /** Returns the id of the workload that it booked. */
    private static String take(ListedThroughput listed, @Nullable TokenWorkload known, ImportedChanges changes) {
        PlanningInputs before = changes.inputs();
        TokenWorkload planned = known != null ? known : fresh(listed, before);
        changes.apply(booking(listed, planned, before));
        Plan plan = changes.inputs().plan();
        TokenWorkload after = plan.item(planned.id(), TokenWorkload.class).orElseThrow();
        String details = listed.way().label() + ": " + Words.count(listed.units(), "unit") + " of " + after.model()
                + ", from " + Dates.day(listed.created(), before.zone()) + ".";
        if (known == null) {
            details += " The list has no traffic, so enter its tokens.";
        } else if (plan.tokenWorkloads().size() > before.plan().tokenWorkloads().size()) {
            details += " Its tokens before that stay as they were paid for, as a workload of their own.";
        } else if (!isAlike(listed, after)) {
            details +=
                    " It has begun, so the plan keeps its own units and term. If the list is right, correct the workload.";
        }
        changes.tell(after.id(), ImportedChanges.effect(known, after), listed.name(), details);
        return after.id();
    }

    private static Edit booking(ListedThroughput listed, TokenWorkload planned, PlanningInputs inputs) {
        Instant start = planned.datesIn(inputs.plan().period()).start();
        if (!planned.way().isProvisioned() && start.isBefore(Instants.toTheSecond(listed.created()))) {
            // The tokens until the throughput was created stay as they were paid for.
            return TokenSwitch.to(
                    new PlanningInputs(inputs.plan(), inputs.catalog(), listed.created()), booked(listed, planned));
        }
        boolean begun = planned.status() == Status.BOOKED && start.isBefore(inputs.now());
        return new PutItem(begun ? planned : startingWith(listed, booked(listed, planned)));
    }

    private static TokenWorkload startingWith(ListedThroughput listed, TokenWorkload work) {
        return work.with(copy -> copy.from(Moment.of(listed.created())));
    }

    /** Throughput serves one model, and no workload that was over before it was created. */
    private static boolean canServe(ListedThroughput listed, TokenWorkload work, Plan plan) {
        return isOf(listed, work.model())
                && (Moment.of(listed.created()).equals(work.from())
                        || work.datesIn(plan.period()).end().isAfter(listed.created()));
    }

    private static Optional<TokenWorkload> named(ListedThroughput listed, Plan plan) {
        return plan.tokenWorkloads().stream()
                .filter(work -> Matching.isCalledAfter(listed.name(), work) && canServe(listed, work, plan))
                .findFirst();
    }

    private static boolean isAlike(ListedThroughput listed, TokenWorkload work) {
        return work.way() == listed.way() && Objects.equals(work.units(), listed.units());
    }

    /**
     * Bedrock's id holds the letters and digits of the catalog's name: "Llama 3.1 70B" is in {@code
     * meta.llama3-1-70b-instruct-v1:0}.
     */
    private static boolean isOf(ListedThroughput listed, String model) {
        return lettersOf(listed.modelId()).contains(lettersOf(model));
    }

    private static String lettersOf(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]", "");
    }

    /** A model that the catalog lacks keeps Bedrock's id, and has no price until the user gives one. */
    private static TokenWorkload fresh(ListedThroughput listed, PlanningInputs inputs) {
        String model = inputs.catalog().longTerm().models().stream()
                .map(HostedModel::name)
                .filter(name -> isOf(listed, name))
                .findFirst()
                .orElse(listed.modelId());
        String id = new FreshIds(inputs.plan()).from(listed.name());
        TokenWorkloadBuilder work = TokenWorkload.builder(id, model, BigDecimal.ZERO, BigDecimal.ZERO);
        return startingWith(listed, work.name(listed.name()).build());
    }

    private static TokenWorkload booked(ListedThroughput listed, TokenWorkload planned) {
        return Book.throughput(planned.with(copy -> copy.way(listed.way()).units(listed.units())));
    }
}
