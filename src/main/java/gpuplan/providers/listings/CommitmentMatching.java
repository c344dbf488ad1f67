package gpuplan.providers.listings;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the commitment in a plan that a listed one is, and fills in from the plan and the catalog what the listing leaves out. */
final class CommitmentMatching {
    /** A commitment of the same size is taken for the listed one if it starts within this, and a draft of another size within {@link #SAME_PURCHASE}. */
    private static final Duration NEARLY_AS_PLANNED = Duration.ofDays(31);

    private static final Duration SAME_PURCHASE = Duration.ofDays(3);

    /** AWS and Azure identify a commitment by a UUID, and Google by a name in lower case. Any other reference is the user's own. */
    private static final Pattern UUID = Pattern.compile(".*\\p{XDigit}{8}-\\p{XDigit}{4}-.*");

    private static final Pattern GCP_NAME = Pattern.compile("[a-z][a-z0-9-]*");

    private CommitmentMatching() {}

    /** The one with its id, or else the closest that is not known to be another. */
    static Optional<Commitment> find(ListedCommitment listed, PlanningInputs inputs) {
        return named(listed, inputs)
                .or(() -> inputs.plan().commitments().stream()
                        .filter(each -> listed.hold() == ListedReservation.Hold.HELD
                                || listed.hold() == ListedReservation.Hold.ENDED)
                        .filter(each -> mayBe(listed, each))
                        .min(Comparator.comparing((Commitment each) -> !Matching.isCalledAfter(listed.name(), each))
                                .thenComparing(each -> !hasItsSize(listed.size(), each))
                                .thenComparing(each -> apart(listed, each))));
    }

    /** Google's names may be used again in another region. */
    static Optional<Commitment> named(ListedCommitment listed, PlanningInputs inputs) {
        String id = listed.id().toLowerCase(Locale.ROOT);
        return inputs.plan().commitments().stream()
                .filter(each -> each.option().equals(listed.option())
                        && isOrLeftOut(listed.size().region(), each.region()))
                .filter(each -> {
                    String known = CommitmentDocuments.AZURE_ID
                            .matcher(each.providerId())
                            .replaceFirst("$2/$3")
                            .replaceFirst("/$", "")
                            .toLowerCase(Locale.ROOT);
                    boolean sameAzureOrder = listed.option().startsWith("azure")
                            && (known.startsWith(id + "/") || id.startsWith(known + "/"));
                    return known.equals(id) || known.endsWith("/" + id) || sameAzureOrder;
                })
                .findFirst();
    }

    private static boolean mayBe(ListedCommitment listed, Commitment planned) {
        ListedCommitment.Size size = listed.size();
        boolean claimed = planned.isLocked()
                && (listed.option().startsWith("gcp") ? GCP_NAME : UUID)
                        .matcher(planned.providerId())
                        .matches();
        if (claimed
                || planned.status() == Status.CANCELLED
                || !planned.option().equals(listed.option())
                || planned.years() != listed.years()
                || !isOrLeftOut(size.family(), planned.family())
                || !isOrLeftOut(size.machine(), planned.machine())
                || !isOrLeftOut(size.region(), planned.region())) {
            return false;
        }
        boolean statesItsScope = size.hourly() != null || !size.machine().isEmpty();
        boolean alike = Matching.isCalledAfter(listed.name(), planned) || (statesItsScope && hasItsSize(size, planned));
        return apart(listed, planned).compareTo(alike ? NEARLY_AS_PLANNED : SAME_PURCHASE) <= 0
                && (alike || (statesItsScope ? !planned.isLocked() : hasItsSize(size, planned)));
    }

    private static boolean isOrLeftOut(String listed, String planned) {
        return listed.isEmpty() || listed.equalsIgnoreCase(planned);
    }

    /** True too where the listing states no size. */
    static boolean hasItsSize(ListedCommitment.Size size, Commitment planned) {
        return size.hourly() != null
                ? planned.hourly() != null && size.hourly().compareTo(planned.hourly()) == 0
                : size.nodes() == 0 || Objects.equals(planned.nodes(), size.nodes());
    }

    private static Duration apart(ListedCommitment listed, Commitment planned) {
        return Duration.between(listed.start(), planned.start()).abs();
    }

    /** Google's GPUs and vCPUs as whole machines: the one that is named, else one that the plan has, else the largest that they add up to. */
    static ListedCommitment inMachines(ListedCommitment listed, PlanningInputs inputs) {
        ListedCommitment.Size size = listed.size();
        if (size.gpus() == 0) {
            return listed;
        }
        Machine machine = inputs.catalog().machines().stream()
                .filter(each -> each.family().equals(size.family())
                        && size.gpus() % each.gpus() == 0
                        && Objects.equals(each.vcpus(), size.vcpus() / (size.gpus() / each.gpus())))
                .min(Comparator.comparing((Machine each) -> !each.name().equals(size.machine()))
                        .thenComparing(each -> !regionsOf(each.name(), inputs).contains(size.region()))
                        .thenComparing(each -> -each.gpus()))
                .orElseThrow(() -> new InvalidValueException(
                        "",
                        "Its " + Words.count(size.gpus(), "GPU") + " and " + Words.count(size.vcpus(), "vCPU")
                                + " are not whole " + size.family() + " machines. Enter it by hand."));
        return listed.sized(
                ListedCommitment.Size.ofNodes(size.gpus() / machine.gpus(), machine.name(), size.region(), null));
    }

    /** The regions in which the plan commits to a machine, holds it or runs on it. */
    static List<String> regionsOf(String machine, PlanningInputs inputs) {
        Plan plan = inputs.plan();
        return Stream.of(
                        plan.commitments().stream()
                                .map(each -> new Offering(each.option(), each.machine(), each.region())),
                        plan.reservations().stream().map(Reservation::offering),
                        plan.workloads().stream()
                                .flatMap(workload -> workload.runs().stream())
                                .flatMap(run -> Stream.ofNullable(run.offering())))
                .flatMap(offerings -> offerings)
                .filter(offering -> offering.machine().equals(machine))
                .map(Offering::region)
                .distinct()
                .toList();
    }
}
