package gpuplan.engine.findings;

import gpuplan.model.text.Keyword;

/** How much a finding matters, from most to least. */
public enum Severity implements Keyword {
    ERROR,
    WARNING,
    NOTE
}
