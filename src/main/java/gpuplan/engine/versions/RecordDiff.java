package gpuplan.engine.versions;

import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.versions.FieldWords.Unit;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Run;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says in words how two versions of a record differ. It reads their components, so a new field is never left out. */
final class RecordDiff {
    /** A pool may have dozens of runs, so more changed items of a list than this are only counted. */
    private static final int MOST_ITEMS_TOLD = 4;

    private static final int MOST_ITEMS_NAMED = 2;

    private final ValueWords before;
    private final ValueWords after;

    /** The two versions of the plan give the names of the items and options that a record refers to. */
    RecordDiff(Schedule before, Schedule after) {
        this.before = new ValueWords(before);
        this.after = new ValueWords(after);
    }

    /** Such as "Hours 380 → 420; priority Must → Should". */
    String between(Object older, Object newer) {
        return Words.capitalized(String.join("; ", of("", Unit.PLAIN, older, newer)));
    }

    /** The same as phrases, each of which begins with {@code name}. */
    List<String> of(String name, Unit unit, @Nullable Object older, @Nullable Object newer) {
        if (Objects.equals(older, newer)) {
            return List.of();
        }
        if (unit == Unit.UNTOLD) {
            return List.of(name + " changed");
        }
        if (older instanceof List<?> was
                && newer instanceof List<?> is
                && Stream.concat(was.stream(), is.stream())
                        .anyMatch(each -> ValueWords.isToldByField(each.getClass()))) {
            return ofList(name, was, is);
        }
        // A record that comes or goes is told field by field too, against nothing.
        Class<?> type = Objects.requireNonNull(older == null ? newer : older).getClass();
        return ValueWords.isToldByField(type) ? ofFields(name, type, older, newer) : ofValues(name, unit, older, newer);
    }

    private List<String> ofFields(String name, Class<?> type, @Nullable Object older, @Nullable Object newer) {
        List<String> phrases = new ArrayList<>();
        List<RecordComponent> parts = List.of(type.getRecordComponents());
        if (older instanceof Run was && newer instanceof Run is) {
            // A run is on a reservation or on an offering, which reads as one place.
            parts = Lists.without(
                    parts, part -> Set.of("reservation", "offering").contains(part.getName()));
            if (!Objects.equals(was.reservation(), is.reservation())
                    || !Objects.equals(was.offering(), is.offering())) {
                phrases.add((name + " on ").stripLeading() + before.placeOf(was) + " → " + after.placeOf(is));
            }
        }
        for (RecordComponent part : parts) {
            FieldWords words = FieldWords.of(part).orElse(new FieldWords(part.getName(), Unit.PLAIN));
            phrases.addAll(
                    of((name + " " + words.name()).strip(), words.unit(), valueOf(part, older), valueOf(part, newer)));
        }
        return phrases;
    }

    private List<String> ofValues(String name, Unit unit, @Nullable Object older, @Nullable Object newer) {
        if (older instanceof Instant then
                && newer instanceof Instant later
                && dayOf(then).getYear() != dayOf(later).getYear()) {
            return List.of(name + " " + withYear(then) + " → " + withYear(later));
        }
        String was = older == null ? absent(name) : before.of(older, unit);
        String is = newer == null ? absent(name) : after.of(newer, unit);
        if (!was.equals(is)) {
            return List.of(name + " " + was + " → " + is);
        }
        // The difference is finer than the words, or is only between nothing and an empty value.
        if (older == null || newer == null) {
            return List.of();
        }
        return List.of(
                newer instanceof Recurrence
                        ? name + " " + is + ", by another rule"
                        : name + " " + before.of(older, Unit.PLAIN) + " → " + after.of(newer, Unit.PLAIN));
    }

    private List<String> ofList(String name, List<?> was, List<?> is) {
        if (was.size() != is.size()) {
            List<String> old = sketches(was, before);
            List<String> fresh = sketches(is, after);
            String gone = Words.someOf(Lists.without(old, fresh::contains), MOST_ITEMS_NAMED);
            String come = Words.someOf(Lists.without(fresh, old::contains), MOST_ITEMS_NAMED);
            return List.of(name + " " + was.size() + " → " + is.size()
                    + (come.isEmpty() ? "" : ", now with " + come)
                    + (gone.isEmpty() ? "" : ", no longer with " + gone));
        }
        String singular = name.replaceFirst("copies$", "copy").replaceFirst("s$", "");
        List<List<String>> changed = IntStream.range(0, was.size())
                .mapToObj(index -> of(
                        singular + (was.size() > 1 ? " " + (index + 1) : ""),
                        Unit.PLAIN,
                        was.get(index),
                        is.get(index)))
                .filter(changes -> !changes.isEmpty())
                .toList();
        return changed.size() > MOST_ITEMS_TOLD
                ? List.of(changed.size() + " of its " + was.size() + " " + name + " changed")
                : changed.stream().flatMap(List::stream).toList();
    }

    private static List<String> sketches(List<?> items, ValueWords words) {
        return items.stream()
                .flatMap(item -> words.sketch(item).stream())
                .distinct()
                .toList();
    }

    private static LocalDate dayOf(Instant instant) {
        return LocalDate.ofInstant(instant, ZoneOffset.UTC);
    }

    private static String withYear(Instant instant) {
        return Dates.full(dayOf(instant)) + ", " + Dates.clock(instant, ZoneOffset.UTC) + " UTC";
    }

    /** What it means that a component has no value. */
    private static String absent(String name) {
        return switch (name) {
            case "repeats" -> "never";
            case "clouds", "regions" -> "as the plan";
            case "cost of each further region" -> "the usual " + Money.rateText(Plan.USUAL_REGION_COST);
            default -> name.endsWith("occurrences") || name.matches("(run|fallback)( \\d+)? GPUs") ? "all" : "none";
        };
    }

    private static @Nullable Object valueOf(RecordComponent part, @Nullable Object owner) {
        try {
            return owner == null ? null : part.getAccessor().invoke(owner);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("A record hides its " + part.getName(), impossible);
        }
    }
}
