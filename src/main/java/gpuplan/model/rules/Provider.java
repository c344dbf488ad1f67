package gpuplan.model.rules;

import gpuplan.model.text.Keyword;
import java.time.ZoneId;

/**
 * Who supplies the GPUs. A provider is data: its rule file describes it, and the {@link Rulebook} finds it by id.
 *
 * @param id its spelling in files and exports, such as {@code aws}
 * @param rank its place in lists, from 0
 * @param isOwn true for the user's own hardware, which has no price list
 * @param billingZone the zone in which it cuts its invoices into months
 * @param company its name in FOCUS's provider columns, such as "Google Cloud"
 * @param computeService FOCUS's service name for its machines, such as "Compute Engine"
 * @param calledInSheets a regular expression for what people call it, in lower case and letters only
 */
public record Provider(
        String id,
        String label,
        int rank,
        boolean isOwn,
        ZoneId billingZone,
        Colours light,
        Colours dark,
        String company,
        String computeService,
        String calledInSheets)
        implements Keyword, Comparable<Provider> {

    /**
     * Its colours in one theme, each as {@code #rrggbb}.
     *
     * @param tint the colour thinned with the background, for text to stand on
     */
    public record Colours(String solid, String tint) {}

    public boolean is(String otherId) {
        return id.equals(otherId);
    }

    @Override
    public int compareTo(Provider other) {
        return Integer.compare(rank, other.rank);
    }

    /** By id alone, because providers are keys in the ledger's busiest maps. */
    @Override
    public boolean equals(Object other) {
        return other instanceof Provider provider && provider.is(id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return id;
    }
}
