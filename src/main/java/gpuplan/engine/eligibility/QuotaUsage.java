package gpuplan.engine.eligibility;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Machine;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.supply.Quota;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a plan uses of the user's quotas, in GPUs, and of the providers' own caps, in nodes. */
public final class QuotaUsage {
    private final Map<QuotaKey, Limit> quotas = new LinkedHashMap<>();
    private final Map<String, Limit> caps = new LinkedHashMap<>();

    private record QuotaKey(String option, String region, String accelerator) {
        static QuotaKey of(Quota quota) {
            return new QuotaKey(quota.option(), quota.region(), quota.accelerator());
        }
    }

    /** What one reservation or workload takes of a limit, in that limit's unit. */
    public record Claim(String item, Window window, boolean booked, long count) {}

    /**
     * One of the user's quotas, counted in GPUs, or a provider's cap on an option, counted in nodes.
     *
     * @param quota null for a provider's cap
     * @param load the sum of the claims over time
     */
    public record Limit(BuyingOption option, @Nullable Quota quota, Load load, List<Claim> claims) {
        private Limit(BuyingOption option, @Nullable Quota quota) {
            this(option, quota, new Load(), new ArrayList<>());
        }

        /** The most GPUs or nodes that may be held at once. */
        public int most() {
            return quota != null ? quota.gpus() : requireNonNull(option.mostNodesAtOnce());
        }

        /** What one node takes of the limit: its GPUs for a quota, and 1 for a cap. */
        public int perNode(Machine machine) {
            return quota != null ? machine.gpus() : 1;
        }

        /** The GPUs or nodes that the plan leaves free throughout a window; negative where it passes the limit. */
        public long freeIn(Window window) {
            return most() - load.peakIn(window);
        }

        public FindingCode codeWhenPassed() {
            return quota != null ? FindingCode.OVER_QUOTA : FindingCode.OVER_PROVIDER_LIMIT;
        }

        private void add(Claim claim) {
            load.add(claim.window(), claim.count());
            claims.add(claim);
        }
    }

    public QuotaUsage(Schedule schedule) {
        Rulebook rules = schedule.inputs().rules();
        for (Quota quota : schedule.plan().quotas()) {
            quotas.put(QuotaKey.of(quota), new Limit(rules.option(quota.option()), quota));
        }
        for (BuyingOption option : rules.options()) {
            if (option.mostNodesAtOnce() != null) {
                caps.put(option.id(), new Limit(option, null));
            }
        }
        for (ResolvedReservation reservation : schedule.reservations()) {
            if (reservation.status() != Status.CANCELLED) {
                for (Window window : reservation.held()) {
                    Claim nodes = new Claim(
                            reservation.id(),
                            window,
                            reservation.status() == Status.BOOKED,
                            reservation.stated().nodes());
                    claim(
                            reservation.option(),
                            reservation.machine(),
                            reservation.offering().region(),
                            nodes);
                }
            }
        }
        schedule.runs().filter(run -> run.reservation() == null).forEach(run -> {
            Machine machine = run.machine();
            for (Load.Step step : run.asked()) {
                int nodes = machine == null ? 0 : machine.nodesFor((int) step.count());
                claim(
                        run.option(),
                        machine,
                        run.offering().region(),
                        new Claim(run.workload().id(), step.window(), false, nodes));
            }
        });
    }

    /** A machine that the catalog lacks has no known GPUs, so it counts against a cap and against no quota. */
    private void claim(BuyingOption option, @Nullable Machine machine, String region, Claim nodes) {
        if (machine == null) {
            Optional.ofNullable(caps.get(option.id())).ifPresent(cap -> cap.add(nodes));
            return;
        }
        for (Limit limit : limitsOn(option, machine, region)) {
            limit.add(new Claim(nodes.item(), nodes.window(), nodes.booked(), nodes.count() * limit.perNode(machine)));
        }
    }

    /** Every quota of the plan, and then every provider's cap. */
    public List<Limit> limits() {
        return Lists.concat(quotas.values(), caps.values());
    }

    /** The limits that an offering counts against: its pool's quota, its option's own quota, and its option's cap. */
    public List<Limit> limitsOn(BuyingOption option, Machine machine, String region) {
        Limit pooled = quotas.get(new QuotaKey(option.quotaPool(), region, machine.accelerator()));
        Limit own = option.id().equals(option.quotaPool())
                ? null
                : quotas.get(new QuotaKey(option.id(), region, machine.accelerator()));
        return Stream.of(pooled, own, caps.get(option.id()))
                .filter(Objects::nonNull)
                .toList();
    }

    /** The user's quotas among those limits. No quota means unknown: neither unlimited nor zero. */
    public List<Quota> quotasOn(BuyingOption option, Machine machine, String region) {
        return limitsOn(option, machine, region).stream()
                .map(Limit::quota)
                .filter(Objects::nonNull)
                .toList();
    }

    public Limit use(Quota quota) {
        return requireNonNull(quotas.get(QuotaKey.of(quota)));
    }

    /** The limits that so many more nodes would pass during a window. */
    public List<Objection> toMore(BuyingOption option, Machine machine, String region, int nodes, Window window) {
        List<Objection> objections = new ArrayList<>();
        for (Limit limit : limitsOn(option, machine, region)) {
            long needed = limit.load().peakIn(window) + (long) nodes * limit.perNode(machine);
            if (needed > limit.most()) {
                String excess = limit.quota() != null
                        ? Words.count(needed, "GPU") + " at once in " + region + ", and your quota is "
                                + Words.number(limit.most())
                        : Words.count(needed, "node") + " at once, and "
                                + option.provider().label() + " allows an organisation " + limit.most();
                objections.add(new Objection(limit.codeWhenPassed(), "It would take " + excess + "."));
            }
        }
        return objections;
    }
}
