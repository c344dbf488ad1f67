package gpuplan.app.exports;

import gpuplan.model.basics.Item;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Window;
import java.io.File;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Enough of an exported plan to know it again. Commands never change a plan, so they cannot give an id to a file that
 * has none. Such a plan is known by its name, its place and its items.
 *
 * @param key what its event ids are made from; no two plans in one history share it
 * @param files the absolute paths of the plan files that it was exported from; none for a stored plan
 * @param storedAs its number in the store; 0 where that is not known
 * @param from the start of its period, in seconds since 1970
 * @param to the end of its period, likewise
 */
record ExportedPlan(
        String key,
        String identity,
        String name,
        Set<String> files,
        long storedAs,
        long from,
        long to,
        Set<String> items) {
    static ExportedPlan of(Plan plan, ExportRoute route) {
        Window period = plan.period().in(plan.timeZone());
        Path file = route.planFile();
        return new ExportedPlan(
                plan.identity(),
                plan.identity(),
                plan.name(),
                file == null
                        ? Set.of()
                        : Set.of(file.toAbsolutePath().normalize().toString()),
                route.storedAs() == null ? 0 : route.storedAs(),
                period.start().getEpochSecond(),
                period.end().getEpochSecond(),
                plan.items().map(Item::id).collect(Collectors.toSet()));
    }

    ExportedPlan under(String otherKey) {
        return new ExportedPlan(otherKey, identity, name, files, storedAs, from, to, items);
    }

    /** This version, which is still known in the places of an earlier one. */
    ExportedPlan following(ExportedPlan old) {
        Set<String> allFiles = Stream.concat(files.stream(), old.files.stream()).collect(Collectors.toSet());
        return new ExportedPlan(
                key, identity, name, allFiles, storedAs == 0 ? old.storedAs : storedAs, from, to, items);
    }

    /** The earlier plan of which this plan is a later version. The surest sign is tried first. */
    Optional<ExportedPlan> findIn(List<ExportedPlan> earlier) {
        return Stream.<Predicate<ExportedPlan>>of(
                        this::isEditedInPlace, this::isRenamedInPlace, this::isAnotherCopy, this::isMovedAndRenamed)
                .flatMap(sign -> earlier.stream()
                        .filter(sign)
                        .max(Comparator.comparing((ExportedPlan old) -> name.equals(old.name))
                                .thenComparingLong(this::itemsSharedWith))
                        .stream())
                .findFirst();
    }

    private boolean isEditedInPlace(ExportedPlan old) {
        return isInThePlaceOf(old) && hasIdentityOf(old);
    }

    /** The plans must resemble each other, or else another plan has been saved over the old plan's file. */
    private boolean isRenamedInPlace(ExportedPlan old) {
        return !hasId() && isInThePlaceOf(old) && (resembles(old) || (items.isEmpty() && overlaps(old)));
    }

    /** Such as auto-plan's output, or a stored plan's export. A name is not enough: many plans are called "Q1 2027". */
    private boolean isAnotherCopy(ExportedPlan old) {
        if (!hasIdentityOf(old) || !overlaps(old)) {
            return false;
        }
        if (storedAs != 0 && old.storedAs != 0) {
            // Two stored plans are one only if it was deleted and brought in again, as from a backup.
            return name.equals(old.name) && resembles(old);
        }
        boolean bothStored = files.isEmpty() && (old.storedAs != 0 || old.files.isEmpty());
        return resembles(old) || hasId() || (name.equals(old.name) && (items.isEmpty() || old.isGone() || bothStored));
    }

    /** The old file must be gone. While it is there, this plan is a variant with reminders of its own. */
    private boolean isMovedAndRenamed(ExportedPlan old) {
        return !hasId() && !files.isEmpty() && old.isGone() && resembles(old);
    }

    private boolean hasId() {
        return !identity.equals(name);
    }

    private boolean hasIdentityOf(ExportedPlan old) {
        return identity.equals(old.identity) || (hasId() && identity.equals(old.key));
    }

    private boolean isInThePlaceOf(ExportedPlan old) {
        return (storedAs != 0 && storedAs == old.storedAs) || !Collections.disjoint(files, old.files);
    }

    private boolean isGone() {
        return storedAs == 0 && !files.isEmpty() && files.stream().noneMatch(file -> new File(file).exists());
    }

    private boolean overlaps(ExportedPlan old) {
        return from < old.to && old.from < to;
    }

    /** Whether the periods overlap, and at least half of the smaller plan's items are in the other plan. */
    private boolean resembles(ExportedPlan old) {
        long shared = itemsSharedWith(old);
        return overlaps(old) && shared > 0 && 2 * shared >= Math.min(items.size(), old.items.size());
    }

    private long itemsSharedWith(ExportedPlan old) {
        return items.stream().filter(old.items::contains).count();
    }
}
