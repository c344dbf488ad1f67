package gpuplan.ui.editors;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.TokenLoad;
import gpuplan.model.catalog.HostedModel;
import gpuplan.model.catalog.TokenRate;
import gpuplan.model.demand.TokenWay;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.TokenWorkloadBuilder;
import gpuplan.model.demand.Traffic;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Moment;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A token workload's fields, for the inspector, the comparison and the advisor. */
public final class TokenFields {
    private final PlanContext context;
    private final Choices choices;

    public TokenFields(PlanContext context) {
        this.context = context;
        this.choices = new Choices(context);
    }

    /** A starting point, with an id that the plan lacks. */
    public TokenWorkload blank() {
        String model = context.catalog().longTerm().models().stream()
                .map(HostedModel::name)
                .findFirst()
                .orElse("Model");
        return TokenWorkload.builder(
                        new FreshIds(context.plan()).from("tokens"),
                        model,
                        new BigDecimal("1e9"),
                        new BigDecimal("1e8"))
                .build()
                .with(copy -> copy.name("New Bedrock workload"));
    }

    public Field<TokenWorkload> name() {
        return Field.text("Name", TokenWorkload::title, (work, name) -> work.with(copy -> copy.name(name)));
    }

    public List<Field<TokenWorkload>> owner() {
        return List.of(
                Field.<TokenWorkload>text(
                                "Team", TokenWorkload::team, (work, name) -> work.with(copy -> copy.team(name)))
                        .suggesting(any -> choices.teams()),
                Field.<TokenWorkload>text(
                                "Cost center",
                                TokenWorkload::costCenter,
                                (work, name) -> work.with(copy -> copy.costCenter(name)))
                        .suggesting(any -> choices.costCenters()));
    }

    /** What is asked of the model, and when. */
    public List<Field<TokenWorkload>> demand() {
        return List.of(
                Field.<TokenWorkload>text(
                                "Model",
                                TokenWorkload::model,
                                (work, name) -> work.with(copy -> {
                                    copy.model(spelt(name));
                                    copy.rates(Map.of());
                                    copy.unitTokensPerMinute(null);
                                }))
                        .suggesting(any -> models())
                        .help("For a model that is not listed, type its name and enter its rates.")
                        .editableIf(TokenFields::isDraft)
                        .width(168),
                volume("Tokens in", TokenWorkload::inputTokens, (copy, count) -> copy.inputTokens(count)),
                volume("Tokens out", TokenWorkload::outputTokens, (copy, count) -> copy.outputTokens(count)),
                date("From", TokenWorkload::from, (copy, day) -> copy.from(day.orElse(null)))
                        .prompt("Plan's start")
                        .editableIf(TokenFields::isDraft),
                date("To", TokenWorkload::to, (copy, day) -> copy.to(day.orElse(null)))
                        .prompt("Plan's end"),
                Field.keyword(
                                "Traffic",
                                Traffic.class,
                                TokenWorkload::traffic,
                                (TokenWorkload work, Traffic traffic) -> work.with(copy -> copy.traffic(traffic)))
                        .width(92),
                Field.<TokenWorkload>number(
                                "Peak",
                                work -> Optional.ofNullable(work.peakRatio()),
                                (work, ratio) -> work.with(copy -> copy.peakRatio(ratio.orElse(null))))
                        .prompt("Assumed")
                        .aside(any -> "× average")
                        .help(
                                "The busiest minute over the average one. Without it, steady traffic is taken as 1 and spiky as "
                                        + TokenLoad.SPIKY_PEAK + ".")
                        .width(80),
                Field.flag(
                                "Urgent",
                                TokenWorkload::urgent,
                                (TokenWorkload work, Boolean urgent) -> work.with(copy -> copy.urgent(urgent)))
                        .help("Whether somebody waits for the answers. That rules out batch.")
                        .width(48),
                Field.<TokenWorkload>number(
                                "Unit handles",
                                work -> Optional.ofNullable(work.unitTokensPerMinute()),
                                (work, count) -> work.with(copy -> copy.unitTokensPerMinute(count.orElse(null))))
                        .prompt("Unknown")
                        .aside(any -> "tokens/min")
                        .help(
                                "What one provisioned unit handles in a minute, input and output together. Only your account manager can tell you.")
                        .width(104));
    }

    /** How it is paid for. */
    public List<Field<TokenWorkload>> purchase() {
        List<Field<TokenWorkload>> fields = new ArrayList<>(List.of(
                Field.<TokenWorkload, TokenWay>choice(
                                "Paid by",
                                any -> List.of(TokenWay.values()),
                                TokenWay::label,
                                TokenWorkload::way,
                                (work, way) -> work.paidBy(
                                        way,
                                        requireNonNullElse(
                                                work.units(),
                                                TokenLoad.of(context.plan(), work)
                                                        .unitsNeeded()
                                                        .orElse(1))))
                        .editableIf(TokenFields::isDraft),
                Field.<TokenWorkload>count(
                                "Units",
                                work -> requireNonNullElse(work.units(), 0),
                                (work, units) -> work.paidBy(work.way(), units))
                        .shownIf(work -> work.way().isProvisioned())
                        .editableIf(TokenFields::isDraft),
                Field.flag(
                                "Booked",
                                (TokenWorkload work) -> !isDraft(work),
                                (work, booked) -> work.with(copy -> copy.status(booked ? Status.BOOKED : Status.DRAFT)))
                        .shownIf(work -> work.way().isProvisioned())));
        for (TokenRate rate : TokenRate.values()) {
            fields.add(Field.<TokenWorkload>dollars(
                            rate.label() + " rate",
                            work -> Optional.ofNullable(work.rates().get(rate)),
                            (work, dollars) -> work.withRate(rate, dollars.orElse(null)))
                    .prompt("List price")
                    .help("Your rate, per " + rate.per() + ".")
                    .shownIf(work ->
                            work.way().rates().contains(rate) || work.rates().containsKey(rate)));
        }
        return fields;
    }

    public Field<TokenWorkload> notes() {
        return Field.longText("Notes", TokenWorkload::notes, (work, notes) -> work.with(copy -> copy.notes(notes)));
    }

    private static boolean isDraft(TokenWorkload work) {
        return work.status() == Status.DRAFT;
    }

    private List<String> models() {
        return context.catalog().longTerm().models().stream()
                .map(HostedModel::name)
                .toList();
    }

    private String spelt(String typed) {
        return models().stream().filter(typed::equalsIgnoreCase).findFirst().orElse(typed);
    }

    private static Field<TokenWorkload> volume(
            String label,
            Function<TokenWorkload, BigDecimal> value,
            BiConsumer<TokenWorkloadBuilder, BigDecimal> change) {
        return Field.<TokenWorkload>text(
                        label,
                        value.andThen(Words::large),
                        (work, typed) -> work.with(copy -> change.accept(copy, Typed.required(Typed.number(typed)))))
                .aside(any -> "in all")
                .help("Over all of its dates, such as 500M or 20B.")
                .width(88);
    }

    private Field<TokenWorkload> date(
            String label,
            Function<TokenWorkload, @Nullable Moment> value,
            BiConsumer<TokenWorkloadBuilder, Optional<Moment>> change) {
        return Field.<TokenWorkload>date(
                        label,
                        work -> Optional.ofNullable(value.apply(work)).map(day -> day.date(ZoneOffset.UTC)),
                        any -> context.middleDay(),
                        (work, day) -> work.with(copy -> change.accept(copy, day.map(Moment::of))))
                .width(120);
    }
}
