package gpuplan.ui.prices;

import gpuplan.model.catalog.PriceSubject;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.catalog.TieredPrice;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import gpuplan.model.supply.KeptPrice;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/** The prices that a plan keeps for its elapsed hours and its bookings, where the user can correct them. */
final class KeptPricesPage extends VBox {
    private final PlanContext context;
    private final FieldTable<KeptPrice> table;

    KeptPricesPage(PlanContext context) {
        this.context = context;
        table = Nodes.named(
                "kept-prices",
                Nodes.grow(new FieldTable<>(
                        columns(),
                        KeptPrice::key,
                        (field, shown, change) -> correct(shown, List.of(change.apply(shown))),
                        context.services().toasts())));
        table.setPlaceholder(
                Nodes.emptyState(
                        "No earlier prices",
                        "When a price changes, the hours that have run and the bookings keep the one that they had. Those appear here."));
        Button forget = Nodes.named(
                "forget-price",
                Nodes.button(
                        "It was a mistake: use the later price",
                        () -> table.selected().ifPresent(kept -> correct(kept, List.of()))));
        forget.disableProperty()
                .bind(table.getSelectionModel().selectedItemProperty().isNull());
        getChildren()
                .addAll(
                        table,
                        Nodes.styled(
                                Nodes.row(
                                        8,
                                        Nodes.grow(Nodes.paragraph(
                                                "A new price applies from the moment it comes in. Typing over a price here corrects what the past cost.",
                                                "muted",
                                                "small")),
                                        Nodes.rigid(forget)),
                                "panel"));
        context.draw(
                this,
                () -> table.setSubjects(
                        Lists.without(context.evaluation().plan().keptPrices(), KeptPrice::isOfBundledList)));
    }

    private List<Field<KeptPrice>> columns() {
        return List.of(
                Field.<KeptPrice>derived("Price of", this::subjectOf).width(340),
                Field.<KeptPrice>derived("Applies to", this::reachOf)
                        .sortedBy(kept -> Optional.ofNullable(kept.until()))
                        .width(260),
                Field.<KeptPrice>dollars("Price", kept -> firstPrice(kept).map(Price::dollars), this::corrected)
                        .editableIf(kept -> kept.price().tiers().size() == 1),
                Field.<KeptPrice>derived("Per", KeptPricesPage::unitOf).width(112),
                Field.<KeptPrice>derived(
                                "Evidence",
                                kept -> firstPrice(kept).map(Price::evidence).orElse(""))
                        .width(320));
    }

    private static Optional<Price> firstPrice(KeptPrice kept) {
        return kept.price().tiers().stream().findFirst().map(TieredPrice.Tier::price);
    }

    private KeptPrice corrected(KeptPrice kept, Optional<BigDecimal> dollars) {
        return new KeptPrice(
                kept.subject(),
                kept.item(),
                TieredPrice.flat(
                        Price.of(Typed.required(dollars), context.inputs().today(), Basis.YOURS)),
                kept.until());
    }

    private void correct(KeptPrice mistaken, List<KeptPrice> inItsPlace) {
        context.applyOrThrow(
                "Correct a past price",
                new ChangePlan(plan -> plan.keptPrices(plan.keptPrices().stream()
                        .flatMap(kept -> kept.key().equals(mistaken.key()) ? inItsPlace.stream() : Stream.of(kept))
                        .toList())));
    }

    private String subjectOf(KeptPrice kept) {
        if (kept.subject() instanceof RateKey key) {
            return key.title(context.catalog().rules());
        }
        if (kept.subject() instanceof PriceSubject.Tokens tokens) {
            return tokens.model() + ", " + Words.uncapitalized(tokens.rate().label());
        }
        if (kept.subject() instanceof PriceSubject.Transfer route) {
            return "Moving data from " + route.from().label()
                    + (route.toOtherCloud() ? " to another cloud" : " to another region");
        }
        return context.evaluation().titleOf(kept.item());
    }

    private String reachOf(KeptPrice kept) {
        return kept.until() == null
                ? context.evaluation().titleOf(kept.item()) + ", as booked"
                : "Hours until "
                        + Dates.dayAndTime(kept.until(), context.inputs().zone());
    }

    private static String unitOf(KeptPrice kept) {
        if (kept.subject() instanceof PriceSubject.Tokens tokens) {
            return tokens.rate().per();
        }
        return kept.subject() instanceof RateKey
                ? "node-hour"
                : kept.subject() instanceof PriceSubject.Transfer ? "GB, first tier" : "unit";
    }
}
