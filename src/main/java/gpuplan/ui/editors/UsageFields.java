package gpuplan.ui.editors;

import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.OtherUsageBuilder;
import gpuplan.model.rules.BilledService;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.supply.Term;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.RecordFields;
import java.util.List;
import java.util.Optional;

/** The fields of other usage, with a rate for each savings plan that could cover it. */
public final class UsageFields {
    private final PlanContext context;
    private final RecordFields<OtherUsage, OtherUsageBuilder> field;

    public UsageFields(PlanContext context) {
        this.context = context;
        this.field = new RecordFields<>(OtherUsageBuilder::builder, OtherUsageBuilder::build, context::plan);
    }

    public List<Field<OtherUsage>> basics() {
        Choices choices = new Choices(context);
        Rulebook rules = context.catalog().rules();
        return List.of(
                field.text("Name", OtherUsage::title, OtherUsageBuilder::name),
                field.keyword(
                        "Service",
                        BilledService.class,
                        OtherUsage::service,
                        (copy, service) -> copy.service(service).machine(service.hasMachines() ? copy.machine() : "")),
                field.text("Machine", OtherUsage::machine, OtherUsageBuilder::machine)
                        .prompt("Such as r5.4xlarge")
                        .shownIf(usage -> usage.service().hasMachines()),
                field.text("Region", OtherUsage::region, OtherUsageBuilder::region)
                        .suggesting(usage -> context.catalog().regions(rules.providerOf(usage.service()))),
                field.number("Quantity", OtherUsage::quantity, OtherUsageBuilder::quantity)
                        .required()
                        .unit("each hour"),
                field.text("Unit", OtherUsage::unitName, OtherUsageBuilder::unit)
                        .help("What is counted, such as vCPU-hours or GB-seconds."),
                field.dollars("On demand", OtherUsage::rate, OtherUsageBuilder::rate)
                        .prompt("Unknown")
                        .unit("a unit"),
                choices.costCenter(field, OtherUsageBuilder::costCenter));
    }

    public List<Field<OtherUsage>> committedRates() {
        return context.catalog().rules().options(PurchaseModel::isCommitment).stream()
                .flatMap(option -> CommitmentTerms.YEARS.stream().map(years -> committedRate(option, years)))
                .toList();
    }

    private static Field<OtherUsage> committedRate(BuyingOption option, int years) {
        Term term = new Term(option.id(), years);
        CommitmentTerms terms = option.commitmentTerms();
        return Field.<OtherUsage>dollars(
                        option.label().replace(" Savings Plan", "") + ", " + Words.count(years, "year"),
                        usage -> Optional.ofNullable(usage.committedRates().get(term)),
                        (usage, dollars) -> usage.withRate(term, dollars.orElse(null)))
                .prompt("Unknown")
                .shownIf(usage -> !terms.countsNodes() && terms.services().contains(usage.service()));
    }

    public Field<OtherUsage> notes() {
        return field.notes(OtherUsage::notes, OtherUsageBuilder::notes);
    }
}
