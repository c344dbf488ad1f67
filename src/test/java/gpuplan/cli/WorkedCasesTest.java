package gpuplan.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import gpuplan.Fixtures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each worked case is a plan, the moment at which it is judged, and what the command line must say about it. */
class WorkedCasesTest {
    /** Two amounts that round to the same cent differ by less than this. */
    private static final double HALF_A_CENT = 0.005;

    /**
     * Sums of the ledger must be exact, but for these cases, where each item in a sum may be one cent off. The cases
     * round each month or share by itself, as in 3 × 33.33 for 100.00, while an item's rows must add up to its total.
     */
    private static final Set<String> PARTS_ROUNDED_APART = Set.of(
            "a draft block is bought when booking opens",
            "100.00 split three ways still adds up",
            "use above the commitment is on demand",
            "an unused hour is lost, not carried over",
            "a Compute plan does not cover SageMaker",
            "the Instance plan applies before the Compute plan");

    @TempDir
    Path folder;

    private String lastImportSaid = "";

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (String file : List.of(
                "billing",
                "rules",
                "compare",
                "commitments",
                "risk",
                "optimize",
                "history",
                "imports",
                "demand",
                "contracts",
                "actuals",
                "decisions")) {
            for (JsonNode example : new ObjectMapper()
                    .readTree(Fixtures.RESOURCES
                            .resolve("cases/" + file + ".json")
                            .toFile())) {
                tests.add(DynamicTest.dynamicTest(
                        file + ": " + example.get("name").asText(), () -> judge(example)));
            }
        }
        return tests.stream();
    }

    private void judge(JsonNode example) throws IOException {
        Files.writeString(
                folder.resolve("plan.json"),
                example.has("text")
                        ? example.get("text").asText()
                        : example.get("plan").toString());
        example.path("imports").forEach(step -> importInto(folder.resolve("plan.json"), step));
        Locale locale = Locale.getDefault();
        TimeZone zone = TimeZone.getDefault();
        try {
            if (example.has("jvm")) {
                Locale.setDefault(Locale.GERMANY);
                TimeZone.setDefault(TimeZone.getTimeZone(ZoneId.of("Asia/Kolkata")));
            }
            example.get("expect")
                    .properties()
                    .forEach(expectation -> expect(example, expectation.getKey(), expectation.getValue()));
        } finally {
            Locale.setDefault(locale);
            TimeZone.setDefault(zone);
        }
    }

    /** An import is made at a moment of its own, and its result takes the plan's place. */
    private void importInto(Path plan, JsonNode step) {
        Path result = folder.resolve("imported.json");
        Call call = run(
                step.get("now").asText(),
                Stream.of(Stream.of("import"), words(step.get("args")), Stream.of("--into", plan, "-o", result))
                        .flatMap(words -> words));
        lastImportSaid = call.out() + call.err();
        if (call.status() == 2 && step.path("mayRefuse").asBoolean()) {
            return;
        }
        assertThat(call.status()).as(call.err()).isZero();
        try {
            Files.move(result, plan, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** {@code @plan} is the plan as it stands, {@code @new} a file to write, and {@code @NAME} a file beside the cases. */
    private Stream<Object> words(JsonNode arguments) {
        return texts(arguments).stream()
                .map(word -> word.equals("@plan") || word.equals("@new")
                        ? folder.resolve(word.substring(1) + ".json")
                        : word.startsWith("@")
                                ? Fixtures.RESOURCES.resolve("cases").resolve(word.substring(1))
                                : word);
    }

    private JsonNode planAsWritten() {
        try {
            return new ObjectMapper().readTree(folder.resolve("plan.json").toFile());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private Call run(String now, Stream<?> words) {
        return Call.of(Stream.concat(
                        words,
                        Stream.of(
                                "--now",
                                now,
                                "--data-dir",
                                folder.resolve("data"),
                                "--catalog",
                                Fixtures.PINNED_PRICES))
                .toArray());
    }

    private Call call(JsonNode example, String command, String... more) {
        return run(
                example.get("now").asText(),
                Stream.concat(Stream.of(command, folder.resolve("plan.json")), Stream.of(more)));
    }

    private void expect(JsonNode example, String kind, JsonNode wanted) {
        switch (kind) {
            case "ledger" -> wanted.forEach(sum -> expectSum(example, sum));
            case "rows" -> expectHolds(wanted, new ObjectMapper().valueToTree(ledger(example)));
            case "cost" -> expectHolds(wanted, call(example, "cost", "--json").json());
            case "check" -> expectFindings(call(example, "check", "--json"), wanted);
            case "compare" -> {
                JsonNode rows = call(example, "compare", wanted.get("workload").asText(), "--json")
                        .json()
                        .get("rows");
                expectHolds(wanted.get("rows"), rows);
            }
            case "advise" -> {
                List<String> options = call(
                                example, "advise", wanted.get("workload").asText(), "--json")
                        .json()
                        .get("ranking")
                        .findValuesAsText("option");
                assertThat(options).isNotEmpty().noneMatch(texts(wanted.path("never"))::contains);
                texts(wanted.path("first"))
                        .forEach(first -> assertThat(options.get(0)).isEqualTo(first));
            }
            case "risk" ->
                expectRisk(
                        call(example, "risk", "--trials", "20000", "--seed", "1", "--json")
                                .json(),
                        wanted);
            case "optimize" -> {
                JsonNode result = call(
                                example,
                                "optimize",
                                "-o",
                                folder.resolve("new.json").toString(),
                                "--json")
                        .json();
                expectHolds(wanted, result);
                assertThat(result.get("unplaced")).isEqualTo(wanted.get("unplaced"));
                assertThat(result.get("lowerBound").asDouble())
                        .isBetween(
                                0.95 * result.get("cost").asDouble(),
                                result.get("cost").asDouble());
                assertThat(Call.of(
                                        "check",
                                        folder.resolve("new.json"),
                                        "--now",
                                        example.get("now").asText(),
                                        "--catalog",
                                        Fixtures.PINNED_PRICES)
                                .status())
                        .isZero();
            }
            case "contains" -> expectHolds(wanted, planAsWritten());
            case "lacks" ->
                wanted.forEach(pattern -> assertThat(holds(pattern, planAsWritten()))
                        .as("did not want %s", pattern)
                        .isFalse());
            case "importSays" -> assertThat(lastImportSaid).contains(texts(wanted));
            case "command" -> {
                JsonNode got = run(
                                example.get("now").asText(),
                                Stream.concat(words(wanted.get("args")), Stream.of("--json")))
                        .json();
                if (wanted.has("json")) {
                    expectHolds(wanted.get("json"), got);
                }
                wanted.path("first")
                        .properties()
                        .forEach(list -> expectHolds(
                                list.getValue(), got.path(list.getKey()).path(0)));
                wanted.path("never")
                        .forEach(pattern -> assertThat(holds(pattern, got))
                                .as("did not want %s in %s", pattern, got)
                                .isFalse());
            }
            case "refused" -> {
                Call refusal = call(example, "check");
                assertThat(refusal.status()).isEqualTo(2);
                assertThat(refusal.err()).contains(texts(wanted)).doesNotContain("\tat ");
            }
            default -> throw new AssertionError("Unknown expectation " + kind);
        }
    }

    private List<Map<String, String>> ledger(JsonNode example) {
        Call export = call(example, "export", "--as", "ledger");
        assertThat(export.status()).as(export.err()).isZero();
        return Fixtures.csv(export.out());
    }

    private void expectSum(JsonNode example, JsonNode wanted) {
        List<Map<String, String>> picked = ledger(example).stream()
                .filter(row -> !wanted.has("months")
                        || (row.get("month")
                                                .compareTo(wanted.get("months")
                                                        .get(0)
                                                        .asText())
                                        >= 0
                                && row.get("month")
                                                .compareTo(wanted.get("months")
                                                        .get(1)
                                                        .asText())
                                        <= 0))
                .filter(row -> wanted.get("where").properties().stream()
                        .allMatch(cell ->
                                row.get(cell.getKey()).equals(cell.getValue().asText())))
                .toList();
        boolean exact = !PARTS_ROUNDED_APART.contains(example.get("name").asText())
                || wanted.path("within").asDouble(1) == 0;
        long items = picked.stream().map(row -> row.get("item")).distinct().count();
        BigDecimal tolerance = BigDecimal.valueOf(exact ? 0 : items, 2);
        wanted.properties().stream()
                .filter(column -> !Set.of("where", "within", "months").contains(column.getKey()))
                .forEach(column -> {
                    BigDecimal sum = picked.stream()
                            .map(row -> row.get(column.getKey()))
                            .filter(cell -> !cell.isEmpty())
                            .map(BigDecimal::new)
                            .reduce(BigDecimal.ZERO, BigDecimal::add);
                    assertThat(sum)
                            .as(column.getKey() + " where " + wanted.get("where"))
                            .isCloseTo(column.getValue().decimalValue(), within(tolerance));
                });
    }

    private static void expectFindings(Call check, JsonNode wanted) {
        List<String> codes = check.json().findValuesAsText("code");
        List<String> errors = check.json()
                .get("findings")
                .valueStream()
                .filter(finding -> finding.get("severity").asText().equals("error"))
                .map(finding -> finding.get("code").asText())
                .toList();
        assertThat(check.status()).isEqualTo(errors.isEmpty() ? 0 : 1);
        for (String code : texts(wanted.path("has"))) {
            assertThat(
                            Set.of(
                                                    "paid-idle",
                                                    "stale-price",
                                                    "not-yet-bookable",
                                                    "commitment-unused",
                                                    "no-fallback",
                                                    "credit-expiring",
                                                    "spend-shortfall",
                                                    "fallback-too-late")
                                            .contains(code)
                                    ? codes
                                    : errors)
                    .contains(code);
        }
        texts(wanted.path("lacks")).forEach(code -> assertThat(codes).doesNotContain(code));
        if (wanted.path("clean").asBoolean()) {
            assertThat(errors).isEmpty();
        }
    }

    private static void expectRisk(JsonNode got, JsonNode wanted) {
        expectHolds(wanted, got);
        for (int workload = 0; workload < wanted.path("workloads").size(); workload++) {
            JsonNode chain = wanted.get("workloads").get(workload).path("chain");
            for (int step = 0; step < chain.size(); step++) {
                expectHolds(
                        chain.get(step),
                        got.get("workloads").get(workload).get("chain").get(step));
            }
        }
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }

    private static void expectHolds(JsonNode wanted, JsonNode got) {
        assertThat(holds(wanted, got)).as("wanted %s in %s", wanted, got).isTrue();
    }

    /** Whether {@code got} has all that {@code wanted} states. A list is a subset, but an empty one must be empty. */
    private static boolean holds(JsonNode wanted, JsonNode got) {
        if (wanted.has("min") || wanted.has("max")) {
            return got.isNumber()
                    && got.asDouble() >= wanted.path("min").asDouble(-Double.MAX_VALUE)
                    && got.asDouble() <= wanted.path("max").asDouble(Double.MAX_VALUE);
        }
        if (wanted.isObject()) {
            return wanted.properties().stream().allMatch(field -> holds(field.getValue(), got.path(field.getKey())));
        }
        if (wanted.isArray()) {
            return got.isArray()
                    && (got.isEmpty() || !wanted.isEmpty())
                    && wanted.valueStream()
                            .allMatch(item -> got.valueStream().anyMatch(candidate -> holds(item, candidate)));
        }
        return wanted.isNumber()
                ? got.isNumber() && Math.abs(wanted.asDouble() - got.asDouble()) < HALF_A_CENT
                : wanted.equals(got);
    }
}
