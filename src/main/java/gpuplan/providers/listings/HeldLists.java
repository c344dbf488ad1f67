package gpuplan.providers.listings;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a provider's lists say is held: reservations, commitments and Provisioned Throughput. */
public final class HeldLists {
    private final ParseResult<ListedReservation> reservations;
    private final ParseResult<ListedCommitment> commitments;
    private final ParseResult<ListedThroughput> throughput;

    HeldLists(
            ParseResult<ListedReservation> reservations,
            ParseResult<ListedCommitment> commitments,
            ParseResult<ListedThroughput> throughput) {
        this.reservations = reservations;
        this.commitments = commitments;
        this.throughput = throughput;
    }

    public boolean isEmpty() {
        return reservations.isEmpty() && commitments.isEmpty() && throughput.isEmpty();
    }

    /** The records that were read. */
    public int size() {
        return reservations.items().size()
                + commitments.items().size()
                + throughput.items().size();
    }

    HeldLists plusSkipped(List<Preview.Skipped> unread) {
        return reservations.isEmpty() && !commitments.isEmpty()
                ? new HeldLists(reservations, commitments.plusSkipped(unread), throughput)
                : reservations.isEmpty() && !throughput.isEmpty()
                        ? new HeldLists(reservations, commitments, throughput.plusSkipped(unread))
                        : new HeldLists(reservations.plusSkipped(unread), commitments, throughput);
    }

    /** {@code changedOn} is when a new count, an end or a cancellation took effect; null for now, which leaves elapsed hours as they are. */
    public Preview preview(String note, @Nullable Moment changedOn, PlanningInputs inputs) {
        Instant now = Instants.toTheSecond(inputs.now());
        Instant changedAt = changedOn == null ? now : changedOn.start(inputs.zone());
        if (changedAt.isAfter(now)) {
            throw new InvalidValueException(
                    "", "A list shows what has happened, so the date of its changes cannot be in the future.");
        }
        Preview held = ReservationImport.preview(reservations, "", changedAt, inputs);
        Preview pledged = CommitmentImport.preview(commitments, changedAt, inputs.with(held.result()));
        Preview provisioned = ThroughputImport.preview(throughput, inputs.with(pledged.result()));
        List<Preview> parts = Lists.without(
                List.of(held, pledged, provisioned),
                part -> part.read().isEmpty() && part.skipped().isEmpty());
        Preview first = parts.isEmpty() ? held : parts.get(0);
        return new Preview(
                first.kind(),
                parts.size() > 1 ? "What you hold" : first.title(),
                parts.stream().flatMap(part -> part.read().stream()).toList(),
                parts.stream().flatMap(part -> part.skipped().stream()).toList(),
                Stream.concat(Stream.of(note), parts.stream().map(Preview::note))
                        .filter(text -> !text.isEmpty())
                        .collect(Collectors.joining(" ")),
                provisioned.result());
    }
}
