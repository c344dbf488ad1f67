package gpuplan.formats.planfile;

import gpuplan.formats.Spelling;
import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.RecordedProgress;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.rules.Assurance;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Platform;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.ReservationBuilder;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a plan's reservations and workloads. */
final class ItemReader {
    private static final List<String> RESERVATION = List.of(
            "id",
            "name",
            "option",
            "machine",
            "region",
            "nodes",
            "start",
            "end",
            "segments",
            "extends",
            "status",
            "purchased",
            "cancelledAt",
            "refunded",
            "committedUntil",
            "locksAt",
            "cancellationCharge",
            "interruptible",
            "fee",
            "rate",
            "priceEstimated",
            "costCenter",
            "providerId",
            "deliveredAs",
            "zone",
            "account",
            "sharedWith",
            "provider",
            "accelerator",
            "gpus",
            "notes");
    private static final List<String> WORKLOAD = List.of(
            "id",
            "name",
            "team",
            "costCenter",
            "kind",
            "accelerator",
            "gpus",
            "hours",
            "worstCaseHours",
            "checkpointGb",
            "alsoRunsOn",
            "speeds",
            "earliestStart",
            "deadline",
            "after",
            "priority",
            "checkpoints",
            "assurance",
            "platform",
            "clouds",
            "regions",
            "data",
            "pinned",
            "account",
            "runs",
            "fallbacks",
            "shape",
            "lastsMonths",
            "mayChange",
            "notes");

    private final Rulebook rules;
    private final ZoneId zone;

    ItemReader(Rulebook rules, ZoneId zone) {
        this.rules = rules;
        this.zone = zone;
    }

    Reservation reservation(JsonValue json) {
        json.object(RESERVATION);
        Offering offering = offering(json, PurchaseModel::reserves, "reserved");
        ReservationBuilder reservation = Reservation.builder(
                json.get("id").text(), offering, json.get("nodes").whole(), instant(json.get("start")));
        boolean mayStayOpen = rules.option(offering.option()).purchaseModel().isHeldUntilReleased();
        reservation.end(mayStayOpen ? json.optional("end", this::instant) : instant(json.get("end")));
        reservation.name(json.text("name"));
        reservation.segments(json.list("segments", this::segment));
        if (!reservation.segments().isEmpty()
                && !rules.option(offering.option()).segmented()) {
            throw json.get("segments").problem(offering.option() + " is not sold in segments.");
        }
        reservation.extendsId(json.optional("extends", JsonValue::text));
        json.find("status").ifPresent(status -> reservation.status(status.keyword(Status.class)));
        reservation.purchased(json.optional("purchased", JsonValue::moment));
        reservation.cancelledAt(json.optional("cancelledAt", JsonValue::moment));
        reservation.refunded(json.flag("refunded"));
        reservation.committedUntil(json.optional("committedUntil", this::instant));
        if (reservation.committedUntil() != null
                && !reservation.committedUntil().isAfter(reservation.start())) {
            throw json.get("committedUntil").problem("A minimum term must end after the reservation's start.");
        }
        reservation.cancellationCharge(json.optional("cancellationCharge", JsonValue::decimal));
        reservation.interruptible(json.flag("interruptible"));
        reservation.locksAt(json.optional("locksAt", this::instant));
        reservation.deliveredAs(json.list("deliveredAs", JsonValue::text));
        reservation.fee(json.optional("fee", JsonValue::decimal));
        reservation.rate(json.optional("rate", JsonValue::decimal));
        reservation.priceEstimated(json.flag("priceEstimated"));
        reservation.costCenter(json.text("costCenter"));
        reservation.providerId(json.text("providerId"));
        reservation.zone(json.text("zone"));
        reservation.account(json.text("account"));
        reservation.sharedWith(json.list("sharedWith", JsonValue::text));
        reservation.provider(json.text("provider"));
        reservation.accelerator(json.text("accelerator"));
        reservation.gpusPerNode(json.optional("gpus", gpus -> gpusPerNode(gpus, reservation.nodes())));
        reservation.notes(json.text("notes"));
        return json.checked(reservation::build);
    }

    private static int gpusPerNode(JsonValue gpus, int nodes) {
        if (nodes > 0 && gpus.whole() % nodes != 0) {
            throw gpus.problem("This is the total over all nodes, and " + gpus.whole() + " GPUs do not divide among "
                    + nodes + " nodes.");
        }
        return gpus.whole() / Math.max(1, nodes);
    }

    private Window segment(JsonValue json) {
        json.object(List.of("start", "end"));
        return json.checked(() -> Require.window("end", instant(json.get("start")), instant(json.get("end"))));
    }

    Workload workload(JsonValue json) {
        json.object(WORKLOAD);
        WorkloadBuilder workload = Workload.builder(
                json.get("id").text(),
                json.get("accelerator").text(),
                json.get("gpus").whole(),
                json.optional("hours", JsonValue::decimal));
        workload.name(json.text("name"));
        workload.team(json.text("team"));
        workload.costCenter(json.text("costCenter"));
        json.find("kind").ifPresent(kind -> workload.kind(kind.keyword(WorkKind.class)));
        workload.worstCaseHours(json.optional("worstCaseHours", JsonValue::decimal));
        workload.checkpointGb(json.optional("checkpointGb", JsonValue::decimal));
        workload.alsoRunsOn(json.list("alsoRunsOn", JsonValue::text));
        workload.speeds(numbersByName(json, "speeds"));
        workload.earliestStart(json.optional("earliestStart", JsonValue::moment));
        workload.deadline(json.optional("deadline", JsonValue::moment));
        workload.after(json.list("after", JsonValue::text));
        json.find("priority").ifPresent(priority -> workload.priority(priority.keyword(Priority.class)));
        workload.checkpoints(json.flag("checkpoints"));
        json.find("assurance").ifPresent(assurance -> workload.assurance(assurance.keyword(Assurance.class)));
        json.find("platform").ifPresent(platform -> workload.platform(platform.keyword(Platform.class)));
        workload.clouds(json.optional("clouds", clouds -> clouds.list(cloud -> cloud.provider(rules))));
        workload.regions(json.optional("regions", regions -> regions.list(JsonValue::text)));
        workload.data(json.optional("data", this::data));
        workload.pinned(json.flag("pinned"));
        workload.account(json.text("account"));
        workload.runs(json.list("runs", this::run));
        workload.fallbacks(json.list("fallbacks", this::fallback));
        workload.shape(json.optional("shape", ItemReader::shape));
        workload.lastsMonths(json.optional("lastsMonths", JsonValue::whole));
        workload.mayChange(json.flag("mayChange"));
        workload.notes(json.text("notes"));
        return json.checked(workload::build);
    }

    private Fallback fallback(JsonValue json) {
        Offering offering = offering(
                json.object(List.of("option", "machine", "region", "gpus", "notBefore")),
                PurchaseModel::suppliesGpus,
                "a fallback");
        return json.checked(() -> new Fallback(
                offering, json.optional("gpus", JsonValue::whole), json.optional("notBefore", JsonValue::moment)));
    }

    private @Nullable RecordedProgress actual(JsonValue run) {
        Optional<BigDecimal> done = run.find("hoursDone").map(JsonValue::decimal);
        Optional<BigDecimal> lost = run.find("hoursLost").map(JsonValue::decimal);
        return done.isEmpty() && lost.isEmpty() && run.find("recordedAt").isEmpty()
                ? null
                : new RecordedProgress(
                        instant(run.get("recordedAt")), run.get("hoursDone").decimal(), lost.orElse(BigDecimal.ZERO));
    }

    private static DailyShape shape(JsonValue json) {
        json.object(List.of("floorGpus", "peakFrom", "peakTo", "peakDays"));
        List<DayOfWeek> days =
                json.find("peakDays").map(list -> list.list(ItemReader::day)).orElse(List.of(DayOfWeek.values()));
        return json.checked(() -> new DailyShape(
                json.get("floorGpus").whole(),
                json.get("peakFrom").whole(),
                json.get("peakTo").whole(),
                Set.copyOf(days)));
    }

    private static DayOfWeek day(JsonValue json) {
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> json.text().equalsIgnoreCase(DailyShape.nameOf(day))
                        || json.text().equalsIgnoreCase(day.name()))
                .findFirst()
                .orElseThrow(() ->
                        json.problem("Expected a day from mon to sun, but found " + Words.quoted(json.text()) + "."));
    }

    private DataLocation data(JsonValue json) {
        json.object(List.of("cloud", "region", "gb", "copies"));
        return json.checked(() -> new DataLocation(
                json.get("cloud").provider(rules),
                json.get("region").text(),
                json.get("gb").decimal(),
                json.list("copies", this::copy)));
    }

    Rulebook rules() {
        return rules;
    }

    private DataLocation.Copy copy(JsonValue json) {
        json.object(List.of("cloud", "region"));
        return json.checked(() -> new DataLocation.Copy(
                json.get("cloud").provider(rules), json.get("region").text()));
    }

    private Run run(JsonValue json) {
        json.object(List.of(
                "reservation",
                "option",
                "machine",
                "region",
                "start",
                "hours",
                "gpus",
                "recordedAt",
                "hoursDone",
                "hoursLost",
                "rate",
                "finished"));
        boolean namesOffering = Stream.of("option", "machine", "region")
                .anyMatch(field -> json.find(field).isPresent());
        if (namesOffering && json.find("reservation").isPresent()) {
            throw json.problem("A run on a reservation takes its option, machine and region from it. Leave those out.");
        }
        Offering offering =
                namesOffering ? offering(json, PurchaseModel::paysAsItGoes, "run on without a reservation") : null;
        return json.checked(() -> new Run(
                json.optional("reservation", JsonValue::text),
                offering,
                instant(json.get("start")),
                json.optional("hours", JsonValue::decimal),
                json.optional("gpus", JsonValue::whole),
                actual(json),
                json.optional("rate", JsonValue::decimal),
                json.flag("finished")));
    }

    Offering offering(JsonValue json, Predicate<PurchaseModel> fits, String use) {
        return new Offering(
                option(json, fits, use).id(),
                json.get("machine").text(),
                json.get("region").text());
    }

    /** The option that an object names. {@code use} finishes the sentence "It cannot be ..." for one that does not fit. */
    BuyingOption option(JsonValue json, Predicate<PurchaseModel> fits, String use) {
        JsonValue id = json.get("option");
        BuyingOption option = rules.find(id.text())
                .orElseThrow(() -> id.problem("Unknown option " + Words.quoted(id.text()) + "."
                        + Spelling.suggestion(
                                id.text(),
                                rules.options(fits).stream()
                                        .map(BuyingOption::id)
                                        .toList())));
        if (!fits.test(option.purchaseModel())) {
            throw id.problem(option.id() + " cannot be " + use + ". These can: "
                    + Words.list(
                            rules.options(fits).stream().map(BuyingOption::id).toList(), "and") + ".");
        }
        return option;
    }

    Instant instant(JsonValue json) {
        return json.moment().start(zone);
    }

    static Map<String, BigDecimal> numbersByName(JsonValue json, String field) {
        Map<String, BigDecimal> numbers = new LinkedHashMap<>();
        json.find(field)
                .ifPresent(object -> object.entries().forEach((name, number) -> numbers.put(name, number.decimal())));
        return numbers;
    }

    static <K extends Enum<K> & Keyword> Map<K, BigDecimal> numbersByKeyword(
            JsonValue json, String field, Class<K> type) {
        Map<K, BigDecimal> numbers = new LinkedHashMap<>();
        json.find(field)
                .ifPresent(object -> object.object(Arrays.stream(type.getEnumConstants())
                                .map(constant -> constant.id())
                                .toList())
                        .entries()
                        .forEach((name, number) ->
                                numbers.put(Keyword.find(type, name).orElseThrow(), number.decimal())));
        return numbers;
    }
}
