package gpuplan.providers.booking;

import static java.nio.charset.StandardCharsets.UTF_8;

import biweekly.Biweekly;
import biweekly.ICalendar;
import biweekly.component.VAlarm;
import biweekly.component.VEvent;
import biweekly.component.VFreeBusy;
import biweekly.parameter.Related;
import biweekly.property.Status;
import biweekly.property.Trigger;
import gpuplan.engine.actions.Action;
import gpuplan.engine.actions.Actions;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Total;
import gpuplan.model.progress.ProgressListener;
import gpuplan.providers.tools.Command;
import gpuplan.providers.tools.Quoting;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The plan's actions as an iCalendar file, which also cancels the earlier events of what has left the plan. */
public final class Reminders {
    static final String PRODUCT = "-//GPU Planner//Actions//EN";
    static final String CANCELLED_TITLE = "Cancelled: ";

    /** The calendar's property for the text that its event ids are made from. A file without it used its name. */
    static final String KEY_PROPERTY = "X-GPUPLAN-KEY";

    private static final String AMOUNT_PROPERTY = "X-GPUPLAN-AMOUNT";
    private static final Duration EVENT_LENGTH = Duration.ofMinutes(30);

    /** Sequence numbers count seconds from here, and so fit 32 bits until 2094. */
    private static final Instant FIRST_SEQUENCE = Instant.parse("2026-01-01T00:00:00Z");

    private final PlanningInputs inputs;
    private final List<Action> actions;
    private final String key;

    /** The exported events that have no action now: cancelled, or past and left as they were. */
    private final List<Reminder> gone;

    /**
     * Lines up today's actions with the events of earlier exports.
     *
     * @param key what the event ids are made from, together with each action's id
     * @param earlier where two have one id, the later in the list counts
     */
    public Reminders(PlanningInputs inputs, List<Action> actions, String key, Collection<Reminder> earlier) {
        this.inputs = inputs;
        this.actions = actions;
        this.key = key;
        Map<String, Reminder> byUid = new LinkedHashMap<>();
        earlier.forEach(reminder -> byUid.put(reminder.uid(), reminder));
        actions.forEach(action -> byUid.remove(uid(key, action)));
        Set<String> wanted = Actions.itemsStillWanted(inputs.plan());
        this.gone = byUid.values().stream()
                .map(reminder -> hasMerelyPassed(reminder, wanted) ? reminder : reminder.asCancelled())
                .toList();
    }

    /** A launch that took place drops off the to-do list too, but its event is history and stays in the calendar. */
    private boolean hasMerelyPassed(Reminder reminder, Set<String> wanted) {
        return reminder.due() < inputs.now().getEpochSecond()
                && (reminder.item().isEmpty() || wanted.contains(reminder.item()));
    }

    /** Users' calendars hold these ids, so the recipe must never change. */
    private static String uid(String key, Action action) {
        return Quoting.digest(key + "\n" + action.id()) + "@gpuplan";
    }

    public static Reminder of(String key, Action action) {
        return new Reminder(
                uid(key, action), Quoting.oneLine(action.title()), action.due().getEpochSecond(), action.item(), false);
    }

    /** A calendar takes an event with a known id and a higher sequence number as an update. */
    public static int sequenceAt(Instant exportedAt) {
        return (int) Math.max(0, Duration.between(FIRST_SEQUENCE, exportedAt).toSeconds());
    }

    /** Every event that a calendar may hold once this file is imported. */
    public List<Reminder> all() {
        List<Reminder> all = new ArrayList<>(gone);
        actions.forEach(action -> all.add(of(key, action)));
        return all;
    }

    public byte[] file(Instant exportedAt, int sequence, ProgressListener progress) {

        ICalendar calendar = new ICalendar();
        calendar.setProductId(PRODUCT);
        calendar.setName(Quoting.oneLine(inputs.plan().name()));
        calendar.addExperimentalProperty(KEY_PROPERTY, URLEncoder.encode(key, UTF_8));
        for (Action action : actions) {
            progress.report("Writing reminders", (double) calendar.getEvents().size() / actions.size());
            calendar.addEvent(event(action));
        }
        gone.stream().filter(Reminder::cancelled).forEach(reminder -> calendar.addEvent(cancellation(reminder)));
        for (VEvent event : calendar.getEvents()) {
            event.setDateTimeStamp(Date.from(exportedAt));
            event.setSequence(sequence);
        }
        if (calendar.getEvents().isEmpty()) {
            // A calendar must hold some component. A report of no busy time adds nothing to the user's calendar.
            VFreeBusy nothingBusy = new VFreeBusy();
            nothingBusy.setUid(Quoting.digest(key) + "@gpuplan");
            nothingBusy.setDateTimeStamp(Date.from(exportedAt));
            calendar.addFreeBusy(nothingBusy);
        }
        return CalendarLines.folded(Biweekly.write(calendar).foldLines(false).go());
    }

    private static VEvent event(Reminder reminder, String title) {
        Instant due = Instant.ofEpochSecond(reminder.due());
        VEvent event = new VEvent();
        event.setUid(reminder.uid());
        event.setDateStart(Date.from(due));
        event.setDateEnd(Date.from(due.plus(EVENT_LENGTH)));
        event.setTransparency(true);
        event.setSummary(title);
        return event;
    }

    private VEvent event(Action action) {
        Reminder reminder = of(key, action);
        boolean done = action.isDone(inputs.plan());
        VEvent event = event(reminder, (done ? "Done: " : "") + reminder.title());
        // Stated, so that an event which an earlier file cancelled comes back with its action.
        event.setStatus(Status.confirmed());
        event.setDescription((Quoting.oneLine(action.detailWithAmount()) + "\n\n"
                        + Commands.of(inputs, action).stream()
                                .map(Command::text)
                                .collect(Collectors.joining("\n")))
                .strip());
        event.addCategories(action.isDecision() ? "Decision" : "Routine");
        Total amount = action.amount();
        if (amount != null) {
            event.addExperimentalProperty(
                    AMOUNT_PROPERTY, amount.complete() ? amount.known().plain() : "unknown");
        }
        if (!done) {
            event.addAlarm(VAlarm.display(
                    new Trigger(
                            biweekly.util.Duration.builder().prior(true).days(1).build(), Related.START),
                    reminder.title()));
        }
        return event;
    }

    /** The title says so too, for calendars that keep showing a cancelled event. */
    private static VEvent cancellation(Reminder reminder) {
        VEvent event = event(reminder, CANCELLED_TITLE + Quoting.oneLine(reminder.title()));
        event.setStatus(Status.cancelled());
        event.setDescription("The plan no longer calls for this.");
        return event;
    }
}
