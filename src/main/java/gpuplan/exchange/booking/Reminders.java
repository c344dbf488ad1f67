package gpuplan.exchange.booking;

import biweekly.Biweekly;
import biweekly.ICalendar;
import biweekly.component.VAlarm;
import biweekly.component.VEvent;
import biweekly.parameter.Related;
import biweekly.property.Trigger;
import gpuplan.engine.actions.Action;
import gpuplan.engine.actions.Actions;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.plan.Plan;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.stream.Collectors;

/** The plan's actions as an iCalendar file. */
public final class Reminders {
    private static final Duration EVENT_LENGTH = Duration.ofMinutes(30);

    /** Sequence numbers count seconds from here, and so fit 32 bits until 2094. */
    private static final Instant FIRST_SEQUENCE = Instant.parse("2026-01-01T00:00:00Z");

    private Reminders() {}

    /** A calendar takes an event with a known id and a higher sequence number as an update, so a later export replaces an earlier one. */
    public static String write(Evaluation evaluation, Instant exportedAt) {
        Situation situation = evaluation.situation();
        Plan plan = situation.plan();
        ICalendar calendar = new ICalendar();
        calendar.setProductId("-//GPU Planner//Actions//EN");
        calendar.setName(Quoting.oneLine(plan.name()));
        for (Action action : Actions.of(evaluation)) {
            boolean done = action.isDone(plan);
            String title = (done ? "Done: " : "") + Quoting.oneLine(action.title());
            VEvent event = new VEvent();
            event.setUid(Quoting.digest(plan.name() + "\n" + action.id()) + "@gpuplan");
            event.setDateTimeStamp(Date.from(exportedAt));
            event.setSequence((int)
                    Math.max(0, Duration.between(FIRST_SEQUENCE, exportedAt).toSeconds()));
            event.setDateStart(Date.from(action.due()));
            event.setDateEnd(Date.from(action.due().plus(EVENT_LENGTH)));
            event.setTransparency(true);
            event.setSummary(title);
            event.setDescription((Quoting.oneLine(action.detail()) + "\n\n"
                            + Commands.of(situation, action).stream()
                                    .map(command -> command.text(!command.startsOff()))
                                    .collect(Collectors.joining("\n")))
                    .strip());
            if (!done) {
                event.addAlarm(VAlarm.display(
                        new Trigger(
                                biweekly.util.Duration.builder()
                                        .prior(true)
                                        .days(1)
                                        .build(),
                                Related.START),
                        title));
            }
            calendar.addEvent(event);
        }
        return Biweekly.write(calendar).go();
    }
}
