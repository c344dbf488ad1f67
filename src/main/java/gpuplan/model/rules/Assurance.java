package gpuplan.model.rules;

import gpuplan.model.text.Keyword;

/** How sure capacity is, from least to most. */
public enum Assurance implements Keyword {
    ANY,
    UNINTERRUPTED,
    RESERVED;

    public boolean isBelow(Assurance other) {
        return compareTo(other) < 0;
    }
}
