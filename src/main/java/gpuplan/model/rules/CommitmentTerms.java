package gpuplan.model.rules;

import gpuplan.model.money.Money;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Instants;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a commitment discounts, and when its turn comes.
 *
 * @param order lower applies first
 * @param covers the ids of the options whose use it discounts
 * @param upToPercent the provider's advertised saving, to be quoted and never computed with; null where it states none
 * @param flexible whether it can follow work to another family or region
 * @param attachedTo the id of the held reservation that it cannot be bought without, or ""
 * @param startsAtMidnight whether it becomes active at the provider's next midnight, and not at once
 */
public record CommitmentTerms(
        Scope scope,
        int order,
        Set<String> covers,
        Set<BilledService> services,
        @Nullable Integer upToPercent,
        boolean flexible,
        String attachedTo,
        boolean startsAtMidnight) {
    public static final List<Integer> YEARS = List.of(1, 3);

    public CommitmentTerms {
        covers = Set.copyOf(covers);
        services = Set.copyOf(services);
    }

    /** How narrowly it is tied. The first two are bought in dollars an hour, and the last in nodes. */
    public enum Scope implements Keyword {
        ANY,
        FAMILY,
        MACHINE
    }

    public boolean countsNodes() {
        return scope == Scope.MACHINE;
    }

    /** Such as "2 nodes" or "$86.688 an hour". */
    public String sizeText(BigDecimal size) {
        return countsNodes() ? Words.count(size.longValue(), "node") : Money.rateText(size) + " an hour";
    }

    /** Providers count 365 days to a year, leap or not. */
    public static Duration lengthOf(int years) {
        return Duration.ofDays(365L * years);
    }

    /**
     * How many terms in a row are worth weighing for demand that lasts so long: the terms that the demand fills, and one
     * more if some is left. For 30 months and one-year terms, that is 2 and 3.
     */
    public static List<Long> termsFor(Duration demand, int years) {
        long filled = Math.max(1, demand.dividedBy(lengthOf(years)));
        return lengthOf(years).multipliedBy(filled).compareTo(demand) < 0
                ? List.of(filled, filled + 1)
                : List.of(filled);
    }

    /** The first moment from {@code wanted} at which one can become active. */
    public Instant firstStart(Instant wanted, ZoneId billingZone) {
        if (!startsAtMidnight) {
            return Instants.roundUp(wanted, ChronoUnit.HOURS);
        }
        return LocalDate.ofInstant(wanted.minusNanos(1), billingZone)
                .plusDays(1)
                .atStartOfDay(billingZone)
                .toInstant();
    }
}
