package gpuplan.ui.prices;

import static java.util.Objects.requireNonNull;

import gpuplan.model.catalog.HostedModel;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.catalog.TokenRate;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutRate;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.OwnRate;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The price lists for commitments and for Bedrock. */
final class LongTermPages {
    private final PlanContext context;

    private record Entry(RateKey key, Optional<Price> listed, Optional<BigDecimal> own) {
        Entry at(Optional<BigDecimal> rate) {
            return new Entry(key, listed, rate);
        }

        Entry of(String option, String machine, String region, @Nullable Integer years) {
            return new Entry(new RateKey(new Offering(option, machine, region), years), listed, own);
        }

        Offering offering() {
            return key.offering();
        }

        int years() {
            return requireNonNull(key.years());
        }
    }

    LongTermPages(PlanContext context) {
        this.context = context;
    }

    private BuyingOption option(Entry entry) {
        return context.catalog().rules().option(entry.offering().option());
    }

    Region commitments(TextField search) {
        FieldTable<Entry> table = Nodes.named(
                "committed-rates",
                new FieldTable<Entry>(
                                List.of(
                                        Field.<Entry>derived(
                                                        "Option",
                                                        entry -> option(entry).title())
                                                .width(240),
                                        Field.<Entry>derived("Term", entry -> Words.count(entry.years(), "year"))
                                                .width(72),
                                        Field.<Entry>derived(
                                                        "Machine",
                                                        entry ->
                                                                entry.offering().machine())
                                                .width(196),
                                        Field.<Entry>derived(
                                                        "Region",
                                                        entry ->
                                                                entry.offering().region())
                                                .width(140),
                                        Field.<Entry>figure(
                                                "List price",
                                                entry -> entry.listed()
                                                        .map(price -> Money.rateText(price.dollars()))
                                                        .orElse("No price"),
                                                entry -> entry.listed().map(Price::dollars)),
                                        Field.<Entry>derived(
                                                        "As of",
                                                        entry -> entry.listed()
                                                                .map(Price::asOf)
                                                                .map(Dates::full)
                                                                .orElse(""))
                                                .sortedBy(
                                                        entry -> entry.listed().map(Price::asOf)),
                                        Field.<Entry>derived(
                                                        "Basis",
                                                        entry -> entry.listed()
                                                                .map(price -> price.basis()
                                                                        .label())
                                                                .orElse(""))
                                                .width(88),
                                        Field.dollars("Your rate", Entry::own, Entry::at)
                                                .prompt("Enter")),
                                Entry::key,
                                (field, shown, change) -> keep(change.apply(shown)),
                                context.services().toasts())
                        .fitted());
        table.setPlaceholder(Nodes.emptyState(
                "Nothing matches", "Published commitment rates are few. Add your own from the provider's offer."));
        search.textProperty().addListener((text, before, query) -> table.filter(query, any -> true));
        context.draw(table, () -> {
            Map<RateKey, Price> listed = context.catalog().longTerm().committed();
            Map<RateKey, BigDecimal> own = new LinkedHashMap<>();
            context.evaluation().plan().prices().stream()
                    .filter(rate -> rate.years() != null)
                    .forEach(rate -> own.put(rate.key(), rate.rate()));
            table.setSubjects(Stream.concat(
                            own.keySet().stream().filter(key -> !listed.containsKey(key)), listed.keySet().stream())
                    .map(key -> new Entry(key, Optional.ofNullable(listed.get(key)), Optional.ofNullable(own.get(key))))
                    .toList());
        });
        return new VBox(
                table,
                Nodes.styled(
                        Nodes.row(
                                8,
                                Nodes.grow(Nodes.paragraph(
                                        "Per node-hour, with nothing paid up front. For another way of paying, enter the offer's effective rate.",
                                        "small",
                                        "muted")),
                                Nodes.named("add-committed-rate", Nodes.button(Feather.PLUS, "Rate", this::addRate))),
                        "inspector-foot"));
    }

    private void keep(Entry entry) {
        context.applyOrThrow(
                "Change your rate",
                entry.own()
                        .<Edit>map(rate -> new PutRate(new OwnRate(
                                entry.offering(),
                                rate,
                                entry.years(),
                                context.inputs().today())))
                        .orElseGet(() -> new ChangePlan(plan -> plan.prices(
                                Lists.without(plan.prices(), rate -> rate.key().equals(entry.key()))))));
    }

    private void addRate() {
        Choices choices = new Choices(context);
        List<BuyingOption> options = choices.options(PurchaseModel::isCommitment);
        BiFunction<Entry, BuyingOption, Entry> under = (entry, option) -> entry.of(
                option.id(),
                choices.likelyUnder(option).machine(),
                choices.likelyUnder(option).region(),
                entry.years());
        Entry first = new Entry(
                new RateKey(
                        choices.likelyUnder(options.get(0))
                                .withOption(options.get(0).id()),
                        1),
                Optional.empty(),
                Optional.empty());
        new FormSheet<>(
                        first,
                        List.of(
                                Field.choice("Option", any -> options, BuyingOption::title, this::option, under),
                                Field.<Entry, Integer>choice(
                                        "Term",
                                        any -> CommitmentTerms.YEARS,
                                        years -> Words.count(years, "year"),
                                        Entry::years,
                                        (entry, years) -> entry.of(
                                                entry.offering().option(),
                                                entry.offering().machine(),
                                                entry.offering().region(),
                                                years)),
                                Field.<Entry, String>choice(
                                        "Machine",
                                        entry -> context.catalog().machines().stream()
                                                .filter(machine -> machine.provider()
                                                        .equals(option(entry).provider()))
                                                .map(Machine::name)
                                                .toList(),
                                        choices::machineName,
                                        entry -> entry.offering().machine(),
                                        (entry, machine) -> entry.of(
                                                entry.offering().option(),
                                                machine,
                                                entry.offering().region(),
                                                entry.years())),
                                Field.<Entry, String>choice(
                                        "Region",
                                        entry -> context.catalog()
                                                .regions(option(entry).provider()),
                                        name -> name,
                                        entry -> entry.offering().region(),
                                        (entry, region) -> entry.of(
                                                entry.offering().option(),
                                                entry.offering().machine(),
                                                region,
                                                entry.years())),
                                Field.dollars("Rate", Entry::own, Entry::at).aside(any -> "per node-hour")))
                .open(
                        context.services().dialogs(),
                        "Add a committed rate",
                        "Add rate",
                        entry -> keep(entry.at(
                                Optional.of(entry.own().orElseThrow(() -> Typed.refusal("Enter the rate."))))));
    }

    Region bedrock() {
        List<Field<HostedModel>> columns = new ArrayList<>(
                List.of(Field.derived("Model", HostedModel::name).width(168)));
        for (TokenRate rate : TokenRate.values()) {
            Function<HostedModel, Optional<BigDecimal>> dollars =
                    model -> Optional.ofNullable(model.prices().get(rate)).map(Price::dollars);
            columns.add(Field.figure(
                    rate.label(),
                    model -> dollars.apply(model).map(Money::rateText).orElse("No price"),
                    dollars));
        }
        columns.add(Field.derived(
                "As of",
                model -> model.prices().values().stream()
                        .map(Price::asOf)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .map(Dates::full)
                        .orElse("")));
        FieldTable<HostedModel> table = FieldTable.readOnly(
                        columns, HostedModel::name, context.services().toasts())
                .fitted();
        context.draw(table, () -> table.setSubjects(context.catalog().longTerm().models()));
        return new VBox(
                table,
                Nodes.paragraph(
                        "Per million tokens, and per unit-hour. Your own rates go on each Bedrock workload.",
                        "footnote"));
    }
}
