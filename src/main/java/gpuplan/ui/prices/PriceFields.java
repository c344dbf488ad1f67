package gpuplan.ui.prices;

import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The columns and form fields that several pages of prices share. */
final class PriceFields {
    private PriceFields() {}

    static <S> Field<S> price(String label, Function<S, Optional<Price>> price) {
        Function<S, Optional<BigDecimal>> dollars = row -> price.apply(row).map(Price::dollars);
        return Field.figure(
                label, row -> dollars.apply(row).map(Money::rateText).orElse("No price"), dollars);
    }

    static <S> Field<S> asOf(Function<S, Optional<Price>> price) {
        Function<S, Optional<LocalDate>> date = row -> price.apply(row).map(Price::asOf);
        return Field.<S>derived("As of", row -> date.apply(row).map(Dates::full).orElse(""))
                .sortedBy(date);
    }

    static <S> Field<S> evidence(Function<S, Optional<Price>> price) {
        return Field.derived(
                "Evidence", row -> price.apply(row).map(Price::evidence).orElse(""));
    }

    static Field<RateRow> option(PricesViewModel model) {
        return Field.derived(
                "Option", row -> model.inputs().option(row.offering()).title());
    }

    static Field<RateRow> machine() {
        return Field.derived("Machine", 196, row -> row.offering().machine());
    }

    static Field<RateRow> region() {
        return Field.derived("Region", 140, row -> row.offering().region());
    }

    static Field<RateRow> basis() {
        return Field.derived(
                "Basis",
                88,
                row -> row.listed().map(price -> price.basis().label()).orElse(""));
    }

    static Field<RateRow> ownRate(String label) {
        return Field.dollars(label, RateRow::own, RateRow::withOwn);
    }

    /** Offers all of the provider's regions, because a quote can be for one in which the catalog knows of no sale. */
    static Field<RateRow> regionChoice(PricesViewModel model) {
        return Field.choice(
                "Region",
                row -> model.catalog()
                        .regions(model.inputs().option(row.offering()).provider()),
                row -> row.offering().region(),
                (row, name) -> row.with(
                        new Offering(row.offering().option(), row.offering().machine(), name)));
    }

    /** A table in which the user's own rate can be typed. */
    static FieldTable<RateRow> rateTable(PlanContext context, PricesViewModel model, List<Field<RateRow>> columns) {
        return new FieldTable<RateRow>(
                        columns,
                        RateRow::key,
                        (field, shown, change) -> model.setOwnRate(change.apply(shown)),
                        context.toasts()::warn)
                .fitted();
    }
}
