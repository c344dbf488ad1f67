package gpuplan.model.typed;

import gpuplan.model.text.Keyword;

/** How a sheet writes dates such as 03/04/2027. */
public enum DateOrder implements Keyword {
    DAY_FIRST,
    MONTH_FIRST;

    @Override
    public String label() {
        return this == DAY_FIRST ? "Day first" : "Month first";
    }
}
