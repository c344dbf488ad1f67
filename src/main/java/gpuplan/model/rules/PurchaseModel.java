package gpuplan.model.rules;

import gpuplan.model.text.Keyword;
import gpuplan.model.time.Instants;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * How a {@link BuyingOption} works, whoever sells it: when payment starts, when a refusal is known, what is guaranteed and the default odds.
 * The answers given here are those of on-demand GPUs; each variant overrides the ones in which it differs.
 */
public abstract sealed class PurchaseModel implements Keyword {
    public static final PurchaseModel DATED = new Dated();
    public static final PurchaseModel HELD = new Held();
    public static final PurchaseModel OWN = new Own();
    public static final PurchaseModel QUEUED = new Queued();
    public static final PurchaseModel ON_DEMAND = new OnDemand();
    public static final PurchaseModel SPOT = new Spot();
    public static final PurchaseModel COMMITMENT = new Commitment();
    public static final PurchaseModel TOKENS = new Tokens();
    public static final List<PurchaseModel> ALL =
            List.of(DATED, HELD, OWN, QUEUED, ON_DEMAND, SPOT, COMMITMENT, TOKENS);

    private final String id;
    private final String label;
    private final String meaning;
    private final Assurance assurance;
    private final Assumption defaultChance;

    private PurchaseModel(String id, String label, String meaning, Assurance assurance, Assumption defaultChance) {
        this.id = id;
        this.label = label;
        this.meaning = meaning;
        this.assurance = assurance;
        this.defaultChance = defaultChance;
    }

    /** Its spelling in the rule files, such as {@code on-demand}. */
    @Override
    public final String id() {
        return id;
    }

    @Override
    public final String label() {
        return label;
    }

    /** A few words that explain the label. */
    public final String meaning() {
        return meaning;
    }

    /** What it guarantees once it has been bought. */
    public final Assurance assurance() {
        return assurance;
    }

    /** The assumption that gives the chance of getting it, where nothing has been observed. */
    public final Assumption defaultChance() {
        return defaultChance;
    }

    /**
     * When payment starts for GPUs that are ordered at {@code orderedAt} and wanted from {@code wantedFrom}.
     *
     * @param cannotWait whether the work must have its GPUs at {@code wantedFrom} exactly, as a service must
     */
    public Instant paymentStart(Terms terms, Instant orderedAt, Instant wantedFrom, boolean cannotWait) {
        return Instants.later(wantedFrom, orderedAt);
    }

    /** The last moment to order GPUs that must run by {@code lastStart}. */
    public Instant lastOrderFor(Terms terms, Instant lastStart) {
        return lastStart.minus(terms.shortestLead());
    }

    /** How long before payment would start a refusal is known. Empty if it can be asked for, and so refused, at any time. */
    public Optional<Duration> noticeOfRefusal(Terms terms) {
        return Optional.of(Duration.ZERO);
    }

    /** When a refusal of GPUs that would be paid for from {@code paidFrom} is known; never before {@code now}. */
    public final Instant refusalKnownAt(Terms terms, Instant paidFrom, Instant now) {
        return Instants.later(now, noticeOfRefusal(terms).map(paidFrom::minus).orElse(now));
    }

    public boolean suppliesGpus() {
        return true;
    }

    /** Whether nodes are held for a window and paid for, used or not. */
    public final boolean reserves() {
        return assurance == Assurance.RESERVED;
    }

    public final boolean paysAsItGoes() {
        return suppliesGpus() && !reserves();
    }

    /** Whether it has to be bought from a provider, who may refuse. Only the user's own capacity does not. */
    public boolean isBought() {
        return true;
    }

    /** Whether a provider sells GPUs this way. */
    public final boolean sellsGpus() {
        return suppliesGpus() && isBought();
    }

    /** Whether it is booked ahead for a window that the provider sells, with a fixed start and end. */
    public boolean hasFixedDates() {
        return false;
    }

    /** Whether it guarantees nothing until it is created, and is then paid for until it is released. */
    public boolean isHeldUntilReleased() {
        return false;
    }

    public boolean waitsInQueue() {
        return false;
    }

    public boolean canBeReclaimed() {
        return false;
    }

    /** Whether GPUs are asked for on the day, and kept once they are granted. */
    public final boolean isOnDemand() {
        return paysAsItGoes() && !waitsInQueue() && !canBeReclaimed();
    }

    public boolean isCommitment() {
        return false;
    }

    public boolean sellsTokens() {
        return false;
    }

    @Override
    public final String toString() {
        return id;
    }

    private static final class Dated extends PurchaseModel {
        Dated() {
            super(
                    "dated",
                    "Dated reservation",
                    "Fixed start and end, booked ahead",
                    Assurance.RESERVED,
                    Assumption.DATED_CHANCE);
        }

        /** At the provider's clock: the first start on sale after the work is ready, or the last before it if the work cannot wait. */
        @Override
        public Instant paymentStart(Terms terms, Instant orderedAt, Instant wantedFrom, boolean cannotWait) {
            return Instants.later(
                    terms.firstBookableStart(orderedAt),
                    cannotWait ? terms.previousStart(wantedFrom) : terms.nextStart(wantedFrom));
        }

        @Override
        public Instant lastOrderFor(Terms terms, Instant lastStart) {
            return super.lastOrderFor(terms, terms.previousStart(lastStart));
        }

        /** A window that is sold out is known to be on the day that booking opens. */
        @Override
        public Optional<Duration> noticeOfRefusal(Terms terms) {
            return Optional.ofNullable(terms.longestLead());
        }

        @Override
        public boolean hasFixedDates() {
            return true;
        }
    }

    private static final class Held extends PurchaseModel {
        Held() {
            super(
                    "held",
                    "Held reservation",
                    "Reserve now, and pay from today",
                    Assurance.RESERVED,
                    Assumption.HELD_CHANCE);
        }

        @Override
        public Instant paymentStart(Terms terms, Instant orderedAt, Instant wantedFrom, boolean cannotWait) {
            return orderedAt;
        }

        @Override
        public boolean isHeldUntilReleased() {
            return true;
        }
    }

    private static final class Own extends PurchaseModel {
        Own() {
            super("own", "Own capacity", "Hardware that you already have", Assurance.RESERVED, Assumption.DATED_CHANCE);
        }

        @Override
        public boolean isBought() {
            return false;
        }
    }

    private static final class Queued extends PurchaseModel {
        Queued() {
            super(
                    "queued",
                    "Queued start",
                    "Starts when GPUs come free",
                    Assurance.UNINTERRUPTED,
                    Assumption.QUEUED_CHANCE);
        }

        @Override
        public boolean waitsInQueue() {
            return true;
        }
    }

    private static final class OnDemand extends PurchaseModel {
        OnDemand() {
            super("on-demand", "On demand", "Ask on the day", Assurance.UNINTERRUPTED, Assumption.ON_DEMAND_CHANCE);
        }
    }

    private static final class Spot extends PurchaseModel {
        Spot() {
            super("spot", "Spot", "Can be taken back at any time", Assurance.ANY, Assumption.SPOT_CHANCE);
        }

        @Override
        public boolean canBeReclaimed() {
            return true;
        }
    }

    private static final class Commitment extends PurchaseModel {
        Commitment() {
            super(
                    "commitment",
                    "Commitment",
                    "A discount; its whole term counts",
                    Assurance.ANY,
                    Assumption.DATED_CHANCE);
        }

        @Override
        public boolean suppliesGpus() {
            return false;
        }

        @Override
        public boolean isCommitment() {
            return true;
        }
    }

    private static final class Tokens extends PurchaseModel {
        Tokens() {
            super("tokens", "Tokens", "A hosted model, paid for by use", Assurance.ANY, Assumption.DATED_CHANCE);
        }

        @Override
        public boolean suppliesGpus() {
            return false;
        }

        @Override
        public boolean sellsTokens() {
            return true;
        }
    }
}
