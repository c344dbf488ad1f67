package gpuplan.formats.requests;

import gpuplan.model.text.Keyword;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a column of requests can hold, with the headings that it usually goes by. */
public enum RequestField implements Keyword {
    NAME(
            "Name",
            "name,workload,workload name,job,job name,request,request name,title,experiment,experiment name,task,task name,run name,"
                    + "project,project name,description,model name,model,use case,initiative,workstream,activity,work item,item,service,what,run,phase,stage,step"),
    PHASE("Phase", "phase,stage,step"),
    TEAM("Team", "team,team name,requesting team,group,squad,department,dept,org,business unit,lab,owner"),
    OWNER("Owner", "owner,requester,requestor,requested by,contact,point of contact,poc,dri,lead,pi,assignee"),
    COST_CENTER(
            "Cost center",
            "cost center,cost centre,cost center code,cost center id,cost code,cc,budget code,charge code,billing code"),
    KIND("Kind", "kind,workload type,job type,type of work,category,type"),
    ACCELERATOR(
            "GPU type",
            "gpu type,accelerator,accelerator type,gpu model,type of gpu,hardware,hardware type,hw,chip,chip type,device,gpu,"
                    + "instance type,machine type,node type,vm size,sku,instance,machine"),
    GPUS(
            "GPUs",
            "gpus,gpu count,num gpus,num gpu,number of gpus,no of gpus,no gpus,n gpus,gpus needed,gpus requested,accelerators,gpu qty,gpu quantity,"
                    + "chips,cards,gpus per run,gpus per job,gpus per replica,gpus replica,peak gpus,quantity,qty,count,how many,compute,resources"),
    NODES(
            "Nodes",
            "nodes,node count,num nodes,number of nodes,no of nodes,instances,instance count,num instances,number of instances,machines,servers,hosts,vms"),
    GPUS_PER_NODE(
            "GPUs per node",
            "gpus per node,gpu per node,gpus node,gpu node,gpus per instance,gpus instance,gpus per machine,gpus per server,gpus per host,gpus per vm"),
    HOURS(
            "Hours",
            "hours,duration hours,duration h,duration hrs,runtime hours,runtime h,wall clock hours,clock hours,est hours,estimated hours,hrs,"
                    + "duration,runtime,run time,length,wall time,walltime,wall clock,wall clock time,training time,how long,time,"
                    + "hours per run,hours run,duration per run,time per run,hours each,months,minutes"),
    DAYS("Days", "days,duration days,duration d,runtime days,length days,working days,work days,business days"),
    WEEKS("Weeks", "weeks,wks,duration weeks,runtime weeks,length weeks"),
    GPU_HOURS(
            "GPU-hours",
            "gpu hours,gpu hrs,gpu h,gpu hour,total gpu hours,accelerator hours,est gpu hours,estimated gpu hours,gpu days,gpu weeks,gpu months,node hours,node days"),
    WORST_CASE(
            "Worst-case hours",
            "worst case hours,worst case,max hours,worst case duration,max duration,max days,max weeks,max runtime,pessimistic"),
    UNIT("Unit", "unit,units,uom,duration unit,time unit,unit of measure"),
    EARLIEST_START(
            "Earliest start",
            "earliest start,earliest start date,start date,earliest,not before,can start,start after,available from,ready,from,begin,start,"
                    + "starts,target start,target start date,needed from"),
    DEADLINE(
            "Deadline",
            "deadline,due,due date,due by,needed by,need by,need by date,needed by date,required by,finish by,complete by,done by,latest finish,"
                    + "need date,date needed,latest end,end date,finish date,completion date,end,ends,until,to,finish"),
    TARGET_DATE(
            "Target date",
            "target date,target,target end,target end date,target finish,target completion,target completion date,eta,delivery date"),
    DATES("Dates", "dates,date range,window,time window,when,timeline,timeframe,timing,period"),
    PRIORITY("Priority", "priority,prio,importance,moscow,pri,priority level,tier"),
    STATUS("Status", "status,state,request status,approval status,approval,decision,cancelled,canceled,done,completed"),
    CHECKPOINTS(
            "Checkpoints",
            "checkpoints,checkpoint,checkpointing,checkpointable,can checkpoint,resumable,restartable,ckpt"),
    AFTER("After", "after,depends on,dependency,dependencies,predecessor,predecessors,blocked by,follows,runs after"),
    ASSURANCE("Assurance", "assurance"),
    SPOT(
            "Spot allowed",
            "spot ok,spot,spot allowed,spot eligible,can use spot,preemptible,preemptible ok,preemptable,interruptible"),
    CLOUD("Cloud", "cloud,clouds,provider,cloud provider,csp,vendor"),
    REGION("Region", "region,regions,cloud region,location,geography,data residency"),
    FREQUENCY(
            "Frequency",
            "frequency,freq,cadence,recurrence,recurring,repeats,repeat,how often,hours per day,hours day,hrs day,hrs per day,hours per week,"
                    + "hours week,hrs week,hours per month,hours month,runs per day,runs per week,runs per month,runs week,runs month,days per week,days week"),
    RUNS(
            "Runs",
            "runs,num runs,number of runs,no of runs,run count,trials,num trials,seeds,num seeds,repetitions,jobs,num jobs,number of jobs,num experiments"),
    NOTES("Notes", "notes,note,comments,comment,remarks,description,details,justification,purpose"),
    ID("Id", "id,workload id,request id");

    /** The fields that say how many GPUs a request needs, or of what type. */
    static final List<RequestField> HARDWARE = List.of(ACCELERATOR, GPUS, NODES, GPUS_PER_NODE);

    /** The fields that say how long it needs them. */
    static final List<RequestField> LENGTHS = List.of(HOURS, DAYS, WEEKS, GPU_HOURS);

    private static final Pattern NOT_A_LETTER = Pattern.compile("[^\\p{L}\\p{N}]");

    private final String label;
    private final String headings;

    RequestField(String label, String headings) {
        this.label = label;
        this.headings = headings;
    }

    /** The usual names for the column, the likeliest first. */
    List<String> headings() {
        return List.of(headings.split(","));
    }

    @Override
    public String label() {
        return label;
    }

    /** In lower case, and with nothing between its words. */
    static String letters(String text) {
        return NOT_A_LETTER.matcher(text.toLowerCase(Locale.ROOT)).replaceAll("");
    }
}
