package gpuplan.ui.editors;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.formats.Spelling;
import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.rules.Assurance;
import gpuplan.model.rules.Platform;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Moment;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A workload's fields, for the table, the inspector and the form for a new one. */
public final class WorkloadFields {
    private static final String ANY_CLOUD = "Any cloud";
    private static final String ANY_REGION = "Any region";
    private static final String NO_DATA = "None";
    private static final Pattern SPEED = Pattern.compile("(.+?)\\s*[ :=]\\s*([\\d.]+)\\s*[x×]?");

    private final PlanContext context;
    private final Choices choices;
    private List<Workload> labelled = List.of();
    private Map<String, String> labels = Map.of();

    public WorkloadFields(PlanContext context) {
        this.context = context;
        this.choices = new Choices(context);
    }

    public Field<Workload> name() {
        return text("Name", Workload::title, (copy, name) -> copy.name(name)).width(168);
    }

    /** Some of the fields, by label. */
    public List<Field<Workload>> only(String... labels) {
        List<Field<Workload>> all = Stream.of(List.of(name()), demand(), pattern(), owner(), details())
                .flatMap(List::stream)
                .toList();
        return Arrays.stream(labels)
                .map(label -> all.stream()
                        .filter(field -> field.label().equals(label))
                        .findFirst()
                        .orElseThrow())
                .toList();
    }

    /** How much, and when. */
    public List<Field<Workload>> demand() {
        return List.of(
                Field.keyword("Kind", WorkKind.class, Workload::kind, this::withKind),
                Field.<Workload, String>choice(
                                "Accelerator",
                                workload -> choices.accelerators(),
                                name -> name,
                                Workload::accelerator,
                                (workload, name) -> workload.with(copy -> copy.accelerator(name)))
                        .width(132),
                Field.count(
                                "GPUs",
                                Workload::gpus,
                                (Workload workload, Integer gpus) -> workload.with(copy -> copy.gpus(gpus)))
                        .width(68),
                Field.<Workload>number(
                                "Hours",
                                workload -> Optional.ofNullable(workload.hours()),
                                (workload, hours) -> workload.withHours(hours.orElse(null)))
                        .prompt("Its dates")
                        .width(80)
                        .help("Clock hours on this accelerator, not GPU-hours."),
                date("Earliest start", Workload::earliestStart, (copy, date) -> copy.earliestStart(date.orElse(null)))
                        .prompt("Plan's start"),
                date("Deadline", Workload::deadline, (copy, date) -> copy.deadline(date.orElse(null)))
                        .prompt("Plan's end")
                        .help("The whole day is included."),
                Field.keyword(
                                "Priority",
                                Priority.class,
                                Workload::priority,
                                (Workload workload, Priority priority) ->
                                        workload.with(copy -> copy.priority(priority)))
                        .width(84),
                Field.flag(
                                "Checkpoints",
                                Workload::checkpoints,
                                (Workload workload, Boolean keeps) -> workload.with(copy -> copy.checkpoints(keeps)))
                        .width(104)
                        .help("Whether it can stop and resume. Spot and split runs need this."),
                Field.keyword(
                                "Assurance",
                                Assurance.class,
                                Workload::assurance,
                                (Workload workload, Assurance least) -> workload.with(copy -> copy.assurance(least)))
                        .width(120)
                        .help(
                                "The least it accepts. Reserved: a guaranteed start. Uninterrupted: on demand or queued too. Any: spot too."));
    }

    /** How serving and development vary, and how long they go on. */
    public List<Field<Workload>> pattern() {
        return PatternFields.all(context);
    }

    /** Who pays. */
    public List<Field<Workload>> owner() {
        return List.of(
                text("Team", Workload::team, (copy, name) -> copy.team(name)).suggesting(workload -> choices.teams()),
                text("Cost center", Workload::costCenter, (copy, name) -> copy.costCenter(name))
                        .suggesting(workload -> choices.costCenters()));
    }

    /** Everything else. */
    public List<Field<Workload>> details() {
        return List.of(
                Field.several(
                                "After",
                                this::otherWorkloads,
                                (Workload workload) -> workload.after().stream()
                                        .map(this::labelOf)
                                        .toList(),
                                this::following)
                        .prompt("Nothing")
                        .width(144),
                Field.<Workload>number(
                                "Worst case",
                                workload -> Optional.ofNullable(workload.worstCaseHours()),
                                (workload, hours) -> workload.with(copy -> copy.worstCaseHours(hours.orElse(null))))
                        .aside(workload -> "hours")
                        .width(100),
                Field.<Workload>number(
                                "Checkpoint size",
                                workload -> Optional.ofNullable(workload.checkpointGb()),
                                (workload, gb) -> workload.with(copy -> copy.checkpointGb(gb.orElse(null))))
                        .aside(workload -> "GB")
                        .help("What must be copied if it resumes in another region or cloud.")
                        .shownIf(Workload::checkpoints)
                        .width(120),
                Field.<Workload>several(
                                "Also runs on",
                                workload -> Lists.without(choices.accelerators(), workload.accelerator()::equals),
                                Workload::alsoRunsOn,
                                (workload, names) -> workload.with(copy -> copy.alsoRunsOn(names)))
                        .prompt("No other"),
                text("Speeds", WorkloadFields::speedsText, (copy, typed) -> copy.speeds(speeds(typed)))
                        .prompt("Catalog's")
                        .help(
                                "Your measured speeds, relative to its own accelerator. Write them like H200 1.2, B200 2.5."),
                Field.keyword(
                                "Platform",
                                Platform.class,
                                Workload::platform,
                                (Workload workload, Platform platform) ->
                                        workload.with(copy -> copy.platform(platform)))
                        .width(132),
                Field.<Workload>several(
                                "Clouds",
                                workload -> Stream.concat(
                                                Stream.of(ANY_CLOUD),
                                                context.catalog().rules().providers().stream()
                                                        .map(Provider::label))
                                        .toList(),
                                workload -> ticks(workload.clouds(), Provider::label, ANY_CLOUD),
                                (workload, ticked) -> workload.with(copy -> copy.clouds(allowed(
                                        ticked, ANY_CLOUD, context.catalog().rules()::providerLabelled))))
                        .prompt("As the plan"),
                Field.<Workload>several(
                                "Regions",
                                workload -> Stream.concat(
                                                Stream.of(ANY_REGION),
                                                choices
                                                        .regions(requireNonNullElse(
                                                                workload.clouds(),
                                                                context.plan().clouds()))
                                                        .stream())
                                        .toList(),
                                workload -> ticks(workload.regions(), region -> region, ANY_REGION),
                                (workload, ticked) -> workload.with(
                                        copy -> copy.regions(allowed(ticked, ANY_REGION, region -> region))))
                        .prompt("As the plan"),
                Field.<Workload, String>choice(
                                "Data in",
                                workload -> Stream.concat(
                                                Stream.of(NO_DATA),
                                                context.catalog().rules().clouds().stream()
                                                        .map(Provider::label))
                                        .toList(),
                                name -> name,
                                workload -> workload.data() == null
                                        ? NO_DATA
                                        : workload.data().cloud().label(),
                                this::withDataIn)
                        .width(84)
                        .help("Running anywhere else adds the cost of moving the data."),
                Field.<Workload, String>choice(
                                "Data region",
                                workload ->
                                        context.catalog().regions(data(workload).cloud()),
                                region -> region,
                                workload -> workload.data() == null
                                        ? ""
                                        : workload.data().region(),
                                (workload, region) -> workload.with(copy -> copy.data(new DataLocation(
                                        data(workload).cloud(),
                                        region,
                                        data(workload).gb()))))
                        .shownIf(workload -> workload.data() != null),
                Field.<Workload>number(
                                "Data, GB",
                                workload -> Optional.ofNullable(workload.data()).map(DataLocation::gb),
                                (workload, gb) -> workload.with(copy -> copy.data(new DataLocation(
                                        data(workload).cloud(), data(workload).region(), Typed.required(gb)))))
                        .shownIf(workload -> workload.data() != null)
                        .width(88),
                text("Account", Workload::account, (copy, name) -> copy.account(name)),
                Field.flag(
                                "Pinned",
                                Workload::pinned,
                                (Workload workload, Boolean pinned) -> workload.with(copy -> copy.pinned(pinned)))
                        .width(76)
                        .help("Marks a placement that is settled and should stay."),
                Field.<Workload>longText(
                                "Notes", Workload::notes, (workload, notes) -> workload.with(copy -> copy.notes(notes)))
                        .width(200));
    }

    private static Field<Workload> text(
            String label, Function<Workload, String> value, BiConsumer<WorkloadBuilder, String> change) {
        return Field.text(label, value, (workload, text) -> workload.with(copy -> change.accept(copy, text)));
    }

    private Field<Workload> date(
            String label,
            Function<Workload, @Nullable Moment> value,
            BiConsumer<WorkloadBuilder, Optional<Moment>> change) {
        return Field.<Workload>date(
                        label,
                        workload -> Optional.ofNullable(value.apply(workload))
                                .map(moment -> moment.date(context.plan().timeZone())),
                        any -> context.middleDay(),
                        (workload, date) -> workload.with(copy -> change.accept(copy, date.map(Moment::of))))
                .aside(workload -> value.apply(workload) instanceof Moment.Exact exact
                        ? Dates.clock(exact.instant(), context.plan().timeZone())
                        : "");
    }

    /** An amount of work needs hours, so one that spanned its dates takes their length. */
    public Workload withKind(Workload workload, WorkKind kind) {
        return workload.with(copy -> {
            copy.kind(kind);
            copy.shape(kind == WorkKind.SERVING ? workload.shape() : null);
            copy.lastsMonths(kind.isAmountOfWork() ? null : workload.lastsMonths());
            if (kind.isAmountOfWork() && copy.hours() == null) {
                copy.hours(Hours.of(context.plan().datesOf(workload).length()));
            }
        });
    }

    private List<String> otherWorkloads(Workload workload) {
        return labels().entrySet().stream()
                .filter(other -> !other.getKey().equals(workload.id()))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** A workload's name, with its id where two share the name. */
    public String labelOf(String id) {
        return labels().getOrDefault(id, id);
    }

    private Workload following(Workload workload, List<String> ticked) {
        return workload.with(copy -> copy.after(labels().entrySet().stream()
                .filter(other -> ticked.contains(other.getValue()))
                .map(Map.Entry::getKey)
                .toList()));
    }

    /** Each workload's name by id, with the id added where two share a name. Kept while the list is the same, because every table cell asks. */
    private Map<String, String> labels() {
        List<Workload> workloads = context.plan().workloads();
        if (!workloads.equals(labelled)) {
            Map<String, Long> uses =
                    workloads.stream().collect(Collectors.groupingBy(Workload::title, Collectors.counting()));
            Map<String, String> fresh = new LinkedHashMap<>();
            workloads.forEach(workload -> fresh.put(
                    workload.id(),
                    workload.title()
                            + (uses.getOrDefault(workload.title(), 0L) > 1 ? " (" + workload.id() + ")" : "")));
            labels = fresh;
        }
        labelled = workloads;
        return labels;
    }

    private static String speedsText(Workload workload) {
        return workload.speeds().entrySet().stream()
                .map(speed -> speed.getKey() + " " + Words.number(speed.getValue()))
                .collect(Collectors.joining(", "));
    }

    private Map<String, BigDecimal> speeds(String typed) {
        Map<String, BigDecimal> speeds = new LinkedHashMap<>();
        for (String entry : Typed.names(typed)) {
            Matcher speed = SPEED.matcher(entry);
            if (!speed.matches()) {
                throw Typed.refusal("Write each speed like H200 1.2, with commas between them.");
            }
            String accelerator = choices.accelerators().stream()
                    .filter(speed.group(1)::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() -> Typed.refusal("Unknown accelerator " + Words.quoted(speed.group(1)) + "."
                            + Spelling.suggestion(speed.group(1), choices.accelerators())));
            speeds.put(accelerator, Typed.required(Typed.number(speed.group(2))));
        }
        return speeds;
    }

    /** No ticks stand for the plan's list, and the "any" tick for an empty list of the workload's own. */
    private static <T> List<String> ticks(@Nullable List<T> own, Function<T, String> name, String any) {
        return own == null
                ? List.of()
                : own.isEmpty() ? List.of(any) : own.stream().map(name).toList();
    }

    /** New ticks come last, so a new "any" clears the list, and a new name replaces an old "any". */
    private static <T> @Nullable List<T> allowed(List<String> ticked, String any, Function<String, T> named) {
        if (ticked.isEmpty()) {
            return null;
        }
        return ticked.indexOf(any) > 0
                ? List.of()
                : ticked.stream().filter(name -> !name.equals(any)).map(named).toList();
    }

    private Workload withDataIn(Workload workload, String cloudName) {
        if (cloudName.equals(NO_DATA)) {
            return workload.with(copy -> copy.data(null));
        }
        Provider provider = context.catalog().rules().providerLabelled(cloudName);
        String region = choices.likely(choices.options(PurchaseModel::paysAsItGoes).stream()
                        .filter(option -> option.provider().equals(provider))
                        .findFirst()
                        .orElseThrow())
                .region();
        return workload.with(copy -> copy.data(new DataLocation(
                provider,
                region,
                workload.data() == null ? BigDecimal.ZERO : workload.data().gb())));
    }

    private static DataLocation data(Workload workload) {
        return requireNonNull(workload.data());
    }
}
