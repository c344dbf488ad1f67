package gpuplan.ui.prices;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.OwnRate;
import gpuplan.model.supply.Quota;
import gpuplan.model.text.Words;
import gpuplan.model.time.Load;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.editors.ListSection;
import gpuplan.ui.editors.PlanForm;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The plan's negotiated rates, its discounts off list prices, and its quotas. */
final class YourTermsPage extends VBox {
    private final PlanContext context;
    private final Choices choices;

    /** A rate or a quota while its figure may still be missing: neither may default to zero. */
    private record Pending<T>(T subject, Optional<BigDecimal> figure) {
        Pending<T> of(T other) {
            return new Pending<>(other, figure);
        }

        Pending<T> at(Optional<BigDecimal> other) {
            return new Pending<>(subject, other);
        }

        BigDecimal required(String name) {
            return figure.orElseThrow(() -> Typed.refusal("Enter the " + name + "."));
        }
    }

    YourTermsPage(PlanContext context) {
        super(24);
        this.context = context;
        this.choices = new Choices(context);
        getStyleClass().add("page");
        getChildren().addAll(discounts(), rates(), quotas());
    }

    private Node discounts() {
        List<Field<Plan>> fields = context.catalog().rules().clouds().stream()
                .map(provider -> Field.<Plan>number(
                                provider.label(),
                                plan -> Optional.ofNullable(plan.discounts().get(provider))
                                        .map(share -> share.movePointRight(2)),
                                (plan, percent) -> plan.with(
                                        copy -> copy.discounts(withDiscount(plan.discounts(), provider, percent))))
                        .prompt("None")
                        .aside(plan -> "% off"))
                .toList();
        Form<Plan> form = PlanForm.of(context, fields, 56);
        form.setMaxWidth(240);
        return new VBox(
                8,
                Nodes.label("Discounts", "heading"),
                Nodes.paragraph(
                        "Taken off each cloud's list prices, but not off your own rates, quotes or bookings.", "muted"),
                form);
    }

    private static Map<Provider, BigDecimal> withDiscount(
            Map<Provider, BigDecimal> discounts, Provider provider, Optional<BigDecimal> percent) {
        if (percent.filter(share -> share.signum() < 0 || share.compareTo(BigDecimal.valueOf(100)) >= 0)
                .isPresent()) {
            throw Typed.refusal("A discount is from 0 to below 100%.");
        }
        Map<Provider, BigDecimal> changed = new LinkedHashMap<>(discounts);
        changed.compute(
                provider,
                (any, old) -> percent.map(share -> share.movePointLeft(2)).orElse(null));
        return changed;
    }

    private Node rates() {
        List<Field<OwnRate>> columns = List.of(
                Field.<OwnRate>derived(
                                "Option",
                                rate -> choices.option(rate.offering()).title()
                                        + (rate.years() == null ? "" : ", " + Words.count(rate.years(), "year")))
                        .width(220),
                Field.<OwnRate>derived("Machine", rate -> rate.offering().machine())
                        .width(200),
                Field.<OwnRate>derived("Region", rate -> rate.offering().region()),
                Field.dollars(
                        "Per node-hour",
                        rate -> Optional.of(rate.rate()),
                        (rate, dollars) ->
                                new OwnRate(rate.offering(), Typed.required(dollars), rate.years(), today())),
                Field.<OwnRate>date(
                                "As of",
                                rate -> Optional.ofNullable(rate.asOf()),
                                any -> context.middleDay(),
                                (rate, date) ->
                                        new OwnRate(rate.offering(), rate.rate(), rate.years(), date.orElse(null)))
                        .prompt("Undated"));
        return new ListSection<>(
                context,
                new ListSection.Subject<>(
                        "Your rates",
                        "rate",
                        "Each replaces the catalog's price for one option, machine and region.",
                        Plan::prices,
                        (plan, rates) -> plan.prices(rates),
                        OwnRate::key),
                columns,
                this::addRate);
    }

    private void addRate() {
        Predicate<PurchaseModel> purchaseModels = PurchaseModel::sellsGpus;
        List<Field<Pending<Offering>>> offering = choices.offeringFields(purchaseModels, Pending::subject, Pending::of);
        // A quote can be for a region in which the catalog knows of no sale.
        Field<Pending<Offering>> region = Field.<Pending<Offering>, String>choice(
                "Region",
                pending -> context.catalog()
                        .regions(choices.option(pending.subject()).provider()),
                name -> name,
                pending -> pending.subject().region(),
                (pending, name) -> pending.of(new Offering(
                        pending.subject().option(), pending.subject().machine(), name)));
        Field<Pending<Offering>> rate = Field.<Pending<Offering>>dollars("Rate", Pending::figure, Pending::at)
                .aside(pending -> "per node-hour");
        new FormSheet<>(
                        new Pending<>(
                                choices.likely(choices.options(purchaseModels).get(0)), Optional.empty()),
                        List.of(offering.get(0), offering.get(1), region, rate))
                .open(
                        context.services().dialogs(),
                        "Add your rate",
                        "Add rate",
                        pending -> context.applyOrThrow(
                                "Add rate",
                                new ChangePlan(plan -> plan.prices(Lists.plus(
                                        plan.prices(),
                                        new OwnRate(pending.subject(), pending.required("rate"), null, today()))))));
    }

    private Node quotas() {
        List<Field<Quota>> columns = List.of(
                Field.<Quota>derived("Option", quota -> option(quota).title()).width(220),
                Field.derived("Region", Quota::region),
                Field.derived("Accelerator", Quota::accelerator),
                Field.count(
                        "GPUs allowed",
                        Quota::gpus,
                        (Quota quota, Integer gpus) ->
                                new Quota(quota.option(), quota.region(), quota.accelerator(), gpus)),
                Field.<Quota>figure(
                        "Peak in this plan",
                        quota -> peak(quota).map(Words::number).orElse(""),
                        this::peak));
        return new ListSection<>(
                context,
                new ListSection.Subject<>(
                        "Quotas",
                        "quota",
                        "Without an entry a quota is unknown, not zero. Held and future reservations count against on-demand quota, and Flex-start against GCP's spot quota.",
                        Plan::quotas,
                        (plan, quotas) -> plan.quotas(quotas),
                        quota -> List.of(quota.option(), quota.region(), quota.accelerator())),
                columns,
                this::addQuota);
    }

    private Optional<BigDecimal> peak(Quota quota) {
        Evaluation evaluation = context.evaluation();
        return Optional.of(quota)
                .filter(evaluation.plan().quotas()::contains)
                .map(known -> BigDecimal.valueOf(evaluation
                        .market()
                        .quotaUsage()
                        .use(known)
                        .load()
                        .peak()
                        .map(Load.Step::count)
                        .orElse(0L)));
    }

    private void addQuota() {
        List<BuyingOption> pools = choices.options(PurchaseModel::sellsGpus).stream()
                .filter(option -> option.quotaPool().equals(option.id()))
                .toList();
        BuyingOption first = pools.stream()
                .filter(option -> option.purchaseModel().isOnDemand())
                .findFirst()
                .orElseThrow();
        List<Field<Pending<Quota>>> fields = List.of(
                Field.choice(
                        "Option",
                        pending -> pools,
                        BuyingOption::title,
                        pending -> option(pending.subject()),
                        (pending, option) -> pending.of(new Quota(
                                option.id(),
                                choices.likely(option).region(),
                                pending.subject().accelerator(),
                                0))),
                Field.<Pending<Quota>, String>choice(
                        "Region",
                        pending -> context.catalog()
                                .regions(option(pending.subject()).provider()),
                        name -> name,
                        pending -> pending.subject().region(),
                        (pending, name) -> pending.of(new Quota(
                                pending.subject().option(),
                                name,
                                pending.subject().accelerator(),
                                0))),
                Field.<Pending<Quota>, String>choice(
                        "Accelerator",
                        pending -> choices.accelerators(),
                        name -> name,
                        pending -> pending.subject().accelerator(),
                        (pending, name) -> pending.of(new Quota(
                                pending.subject().option(), pending.subject().region(), name, 0))),
                Field.<Pending<Quota>>number("GPUs allowed", Pending::figure, Pending::at)
                        .aside(pending -> "GPUs, not vCPUs"));
        new FormSheet<>(
                        new Pending<>(
                                new Quota(first.id(), choices.likely(first).region(), "H100", 0), Optional.empty()),
                        fields)
                .open(context.services().dialogs(), "Add a quota", "Add quota", pending -> {
                    Quota where = pending.subject();
                    Quota quota = new Quota(
                            where.option(),
                            where.region(),
                            where.accelerator(),
                            Typed.whole(pending.required("number of GPUs")));
                    context.applyOrThrow(
                            "Add quota", new ChangePlan(plan -> plan.quotas(Lists.plus(plan.quotas(), quota))));
                });
    }

    private BuyingOption option(Quota quota) {
        return context.catalog().rules().option(quota.option());
    }

    private LocalDate today() {
        return context.inputs().today();
    }
}
