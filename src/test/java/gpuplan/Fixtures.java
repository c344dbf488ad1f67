package gpuplan;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import gpuplan.app.workspace.Environment;
import gpuplan.app.workspace.Threads;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.catalog.CatalogReader;
import gpuplan.formats.planfile.PlanReader;
import gpuplan.formats.planfile.PlanWriter;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Provider;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;

/** Plans written as short JSON with single quotes, judged on 25 December 2026 against the pinned prices. */
public final class Fixtures {
    public static final Path RESOURCES = Path.of("src/test/resources");
    public static final Path PINNED_PRICES = RESOURCES.resolve("catalog");
    public static final Catalog CATALOG = CatalogReader.read(PINNED_PRICES);
    public static final Instant NOW = Instant.parse("2026-12-25T09:00:00Z");
    public static final Provider AWS = CATALOG.rules().findProvider("aws").orElseThrow();
    public static final Provider GCP = CATALOG.rules().findProvider("gcp").orElseThrow();
    public static final Provider MICROSOFT =
            CATALOG.rules().findProvider("azure").orElseThrow();
    public static final Clock CLOCK = Clock.fixed(NOW, ZoneOffset.UTC);

    public static final String BLOCK = "'option':'aws-capacity-block','machine':'p5.48xlarge','region':'us-east-2'";
    public static final String HELD =
            "'option':'aws-capacity-reservation','machine':'p5.48xlarge','region':'us-east-2'";
    public static final String ON_DEMAND = "'option':'aws-on-demand','machine':'p5.48xlarge','region':'us-east-2'";
    /** The one region with savings plan rates for p5: $43.344 or $34.6752 for a year, against $55.04. */
    public static final String VIRGINIA = "'option':'aws-on-demand','machine':'p5.48xlarge','region':'us-east-1'";

    public static final String DAYTIME_PEAK = "'shape':{'floorGpus':8,'peakFrom':8,'peakTo':20}";
    public static final String CALENDAR = "'option':'gcp-calendar','machine':'a3-highgpu-8g','region':'us-central1'";
    public static final String FLEX = "'option':'gcp-flex-start','machine':'a3-highgpu-8g','region':'us-central1'";

    public static final String SPOT = "'option':'aws-spot','machine':'p5.48xlarge','region':'us-east-2'";
    public static final String AZURE =
            "'option':'azure-on-demand','machine':'Standard_ND96isr_H100_v5','region':'eastus'";

    /** With these assumptions everything is granted, at once, and kept. */
    public static final String NO_BAD_LUCK =
            "'assumptions':{'dated-chance':1,'quoted-chance':1,'held-chance':1,'on-demand-chance':1,'queued-chance':1,'spot-chance':1,'queue-wait-hours':0,'reclaims-per-day':0}";

    private Fixtures() {}

    /** The text of a plan for the first quarter of 2027, with more fields. */
    public static String json(String... fields) {
        String more = Arrays.stream(fields).map(field -> "," + field).collect(Collectors.joining());
        return ("{'format':1,'name':'Test','period':{'from':'2027-01-01','to':'2027-03-31'}" + more + "}")
                .replace('\'', '"');
    }

    public static Plan plan(String... fields) {
        return read(json(fields));
    }

    public static Plan read(String text) {
        return new PlanReader(CATALOG.rules()).read("plan.json", text);
    }

    public static String reservations(String... items) {
        return "'reservations':[" + String.join(",", items) + "]";
    }

    public static String workloads(String... items) {
        return "'workloads':[" + String.join(",", items) + "]";
    }

    /** Times are in UTC, as {@code 02-01T11:30} in 2027, or with their year. */
    public static String reservation(String id, String offering, int nodes, String start, String end, String... more) {
        return item(
                "'id':'" + id + "'," + offering + ",'nodes':" + nodes + ",'start':'" + at(start) + "','end':'" + at(end)
                        + "'",
                more);
    }

    public static String h100s(String id, int gpus, double hours, String... more) {
        return item("'id':'" + id + "','accelerator':'H100','gpus':" + gpus + ",'hours':" + hours, more);
    }

    /** For the whole quarter, on H100s. */
    public static String serving(String id, int gpus, String... more) {
        return item("'id':'" + id + "','kind':'serving','accelerator':'H100','gpus':" + gpus, more);
    }

    public static String commitments(String... items) {
        return "'commitments':[" + String.join(",", items) + "]";
    }

    /** For a year from the quarter's start. */
    public static String commitment(String id, String option, String... more) {
        return item("'id':'" + id + "','option':'" + option + "','years':1,'start':'2027-01-01T00:00:00Z'", more);
    }

    /** One token workload, {@code chat}, on Llama 3.1 70B: $0.72 a million either way, and $24, $21.18 or $13.08 a unit-hour. */
    public static String tokens(String input, String output, String... more) {
        return "'tokenWorkloads':["
                + item("'id':'chat','model':'Llama 3.1 70B','inputTokens':" + input + ",'outputTokens':" + output, more)
                + "]";
    }

    public static String fallbacks(String... offerings) {
        return "'fallbacks':[{" + String.join("},{", offerings) + "}]";
    }

    public static String chances(String... entries) {
        return "'chances':[" + String.join(",", entries) + "]";
    }

    public static String chance(String offering, double chance) {
        return item(offering + ",'chance':" + chance);
    }

    public static String runs(String... runs) {
        return "'runs':[" + String.join(",", runs) + "]";
    }

    /** On an offering's three fields, or on a reservation's id. */
    public static String run(String where, String start, String... more) {
        return item(
                (where.startsWith("'") ? where : "'reservation':'" + where + "'") + ",'start':'" + at(start) + "'",
                more);
    }

    private static String item(String fields, String... more) {
        return "{" + fields + Arrays.stream(more).map(field -> "," + field).collect(Collectors.joining()) + "}";
    }

    public static Instant at(String time) {
        return Instant.parse((time.length() == 11 ? "2027-" : "") + time + ":00Z");
    }

    public static Evaluation evaluate(String... fields) {
        return evaluate(plan(fields));
    }

    public static Evaluation evaluate(Plan plan) {
        return evaluateAt(NOW, plan);
    }

    public static Evaluation evaluateAt(Instant now, Plan plan) {
        return Evaluation.of(new PlanningInputs(plan, CATALOG, now));
    }

    /** The comparison for the plan's last workload. */
    public static Comparison compare(String... fields) {
        Plan plan = plan(fields);
        return Comparison.of(
                new PlanningInputs(plan, CATALOG, NOW),
                plan.workloads().get(plan.workloads().size() - 1));
    }

    public static List<String> codes(Evaluation evaluation) {
        return evaluation.findings().stream()
                .map(finding -> finding.code().id())
                .toList();
    }

    public static List<String> errors(Evaluation evaluation) {
        return evaluation.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .map(finding -> finding.code().id() + " " + finding.subject())
                .toList();
    }

    public static Environment environment(Path dataFolder) {
        return new Environment(dataFolder, CATALOG, null, CLOCK);
    }

    /** A CSV text's rows by column name. */
    public static List<Map<String, String>> csv(String text) {
        return CsvReader.builder().ofNamedCsvRecord(text.replace("\uFEFF", "")).stream()
                .map(NamedCsvRecord::getFieldsAsMap)
                .toList();
    }

    public static String fileOf(Plan plan) {
        return new String(PlanWriter.bytesOf(plan), StandardCharsets.UTF_8);
    }

    /** The same executors for every plan. Reading runs where evaluating does. */
    public static Threads threads(
            Executor foreground, Executor evaluating, Executor simulating, Executor solving, Executor saving) {
        return new Threads(foreground, () -> evaluating, () -> simulating, () -> solving, () -> evaluating, saving);
    }
}
