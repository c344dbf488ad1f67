package gpuplan.model.money;

import gpuplan.model.text.Keyword;

/** Where a price comes from, and so how far it can be trusted. */
public enum Basis implements Keyword {
    LISTED("the provider's list price"),
    DERIVED("derived from list prices"),
    ESTIMATED("estimated, not confirmed"),
    YOURS("your own figure"),
    QUOTED("quoted by the provider"),
    BOOKED("confirmed at booking");

    private final String meaning;

    Basis(String meaning) {
        this.meaning = meaning;
    }

    public String meaning() {
        return meaning;
    }
}
