package gpuplan.model.catalog;

import gpuplan.model.rules.Rulebook;
import gpuplan.model.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * What an hourly rate is the price of.
 *
 * @param years the term, where the option is a commitment
 */
public record RateKey(Offering offering, @Nullable Integer years) implements PriceSubject {
    public static RateKey of(Offering offering) {
        return new RateKey(offering, null);
    }

    /** Such as "AWS Compute Savings Plan, 1 year, p5.48xlarge in us-east-1". */
    public String title(Rulebook rules) {
        return rules.option(offering.option()).title() + (years == null ? "" : ", " + Words.count(years, "year")) + ", "
                + offering.machineInRegion();
    }
}
