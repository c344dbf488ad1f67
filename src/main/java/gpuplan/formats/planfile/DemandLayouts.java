package gpuplan.formats.planfile;

import static gpuplan.formats.planfile.Layout.values;

import gpuplan.formats.Spelling;
import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.TokenRate;
import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.RampStep;
import gpuplan.model.demand.RecordedProgress;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.TokenWay;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.Term;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Workloads, token workloads and other usage, as they stand in a plan file. */
final class DemandLayouts {
    private DemandLayouts() {}

    /** One entry of other usage's {@code committedRates}. */
    private record CommittedRate(String option, int years, BigDecimal rate) {}

    static List<Layout<?>> all() {
        return List.of(
                new Layout<>(Workload.class, "id", "accelerator", "gpus").defaults(Workload.builder("", "", 0, null)),
                new Layout<>(DataLocation.class, "cloud", "region", "gb"),
                new Layout<>(DataLocation.Copy.class, "cloud", "region"),
                new Layout<>(DailyShape.class, "floorGpus", "peakFrom", "peakTo")
                        .spread(
                                "peakDays",
                                "peakDays",
                                (json, reading) -> Set.copyOf(json.find("peakDays")
                                        .map(days -> days.list(DemandLayouts::day))
                                        .orElse(List.of(DayOfWeek.values()))),
                                shape -> values(shape.peakDays().stream()
                                        .map(DailyShape::nameOf)
                                        .toList())),
                new Layout<>(RampStep.class, "from", "gpus"),
                new Layout<>(Recurrence.class, "rule")
                        .spread(
                                "at",
                                "at",
                                DemandLayouts::timeOfDay,
                                repeats -> values(repeats.at().toString())),
                new Layout<>(Run.class, "start")
                        .offering(DemandLayouts::offeringOfRun, Run::offering)
                        .spread(
                                "actual",
                                "recordedAt hoursDone hoursLost",
                                DemandLayouts::progress,
                                run -> run.actual() == null
                                        ? List.of()
                                        : values(
                                                run.actual().recordedAt(),
                                                run.actual().hoursDone(),
                                                run.actual().hoursLost())),
                new Layout<>(Fallback.class)
                        .offering(
                                (json, reading) -> reading.offering(json, PurchaseModel::suppliesGpus, "a fallback"),
                                Fallback::offering),
                new Layout<>(TokenWorkload.class, "id", "model", "inputTokens", "outputTokens")
                        .defaults(TokenWorkload.builder("", "", BigDecimal.ZERO, BigDecimal.ZERO))
                        .spread(
                                "way",
                                "option termMonths",
                                DemandLayouts::wayToPay,
                                work -> values(
                                        work.way().option(),
                                        work.way().isProvisioned() ? work.way().termMonths() : null))
                        .numbers("rates", reading -> List.of(TokenRate.values()), TokenWorkload::rates),
                new Layout<>(OtherUsage.class, "id", "service", "quantity")
                        .spread(
                                "committedRates",
                                "committedRates",
                                DemandLayouts::committedRates,
                                usage -> values(usage.committedRates().entrySet().stream()
                                        .map(rate -> new CommittedRate(
                                                rate.getKey().option(),
                                                rate.getKey().years(),
                                                rate.getValue()))
                                        .toList())),
                new Layout<>(CommittedRate.class, "option", "years", "rate").check((json, reading) -> {
                    BuyingOption option = reading.option(json, PurchaseModel::isCommitment, "a commitment");
                    if (option.commitmentTerms().countsNodes()) {
                        throw json.get("option")
                                .problem("Give the rate of " + option.id() + " on the commitment itself.");
                    }
                }));
    }

    private static LocalTime timeOfDay(JsonValue repeats, Reading reading) {
        if (!repeats.hasAny("at")) {
            return LocalTime.MIDNIGHT;
        }
        JsonValue at = repeats.get("at");
        try {
            return LocalTime.parse(
                    at.text(),
                    DateTimeFormatter.ofPattern("H:mm[:ss]", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT));
        } catch (DateTimeParseException notATime) {
            throw at.problem(Spelling.expected("a time of day from 00:00 to 23:59", at.text()));
        }
    }

    private static DayOfWeek day(JsonValue json) {
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> json.text().equalsIgnoreCase(DailyShape.nameOf(day))
                        || json.text().equalsIgnoreCase(day.name()))
                .findFirst()
                .orElseThrow(() -> json.problem(Spelling.expected("a day from mon to sun", json.text())));
    }

    private static @Nullable Offering offeringOfRun(JsonValue run, Reading reading) {
        if (!run.hasAny("option", "machine", "region")) {
            return null;
        }
        if (run.hasAny("reservation")) {
            throw run.problem("A run on a reservation takes its option, machine and region from it. Leave those out.");
        }
        return reading.offering(run, PurchaseModel::paysAsItGoes, "run on without a reservation");
    }

    private static @Nullable RecordedProgress progress(JsonValue run, Reading reading) {
        return run.hasAny("recordedAt", "hoursDone", "hoursLost")
                ? new RecordedProgress(
                        reading.instant(run.get("recordedAt")),
                        run.get("hoursDone").decimal(),
                        run.find("hoursLost").map(JsonValue::decimal).orElse(BigDecimal.ZERO))
                : null;
    }

    private static TokenWay wayToPay(JsonValue work, Reading reading) {
        String option = work.hasAny("option")
                ? reading.option(work, PurchaseModel::sellsTokens, "a way to pay for tokens")
                        .id()
                : TokenWay.ON_DEMAND.option();
        return TokenWay.of(option, work.find("termMonths").map(JsonValue::whole).orElse(0))
                .orElseThrow(() ->
                        work.get("termMonths").problem("Only bedrock-provisioned has a term, of 0, 1 or 6 months."));
    }

    private static Map<Term, BigDecimal> committedRates(JsonValue usage, Reading reading) {
        Map<Term, BigDecimal> rates = new LinkedHashMap<>();
        for (JsonValue json : usage.list("committedRates", entry -> entry)) {
            CommittedRate rate = PlanBinding.read(json, CommittedRate.class, reading);
            if (rates.put(json.checked(() -> new Term(rate.option(), rate.years())), rate.rate()) != null) {
                throw json.problem("There is already a rate for this option and term.");
            }
        }
        return rates;
    }
}
