package gpuplan.engine.risk;

import static gpuplan.engine.risk.ModelUnits.dollars;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.odds.Odds;
import gpuplan.engine.odds.SourcedEstimate;
import gpuplan.engine.odds.SpotPolicy;
import gpuplan.engine.pricing.CancellationRules;
import gpuplan.engine.risk.SimulationModel.Booking;
import gpuplan.engine.risk.SimulationModel.HourSpan;
import gpuplan.engine.risk.SimulationModel.QuotaClaim;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Assumption;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Quota;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.Window;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Turns an evaluated plan into a {@link SimulationModel}, taking sizes and rates from the ledger and the market. */
final class SimulationModelBuilder {

    private final Evaluation evaluation;
    private final Schedule schedule;
    private final PlanningInputs inputs;
    private final Odds odds;
    private final SensitivityShift shift;
    private final ModelUnits units;
    private final Accounts accounts;
    private final Map<String, Total> addedByBills;
    private final Set<String> chargedFor;
    private final Map<String, Integer> bookingAt = new HashMap<>();
    private final Map<String, List<QuotaClaim>> claimsByItem = new HashMap<>();

    SimulationModelBuilder(Evaluation evaluation, SensitivityShift shift) {
        this.evaluation = evaluation;
        this.schedule = evaluation.schedule();
        this.inputs = evaluation.inputs();
        this.odds = evaluation.market().odds();
        this.shift = shift;
        this.units = new ModelUnits(evaluation.market(), shift);
        this.accounts = Accounts.of(evaluation, units);
        this.addedByBills = expensedByItem(row -> row.key().charge() == Charge.ACTUAL);
        this.chargedFor = chargedFor();
    }

    /** By item id, what some rows expense in the period. */
    private Map<String, Total> expensedByItem(Predicate<LedgerRow> wanted) {
        Ledger ledger = evaluation.ledger();
        return ledger.rows().stream()
                .filter(wanted)
                .collect(Collectors.toMap(row -> row.key().item(), ledger::expensedInPeriod, Total::plus));
    }

    /** The ids of the items that a bill or a closed month charges for. They were obtained, even if still drafts. */
    private Set<String> chargedFor() {
        Map<String, Total> spent = new HashMap<>(
                expensedByItem(row -> inputs.plan().closing(row.month()).isPresent()));
        evaluation
                .ledger()
                .actuals()
                .items()
                .forEach(item -> spent.merge(item.item(), Total.of(item.actual()), Total::plus));
        spent.values().removeIf(amount -> amount.known().signum() <= 0);
        return spent.keySet();
    }

    /** Each workload must come after those that it follows. */
    SimulationModel build(List<WorkloadChains> workloads) {
        List<ResolvedReservation> reservations = schedule.reservations().stream()
                .sorted(Comparator.comparing(reservation -> reservation.start()))
                .toList();
        reservations.forEach(reservation -> bookingAt.put(reservation.id(), bookingAt.size()));
        Map<String, Integer> workloadAt = new HashMap<>();
        workloads.forEach(chains -> workloadAt.put(chains.first().workload().id(), workloadAt.size()));
        RunModels.Positions positions =
                new RunModels.Positions(bookingAt, workloadAt, accounts, new Handovers(schedule));
        Map<Quota, CapacityProfile> quotaLeft = claimQuotas();
        return new SimulationModel(
                inputs.now().getEpochSecond(),
                units.span(inputs.plan().period().in(inputs.zone())),
                dollars(evaluation.totals().expensed().known()),
                accounts,
                shift.correlation(odds.correlation().value().doubleValue()),
                figure(Assumption.QUEUE_WAIT_HOURS, Input.QUEUE_WAIT),
                new SpotPolicy(
                        figure(Assumption.RESTART_HOURS, Input.RESTARTS),
                        figure(Assumption.CHECKPOINT_HOURS, Input.CHECKPOINTS),
                        inputs.plan().spotKeepsPace()),
                reservations.stream().map(this::booking).toList(),
                workloads.stream()
                        .map(chains -> new WorkModels(units, positions, chains)
                                .build(claimsOf(chains.first().workload().id())))
                        .toList(),
                quotaLeft);
    }

    /** Notes what each item takes of each quota, and returns what the plan leaves of them. */
    private Map<Quota, CapacityProfile> claimQuotas() {
        Map<Quota, CapacityProfile> quotaLeft = new HashMap<>();
        for (Quota quota : inputs.plan().quotas()) {
            CapacityProfile left = new CapacityProfile(quota.gpus());
            for (QuotaUsage.Claim claim :
                    evaluation.market().quotaUsage().use(quota).claims()) {
                HourSpan held = units.span(claim.window());
                left.add(Trial.seconds(held.start()), Trial.seconds(held.end()), -claim.count());
                claimsByItem
                        .computeIfAbsent(claim.item(), any -> new ArrayList<>())
                        .add(new QuotaClaim(quota, held.start(), held.end(), claim.count()));
            }
            quotaLeft.put(quota, left);
        }
        return quotaLeft;
    }

    private List<QuotaClaim> claimsOf(String itemId) {
        return claimsByItem.getOrDefault(itemId, List.of());
    }

    private double figure(Assumption assumption, Input input) {
        return shift.scaled(input, odds.of(assumption).value().doubleValue());
    }

    /** A reservation's upfront fee, and the rest of what it costs in the period as that passes. */
    private ChargeChanges billOf(ResolvedReservation reservation, double inPeriod) {
        ChargeChanges bill = ChargeChanges.empty(accounts);
        Provider cloud = reservation.option().provider();
        if (evaluation.ledger().account(cloud).isEmpty()) {
            return bill;
        }
        double whole =
                dollars(evaluation.ledger().item(reservation.id()).total().known());
        double upFront = reservation.stated().shareUpFront(reservation.option()).doubleValue();
        if (whole > 0) {
            bill.chargeFee(
                    cloud,
                    units.time(CancellationRules.purchasedAt(inputs, reservation)),
                    whole * upFront,
                    inPeriod / whole);
        }
        HourSpan held = units.span(reservation.window());
        bill.charge(cloud, held.start(), held.end(), inPeriod * (1 - upFront));
        return bill;
    }

    private Booking booking(ResolvedReservation reservation) {
        boolean inUse = reservation.stated().extendsId() == null
                && schedule.runsOn(reservation).stream()
                        .anyMatch(run -> run.stated().actual() != null);
        boolean paidFor = !reservation.stated().isLocked() && chargedFor.contains(reservation.id());
        SourcedEstimate chance = inUse || paidFor ? SourcedEstimate.STARTED : odds.chanceOf(reservation);
        int extended = reservation.isFirstPiece()
                ? -1
                : bookingAt.getOrDefault(reservation.stated().extendsId(), -1);
        // Bills that lack a draft have already taken its hours out of the forecast.
        double refund = dollars(evaluation.ledger().avoidable(reservation.id()))
                + dollars(
                        addedByBills.getOrDefault(reservation.id(), Total.ZERO).known());
        Window held = reservation.window().intersect(inputs.plan().period().in(inputs.zone()));
        return new Booking(
                units.request("reservation " + reservation.id(), reservation.offering(), chance),
                units.time(reservation.start()),
                extended,
                refund,
                held.isEmpty()
                        ? 0
                        : 1 - ModelUnits.hours(held.from(inputs.now()).length()) / ModelUnits.hours(held.length()),
                billOf(reservation, refund),
                reservation.usable().stream().map(units::span).toList(),
                ResolvedReservation.alone(inputs, reservation.stated()).usable().stream()
                        .map(units::span)
                        .toList(),
                claimsOf(reservation.id()));
    }
}
