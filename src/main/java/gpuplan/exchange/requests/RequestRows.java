package gpuplan.exchange.requests;

import gpuplan.engine.sizing.Situation;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.Limits;
import gpuplan.model.plan.Priority;
import gpuplan.model.plan.Require;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.WorkKind;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Assurance;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes workloads of a sheet's rows. A row fills in only the fields that the sheet has columns for. */
final class RequestRows {
    /** GPU-hours and hours may differ by this share, as rounded figures do. */
    private static final double AGREEMENT = 0.02;

    private final RequestSheet sheet;
    private final SheetNumbers numbers;
    private final SheetDates dates;
    private final List<String> accelerators;

    /** A cell that cannot be read. */
    static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1L;
        final RequestField field;

        Refusal(RequestField field, String reason) {
            super(reason);
            this.field = field;
        }
    }

    RequestRows(RequestSheet sheet, Situation situation) {
        this.sheet = sheet;
        this.numbers = new SheetNumbers(
                sheet.typedCells(
                        RequestField.GPUS,
                        RequestField.HOURS,
                        RequestField.DAYS,
                        RequestField.WEEKS,
                        RequestField.GPU_HOURS,
                        RequestField.WORST_CASE),
                sheet.grid().separator());
        this.dates = sheet.dates(situation.plan());
        this.accelerators = Stream.of(
                        situation.catalog().acceleratorNames().stream(),
                        situation.plan().workloads().stream().map(Workload::accelerator),
                        situation.plan().reservations().stream().map(Reservation::accelerator))
                .flatMap(names -> names)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    /** Without the apostrophe that keeps a spreadsheet from running it. */
    String text(Grid.Row row, RequestField field) {
        return sheet.cell(row, field).replaceFirst("^'(?=\\s*[=+@-])", "");
    }

    private <T> Optional<T> value(Grid.Row row, RequestField field, Function<String, T> reader) {
        String cell = sheet.cell(row, field);
        try {
            return SheetWords.isBlank(cell) ? Optional.empty() : Optional.of(reader.apply(cell));
        } catch (InvalidValueException unreadable) {
            throw new Refusal(field, unreadable.reason());
        }
    }

    private void ifMapped(RequestField field, Runnable fill) {
        if (sheet.mapping().containsKey(field)) {
            fill.run();
        }
    }

    /** {@code known} is the workload that the row updates. What it follows is left as it is. */
    Workload workload(Grid.Row row, String id, @Nullable Workload known) {
        String accelerator = agreed(
                row,
                RequestField.ACCELERATOR,
                (field, hardware) ->
                        hardware.name().isEmpty() ? null : SheetWords.accelerator(hardware.name(), accelerators),
                known != null ? known.accelerator() : sheet.accelerator().isEmpty() ? null : sheet.accelerator());
        int gpus = agreed(
                row,
                RequestField.GPUS,
                (field, hardware) ->
                        hardware.count().isEmpty() ? null : count(hardware.count(), sheet.isTyped(row, field)),
                known == null ? null : known.gpus());
        Workload start = known != null ? known : new Workload.Builder(id, accelerator, 1, BigDecimal.ONE).build();
        try {
            return start.with(copy -> {
                copy.accelerator = accelerator;
                copy.gpus = gpus;
                copy.hours = known != null
                                && Stream.of(
                                                RequestField.HOURS,
                                                RequestField.DAYS,
                                                RequestField.WEEKS,
                                                RequestField.GPU_HOURS)
                                        .noneMatch(sheet.mapping()::containsKey)
                        ? known.hours()
                        : exportedHours(row, known).or(() -> hours(row, gpus)).orElse(null);
                ifMapped(
                        RequestField.NAME,
                        () -> copy.name = text(row, RequestField.NAME).equals(start.title()) && known != null
                                ? start.name()
                                : text(row, RequestField.NAME));
                ifMapped(RequestField.TEAM, () -> copy.team = text(row, RequestField.TEAM));
                ifMapped(RequestField.COST_CENTER, () -> copy.costCenter = text(row, RequestField.COST_CENTER));
                ifMapped(RequestField.NOTES, () -> copy.notes = text(row, RequestField.NOTES));
                ifMapped(
                        RequestField.KIND,
                        () -> copy.kind =
                                value(row, RequestField.KIND, SheetWords::kind).orElse(WorkKind.TRAINING));
                ifMapped(
                        RequestField.PRIORITY,
                        () -> copy.priority = value(row, RequestField.PRIORITY, SheetWords::priority)
                                .orElse(Priority.MUST));
                ifMapped(
                        RequestField.ASSURANCE,
                        () -> copy.assurance = value(row, RequestField.ASSURANCE, SheetWords::assurance)
                                .orElse(Assurance.UNINTERRUPTED));
                ifMapped(
                        RequestField.CHECKPOINTS,
                        () -> copy.checkpoints = value(row, RequestField.CHECKPOINTS, SheetWords::tick)
                                .orElse(false));
                ifMapped(
                        RequestField.EARLIEST_START,
                        () -> copy.earliestStart = value(row, RequestField.EARLIEST_START, dates::moment)
                                .orElse(null));
                ifMapped(
                        RequestField.DEADLINE,
                        () -> copy.deadline =
                                value(row, RequestField.DEADLINE, dates::moment).orElse(null));
                copy.worstCaseHours =
                        copy.worstCaseHours == null || copy.hours == null ? null : copy.worstCaseHours.max(copy.hours);
                ifMapped(
                        RequestField.WORST_CASE,
                        () -> copy.worstCaseHours =
                                length(row, RequestField.WORST_CASE, 1, gpus).orElse(null));
            });
        } catch (InvalidValueException invalid) {
            throw new Refusal(fieldAtFault(invalid.field()), invalid.reason());
        }
    }

    static RequestField fieldAtFault(String planField) {
        return Arrays.stream(RequestField.values())
                .filter(field -> RequestField.letters(planField).startsWith(RequestField.letters(field.name())))
                .findFirst()
                .orElse(RequestField.NAME);
    }

    /** The count and the accelerator can each stand in either of their two columns. */
    private <T> T agreed(
            Grid.Row row,
            RequestField wanted,
            BiFunction<RequestField, SheetWords.Hardware, @Nullable T> part,
            @Nullable T otherwise) {
        List<T> found = Stream.of(RequestField.GPUS, RequestField.ACCELERATOR)
                .flatMap(field ->
                        value(row, field, cell -> Optional.<T>ofNullable(part.apply(field, SheetWords.hardware(cell))))
                                .flatMap(inner -> inner)
                                .stream())
                .distinct()
                .toList();
        if (found.size() > 1) {
            throw new Refusal(wanted, "The row gives both " + found.get(0) + " and " + found.get(1) + ".");
        }
        return found.stream()
                .findFirst()
                .or(() -> Optional.ofNullable(
                        sheet.mapping().containsKey(wanted)
                                        && (wanted == RequestField.GPUS
                                                || sheet.accelerator().isEmpty())
                                ? null
                                : otherwise))
                .orElseThrow(() -> new Refusal(
                        wanted, wanted == RequestField.GPUS ? "It gives no number of GPUs." : "It gives no GPU type."));
    }

    private int count(String cell, boolean typed) {
        SheetNumbers.Quantity count = numbers.quantity(cell, typed);
        Require.that(
                count.unit().isEmpty() && count.number().stripTrailingZeros().scale() <= 0,
                "",
                "Expected a whole number of GPUs, but found " + Words.quoted(cell) + ".");
        return Require.between("", count.number(), BigDecimal.ONE, BigDecimal.valueOf(Limits.GPUS))
                .intValue();
    }

    private Optional<BigDecimal> length(Grid.Row row, RequestField field, int bareHours, int gpus) {
        return value(row, field, cell -> numbers.hours(cell, sheet.isTyped(row, field), bareHours, gpus));
    }

    /** An export with decimal commas can hold 33,333, which is in no doubt where the row's own workload has those hours. */
    private Optional<BigDecimal> exportedHours(Grid.Row row, @Nullable Workload known) {
        return Optional.ofNullable(known)
                .filter(workload ->
                        sheet.grid().separator() == ';' && workload.id().equals(text(row, RequestField.ID)))
                .map(Workload::hours)
                .filter(hours -> hours.toPlainString().replace('.', ',').equals(sheet.cell(row, RequestField.HOURS)));
    }

    /** The length that is known so far, else this column's. They may differ by rounding, but 14 days and 8 hours are not one length. */
    private Optional<BigDecimal> finer(
            Optional<BigDecimal> known, Grid.Row row, RequestField field, int bareHours, int gpus) {
        Optional<BigDecimal> coarse = length(row, field, bareHours, gpus);
        if (known.isPresent()
                && coarse.isPresent()
                && known.get().subtract(coarse.get()).abs().doubleValue() >= bareHours) {
            throw new Refusal(
                    field,
                    "This is " + Words.number(coarse.get(), 2) + " h, but the row also says "
                            + Words.number(known.get(), 2) + " h.");
        }
        return known.or(() -> coarse);
    }

    private Optional<BigDecimal> hours(Grid.Row row, int gpus) {
        Optional<BigDecimal> inDays = finer(length(row, RequestField.HOURS, 1, gpus), row, RequestField.DAYS, 24, gpus);
        Optional<BigDecimal> clock = finer(inDays, row, RequestField.WEEKS, 168, gpus);
        Optional<BigDecimal> shared = value(row, RequestField.GPU_HOURS, cell -> {
            SheetNumbers.Quantity all = numbers.quantity(cell, sheet.isTyped(row, RequestField.GPU_HOURS));
            Require.that(
                    all.unit().matches("|h|hrs?|hours?") || SheetNumbers.isGpuHours(all.unit()),
                    "",
                    "Expected GPU-hours, but found " + Words.quoted(cell) + ".");
            return SheetNumbers.ratio(all.number(), gpus);
        });
        if (clock.isPresent()
                && shared.isPresent()
                && Math.abs(clock.get().doubleValue() - shared.get().doubleValue())
                        > AGREEMENT * clock.get().doubleValue()) {
            throw new Refusal(
                    RequestField.GPU_HOURS,
                    "These GPU-hours are " + Words.number(shared.get(), 2) + " h on " + gpus
                            + " GPUs, but the row says " + Words.number(clock.get(), 2) + " h.");
        }
        return clock.or(() -> shared);
    }
}
