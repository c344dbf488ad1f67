package gpuplan.model.rules;

import gpuplan.model.text.Keyword;

/** The shapes that a purchasing option can have. */
public enum PurchaseModel implements Keyword {
    DATED("Dated reservation", Assurance.RESERVED),
    HELD("Held reservation", Assurance.RESERVED),
    OWN("Own capacity", Assurance.RESERVED),
    QUEUED("Queued start", Assurance.UNINTERRUPTED),
    ON_DEMAND("On demand", Assurance.UNINTERRUPTED),
    SPOT("Spot", Assurance.ANY),
    COMMITMENT("Commitment", Assurance.ANY),
    TOKENS("Tokens", Assurance.ANY);

    private final String label;
    private final Assurance assurance;

    PurchaseModel(String label, Assurance assurance) {
        this.label = label;
        this.assurance = assurance;
    }

    @Override
    public String label() {
        return label;
    }

    public Assurance assurance() {
        return assurance;
    }

    /** Whether nodes are held for a window and paid for, used or not. */
    public boolean reserves() {
        return this == DATED || this == HELD || this == OWN;
    }

    public boolean paysAsItGoes() {
        return this == QUEUED || this == ON_DEMAND || this == SPOT;
    }

    public boolean suppliesGpus() {
        return reserves() || paysAsItGoes();
    }
}
