package gpuplan.model.supply;

/** A commitment option with its length: what a committed rate depends on, beside what is used. */
public record Term(String option, int years) {
    public Term {
        Commitment.requireTerm(years);
    }
}
