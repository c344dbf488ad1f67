package gpuplan.engine.versions;

import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.versions.FieldWords.Unit;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.RampStep;
import gpuplan.model.demand.RecordedProgress;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.TokenWay;
import gpuplan.model.money.Money;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.scenario.Chance;
import gpuplan.model.supply.PaymentTerms;
import gpuplan.model.supply.Quota;
import gpuplan.model.supply.Term;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A field's value in words, with items and options under the names that they have in one version of a plan. */
record ValueWords(Schedule version) {
    private static final int LONGEST_UNQUOTED = 40;

    /** The records that read as one value, and not field by field. */
    private static final List<Class<?>> SINGLE = List.of(
            Keyword.class,
            Moment.class,
            Recurrence.class,
            RampStep.class,
            PaymentTerms.class,
            RecordedProgress.class,
            Term.class,
            Window.class);

    static boolean isToldByField(Class<?> type) {
        return type.isRecord() && SINGLE.stream().noneMatch(single -> single.isAssignableFrom(type));
    }

    String of(@Nullable Object value, Unit unit) {
        if (value instanceof Collection<?> values) {
            return values.isEmpty()
                    ? "none"
                    : values.stream().map(each -> of(each, unit)).collect(Collectors.joining(", "));
        }
        if (value instanceof Map<?, ?> map) {
            Unit ofKeys = unit == Unit.DOLLARS_BY_ITEM ? Unit.ITEM : Unit.PLAIN;
            return map.isEmpty()
                    ? "none"
                    : map.entrySet().stream()
                            .map(entry -> of(entry.getKey(), ofKeys) + " " + of(entry.getValue(), unit))
                            .collect(Collectors.joining(", "));
        }
        if (value instanceof BigDecimal || value instanceof Integer) {
            return number(new BigDecimal(value.toString()), unit);
        }
        if (value == null || value instanceof String) {
            return text(value == null ? "" : value.toString(), unit);
        }
        return time(value).or(() -> sketch(value)).orElseGet(value::toString);
    }

    /** Hours are stored to nine decimals, and read to two. */
    private static String number(BigDecimal number, Unit unit) {
        return switch (unit) {
            case DOLLARS, DOLLARS_BY_ITEM -> Money.rateText(number);
            case SHARE -> Words.number(number.movePointRight(2)) + "%";
            case HOURS -> Words.number(number, 2);
            case GIGABYTES -> Words.number(number) + " GB";
            case MONTH -> Month.of(number.intValue()).getDisplayName(TextStyle.FULL, Locale.US);
            case HOUR_OF_DAY -> String.format(Locale.ROOT, "%02d:00", number.intValue());
            default -> Words.number(number);
        };
    }

    private String text(String text, Unit unit) {
        if (text.isEmpty()) {
            return "none";
        }
        return switch (unit) {
            case ITEM -> version.titleOfItem(text);
            case OPTION ->
                version.inputs().rules().find(text).map(BuyingOption::title).orElse(text);
            default -> text.length() > LONGEST_UNQUOTED ? Words.quoted(text) : text;
        };
    }

    private Optional<String> time(Object value) {
        String words = null;
        if (value instanceof Moment moment) {
            words = plain(moment instanceof Moment.Day day ? day.day() : moment.start(ZoneOffset.UTC));
        } else if (value instanceof LocalDate day) {
            words = Dates.full(day);
        } else if (value instanceof Instant instant) {
            words = Dates.dayAndTime(instant, ZoneOffset.UTC);
        } else if (value instanceof Window window) {
            words = plain(window.start()) + " to " + plain(window.end());
        } else if (value instanceof DayOfWeek day) {
            words = day.getDisplayName(TextStyle.SHORT, Locale.US);
        } else if (value instanceof Recurrence repeats) {
            words = repeats.text();
        }
        return Optional.ofNullable(words);
    }

    /** A record as a whole, which is how one that comes into a list, or leaves it, is told. */
    Optional<String> sketch(Object value) {
        String words = null;
        if (value instanceof Boolean yes) {
            words = yes ? "yes" : "no";
        } else if (value instanceof Keyword keyword) {
            words = keyword.label();
        } else if (value instanceof TokenWay way) {
            words = way.label();
        } else if (value instanceof PaymentTerms terms) {
            words = terms.payee() + " " + terms.text();
        } else if (value instanceof RampStep step) {
            words = Words.count(step.gpus(), "GPU") + " from " + plain(step.from());
        } else if (value instanceof RecordedProgress actual) {
            words = Words.number(actual.hoursDone(), 2) + " h done and " + Words.number(actual.hoursLost(), 2)
                    + " h lost" + (actual.hoursDone().signum() == 0 ? "" : " by " + plain(actual.recordedAt()));
        } else if (value instanceof Term term) {
            words = text(term.option(), Unit.OPTION) + " for " + Words.count(term.years(), "year");
        } else if (value instanceof Offering offering) {
            words = text(offering.option(), Unit.OPTION) + ", " + offering.machineInRegion();
        } else if (value instanceof Run run) {
            words = placeOf(run);
        } else if (value instanceof Fallback fallback) {
            words = plain(fallback.offering());
        } else if (value instanceof Quota quota) {
            words = Words.number(quota.gpus()) + " × " + quota.accelerator() + " of "
                    + text(quota.option(), Unit.OPTION) + " in " + quota.region();
        } else if (value instanceof Chance chance) {
            words = number(chance.chance(), Unit.SHARE) + " for "
                    + (text(chance.option(), Unit.OPTION) + " " + chance.machine()).strip()
                    + (chance.region().isEmpty() ? "" : " in " + chance.region());
        }
        return Optional.ofNullable(words);
    }

    String placeOf(Run run) {
        return run.reservation() == null ? plain(run.offering()) : text(run.reservation(), Unit.ITEM);
    }

    private String plain(@Nullable Object value) {
        return of(value, Unit.PLAIN);
    }
}
