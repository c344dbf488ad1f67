package gpuplan.ui.editors;

import gpuplan.model.demand.OtherUsage;
import gpuplan.model.rules.BilledService;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.Term;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The fields of other usage, with a rate for each savings plan that could cover it. */
public final class UsageFields {
    private final PlanContext context;

    public UsageFields(PlanContext context) {
        this.context = context;
    }

    public List<Field<OtherUsage>> basics() {
        return List.of(
                Field.text(
                        "Name",
                        OtherUsage::title,
                        (OtherUsage usage, String name) -> usage.with(copy -> copy.name(name))),
                Field.keyword(
                        "Service",
                        BilledService.class,
                        OtherUsage::service,
                        (OtherUsage usage, BilledService service) -> usage.with(copy -> {
                            copy.service(service);
                            copy.machine(service.hasMachines() ? usage.machine() : "");
                        })),
                Field.text(
                                "Machine",
                                OtherUsage::machine,
                                (OtherUsage usage, String name) -> usage.with(copy -> copy.machine(name)))
                        .prompt("Such as r5.4xlarge")
                        .shownIf(usage -> usage.service().hasMachines()),
                Field.text(
                                "Region",
                                OtherUsage::region,
                                (OtherUsage usage, String name) -> usage.with(copy -> copy.region(name)))
                        .suggesting(usage -> context.catalog()
                                .regions(context.catalog().rules().providerOf(usage.service()))),
                Field.<OtherUsage>number(
                                "Quantity",
                                usage -> Optional.of(usage.quantity()),
                                (usage, count) -> usage.with(copy -> copy.quantity(Typed.required(count))))
                        .aside(any -> "each hour"),
                Field.text(
                                "Unit",
                                OtherUsage::unitName,
                                (OtherUsage usage, String name) -> usage.with(copy -> copy.unit(name)))
                        .help("What is counted, such as vCPU-hours or GB-seconds."),
                Field.<OtherUsage>dollars(
                                "On demand",
                                usage -> Optional.ofNullable(usage.rate()),
                                (usage, dollars) -> usage.with(copy -> copy.rate(dollars.orElse(null))))
                        .prompt("Unknown")
                        .aside(any -> "a unit"),
                Field.text(
                                "Cost center",
                                OtherUsage::costCenter,
                                (OtherUsage usage, String name) -> usage.with(copy -> copy.costCenter(name)))
                        .suggesting(any -> new Choices(context).costCenters()));
    }

    public List<Field<OtherUsage>> committedRates() {
        List<Field<OtherUsage>> fields = new ArrayList<>();
        for (BuyingOption option : context.catalog().rules().options(PurchaseModel::isCommitment)) {
            for (int years : CommitmentTerms.YEARS) {
                Term term = new Term(option.id(), years);
                fields.add(Field.<OtherUsage>dollars(
                                option.label().replace(" Savings Plan", "") + ", " + Words.count(years, "year"),
                                usage -> Optional.ofNullable(
                                        usage.committedRates().get(term)),
                                (usage, dollars) -> usage.withRate(term, dollars.orElse(null)))
                        .prompt("Unknown")
                        .shownIf(usage -> !option.commitmentTerms().countsNodes()
                                && option.commitmentTerms().services().contains(usage.service())));
            }
        }
        return fields;
    }

    public Field<OtherUsage> notes() {
        return Field.longText("Notes", OtherUsage::notes, (usage, notes) -> usage.with(copy -> copy.notes(notes)));
    }
}
