package gpuplan.app.listings;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.providers.listings.ListedCommitment;
import gpuplan.providers.listings.ListedStatus;
import gpuplan.providers.listings.ListingRules;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the commitment in a plan that a record is about, and fills in what the record leaves out. */
final class CommitmentMatching {
    /** A commitment of the listed name or size is taken for the listed one if their starts are this close. */
    private static final Duration NEARLY_AS_PLANNED = Duration.ofDays(31);

    /** A draft of another name and size is taken for it only if their starts are this close. */
    private static final Duration SAME_PURCHASE = Duration.ofDays(3);

    private CommitmentMatching() {}

    /** The commitment with the record's id, or else the closest that is not known to be another. */
    static Optional<Commitment> find(ListedCommitment listed, PlanningInputs inputs) {
        return named(listed, inputs)
                .or(() -> inputs.plan().commitments().stream()
                        .filter(each -> listed.status() == ListedStatus.HELD || listed.status() == ListedStatus.ENDED)
                        .filter(each -> mayBe(listed, each, Matching.rulesFor(listed.option(), inputs)))
                        .min(Comparator.comparing((Commitment each) -> !Matching.isCalledAfter(listed.name(), each))
                                .thenComparing(each -> !hasItsSize(listed, each))
                                .thenComparing(each -> apart(listed, each))));
    }

    /** An id may be used again in another region. */
    private static Optional<Commitment> named(ListedCommitment listed, PlanningInputs inputs) {
        String id = listed.id().toLowerCase(Locale.ROOT);
        ListingRules rules = Matching.rulesFor(listed.option(), inputs);
        return inputs.plan().commitments().stream()
                .filter(each -> each.option().equals(listed.option())
                        && isOrLeftOut(listed.region(), each.region())
                        && rules.isSameCommitment(each.providerId().toLowerCase(Locale.ROOT), id))
                .findFirst();
    }

    private static boolean mayBe(ListedCommitment listed, Commitment planned, ListingRules rules) {
        if ((planned.isLocked() && rules.isCommitmentId(planned.providerId()))
                || planned.status() == Status.CANCELLED
                || !planned.option().equals(listed.option())
                || planned.years() != listed.years()
                || !isOrLeftOut(listed.family(), planned.family())
                || !isOrLeftOut(listed.machine(), planned.machine())
                || !isOrLeftOut(listed.region(), planned.region())) {
            return false;
        }

        boolean alike = Matching.isCalledAfter(listed.name(), planned)
                || (listed.saysWhatItIsFor() && hasItsSize(listed, planned));
        return apart(listed, planned).compareTo(alike ? NEARLY_AS_PLANNED : SAME_PURCHASE) <= 0
                && (alike || (listed.saysWhatItIsFor() ? !planned.isLocked() : hasItsSize(listed, planned)));
    }

    private static boolean isOrLeftOut(String listed, String planned) {
        return listed.isEmpty() || listed.equalsIgnoreCase(planned);
    }

    /** True too where the listing states no size. */
    static boolean hasItsSize(ListedCommitment listed, Commitment planned) {
        return listed.hourly() != null
                ? planned.hourly() != null && listed.hourly().compareTo(planned.hourly()) == 0
                : listed.nodes() == 0 || Objects.equals(planned.nodes(), listed.nodes());
    }

    private static Duration apart(ListedCommitment listed, Commitment planned) {
        return Duration.between(listed.start(), planned.start()).abs();
    }

    /** Counts GPUs and vCPUs as whole machines: of the named type, else of one in the plan, else of the largest. */
    static ListedCommitment inMachines(ListedCommitment listed, PlanningInputs inputs) {
        if (listed.gpus() == 0) {
            return listed;
        }
        Machine machine = inputs.catalog().machines().stream()
                .filter(each -> each.family().equals(listed.family())
                        && listed.gpus() % each.gpus() == 0
                        && Objects.equals(each.vcpus(), listed.vcpus() / (listed.gpus() / each.gpus())))
                .min(Comparator.comparing((Machine each) -> !each.name().equals(listed.machine()))
                        .thenComparing(each -> !regionsOf(each.name(), inputs).contains(listed.region()))
                        .thenComparing(each -> -each.gpus()))
                .orElseThrow(() -> new InvalidValueException(
                        "Its " + Words.count(listed.gpus(), "GPU") + " and " + Words.count(listed.vcpus(), "vCPU")
                                + " are not whole " + listed.family() + " machines. Enter it by hand."));
        return listed.with(copy -> copy.machine(machine.name())
                .nodes(listed.gpus() / machine.gpus())
                .family(""));
    }

    /** The regions in which the plan commits to a machine, holds it or runs on it. */
    static List<String> regionsOf(String machine, PlanningInputs inputs) {
        return Stream.concat(inputs.plan().commitments().stream().map(Commitment::offering), inputs.offeringsInUse())
                .filter(offering -> offering.machine().equals(machine))
                .map(Offering::region)
                .distinct()
                .toList();
    }
}
