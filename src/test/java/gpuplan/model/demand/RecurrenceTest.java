package gpuplan.model.demand;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.Fixtures;
import gpuplan.model.time.Window;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecurrenceTest {
    private static final ZoneId ZONE = ZoneId.of("Pacific/Auckland");

    /** 1 January 2027 is a Friday. */
    private static final Window QUARTER = new Window(
            LocalDate.of(2027, 1, 1).atStartOfDay(ZONE).toInstant(),
            LocalDate.of(2027, 4, 1).atStartOfDay(ZONE).toInstant());

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FREQ=DAILY                                     | 90 | 2027-01-01 | 2027-03-31 | every day
            rrule:freq=daily; interval=3;                  | 30 | 2027-01-01 | 2027-03-29 | every 3 days
            FREQ=WEEKLY                                    | 13 | 2027-01-01 | 2027-03-26 | every week
            FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR               | 64 | 2027-01-01 | 2027-03-31 | every weekday
            FREQ=WEEKLY;BYDAY=MO,TH                        | 25 | 2027-01-04 | 2027-03-29 | every Monday and Thursday
            FREQ=WEEKLY;INTERVAL=2;BYDAY=MO                |  6 | 2027-01-11 | 2027-03-22 | every 2 weeks on Monday
            FREQ=WEEKLY;BYDAY=MO;COUNT=3                   |  3 | 2027-01-04 | 2027-01-18 | every Monday, 3 times
            FREQ=DAILY;UNTIL=20270110                      | 10 | 2027-01-01 | 2027-01-10 | every day until 10 Jan 2027
            FREQ=DAILY;UNTIL=20270109T200000Z              | 10 | 2027-01-01 | 2027-01-10 | every day until 9 Jan 2027
            FREQ=MONTHLY;BYMONTHDAY=-1                     |  3 | 2027-01-31 | 2027-03-31 | every month on the last day
            FREQ=MONTHLY;BYMONTHDAY=31                     |  2 | 2027-01-31 | 2027-03-31 | every month on the 31st day
            FREQ=MONTHLY;BYDAY=2TU                         |  3 | 2027-01-12 | 2027-03-09 | every month on the 2nd Tuesday
            FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1  |  3 | 2027-01-29 | 2027-03-31 | every month on the last weekday
            FREQ=DAILY;BYMONTH=2                           | 28 | 2027-02-01 | 2027-02-28 | every day in February
            """)
    void aRuleIsCountedFromTheEarliestStart(String rule, int count, LocalDate first, LocalDate last, String words) {
        Recurrence repeats = new Recurrence(rule, LocalTime.of(9, 0), null);

        List<LocalDate> days = repeats.occurrencesIn(QUARTER, ZONE).stream()
                .map(Occurrence::day)
                .toList();

        assertThat(days).hasSize(count).startsWith(first).endsWith(last);
        assertThat(repeats.frequencyText()).isEqualTo(words);
    }

    @ParameterizedTest
    @CsvSource({
        "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30",
        "FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30",
        "FREQ=WEEKLY;BYDAY=MO;BYSETPOS=5",
        "FREQ=DAILY;UNTIL=20261231"
    })
    void aRuleWithNoDayHasNoOccurrence(String rule) {
        assertThat(new Recurrence(rule, LocalTime.NOON, null).occurrencesIn(QUARTER, ZONE))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'hours':4,'repeats':{'rule':'nightly'}                       | repeats.rule | is no part of an iCalendar rule
            'hours':4,'repeats':{'rule':'FREQ=WEEKLY;BYDAY=MON'}         | repeats.rule | BYDAY=MON
            'hours':4,'repeats':{'rule':'FREQ=SECONDLY'}                 | repeats.rule | at most once a day
            'hours':4,'repeats':{'rule':'FREQ=DAILY;INTERVAL=0'}         | repeats.rule | INTERVAL=0
            'hours':4,'repeats':{'rule':'FREQ=DAILY;UNTIL=20270230'}     | repeats.rule | is not a date
            'hours':4,'repeats':{'rule':'FREQ=DAILY','at':'25:00'}       | repeats.at   | a time of day
            'gpuHours':4,'repeats':{'rule':'FREQ=DAILY'}                 | repeats      | hours of each occurrence
            'hours':4,'gpuHours':4                                       | gpuHours     | not both
            'gpuHours':0                                                 | gpuHours     | above 0
            'gpuHours':40,'minGpus':9                                    | minGpus      | above its most
            'hours':4,'standing':true                                    | standing     | Only a pool
            'hours':4,'ramp':[{'from':'2027-02-01','gpus':4}]            | ramp         | spans its dates
            'kind':'serving','ramp':[{'from':'2027-02-01','gpus':4},{'from':'2027-02-01','gpus':5}] | ramp[1].from | after the one before
            """)
    void badDemandIsRefusedByFieldAndCause(String fields, String field, String cause) {
        assertThatThrownBy(() ->
                        Fixtures.plan(Fixtures.workloads("{'id':'w','accelerator':'H100','gpus':8," + fields + "}")))
                .hasMessageContainingAll("workloads[0]." + field, cause);
    }
}
