package gpuplan.exchange.requests;

import static java.util.Objects.requireNonNull;

import gpuplan.model.text.Keyword;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a column of requests can hold, with the headings that it usually goes by, the likeliest first. */
public enum RequestField implements Keyword {
    NAME(
            "Name",
            "name,workload,workload name,job,job name,request,title,experiment,task,run name,project,project name,description"),
    TEAM("Team", "team,team name,group,squad,department,dept,org,owner"),
    COST_CENTER(
            "Cost center",
            "cost center,cost centre,cost center code,cost center id,cost code,cc,budget code,charge code,billing code"),
    KIND("Kind", "kind,workload type,job type,type of work,category,type"),
    ACCELERATOR("GPU type", "gpu type,accelerator,accelerator type,gpu model,hardware,chip,device,gpu"),
    GPUS(
            "GPUs",
            "gpus,gpu count,num gpus,number of gpus,no of gpus,no gpus,n gpus,gpus needed,gpus requested,accelerators,gpu qty,quantity,qty,count,compute,resources"),
    HOURS(
            "Hours",
            "hours,duration hours,duration h,duration hrs,runtime hours,runtime h,wall clock hours,clock hours,est hours,estimated hours,hrs,duration,runtime,run time,length,wall time,walltime,time"),
    DAYS("Days", "days,duration days,duration d,runtime days,length days"),
    WEEKS("Weeks", "weeks,duration weeks,runtime weeks,length weeks"),
    GPU_HOURS(
            "GPU-hours",
            "gpu hours,gpu hrs,gpu h,gpu hour,total gpu hours,accelerator hours,est gpu hours,estimated gpu hours"),
    WORST_CASE("Worst-case hours", "worst case hours,worst case,max hours"),
    EARLIEST_START(
            "Earliest start",
            "earliest start,earliest start date,start date,earliest,not before,can start,start after,available from,ready,from,begin,start"),
    DEADLINE(
            "Deadline",
            "deadline,due,due date,needed by,need by,finish by,latest finish,latest end,end date,end,until,to,finish"),
    PRIORITY("Priority", "priority,prio,importance,moscow,pri"),
    CHECKPOINTS(
            "Checkpoints",
            "checkpoints,checkpoint,checkpointing,checkpointable,can checkpoint,resumable,restartable,ckpt"),
    AFTER("After", "after,depends on,dependency,dependencies,predecessor,predecessors,blocked by,follows,runs after"),
    ASSURANCE("Assurance", "assurance"),
    NOTES("Notes", "notes,note,comments,comment,remarks"),
    ID("Id", "id,workload id,request id");

    private static final Pattern NOT_A_LETTER = Pattern.compile("[^\\p{L}\\p{N}]");
    private static final Pattern OTHER_THAN_GPUS =
            Pattern.compile("node|instance|vm|server|machine|host|hour|hrs|day|week|^h$|^per|^each");
    private static final Map<RequestField, List<String>> HEADINGS = Arrays.stream(values())
            .collect(Collectors.toMap(
                    field -> field,
                    field -> Arrays.stream(field.headings.split(",", -1))
                            .map(RequestField::letters)
                            .toList()));

    private final String label;
    /** The usual names for the column, between commas, the likeliest first. */
    private final String headings;

    RequestField(String label, String headings) {
        this.label = label;
        this.headings = headings;
    }

    private List<String> headings() {
        return requireNonNull(HEADINGS.get(this));
    }

    @Override
    public String label() {
        return label;
    }

    /** In lower case, and with nothing between its words. */
    static String letters(String text) {
        return NOT_A_LETTER.matcher(text.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    /** Which column holds each field, as far as the headings tell. */
    static Map<RequestField, Integer> mappingOf(List<String> header) {
        List<String> plain = header.stream()
                .map(heading -> letters(heading.replaceAll("(?i)^#\\s*(of\\s+)?(?=\\p{L})", "num ")))
                .toList();
        Map<RequestField, Integer> mapping = new EnumMap<>(RequestField.class);
        for (RequestField field : values()) {
            field.headings().stream()
                    .mapToInt(plain::indexOf)
                    .filter(column -> column >= 0)
                    .findFirst()
                    .ifPresent(column -> mapping.put(field, column));
        }
        // A remark in brackets can be left out, unless it might be a unit.
        for (int column = 0; column < header.size(); column++) {
            String remark = letters(header.get(column).replaceFirst("^[^(\\[]*", ""));
            if (GPU_HOURS.headings().contains(remark) && !mapping.containsValue(column)) {
                mapping.putIfAbsent(GPU_HOURS, column);
            }
            String bare = letters(header.get(column).replaceAll("[(\\[].*", ""));
            for (RequestField field : EnumSet.complementOf(EnumSet.range(HOURS, WORST_CASE))) {
                boolean countsOtherThings = (field == GPUS || field == ACCELERATOR)
                        && OTHER_THAN_GPUS.matcher(remark).find();
                if (!mapping.containsValue(column) && field.headings().contains(bare) && !countsOtherThings) {
                    mapping.putIfAbsent(field, column);
                }
            }
        }
        return mapping;
    }
}
