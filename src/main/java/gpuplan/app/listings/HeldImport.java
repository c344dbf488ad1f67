package gpuplan.app.listings;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.providers.listings.HeldLists;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings a plan into line with all that a provider's lists say is held. */
public final class HeldImport {
    private HeldImport() {}

    /** {@code changedOn} is when a new count, an end or a cancellation took effect; null for now. */
    public static Preview preview(HeldLists lists, String note, @Nullable Moment changedOn, PlanningInputs inputs) {
        Instant now = Instants.toTheSecond(inputs.now());
        Instant changedAt = changedOn == null ? now : changedOn.start(inputs.zone());
        if (changedAt.isAfter(now)) {
            throw new InvalidValueException(
                    "A list shows what has happened, so the date of its changes cannot be in the future.");
        }
        Preview reserved = ReservationImport.preview(lists.reservations(), changedAt, inputs);
        Preview committed = CommitmentImport.preview(lists.commitments(), changedAt, inputs.with(reserved.result()));
        Preview provisioned = ThroughputImport.preview(lists.throughput(), inputs.with(committed.result()));
        List<Preview> parts = Lists.without(
                List.of(reserved, committed, provisioned),
                part -> part.read().isEmpty() && part.skipped().isEmpty());
        Preview first = parts.isEmpty() ? reserved : parts.get(0);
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
