package gpuplan.formats.requests;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Spelling;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the catalog's accelerator or machine for what a sheet calls it. */
public final class GpuNames {
    /** The types that are recognised in a heading, or in a column whose heading does not tell what it holds. */
    private static final Pattern USUAL = Pattern.compile(
            "(?i)\\b(?:nvidia )?((?:g?b[23]00|h[12]00|a100|v100|a10g?|l40s|l4|t4|mi300x)(?:[ -]?\\d{2,3} ?gb)?)(s?)\\b( gpus?\\b)?");

    /** NVIDIA's servers, such as "DGX H100". After the type, "HGX" only tells how the GPUs are mounted. */
    private static final Pattern SERVER = Pattern.compile("(?i)\\bdgx|^(nvidia )?hgx");

    private static final Pattern RACK = Pattern.compile("(?i)nvl[ -]?(36|72)\\b( racks?)?");

    private static final String BARE_A100 = "A100-80GB";
    private static final int USUAL_NODE = 8;

    private final List<String> accelerators;
    private final Map<String, String> acceleratorsByLetters = new HashMap<>();
    private final Map<String, Machine> machinesByLetters = new HashMap<>();

    public GpuNames(PlanningInputs inputs) {
        this.accelerators = Stream.of(
                        inputs.catalog().acceleratorNames().stream(),
                        inputs.plan().workloads().stream().map(Workload::accelerator),
                        inputs.plan().reservations().stream().map(Reservation::accelerator))
                .flatMap(names -> names)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        accelerators.forEach(name -> acceleratorsByLetters.putIfAbsent(RequestField.letters(name), name));
        List<Provider> offered = inputs.cloudsOnOffer();
        inputs.catalog().machines().stream()
                .filter(machine -> offered.contains(machine.provider()))
                .forEach(machine -> machinesByLetters.putIfAbsent(machineKey(machine.name()), machine));
    }

    /** The types that the catalog and the plan know. */
    public List<String> accelerators() {
        return accelerators;
    }

    static boolean isUsualName(String cell) {
        return USUAL.matcher(cell).matches();
    }

    /** The type in a heading such as "H100s" or "GPUs (H100)". */
    static Optional<String> inHeading(String heading) {
        return USUAL.matcher(heading).results().map(found -> found.group(1)).findFirst();
    }

    /** The heading with "GPUs" in place of a type. */
    static String asGpus(String heading) {
        return USUAL.matcher(heading)
                .replaceAll(found ->
                        found.end() == heading.length() || !found.group(2).isEmpty() || found.group(3) != null
                                ? "GPUs"
                                : "GPU");
    }

    /** A GPU cloud may name a machine after its GPUs, as in "nvidia-a100". Such a name stands for the GPUs. */
    public Optional<Machine> machine(String text) {
        return exactly(text).isPresent() || isBareA100(text)
                ? Optional.empty()
                : Optional.ofNullable(machinesByLetters.get(machineKey(text)));
    }

    static boolean isServer(String text) {
        return SERVER.matcher(text).find();
    }

    /** The GPUs in a rack such as "GB200 NVL72". */
    static Optional<Integer> gpusInARack(String text) {
        return RACK.matcher(text)
                .results()
                .map(found -> Integer.valueOf(found.group(1)))
                .findFirst();
    }

    private static String machineKey(String name) {
        return RequestField.letters(name).replaceFirst("^(ml|standard)", "");
    }

    /** Whether it is an A100 with no memory size, which is taken for the 80 GB one. */
    boolean isBareA100(String text) {
        return exactly(text).isEmpty() && spelling(text).matches("a100s?");
    }

    /** The catalog's name for it. */
    public String accelerator(String text) {
        return exactly(text)
                .or(() -> machine(text).map(Machine::accelerator))
                .or(() -> isBareA100(text) ? Optional.of(BARE_A100) : Optional.empty())
                .orElseThrow(() -> {
                    String stem = spelling(text).replaceFirst("s$", "");
                    List<String> near = Lists.without(
                            accelerators,
                            name -> stem.isEmpty()
                                    || !RequestField.letters(name).startsWith(stem));
                    return new InvalidValueException(
                            near.size() > 1
                                    ? Words.quoted(text) + " could be " + Words.list(near, "or") + "."
                                    : "Unknown accelerator " + Words.quoted(text) + "."
                                            + Spelling.suggestion(
                                                    text,
                                                    Lists.without(
                                                            accelerators,
                                                            name -> !isNear(stem, RequestField.letters(name)))));
                });
    }

    /** Whether one name starts with the other, or they differ in at most one letter of three. */
    private static boolean isNear(String typed, String name) {
        return typed.length() > 1
                && (name.startsWith(typed)
                        || typed.startsWith(name)
                        || new LevenshteinDistance(Math.min(typed.length(), name.length()) / 3).apply(typed, name)
                                >= 0);
    }

    /** The GPUs in what people call a node: eight where the type is sold so, or else the only size that it has. */
    Optional<Integer> gpusInANode(String accelerator) {
        Set<Integer> sizes = machinesByLetters.values().stream()
                .filter(machine -> machine.accelerator().equals(accelerator))
                .map(Machine::gpus)
                .collect(Collectors.toSet());
        // Nobody calls a single GPU a node where larger machines are sold.
        List<Integer> larger =
                sizes.stream().filter(size -> size > 1 || sizes.size() == 1).toList();
        return sizes.contains(USUAL_NODE)
                ? Optional.of(USUAL_NODE)
                : larger.size() == 1 ? Optional.of(larger.get(0)) : Optional.empty();
    }

    private Optional<String> exactly(String text) {
        String wanted = spelling(text);
        return Stream.of(RequestField.letters(text), wanted, wanted.replaceFirst("s$", ""), wanted + "gb")
                .map(acceleratorsByLetters::get)
                .filter(Objects::nonNull)
                .findFirst();
    }

    private static String spelling(String text) {
        return RequestField.letters(RACK.matcher(text).replaceAll("").replaceAll("(?i)\\bsxm\\d?\\b", ""))
                .replaceAll("^(nvidia|amd|google|aws)|gpus?$|sxm\\d?|hgx|dgx", "")
                .replaceFirst("^(tpu)?(ironwood|v?7x?)$", "tpu7x")
                .replaceFirst("^inf2$", "inferentia2")
                .replaceFirst("^(rtxpro\\d{4})(blackwell|se|serveredition)+$", "$1")
                .replaceFirst("^a100pcie(80gb?)?$", "a10080gbpcie")
                .replaceFirst("(?<=0)g$(?<!a10g)", "gb")
                .replaceFirst("^(h100)80gb$|^(h200)141gb$|^(l40s)48gb$|^(l4)24gb$|^(b200)1[89][02]gb$", "$1$2$3$4$5");
    }
}
