package gpuplan.formats.requests;

import gpuplan.formats.Spelling;
import gpuplan.formats.sheets.SheetNumbers;
import gpuplan.formats.sheets.Unit;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.typed.TypedNumbers;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a row's GPU type and count from its columns of types, counts, nodes and GPUs per node. */
final class RowHardware {
    private final RowCells cells;
    private final GpuNames names;
    private final SheetNumbers numbers;
    private final HardwareCell type;
    private final HardwareCell size;
    private final RequestField namedIn;
    private final List<String> choices;
    private final String accelerator;

    /** A machine that the row names in place of a GPU type. */
    private record Server(String name, int gpus) {}

    /** {@code known} is the workload that the row updates; {@code answer} is the user's type for rows with none. */
    RowHardware(RowCells cells, GpuNames names, SheetNumbers numbers, @Nullable Workload known, String answer) {
        this.cells = cells;
        this.names = names;
        this.numbers = numbers;
        this.type = cells.required(RequestField.ACCELERATOR, HardwareCell::of).orElse(HardwareCell.EMPTY);
        this.size = cells.required(RequestField.GPUS, HardwareCell::of).orElse(HardwareCell.EMPTY);
        this.namedIn = type.name().isEmpty() && !size.name().isEmpty() ? RequestField.GPUS : RequestField.ACCELERATOR;
        List<String> written = (namedIn == RequestField.GPUS ? size : type).choices();
        this.choices = !written.isEmpty()
                ? written
                : typeInHeadings(cells)
                        .or(() -> Optional.ofNullable(known).map(Workload::accelerator))
                        .or(() -> Optional.of(answer).filter(name -> !name.isEmpty()))
                        .map(List::of)
                        .orElseThrow(() -> new Refusal(RequestField.ACCELERATOR, RequestSheet.NO_GPU_TYPE));
        this.accelerator = resolved(namedIn, choices.get(0));
        if (namedIn == RequestField.ACCELERATOR && !size.choices().isEmpty()) {
            String other = resolved(RequestField.GPUS, size.choices().get(0));
            if (!other.equals(accelerator)) {
                throw new Refusal(
                        RequestField.ACCELERATOR, "The row gives both " + other + " and " + accelerator + ".");
            }
        }
    }

    /** Whether the row's cells or their headings name a type. */
    static boolean isTypeGiven(RowCells cells) {
        return isTypeInCells(cells) || typeInHeadings(cells).isPresent();
    }

    static boolean isTypeInCells(RowCells cells) {
        return Stream.of(RequestField.ACCELERATOR, RequestField.GPUS)
                .anyMatch(field -> !cells.isBlank(field)
                        && !HardwareCell.of(cells.text(field)).name().matches("(?i)|totals?|sum|all"));
    }

    private static Optional<String> typeInHeadings(RowCells cells) {
        return Stream.of(RequestField.GPUS, RequestField.NODES, RequestField.GPU_HOURS)
                .flatMap(field -> GpuNames.inHeading(cells.heading(field)).stream())
                .findFirst();
    }

    private String resolved(RequestField field, String name) {
        if (names.isBareA100(name) && a100Memory().isPresent()) {
            return "A100-" + a100Memory().get() + "GB";
        }
        if (names.isBareA100(name)) {
            cells.assume(field, "A100 is taken as the 80 GB one.");
        }
        try {
            return names.accelerator(name);
        } catch (InvalidValueException unknown) {
            throw new Refusal(field, unknown.reason());
        }
    }

    /** The gigabytes in the column of GPU memory, if an A100 is made with that many. */
    private Optional<String> a100Memory() {
        return Optional.of(cells.row().cell(cells.table().extra().memory()))
                .filter(cell -> cell.matches("(?i)[48]0 ?(gi?b?)?"))
                .map(cell -> cell.substring(0, 2));
    }

    String accelerator() {
        return accelerator;
    }

    /** The other types that the cell offers. One that is unknown is left out, and named. */
    List<String> alternatives() {
        return others(namedIn, choices.subList(1, choices.size()));
    }

    /** The same, and then the types in the row's cell under "Also runs on". */
    List<String> alternatives(String cell) {
        return Stream.concat(
                        alternatives().stream(),
                        others(RequestField.ALSO_RUNS_ON, new HardwareCell("", "", cell).choices()).stream())
                .distinct()
                .toList();
    }

    private List<String> others(RequestField field, List<String> written) {
        Set<String> others = new LinkedHashSet<>();
        for (String choice : written) {
            try {
                others.add(resolved(field, choice));
            } catch (Refusal unknown) {
                cells.assume(field, Words.quoted(choice) + " is left out as a second choice. " + unknown.reason);
            }
        }
        others.remove(accelerator);
        return List.copyOf(others);
    }

    /** Empty if the row gives no number. */
    Optional<Integer> gpus() {
        Optional<Integer> gpus = written().map(this::inAllReplicas);
        remarkOnUnreadSizes();
        Stream.of(RequestField.GPUS, RequestField.NODES, RequestField.ACCELERATOR)
                .filter(field -> field != RequestField.ACCELERATOR
                        || (cells.isBlank(RequestField.GPUS) && cells.isBlank(RequestField.NODES)))
                .filter(field -> cells.row().merged().contains(cells.columnOf(field)))
                .forEach(field -> cells.assume(
                        field,
                        "The cell is merged across requests, which may share these GPUs. Each is given all of them."));
        return gpus;
    }

    private int inAllReplicas(int each) {
        int column = cells.table().extra().replicas();
        return hasReplicas()
                ? product(
                        RequestField.GPUS, column, Integer.parseInt(cells.row().cell(column)), "replica", each)
                : each;
    }

    private boolean hasReplicas() {
        return cells.row().cell(cells.table().extra().replicas()).matches("[1-9]\\d{0,5}");
    }

    /** A row must not look clean while a cell that may change its size goes unread. */
    private void remarkOnUnreadSizes() {
        ExtraColumns extra = cells.table().extra();
        boolean memoryFits = a100Memory()
                .filter(gigabytes -> accelerator.startsWith("A100-" + gigabytes))
                .isPresent();
        for (int column : extra.sizes()) {
            boolean isRead = column == cells.columnOf(RequestField.GPUS)
                    || (column == extra.replicas() && hasReplicas())
                    || (column == extra.memory() && memoryFits);
            if (!isRead
                    && !SheetWords.isBlank(cells.row().cell(column))
                    && !(extra.perType().contains(column) && cells.countsNothing(column))) {
                cells.assume(
                        column,
                        Words.quoted(cells.row().cell(column)) + " under "
                                + Words.quoted(cells.table().heading(column))
                                + " is not counted, and may change the size.");
            }
        }
    }

    private Optional<Integer> written() {
        Optional<Integer> inTypeCell = whole(RequestField.ACCELERATOR, type.count());
        Optional<Integer> counted = whole(RequestField.GPUS, size.count());
        Optional<Integer> nodes = cells.required(RequestField.NODES, HardwareCell::of)
                .flatMap(cell -> whole(RequestField.NODES, cell.nodes().isEmpty() ? cell.count() : cell.nodes()));
        if (!size.nodes().isEmpty()) {
            return whole(RequestField.GPUS, size.nodes())
                    .map(count -> inNodes(RequestField.GPUS, count, counted.or(this::statedNodeSize)));
        }
        if (!type.nodes().isEmpty()) {
            return whole(RequestField.ACCELERATOR, type.nodes())
                    .map(count -> agreed(counted, inNodes(RequestField.ACCELERATOR, count, statedNodeSize())));
        }
        if (counted.isPresent()) {
            return Optional.of(fromCount(counted.get(), inTypeCell, nodes));
        }
        if (nodes.isPresent()) {
            return Optional.of(inNodes(RequestField.NODES, nodes.get(), statedNodeSize()));
        }
        return inTypeCell.map(count -> machine()
                .map(each -> inNodes(RequestField.ACCELERATOR, count, Optional.of(each.gpus())))
                .orElse(count));
    }

    /** The column of GPUs counts nodes if its unit says so, or if it is a mere "Qty" beside "8xH100" or a machine. */
    private int fromCount(int count, Optional<Integer> inTypeCell, Optional<Integer> nodes) {
        Unit unit = cells.unit(RequestField.GPUS).orElse(null);
        Optional<Integer> nodeSize = statedNodeSize();
        if (unit != null && unit.isTime()) {
            throw new Refusal(RequestField.GPUS, "This is an amount of time, and not a number of GPUs.");
        }
        if (unit == Unit.PER_NODE) {
            return inNodes(
                    RequestField.GPUS,
                    nodes.orElseThrow(() -> new Refusal(RequestField.NODES, "It gives no number of nodes.")),
                    Optional.of(count));
        }
        boolean countsMachines = machine().isPresent() && namedIn == RequestField.GPUS;
        if (unit == Unit.NODES
                || countsMachines
                || (unit == null && size.name().isEmpty() && nodeSize.isPresent() && nodes.isEmpty())) {
            return inNodes(RequestField.GPUS, count, nodeSize);
        }
        if (nodes.isPresent()
                && nodes.get() > 1
                && count <= nodeSize.or(() -> names.gpusInANode(accelerator)).orElse(0)
                && !nodeSize.equals(Optional.of(count / nodes.get()))) {
            throw new Refusal(
                    RequestField.GPUS,
                    count + " GPUs beside " + nodes.get() + " nodes could be in all, or in each node. "
                            + "Take the column for GPUs per node, or empty the cell of nodes.");
        }
        if (nodes.isPresent()
                && nodeSize.isPresent()
                && Math.abs((long) nodes.get() * nodeSize.get() - count) >= nodeSize.get()) {
            return agreed(Optional.of(count), inNodes(RequestField.NODES, nodes.get(), nodeSize));
        }
        if (inTypeCell.isPresent()
                && (count % inTypeCell.get() != 0 || !size.name().isEmpty())) {
            return agreed(Optional.of(count), inTypeCell.get());
        }
        if (machine().isPresent() && count % machine().get().gpus() != 0) {
            throw new Refusal(
                    RequestField.GPUS,
                    "Beside " + machine().get().name() + ", " + count + " could count GPUs or machines. Write "
                            + Words.quoted(count + " nodes") + ", or give the GPU type in place of the machine.");
        }
        if (nodeSize.isPresent() && nodes.isEmpty() && count != nodeSize.get()) {
            cells.assume(
                    RequestField.GPUS, count + " is taken as the GPUs in all, at " + nodeSize.get() + " to a node.");
        }
        return count;
    }

    private static int agreed(Optional<Integer> counted, int other) {
        if (counted.isPresent() && counted.get() != other) {
            throw new Refusal(RequestField.GPUS, "The row gives both " + counted.get() + " and " + other + ".");
        }
        return other;
    }

    private Optional<Server> machine() {
        String name = choices.get(0);
        boolean isNode = HardwareCell.namesANode(cells.text(namedIn));
        return names.machine(name)
                .map(machine -> new Server(machine.name(), machine.gpus()))
                .or(() -> GpuNames.gpusInARack(name).map(gpus -> new Server(name, gpus)))
                .or(() -> isNode || GpuNames.isServer(name)
                        ? Optional.of(new Server(
                                isNode ? cells.text(namedIn) : name,
                                gpusPerNodeCell().orElseGet(() -> usualNodeSize(namedIn))))
                        : Optional.empty());
    }

    private Optional<Integer> gpusPerNodeCell() {
        return cells.required(RequestField.GPUS_PER_NODE, HardwareCell::of)
                .flatMap(cell -> whole(RequestField.GPUS_PER_NODE, cell.count()));
    }

    private Optional<Integer> statedNodeSize() {
        return gpusPerNodeCell()
                .or(() -> machine().map(Server::gpus))
                .or(() -> whole(RequestField.ACCELERATOR, type.count()));
    }

    /** For lengths that are given in node-hours. */
    int gpusInANode(RequestField field) {
        return statedNodeSize().orElseGet(() -> usualNodeSize(field));
    }

    private int usualNodeSize(RequestField field) {
        return names.gpusInANode(accelerator)
                .orElseThrow(() -> new Refusal(
                        field, "Nodes of " + accelerator + " have no one size. Give the number of GPUs, such as 2x4."));
    }

    private int inNodes(RequestField field, int nodes, Optional<Integer> stated) {
        return product(field, cells.columnOf(field), nodes, "node", stated.orElseGet(() -> gpusInANode(field)));
    }

    /** The GPUs in so many nodes or replicas. The arithmetic becomes a remark on {@code column}. */
    private int product(RequestField field, int column, int count, String noun, int each) {
        long gpus = (long) count * each;
        if (gpus > Limits.GPUS) {
            throw new Refusal(field, "That is more than the limit of " + Words.number(Limits.GPUS) + " GPUs.");
        }
        cells.assume(
                column, "Taken as " + Words.count(count, noun) + " × " + each + " = " + Words.count(gpus, "GPU") + ".");
        return (int) gpus;
    }

    private Optional<Integer> whole(RequestField field, String text) {
        if (text.isEmpty()) {
            return Optional.empty();
        }
        return cells.required(field, cell -> {
            TypedNumbers.Quantity count = numbers.quantity(text, cells.isTyped(field));
            Require.that(
                    count.unit().isEmpty()
                            && count.number().stripTrailingZeros().scale() <= 0,
                    "",
                    Spelling.expected("a whole number of GPUs", cell));
            if (SheetWords.isOpenEnded(cell)) {
                cells.assume(field, Words.quoted(cell) + " is taken as " + text + ".");
            }
            return Require.between("", count.number(), BigDecimal.ONE, BigDecimal.valueOf(Limits.GPUS))
                    .intValue();
        });
    }
}
