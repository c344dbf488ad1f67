package gpuplan.formats.requests;

import static java.util.Objects.requireNonNullElse;

import gpuplan.formats.Spelling;
import gpuplan.formats.sheets.SheetNumbers;
import gpuplan.formats.sheets.Unit;
import gpuplan.model.text.Words;
import gpuplan.model.typed.TypedNumbers;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out how long a row runs, in clock hours, from its columns of hours, days, weeks and GPU-hours. */
final class RowLength {
    /** GPU-hours and hours may differ by this share, as rounded figures do. */
    private static final double AGREEMENT = 0.02;

    private static final int MINUTES_IN_AN_HOUR = 60;
    private static final int SECONDS_IN_AN_HOUR = 3600;
    private static final Pattern IN_SECONDS = Pattern.compile("(?i)(?<!\\p{L})(secs?|seconds?)\\b|[(\\[]s[)\\]]");
    private static final Pattern IN_ANOTHER_UNIT =
            Pattern.compile("(?i)([(\\[]|\\bin )(years?|yrs?|quarters?|sprints?|shifts?|epochs?|steps?|ms)\\b");
    private static final Pattern RANGE = Pattern.compile("(?i)(.*?[\\d\\p{L}])(?: ?[-–—] ?| to | or )(\\d.*)");

    /** How Slurm writes a time limit: days, then hours, minutes and seconds. */
    private static final Pattern DAYS_AND_CLOCK = Pattern.compile("(\\d{1,4})-(\\d{2}:\\d{2}:\\d{2})");

    private static final Pattern THROUGHOUT = Pattern.compile(
            "(?i)on-?going|continuous(ly)?|always[ -]on|24 ?[/x×] ?7|permanent|standing|indefinite(ly)?|throughout"
                    + "|(all|whole|full|entire|the whole)( of)?( the)? (quarter|period|q[1-4])");
    private static final Pattern BUSINESS_DAYS = Pattern.compile("(?i)(?<!\\p{L})(business|working|work) ?days?\\b");
    private static final List<String> NUMBER_WORDS =
            List.of("an?|one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten");

    private final RowCells cells;
    private final SheetNumbers numbers;
    private final RowHardware hardware;
    private final int gpus;

    /** Clock hours. The worst case is null unless the cell gave a range. */
    record Length(BigDecimal planned, @Nullable BigDecimal worstCase) {
        BigDecimal longest() {
            return requireNonNullElse(worstCase, planned);
        }
    }

    RowLength(RowCells cells, SheetNumbers numbers, RowHardware hardware, int gpus) {
        this.cells = cells;
        this.numbers = numbers;
        this.hardware = hardware;
        this.gpus = gpus;
    }

    /** Whether the row says, in place of a length, that it runs all the time. */
    static boolean runsThroughout(RowCells cells) {
        return Stream.concat(
                        RequestField.LENGTHS.stream(),
                        Stream.of(RequestField.FREQUENCY, RequestField.DATES, RequestField.DEADLINE))
                .anyMatch(field -> saysThroughout(cells.text(field)));
    }

    static boolean countsSeconds(String heading) {
        return IN_SECONDS.matcher(heading).find();
    }

    static boolean saysThroughout(String cell) {
        return THROUGHOUT.matcher(cell).matches();
    }

    /** Empty if the row gives no length. Where it gives several, they must agree. */
    Optional<Length> length() {
        Optional<Length> clock = clockHours();
        Optional<Length> shared = clock.isPresent() && SheetWords.isUndecided(cells.text(RequestField.GPU_HOURS))
                ? Optional.empty()
                : read(RequestField.GPU_HOURS);
        if (clock.isPresent() && shared.isPresent()) {
            double hours = shared.get().planned().doubleValue();
            double least = clock.get().planned().doubleValue();
            double most = clock.get().longest().doubleValue();
            if (hours < least * (1 - AGREEMENT) || hours > most * (1 + AGREEMENT)) {
                throw new Refusal(
                        RequestField.GPU_HOURS,
                        "These GPU-hours are " + Words.number(shared.get().planned(), 2) + " h on " + gpus
                                + " GPUs, but the row says "
                                + Words.number(clock.get().planned(), 2) + " h.");
            }
        }
        return clock.or(() -> shared);
    }

    /** From the columns of hours, days and weeks. */
    Optional<Length> clockHours() {
        return finer(finer(read(RequestField.HOURS), RequestField.DAYS, Unit.DAYS), RequestField.WEEKS, Unit.WEEKS);
    }

    /** From the column of GPU-hours, shared among the GPUs. Empty if it is blank or says "TBD". */
    Optional<Length> gpuHours() {
        return SheetWords.isUndecided(cells.text(RequestField.GPU_HOURS))
                ? Optional.empty()
                : read(RequestField.GPU_HOURS);
    }

    /** Whether a figure that may have been rounded stands for an exact one. */
    static boolean agree(BigDecimal written, BigDecimal exact) {
        return written.subtract(exact).abs().doubleValue() <= AGREEMENT * exact.doubleValue();
    }

    /** A bare number in the column of worst cases has the unit of the row's length. */
    BigDecimal worstCase(String cell) {
        Unit unit = cells.unit(RequestField.WORST_CASE)
                .or(() -> RequestField.LENGTHS.stream()
                        .filter(field -> !cells.isBlank(field))
                        .min(Comparator.comparing(RequestField.GPU_HOURS::equals))
                        .map(this::unitOf))
                .orElse(Unit.HOURS);
        return parse(RequestField.WORST_CASE, cell, unit).longest();
    }

    /** The length known so far, or else this column's. The two must agree to within the column's unit. */
    private Optional<Length> finer(Optional<Length> known, RequestField field, Unit unit) {
        Optional<Length> coarse =
                known.isPresent() && SheetWords.isUndecided(cells.text(field)) ? Optional.empty() : read(field);
        if (known.isEmpty() || coarse.isEmpty()) {
            return known.or(() -> coarse);
        }
        BigDecimal hours = coarse.get().planned();
        double difference = known.get().planned().subtract(hours).abs().doubleValue();
        String here = "This is " + Words.number(hours, 2) + " h";
        String elsewhere = Words.number(known.get().planned(), 2) + " h";
        if (difference * MINUTES_IN_AN_HOUR >= unit.minutes()) {
            throw new Refusal(field, here + ", but the row also says " + elsewhere + ".");
        }
        if (difference > AGREEMENT * hours.doubleValue()) {
            cells.assume(field, here + ". It is taken as the row's " + elsewhere + ", rounded, and not added to them.");
        }
        return known;
    }

    Optional<Length> read(RequestField field) {
        return saysThroughout(cells.text(field))
                ? Optional.empty()
                : cells.required(field, cell -> parse(field, cell, unitOf(field)));
    }

    private Unit unitOf(RequestField field) {
        Optional<Unit> stated = cells.unit(field).filter(Unit::isTime);
        boolean chosen = cells.table().chosen().contains(cells.table().columnOf(field));
        return switch (field) {
            case DAYS -> stated.filter(unit -> !chosen).orElse(Unit.DAYS);
            case WEEKS -> stated.filter(unit -> !chosen).orElse(Unit.WEEKS);
            case GPU_HOURS -> stated.filter(Unit::isWork).orElse(Unit.GPU_HOURS);
            default -> stated.orElse(Unit.HOURS);
        };
    }

    private Length parse(RequestField field, String cell, Unit bare) {
        Require.that(
                cell.length() <= Limits.NAME_LENGTH,
                "",
                Spelling.expected("a length such as 48, 48 h or 2 weeks", cell));
        // "3-day" is "3 day", and "2 weeks + 3 days" and "1h30m" are two lengths side by side.
        String text = SheetWords.withoutHedges(cell)
                .replaceAll("(?<=\\d)-(?=\\p{L})|(?<=\\p{L})( ?\\+ ?| and )(?=\\d)|(?<=\\d[wdh])(?=\\d)", " ");
        if (BUSINESS_DAYS.matcher(text).find()) {
            text = BUSINESS_DAYS.matcher(text).replaceAll("days");
            cells.assume(
                    field, Words.quoted(cell) + " is taken as " + text + " of 24 hours, with no break at weekends.");
        }
        text = text.replaceFirst("(?i)^(half an?|½) ", "0 1/2 ").replaceFirst("(?<=\\d) ?½", " 1/2");
        for (int word = 0; word < NUMBER_WORDS.size(); word++) {
            text = text.replaceFirst("(?i)^(" + NUMBER_WORDS.get(word) + ") ", (word + 1) + " ");
        }
        try {
            return lengthOrRange(field, cell, text, bare);
        } catch (InvalidValueException unreadable) {
            throw SheetWords.asTyped(unreadable, text, cell);
        }
    }

    /** {@code text} is the cell in its plainest spelling. */
    private Length lengthOrRange(RequestField field, String cell, String text, Unit bare) {
        Matcher slurm = DAYS_AND_CLOCK.matcher(text);
        if (slurm.matches()) {
            return new Length(
                    hours(field, slurm.group(1), Unit.DAYS).add(hours(field, slurm.group(2), Unit.HOURS)), null);
        }
        Matcher range = RANGE.matcher(text);
        if (!range.matches() || text.matches("(?i)[\\d.]+e-\\d+")) {
            BigDecimal hours = hours(field, text, bare);
            if (SheetWords.isOpenEnded(cell)) {
                cells.assume(field, Words.quoted(cell) + " is taken as " + text + ".");
            }
            return new Length(hours, null);
        }
        // In "2-3 weeks" and "40-60k", the words at the end belong to both numbers.
        String ending = range.group(2).replaceFirst("^[\\d.,]+", "");
        BigDecimal longest = hours(field, range.group(2), bare);
        BigDecimal shortest = hours(field, range.group(1) + (range.group(1).matches("[\\d.,]+") ? ending : ""), bare);
        Require.that(
                shortest.compareTo(longest) <= 0, "", Spelling.expected("a range with the shorter length first", cell));
        return new Length(shortest, longest);
    }

    private BigDecimal hours(RequestField field, String text, Unit bare) {
        boolean typed = cells.isTyped(field);
        Unit written = Unit.in(text).filter(Unit::isWork).orElse(null);
        boolean isNumber = text.matches("[\\d.,'’\\s]+");
        if (isNumber && countsSeconds(cells.heading(field))) {
            return SheetNumbers.ratio(
                    numbers.quantity(text, typed).number(), SECONDS_IN_AN_HOUR * (bare.isWork() ? gpus : 1));
        }
        Require.that(
                !isNumber || !IN_ANOTHER_UNIT.matcher(cells.heading(field)).find(),
                "",
                "The unit in the heading " + Words.quoted(cells.heading(field))
                        + " is not a fixed time. Write hours, days or weeks after " + text + ".");
        if (written == null && !isNumber && !bare.isWork()) {
            // The words after "1k" may be missing too, so the column's unit is passed on wherever it is whole hours.
            Require.that(
                    bare != Unit.MINUTES || !text.matches("(?i).*\\dk"),
                    "",
                    "Write " + Words.quoted(text) + " with its unit.");
            return numbers.hours(text, typed, Math.max(1, bare.minutes() / MINUTES_IN_AN_HOUR), gpus);
        }
        TypedNumbers.Quantity amount = numbers.quantity(text, typed);
        Unit unit = written != null ? written : bare;
        if (written == null && !amount.unit().isEmpty() && field != RequestField.GPU_HOURS) {
            return numbers.hours(text, typed, 1, gpus);
        }
        Require.that(
                amount.unit().isEmpty()
                        || Unit.named(amount.unit())
                                .filter(named ->
                                        named == unit || (named.minutes() == unit.minutes() && !named.isWork()))
                                .isPresent(),
                "",
                Spelling.expected("GPU-hours", text));
        BigDecimal minutes = amount.number()
                .movePointRight(isNumber ? Unit.zerosIn(cells.heading(field)) : 0)
                .multiply(BigDecimal.valueOf(
                        (long) unit.minutes() * (unit.isNodeTime() ? hardware.gpusInANode(field) : 1)));
        return !unit.isWork() && unit != Unit.MINUTES
                ? minutes.divide(BigDecimal.valueOf(MINUTES_IN_AN_HOUR), MathContext.DECIMAL128)
                : SheetNumbers.ratio(minutes, MINUTES_IN_AN_HOUR * (unit.isWork() ? gpus : 1));
    }
}
