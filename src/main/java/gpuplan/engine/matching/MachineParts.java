package gpuplan.engine.matching;

import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillLine;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes one cost of a machine that is billed in parts: its cores, memory and disk go where that day's GPUs go. */
final class MachineParts {
    /** What the lines of one machine's day have in common. An accelerator of "" stands for any. */
    private record MachineDay(
            String accelerator,
            String machine,
            String region,
            String option,
            String tag,
            String reservationId,
            LocalDate day) {
        static MachineDay of(BillLine line, String accelerator, ZoneId zone) {
            BillCharge charge = line.charge();
            return new MachineDay(
                    accelerator,
                    charge.machine(),
                    charge.region(),
                    charge.option(),
                    charge.tag(),
                    charge.reservationId(),
                    LocalDate.ofInstant(line.during().start(), zone));
        }
    }

    private MachineParts() {}

    /** Changes the placements, one for each line, of the parts that no id, tag or rule has placed. */
    static void followGpus(List<BillLine> lines, List<LinePlacement> placed, ZoneId zone) {
        int[] parts = IntStream.range(0, lines.size())
                .filter(index -> isPart(lines.get(index))
                        && (placed.get(index).by() == null || placed.get(index).by() == MatchedBy.GUESS))
                .toArray();
        if (parts.length == 0) {
            return;
        }
        Map<MachineDay, List<LinePlacement>> ofGpus = new HashMap<>();
        for (int index = 0; index < lines.size(); index++) {
            BillLine line = lines.get(index);
            if (line.gpuHours() != null) {
                for (String accelerator : List.of("", line.charge().accelerator())) {
                    ofGpus.computeIfAbsent(MachineDay.of(line, accelerator, zone), any -> new ArrayList<>())
                            .add(placed.get(index));
                }
            }
        }
        for (int part : parts) {
            BillCharge charge = lines.get(part).charge();
            List<LinePlacement> gpus = ofGpus.get(MachineDay.of(lines.get(part), charge.accelerator(), zone));
            if (gpus == null) {
                continue;
            }
            LinePlacement first = gpus.get(0);
            if (gpus.stream()
                    .allMatch(each ->
                            each.standing() == first.standing() && each.item().equals(first.item()))) {
                placed.set(part, first);
            } else if (charge.accelerator().isEmpty() && charge.machine().isEmpty()) {
                // It fits any machine, so a guess would take the only planned one for no reason.
                placed.set(part, LinePlacement.without(charge));
            }
        }
    }

    private static boolean isPart(BillLine line) {
        BillCharge charge = line.charge();
        return charge.onAccelerator()
                && line.gpuHours() == null
                && (charge.kind() == BillCharge.Kind.USAGE || charge.kind() == BillCharge.Kind.UNUSED);
    }
}
