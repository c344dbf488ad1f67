package gpuplan.engine.versions;

import java.lang.reflect.RecordComponent;
import java.util.Map;
import java.util.Optional;

/**
 * What a user calls one field of a plan's records, and what its value counts.
 *
 * @param name follows the name of any record that holds this one, as "size" follows "data"; "" to add nothing to that
 */
record FieldWords(String name, Unit unit) {

    enum Unit {
        PLAIN,
        DOLLARS,
        /** A map from an item's id to dollars. */
        DOLLARS_BY_ITEM,
        /** From 0 to 1. */
        SHARE,
        HOURS,
        GIGABYTES,
        /** From 1 to 12. */
        MONTH,
        HOUR_OF_DAY,
        /** An item's id. */
        ITEM,
        /** An option's id. */
        OPTION,
        /** Only said to have changed, because its changes have lines of their own, or are the planner's bookkeeping. */
        UNTOLD
    }

    /** By the component's name, or by the record's and the component's where the first is not enough. */
    private static final Map<String, FieldWords> ALL = Map.ofEntries(
            field("id", "id"),
            field("name", "name"),
            field("notes", "notes"),
            field("team", "team"),
            field("costCenter", "cost center"),
            field("purchaseOrder", "purchase order"),
            field("ledgerAccount", "ledger account"),
            field("account", "account"),
            field("status", "status"),
            field("region", "region"),
            field("machine", "machine"),
            field("accelerator", "accelerator"),
            field("gpus", "GPUs"),
            field("nodes", "nodes"),
            field("start", "start"),
            field("end", "end"),
            field("from", "first day"),
            field("to", "last day"),
            field("cloud", "cloud"),
            field("clouds", "clouds"),
            field("regions", "regions"),
            field("offering", ""),
            field("purchased", "purchase date"),
            field("cancelledAt", "cancellation date"),
            field("refunded", "refunded"),
            field("providerId", "provider's reference"),
            field("period", "period"),
            field("timeZone", "time zone"),
            field("asOf", "pinned date"),
            field("paymentTerms", "payment terms"),
            field("sharedCosts", "idle and shared cost"),
            field("quotas", "quotas"),
            field("chances", "chances"),
            field("sameMarketCorrelation", "correlation within a market"),
            field("assumptions", "assumptions"),
            field("spotKeepsPace", "spot work keeps pace"),
            field("segments", "stretches held"),
            field("committedUntil", "committed until"),
            field("locksAt", "minimum term binds from"),
            field("interruptible", "interruptible"),
            field("priceEstimated", "price is an estimate"),
            field("noticeBy", "notice due by"),
            field("renews", "renews itself"),
            field("deliveredAs", "delivered as"),
            field("zone", "zone"),
            field("sharedWith", "shared with"),
            field("provider", "provider"),
            field("gpusPerNode", "GPUs a node"),
            field("fastNetwork", "fast network"),
            field("kind", "kind"),
            field("minGpus", "fewest GPUs"),
            field("standing", "standing"),
            field("repeats", "repeats"),
            field("ramp", "ramp"),
            field("alsoRunsOn", "also runs on"),
            field("speeds", "speeds"),
            field("earliestStart", "earliest start"),
            field("deadline", "deadline"),
            field("priority", "priority"),
            field("checkpoints", "checkpoints"),
            field("assurance", "assurance"),
            field("platform", "platform"),
            field("data", "data"),
            field("copies", "copies"),
            field("pinned", "pinned"),
            field("runs", "runs"),
            field("fallbacks", "fallbacks"),
            field("shape", "daily"),
            field("floorGpus", "floor GPUs"),
            field("peakDays", "peak days"),
            field("lastsMonths", "months that it goes on for"),
            field("mayChange", "may change family or region"),
            field("occurrences", "occurrences"),
            field("actual", "progress"),
            field("finished", "finished"),
            field("autoPlanned", "added by auto-plan"),
            field("notBefore", "not before"),
            field("years", "years"),
            field("family", "family"),
            field("payment", "payment"),
            field("model", "model"),
            field("inputTokens", "tokens in"),
            field("outputTokens", "tokens out"),
            field("traffic", "traffic"),
            field("peakRatio", "peak over average"),
            field("urgent", "urgent"),
            field("way", "paid by"),
            field("units", "units"),
            field("unitTokensPerMinute", "tokens a minute for each unit"),
            field("service", "service"),
            field("quantity", "quantity"),
            field("unit", "unit"),
            field("expires", "expiry"),
            field("paysUpfrontFees", "pays upfront fees"),
            field("budget", "budget", Unit.DOLLARS),
            field("budgets", "cost centers' budgets", Unit.DOLLARS),
            field("regionCost", "cost of each further region", Unit.DOLLARS),
            field("fee", "fee", Unit.DOLLARS),
            field("rate", "rate", Unit.DOLLARS),
            field("rates", "rates", Unit.DOLLARS),
            field("committedRates", "committed rates", Unit.DOLLARS),
            field("cancellationCharge", "charge to cancel", Unit.DOLLARS),
            field("hourly", "hourly commitment", Unit.DOLLARS),
            field("monthly", "monthly cost", Unit.DOLLARS),
            field("Credit.amount", "balance", Unit.DOLLARS),
            field("SpendCommitment.amount", "amount promised", Unit.DOLLARS),
            field("spentBefore", "spent before the period", Unit.DOLLARS),
            field("otherMonthly", "other spend a month", Unit.DOLLARS),
            field("feesPaid", "fees paid", Unit.DOLLARS_BY_ITEM),
            field("discounts", "discounts", Unit.SHARE),
            field("prepaid", "paid ahead", Unit.SHARE),
            field("chance", "", Unit.SHARE),
            field("hours", "hours", Unit.HOURS),
            field("worstCaseHours", "worst-case hours", Unit.HOURS),
            field("gpuHours", "GPU-hours", Unit.HOURS),
            field("checkpointGb", "checkpoint size", Unit.GIGABYTES),
            field("gb", "size", Unit.GIGABYTES),
            field("fiscalYearStartMonth", "fiscal year's first month", Unit.MONTH),
            field("peakFrom", "peak from", Unit.HOUR_OF_DAY),
            field("peakTo", "peak to", Unit.HOUR_OF_DAY),
            field("after", "after", Unit.ITEM),
            field("reservation", "reservation", Unit.ITEM),
            field("extendsId", "extends", Unit.ITEM),
            field("draftedFor", "drafted for", Unit.ITEM),
            field("option", "option", Unit.OPTION),
            field("providers", "providers", Unit.UNTOLD),
            field("reservations", "reservations", Unit.UNTOLD),
            field("workloads", "workloads", Unit.UNTOLD),
            field("commitments", "commitments", Unit.UNTOLD),
            field("tokenWorkloads", "token workloads", Unit.UNTOLD),
            field("otherUsage", "other usage", Unit.UNTOLD),
            field("otherCosts", "other costs", Unit.UNTOLD),
            field("credits", "credits", Unit.UNTOLD),
            field("spendCommitments", "spend commitments", Unit.UNTOLD),
            field("prices", "your rates", Unit.UNTOLD),
            field("scenarios", "scenarios", Unit.UNTOLD),
            field("baselines", "baselines", Unit.UNTOLD),
            field("catalog", "list prices", Unit.UNTOLD),
            field("keptPrices", "prices of the past", Unit.UNTOLD),
            field("billRules", "rules for bills", Unit.UNTOLD),
            field("handover", "what the last plan handed over", Unit.UNTOLD),
            field("closings", "closed months", Unit.UNTOLD),
            field("dismissed", "dismissed warnings", Unit.UNTOLD),
            field("actionsDone", "ticked actions", Unit.UNTOLD));

    private static Map.Entry<String, FieldWords> field(String key, String name) {
        return field(key, name, Unit.PLAIN);
    }

    private static Map.Entry<String, FieldWords> field(String key, String name, Unit unit) {
        return Map.entry(key, new FieldWords(name, unit));
    }

    /** Empty for a component that has yet to be given words here. */
    static Optional<FieldWords> of(RecordComponent part) {
        String key = part.getDeclaringRecord().getSimpleName() + "." + part.getName();
        return Optional.ofNullable(ALL.getOrDefault(key, ALL.get(part.getName())));
    }
}
