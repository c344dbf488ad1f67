package gpuplan.ui.editors;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.Meter;
import gpuplan.engine.commitments.CommitmentDrafts;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Price;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Payment;
import gpuplan.model.supply.Status;
import gpuplan.model.supply.Term;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Moment;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A commitment's fields. Each keeps it in a shape that its option is sold in. */
public final class CommitmentFields {
    private final PlanContext context;
    private final Choices choices;

    public CommitmentFields(PlanContext context) {
        this.context = context;
        this.choices = new Choices(context);
    }

    private BuyingOption option(Commitment commitment) {
        return context.catalog().rules().option(commitment.option());
    }

    private CommitmentTerms.Scope scope(Commitment commitment) {
        return option(commitment).commitmentTerms().scope();
    }

    private ZoneId zone(Commitment commitment) {
        return option(commitment).provider().billingZone();
    }

    /** One node of what the plan uses most on the option's cloud, or what that would cost an hour. */
    Commitment likely(BuyingOption option, int years, Instant start) {
        Offering used = choices.likelyUnder(option);
        Meter meter = Meter.of(used, context.catalog().machine(used).orElseThrow(), null);
        BigDecimal size = option.commitmentTerms().countsNodes()
                ? BigDecimal.ONE
                : context.evaluation()
                        .market()
                        .prices()
                        .rate(meter.rateKey(new Term(option.id(), years)))
                        .map(Price::dollars)
                        .orElse(BigDecimal.ONE);
        return CommitmentDrafts.of("new", option, years, start, meter, size);
    }

    private Commitment under(Commitment commitment, BuyingOption option) {
        Commitment fresh = likely(
                option,
                commitment.years(),
                commitment
                        .start()
                        .atZone(zone(commitment))
                        .withZoneSameLocal(option.provider().billingZone())
                        .toInstant());
        return commitment.with(copy -> {
            copy.option(option.id());
            copy.start(fresh.start());
            copy.hourly(fresh.hourly());
            copy.family(fresh.family());
            copy.machine(fresh.machine());
            copy.region(fresh.region());
            copy.nodes(fresh.nodes());
            copy.rates(List.of());
            copy.rate(null);
        });
    }

    /** What is bought. It is locked once it is booked. */
    public List<Field<Commitment>> shape() {
        List<Field<Commitment>> fields = List.of(
                Field.<Commitment, BuyingOption>choice(
                        "Option",
                        any -> choices.options(PurchaseModel::isCommitment),
                        BuyingOption::title,
                        this::option,
                        this::under),
                Field.<Commitment, Integer>choice(
                        "Term",
                        any -> CommitmentTerms.YEARS,
                        years -> Words.count(years, "year"),
                        Commitment::years,
                        (commitment, years) -> commitment.with(copy -> {
                            copy.years(years);
                            copy.rates(List.of());
                            copy.rate(null);
                        })),
                Field.<Commitment>date(
                                "Starts",
                                commitment -> Optional.of(LocalDate.ofInstant(commitment.start(), zone(commitment))),
                                (commitment, day) -> commitment.with(copy -> copy.start(Typed.required(day)
                                        .atStartOfDay(zone(commitment))
                                        .toInstant())))
                        .aside(commitment -> Dates.zone(commitment.start(), zone(commitment))),
                Field.<Commitment>text(
                                "Family",
                                Commitment::family,
                                (commitment, name) -> commitment.with(copy -> copy.family(filled(name))))
                        .suggesting(commitment -> ofMachines(commitment, Machine::family))
                        .shownIf(commitment -> scope(commitment) == CommitmentTerms.Scope.FAMILY),
                Field.<Commitment>text(
                                "Machine",
                                Commitment::machine,
                                (commitment, name) -> commitment.with(copy -> {
                                    copy.machine(filled(name));
                                    copy.rate(null);
                                }))
                        .suggesting(commitment -> ofMachines(commitment, Machine::name))
                        .shownIf(commitment -> commitment.nodes() != null),
                Field.<Commitment, String>choice(
                                "Region",
                                commitment -> context.catalog()
                                        .regions(option(commitment).provider()),
                                name -> name,
                                Commitment::region,
                                (commitment, name) -> commitment.with(copy -> {
                                    copy.region(name);
                                    copy.rate(null);
                                }))
                        .shownIf(commitment -> scope(commitment) != CommitmentTerms.Scope.ANY),
                Field.<Commitment>count(
                                "Nodes",
                                commitment -> requireNonNullElse(commitment.nodes(), 0),
                                (commitment, nodes) -> commitment.with(copy -> copy.nodes(nodes)))
                        .shownIf(commitment -> commitment.nodes() != null),
                hourly(),
                rate(),
                Field.keyword(
                                "Payment",
                                Payment.class,
                                Commitment::payment,
                                (Commitment commitment, Payment payment) ->
                                        commitment.with(copy -> copy.payment(payment)))
                        .help("Upfront bills the whole term in its first month, and partial half of it."));
        fields.stream()
                .filter(field -> !field.label().equals("Rate"))
                .forEach(field -> field.editableIf(
                        commitment -> commitment.status() == Status.DRAFT || commitment.status() == Status.QUOTED));
        return fields;
    }

    private static String filled(String text) {
        return Typed.required(Optional.of(text).filter(typed -> !typed.isBlank()));
    }

    private List<String> ofMachines(Commitment commitment, Function<Machine, String> name) {
        return context.catalog().machines().stream()
                .filter(machine -> machine.provider().equals(option(commitment).provider()))
                .map(name)
                .distinct()
                .toList();
    }

    Field<Commitment> hourly() {
        return Field.<Commitment>dollars(
                        "Hourly",
                        commitment -> Optional.ofNullable(commitment.hourly()),
                        (commitment, dollars) -> commitment.with(copy -> copy.hourly(Typed.required(dollars))))
                .aside(any -> "an hour")
                .help("In dollars at the plan's own rates, not at on-demand rates.")
                .shownIf(commitment -> commitment.hourly() != null);
    }

    Field<Commitment> rate() {
        return Field.<Commitment>dollars(
                        "Rate",
                        commitment -> Optional.ofNullable(commitment.rate()),
                        (commitment, dollars) -> commitment.with(copy -> copy.rate(dollars.orElse(null))))
                .prompt("From Prices")
                .aside(any -> "a node-hour")
                .shownIf(commitment -> commitment.nodes() != null);
    }

    public Field<Commitment> name() {
        return Field.text("Name", Commitment::name, (commitment, name) -> commitment.with(copy -> copy.name(name)));
    }

    public Field<Commitment> costCenter() {
        return Field.<Commitment>text(
                        "Cost center",
                        Commitment::costCenter,
                        (commitment, name) -> commitment.with(copy -> copy.costCenter(name)))
                .suggesting(any -> choices.costCenters())
                .help("It pays for the unused hours.");
    }

    List<Field<Commitment>> paperwork() {
        return List.of(
                Field.<Commitment>date(
                                "Booked on",
                                commitment -> Optional.ofNullable(commitment.purchased())
                                        .map(day -> day.date(zone(commitment))),
                                any -> context.middleDay(),
                                (commitment, day) -> commitment.with(copy ->
                                        copy.purchased(day.map(Moment::of).orElse(null))))
                        .shownIf(commitment -> commitment.status() == Status.BOOKED),
                Field.text(
                        "Reference",
                        Commitment::providerId,
                        (Commitment commitment, String reference) ->
                                commitment.with(copy -> copy.providerId(reference))));
    }

    public List<Field<Commitment>> details() {
        return Stream.of(
                        List.of(name(), costCenter()),
                        paperwork(),
                        List.of(
                                Field.<Commitment>date(
                                                "Cancelled",
                                                commitment -> Optional.ofNullable(commitment.cancelledAt())
                                                        .map(day -> day.date(
                                                                context.plan().timeZone())),
                                                any -> context.middleDay(),
                                                (commitment, day) -> commitment.with(copy -> copy.cancelledAt(
                                                        day.map(Moment::of).orElse(null))))
                                        .help("Once its term has begun it is owed whole, and goes on applying.")
                                        .shownIf(commitment -> commitment.status() == Status.CANCELLED),
                                Field.<Commitment>flag(
                                                "Refunded",
                                                Commitment::refunded,
                                                (commitment, refunded) ->
                                                        commitment.with(copy -> copy.refunded(refunded)))
                                        .help(
                                                "The provider gave the money back, so it costs nothing and covers nothing.")
                                        .shownIf(commitment -> commitment.status() == Status.CANCELLED),
                                Field.<Commitment>longText(
                                        "Notes",
                                        Commitment::notes,
                                        (commitment, notes) -> commitment.with(copy -> copy.notes(notes)))))
                .flatMap(List::stream)
                .toList();
    }

    /** Booking goes through its dialog. A booking that is cancelled keeps the moment, which decides what is still owed. */
    public Field<Commitment> status() {
        return Field.keyword("Status", Status.class, Commitment::status, (commitment, status) -> {
            if (status == Status.BOOKED) {
                new LongTermActions(context).book(commitment.id());
                return commitment;
            }
            if (status == Status.CANCELLED && commitment.status() == Status.BOOKED) {
                context.services()
                        .toasts()
                        .say(
                                context.inputs().now().isBefore(commitment.start())
                                        ? "Recorded as withdrawn before its start, with nothing owed. Make sure that the provider has agreed."
                                        : "Its term has begun, so all of it is still owed, and it goes on applying.");
            }
            return commitment.with(copy -> {
                copy.status(status);
                copy.refunded(false);
                if (status == Status.CANCELLED && !commitment.isLocked()) {
                    // A draft was never bought, and a purchase date would say that it was.
                    copy.purchased(null);
                }
                copy.cancelledAt(
                        status == Status.CANCELLED && commitment.status() == Status.BOOKED
                                ? Moment.of(context.inputs().now())
                                : null);
            });
        });
    }
}
