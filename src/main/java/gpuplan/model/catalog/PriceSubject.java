package gpuplan.model.catalog;

import gpuplan.model.rules.Provider;

/** What a price is the price of. */
public sealed interface PriceSubject
        permits RateKey, PriceSubject.Tokens, PriceSubject.Transfer, PriceSubject.UsageUnit {

    /** A million tokens of a hosted model, or one unit-hour of its throughput. */
    record Tokens(String model, TokenRate rate) implements PriceSubject {}

    /**
     * A gigabyte that leaves a region.
     *
     * @param toOtherCloud false for another region of the same cloud
     */
    record Transfer(Provider from, boolean toOtherCloud) implements PriceSubject {}

    /** One unit of an entry of other usage. No price list has it. */
    record UsageUnit() implements PriceSubject {}
}
