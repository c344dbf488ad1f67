package gpuplan.engine.eligibility;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Machine;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Quota;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a plan uses of the user's quotas, in GPUs, and of the providers' own caps, in nodes. */
public final class QuotaUsage {
    private final Map<List<String>, Quota> quotas = new HashMap<>();
    private final Map<Quota, Use> quotaUse = new LinkedHashMap<>();
    private final Map<String, Use> nodeUse = new LinkedHashMap<>();

    /** An item's claim on a ceiling, in that ceiling's unit. */
    public record Claim(String item, Window window, boolean booked, long count) {
        private Claim of(long other) {
            return new Claim(item, window, booked, other);
        }
    }

    /** The claims on one ceiling, and their sum over time. */
    public record Use(Load load, List<Claim> claims) {
        private Use() {
            this(new Load(), new ArrayList<>());
        }

        private void add(Claim claim, long count) {
            load.add(claim.window(), count);
            claims.add(claim.of(count));
        }
    }

    public QuotaUsage(Schedule schedule) {
        for (Quota quota : schedule.plan().quotas()) {
            quotas.put(List.of(quota.option(), quota.region(), quota.accelerator()), quota);
            quotaUse.put(quota, new Use());
        }
        for (ResolvedReservation reservation : schedule.supply().reservations()) {
            if (reservation.status() != Status.CANCELLED) {
                reservation
                        .held()
                        .forEach(window -> claim(
                                reservation.option(),
                                reservation.machine(),
                                reservation.offering().region(),
                                reservation.stated().nodes(),
                                new Claim(reservation.id(), window, reservation.status() == Status.BOOKED, 0)));
            }
        }
        for (ResolvedWorkload workload : schedule.workloads()) {
            for (ResolvedRun run : workload.runs()) {
                if (run.reservation() == null) {
                    claim(
                            run.option(),
                            run.machine(),
                            run.offering().region(),
                            run.nodes(),
                            new Claim(run.workload().id(), run.window(), false, 0));
                }
            }
        }
    }

    private void claim(BuyingOption option, @Nullable Machine machine, String region, int nodes, Claim claim) {
        if (option.mostNodesAtOnce() != null) {
            nodeUse.computeIfAbsent(option.id(), id -> new Use()).add(claim, nodes);
        }
        if (machine != null) {
            quotasOn(option, machine, region).forEach(quota -> use(quota).add(claim, (long) nodes * machine.gpus()));
        }
    }

    /** The quotas that an offering counts against. None means unknown, not unlimited and not zero. */
    public List<Quota> quotasOn(BuyingOption option, Machine machine, String region) {
        Quota pooled = quotas.get(List.of(option.quotaPool(), region, machine.accelerator()));
        Quota own = option.id().equals(option.quotaPool())
                ? null
                : quotas.get(List.of(option.id(), region, machine.accelerator()));
        if (pooled == null) {
            return own == null ? List.of() : List.of(own);
        }
        return own == null ? List.of(pooled) : List.of(pooled, own);
    }

    public Use use(Quota quota) {
        return requireNonNull(quotaUse.get(quota));
    }

    /** By the id of each option that has a cap and is in use. */
    public Map<String, Use> nodeUse() {
        return Collections.unmodifiableMap(nodeUse);
    }

    /** What stands against so many more nodes over a window. */
    public List<Objection> toMore(BuyingOption option, Machine machine, String region, int nodes, Window window) {
        List<Objection> objections = new ArrayList<>();
        for (Quota quota : quotasOn(option, machine, region)) {
            long needed = use(quota).load().peakIn(window) + (long) nodes * machine.gpus();
            if (needed > quota.gpus()) {
                objections.add(new Objection(
                        FindingCode.OVER_QUOTA,
                        "It would take " + Words.count(needed, "GPU") + " at once in " + region + ", and your quota is "
                                + Words.number(quota.gpus()) + "."));
            }
        }
        Integer cap = option.mostNodesAtOnce();
        Use capped = nodeUse.get(option.id());
        long held = nodes + (capped == null ? 0 : capped.load().peakIn(window));
        if (cap != null && held > cap) {
            objections.add(new Objection(
                    FindingCode.OVER_PROVIDER_LIMIT,
                    "It would take " + Words.count(held, "node") + " at once, and "
                            + option.provider().label() + " allows an organisation " + cap + "."));
        }
        return objections;
    }
}
