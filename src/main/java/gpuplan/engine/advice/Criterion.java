package gpuplan.engine.advice;

import gpuplan.model.text.Keyword;

/** What the offers that pass the hard limits are scored on. */
public enum Criterion implements Keyword {
    COST("Cost"),
    CERTAINTY("Certainty"),
    FINISH("Finish date"),
    FREEDOM("Freedom to cancel");

    private final String label;

    Criterion(String label) {
        this.label = label;
    }

    @Override
    public String label() {
        return label;
    }
}
