package gpuplan.providers.listings;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Money;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.CommitmentBuilder;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings a plan's commitments into line with a listing: books the drafts that match and adds the rest. One that has begun keeps its size, start and price. */
final class CommitmentImport {
    private PlanningInputs inputs;
    private final Instant changedAt;
    private final List<Preview.Entry> entries = new ArrayList<>();
    private final List<Preview.Skipped> skipped;

    private CommitmentImport(PlanningInputs inputs, Instant changedAt, List<Preview.Skipped> skipped) {
        this.inputs = inputs;
        this.changedAt = changedAt;
        this.skipped = new ArrayList<>(skipped);
    }

    /** {@code changedAt} is when a cancellation took effect. */
    static Preview preview(ParseResult<ListedCommitment> found, Instant changedAt, PlanningInputs inputs) {
        CommitmentImport work = new CommitmentImport(inputs, changedAt, found.skipped());
        // Those of a planned size come first, so that no other takes their draft. An Azure order follows what is within
        // it.
        List<ListedCommitment> inOrder = found.items().stream()
                .sorted(Comparator.comparing(
                                (ListedCommitment listed) -> !listed.id().contains("/"))
                        .thenComparing(listed -> CommitmentMatching.find(listed, inputs)
                                .filter(planned -> CommitmentMatching.hasItsSize(listed.size(), planned))
                                .isEmpty()))
                .toList();
        for (ListedCommitment listed : inOrder) {
            try {
                work.take(CommitmentMatching.inMachines(listed, work.inputs));
            } catch (InvalidValueException invalid) {
                work.skipped.add(new Preview.Skipped(listed.title(), invalid.reason(), true));
            }
        }
        return new Preview(
                "commitments",
                "Commitments that you hold",
                work.entries,
                work.skipped,
                work.entries.isEmpty()
                        ? ""
                        : "What a commitment also covers outside this plan counts as unused until you enter it as other usage.",
                work.inputs.plan());
    }

    private void take(ListedCommitment listed) {
        Commitment known = CommitmentMatching.find(listed, inputs).orElse(null);
        ListedCommitment.Size size = listed.size();
        boolean givenUp =
                listed.hold() == ListedReservation.Hold.CANCELLED || listed.hold() == ListedReservation.Hold.FAILED;
        Instant periodStart = inputs.billingPeriod(optionOf(listed).provider()).start();
        if (givenUp && known != null) {
            cancel(listed, known);
        } else if (givenUp
                || listed.hold() == ListedReservation.Hold.NOT_YET
                || (known == null && listed.end() != null && !listed.end().isAfter(periodStart))) {
            skip(listed, "It is " + listed.state() + ", and costs nothing in this period.");
        } else if (!size.machine().isEmpty()
                && inputs.catalog().machineNamed(size.machine()).isEmpty()) {
            skip(listed, "The catalog has no GPU machine called " + Words.quoted(size.machine()) + ".");
        } else if (!size.family().isEmpty()
                && inputs.catalog().machines().stream()
                        .noneMatch(machine -> machine.family().equals(size.family()))) {
            skip(listed, "The catalog has no GPU machine of the family " + Words.quoted(size.family()) + ".");
        } else if (!listed.runsItsTerm()) {
            throw new InvalidValueException(
                    "",
                    "It runs from " + Dates.full(LocalDate.ofInstant(listed.start(), inputs.zone())) + " to "
                            + Dates.full(LocalDate.ofInstant(requireNonNull(listed.end()), inputs.zone()))
                            + ", which is not a term of 1 or 3 years: it was exchanged, extended or ended early. Enter it by hand.");
        } else if (known == null) {
            add(listed);
        } else if (known.isLocked()
                && known.isInForce(inputs.zone())
                && known.start().isBefore(inputs.now())) {
            confirm(listed, known);
        } else {
            record(
                    listed,
                    known,
                    booked(listed, known),
                    known.isLocked()
                            ? ""
                            : "It books " + known.title() + "."
                                    + (size.hourly() == null && size.machine().isEmpty()
                                            ? " An order does not say what it is for, so check that this is the one."
                                            : ""));
        }
    }

    private BuyingOption optionOf(ListedCommitment listed) {
        return inputs.catalog().rules().option(listed.option());
    }

    private void add(ListedCommitment listed) {
        ListedCommitment.Size size = listed.size();
        boolean countsNodes = optionOf(listed).commitmentTerms().countsNodes();
        if (countsNodes ? size.machine().isEmpty() : size.hourly() == null) {
            throw new InvalidValueException(
                    "",
                    "An order does not say what it is for, and none in the plan matches it. Import the output of "
                            + (countsNodes ? "az reservations list." : "az billing-benefits savings-plan list."));
        }
        boolean guessed = countsNodes && size.region().isEmpty();
        List<String> regions = guessed ? CommitmentMatching.regionsOf(size.machine(), inputs) : List.of(size.region());
        if (regions.size() != 1) {
            throw new InvalidValueException(
                    "",
                    "The list names no region for its " + size.nodes() + " × " + size.machine()
                            + ". Add it to the plan as a draft, with its region and its start of "
                            + Dates.full(LocalDate.ofInstant(listed.start(), inputs.zone()))
                            + ", and import the list again.");
        }
        CommitmentBuilder fresh = Commitment.builder(
                new FreshIds(inputs.plan())
                        .from(listed.name().isEmpty() ? optionOf(listed).title() : listed.name()),
                listed.option(),
                listed.years(),
                listed.start());
        fresh.name(listed.name());
        fresh.hourly(size.hourly());
        fresh.family(size.family());
        fresh.machine(size.machine());
        fresh.region(regions.get(0));
        fresh.nodes(countsNodes ? size.nodes() : null);
        record(
                listed,
                null,
                booked(listed, fresh.build()),
                guessed
                        ? "The list names no region. This is the only one in which the plan has that machine, so check it."
                        : "");
    }

    private Commitment booked(ListedCommitment listed, Commitment planned) {
        ListedCommitment.Size size = listed.size();
        return planned.with(copy -> {
            copy.status(Status.BOOKED);
            copy.start(listed.start());
            copy.years(listed.years());
            copy.hourly(size.hourly() != null ? size.hourly() : planned.hourly());
            copy.nodes(size.nodes() > 0 ? Integer.valueOf(size.nodes()) : planned.nodes());
            copy.rate(size.rate() != null ? size.rate() : planned.rate());
            copy.payment(listed.payment());
            copy.providerId(idFor(listed, planned));
            copy.cancelledAt(null);
            copy.refunded(false);
            if (!planned.isLocked()) {
                copy.purchased(Moment.of(Instants.earlier(Instants.toTheSecond(inputs.now()), listed.start())));
            }
        });
    }

    /** An Azure order's id does not replace that of the reservation within it, which says more. */
    private static String idFor(ListedCommitment listed, Commitment known) {
        return known.providerId().contains(listed.id() + "/") ? known.providerId() : listed.id();
    }

    /** Its hours have begun to elapse, so a difference is told and not applied. */
    private void confirm(ListedCommitment listed, Commitment known) {
        BigDecimal rate = listed.size().rate();
        List<String> differences = new ArrayList<>();
        if (!CommitmentMatching.hasItsSize(listed.size(), known)) {
            differences.add("size");
        }
        if (known.years() != listed.years()
                || Duration.between(known.start(), listed.start()).abs().toDays() > 0) {
            differences.add("term");
        }
        if (known.payment() != listed.payment()) {
            differences.add("payment");
        }
        if (rate != null && (known.rate() == null || rate.compareTo(known.rate()) != 0)) {
            differences.add("rate");
        }
        record(
                listed,
                known,
                known.with(copy -> {
                    copy.providerId(idFor(listed, known));
                    copy.status(Status.BOOKED);
                    copy.cancelledAt(null);
                }),
                differences.isEmpty()
                        ? ""
                        : "It has begun, so the plan keeps its own " + Words.list(differences, "and")
                                + ". If the list is right, correct the commitment.");
    }

    private void cancel(ListedCommitment listed, Commitment known) {
        boolean owes = known.status() == Status.BOOKED
                && listed.hold() == ListedReservation.Hold.CANCELLED
                && !listed.isReturned()
                && known.start().isBefore(changedAt);
        record(
                listed,
                known,
                known.status() == Status.CANCELLED
                        ? known.with(copy -> copy.refunded(copy.refunded() || listed.isReturned()))
                        : known.with(copy -> {
                            copy.status(Status.CANCELLED);
                            copy.cancelledAt(owes ? Moment.of(changedAt) : null);
                            copy.refunded(!owes);
                        }),
                "It is " + listed.state() + "."
                        + (owes
                                ? " Its term is still owed, unless you mark it as refunded."
                                : listed.isReturned() ? " It counts as refunded." : ""));
    }

    private void skip(ListedCommitment listed, String reason) {
        skipped.add(new Preview.Skipped(listed.title(), reason, false));
    }

    private void record(ListedCommitment listed, @Nullable Commitment before, Commitment after, String remark) {
        inputs = inputs.with(new PutItem(after).applyTo(inputs.plan()));
        ListedCommitment.Size size = listed.size();
        BigDecimal hourly = size.hourly() != null ? size.hourly() : after.hourly();
        String what = hourly != null
                ? Money.rateText(hourly) + " an hour" + (after.family().isEmpty() ? "" : " on " + after.family())
                : (size.nodes() > 0 ? Integer.valueOf(size.nodes()) : after.nodes()) + " × " + after.machine();
        entries.add(new Preview.Entry(
                after.id(),
                before == null
                        ? Preview.Effect.ADDED
                        : before.equals(after) ? Preview.Effect.UNCHANGED : Preview.Effect.UPDATED,
                listed.title(),
                (optionOf(listed).title() + ": " + what + (after.region().isEmpty() ? "" : " in " + after.region())
                                + (size.rate() == null ? "" : " at " + Money.rateText(size.rate()) + " a node-hour")
                                + ", for " + Words.count(listed.years(), "year") + " from "
                                + Dates.full(LocalDate.ofInstant(listed.start(), inputs.zone())) + ". " + remark)
                        .strip()));
    }
}
