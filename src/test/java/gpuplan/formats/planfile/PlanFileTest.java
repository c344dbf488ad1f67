package gpuplan.formats.planfile;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.RESOURCES;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.json;
import static gpuplan.Fixtures.read;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import gpuplan.Fixtures;
import gpuplan.formats.BadInputException;
import gpuplan.model.validation.Limits;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanFileTest {
    private static final Path EVERY_FIELD = RESOURCES.resolve("format-1/every-field.json");

    private final PlanReader reader = new PlanReader(CATALOG.rules());

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"every-field", "long-term", "what-if", "own-catalog"})
    void everyFieldOfTheFormatIsKept(String name) throws IOException {
        Path file = RESOURCES.resolve("format-1/" + name + ".json");
        ObjectMapper json = new ObjectMapper();
        assertThat(json.readTree(Fixtures.fileOf(reader.read(file)))).isEqualTo(json.readTree(file.toFile()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "`\"nodes\": 1,`|`\"hourly\": 1,`|aws-convertible-ri takes machine, region and nodes, and no hourly",
                "aws-convertible-ri|aws-instance-savings-plan|but hourly is missing",
                "`\"floorGpus\": 8`|`\"floorGpus\": 80`|floor cannot be above",
                "fri|fry|a day from mon to sun",
                "`\"termMonths\": 6`|`\"termMonths\": 3`|0, 1 or 6",
                "`\"rate\": 0.5`|`\"rate\": 0`|above 0",
                "batch-input|batch-inptu|batch-input"
            })
    void aLongTermItemThatMakesNoSenseIsRefusedWithItsCause(String sound, String unsound, String cause)
            throws IOException {
        String text =
                Files.readString(RESOURCES.resolve("format-1/long-term.json")).replace(sound, unsound);
        assertThatThrownBy(() -> reader.read("plan.json", text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("line ")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, true", "UTF-16LE, true", "UTF-16BE, true", "UTF-8, false", "windows-1252, false"})
    void aFileReadsTheSameHoweverItWasSaved(Charset charset, boolean byteOrderMark) throws IOException {
        String text = json("'notes':'Größe'");
        Path file = Files.writeString(
                folder.resolve("saved.json"),
                (byteOrderMark ? "\uFEFF" : "") + "// A comment\r\n"
                        + text.replace(",", ",\r\n").replaceAll("}$", ",}"),
                charset);
        assertThat(reader.read(file)).isEqualTo(read(text));
    }

    static Stream<Arguments> badPlans() {
        String week = reservation("r", BLOCK, 1, "02-01T11:30", "02-08T11:30");
        return Stream.of(
                Arguments.of("", "The file is empty"),
                Arguments.of("[]", "Expected an object"),
                Arguments.of("{\n'a': 1}", "line 2, column 2: This is not valid JSON"),
                Arguments.of(json() + "{}", "more text after"),
                Arguments.of(json("'name':'Twice'"), "Duplicate field 'name'"),
                Arguments.of(
                        json("'future':1").replace("\"format\":1", "\"format\":2"), "format: This plan is in format 2"),
                Arguments.of(
                        json("'budgte':1"), "budgte: Unknown field \"budgte\". The nearest known name is \"budget\""),
                Arguments.of(json("'budget':'2M'"), "budget: Expected a number"),
                Arguments.of(json("'budget':-1"), "budget: The number must be from 0"),
                Arguments.of(json("'budget':1e999999999"), "budget: The number must be from 0"),
                Arguments.of(json("'budget':1e-999999999"), "budget: A number may have at most 20 decimals"),
                Arguments.of(json("'timeZone':'America/NewYork'"), "\"America/New_York\""),
                Arguments.of(json("'discounts':{'aws':10}"), "discounts.aws: The number must be from 0 to 1"),
                Arguments.of(
                        json().replace("2027-03-31", "2026-03-31"), "period.to: The end must come after the start"),
                Arguments.of(
                        json().replace("2027-03-31", "2047-03-31"),
                        "period.to: The end is more than the limit of 10 years"),
                Arguments.of(json("'asOf':'2027-02-30'"), "asOf: Expected a date"),
                Arguments.of(json("'asOf':'2027-02-01T10:00:00'"), "an instant with its offset"),
                Arguments.of(json("'asOf':'9999-01-01'"), "asOf: The year must be from 2000 to 2099"),
                Arguments.of(json(reservations(week, week)), "reservations[1].id: Duplicate id: \"r\""),
                Arguments.of(json(reservations(week), workloads(h100s("r", 8, 1))), "workloads[0].id: Duplicate id"),
                Arguments.of(
                        json(reservations(reservation("r", BLOCK, 1, "02-08T11:30", "02-01T11:30"))),
                        "reservations[0].end: The end must come after the start"),
                Arguments.of(
                        json(reservations(week.replace("'nodes':1", "'nodes':1.5"))),
                        "reservations[0].nodes: Expected a whole number"),
                Arguments.of(
                        json(reservations(week.replace("capacity-block", "capacity-blok"))),
                        "The nearest known name is \"aws-capacity-block\""),
                Arguments.of(json(reservations(week.replace("capacity-block", "spot"))), "aws-spot cannot be reserved"),
                Arguments.of(
                        json(reservations(week.replace("'nodes':1", "'nodes':1,'extends':'gone'"))),
                        "reservations[0].extends: No reservation has the id \"gone\""),
                Arguments.of(
                        json(workloads("{'id':'w','accelerator':'H100','gpus':8}")),
                        "workloads[0].hours: Hours are required"),
                Arguments.of(
                        json(reservations("{'id':'r'," + HELD + ",'nodes':1,'start':'2027-04-01','fee':5}")),
                        "reservations[0].fee: A fee is for a whole window"),
                Arguments.of(
                        json(reservations(
                                week.replace("}", ",'segments':[{'start':'2027-02-02','end':'2027-02-03'}]}"))),
                        "aws-capacity-block is not sold in segments"),
                Arguments.of(
                        json(reservations(week.replace("}", ",'accelerator':'B200'}"))),
                        "needs both its accelerator and its number of GPUs"),
                Arguments.of(json(workloads(h100s("w", 0, 1))), "workloads[0].gpus: The number must be from 1"),
                Arguments.of(
                        json(workloads(h100s("w", 8, 1e9))), "workloads[0].hours: The number must be from 0 to 87,840"),
                Arguments.of(
                        json(workloads(h100s("w", 8, 1, "'kind':'inference'"))),
                        "Expected training, fine-tuning, batch, serving or development"),
                Arguments.of(
                        json(workloads(h100s("w", 8, 1, "'earliestStart':'2027-02-02','deadline':'2027-02-01'"))),
                        "workloads[0].deadline: The deadline must come after"),
                Arguments.of(
                        json(workloads(h100s("w", 8, 1, "'after':['gone']"))),
                        "workloads[0].after: No workload has the id \"gone\""),
                Arguments.of(
                        json(workloads(h100s("a", 8, 1, "'after':['b']"), h100s("b", 8, 1, "'after':['a']"))),
                        "cycle: \"a\" after \"b\" after \"a\""),
                Arguments.of(
                        json(workloads(h100s("w", 8, 1, "'runs':[{'start':'2027-02-01'}]"))),
                        "workloads[0].runs[0]: A run names either"),
                Arguments.of(json("'notes':" + "[".repeat(100_000)), "deeper than the limit of 16"),
                Arguments.of(
                        json("'regions':[" + "'a',".repeat(50_000) + "'a']"),
                        "regions: The list is longer than the limit of 50,000"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("badPlans")
    void badInputIsRefusedWithItsPlaceAndCause(String text, String message) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("plan.json")
                .hasMessageContaining(message);
    }

    @Test
    void aRefusalGivesTheLine() throws IOException {
        List<String> lines = Files.readAllLines(EVERY_FIELD);
        int line = 1
                + IntStream.range(0, lines.size())
                        .filter(index -> lines.get(index).contains("\"gpus\": 256"))
                        .findFirst()
                        .orElseThrow();
        assertThatThrownBy(() -> read(String.join("\n", lines).replace("\"gpus\": 256", "\"gpus\": -256")))
                .hasMessageStartingWith("plan.json, line " + line + ", workloads[1].gpus:");
    }

    @Test
    void anOversizeFileIsRefused() throws IOException {
        Path file = Files.write(folder.resolve("huge.json"), new byte[Limits.PLAN_FILE_BYTES + 1]);
        assertThatThrownBy(() -> reader.read(file)).hasMessageContaining("limit of 64 MB");
    }

    @Test
    void twentyThousandWorkloadsInOneChainAreReadAndCosted() {
        String[] chain = IntStream.range(0, 20_000)
                .mapToObj(index -> h100s(
                        "w" + index,
                        8,
                        1,
                        "'after':[" + (index == 19_999 ? "" : "'w" + (index + 1) + "'") + "]",
                        runs(run(ON_DEMAND, "02-01T00:00"))))
                .toArray(String[]::new);
        assertThat(evaluate(workloads(chain)).totals().expensed().exact()).isEqualTo("$1,100,800.00");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "format-1/every-field",
                "format-1/long-term",
                "format-1/what-if",
                "format-1/own-catalog",
                "format-1-past/past"
            })
    void aValueOfTheWrongKindIsRefusedAtItsPlace(String name) throws IOException {
        JsonNode plan =
                new ObjectMapper().readTree(RESOURCES.resolve(name + ".json").toFile());
        refusesWrongKindsWithin(plan, "", plan);
    }

    /** Puts a fraction for each text and a text for anything else, and a null or a fraction for each item of a list. */
    private void refusesWrongKindsWithin(JsonNode node, String path, JsonNode plan) {
        if (node instanceof ObjectNode object) {
            for (Map.Entry<String, JsonNode> field : List.copyOf(object.properties())) {
                String place = (path.isEmpty() ? "" : path + ".") + field.getKey();
                JsonNode sound = field.getValue();
                object.set(field.getKey(), sound.isTextual() ? DoubleNode.valueOf(1.5) : TextNode.valueOf("x"));
                assertRefusedAt(place, plan);
                object.set(field.getKey(), sound);
                refusesWrongKindsWithin(sound, place, plan);
            }
        } else if (node instanceof ArrayNode list) {
            for (int index = 0; index < list.size(); index++) {
                String place = path + "[" + index + "]";
                JsonNode sound = list.get(index);
                list.setNull(index);
                assertRefusedAt(place, plan);
                list.set(index, 1.5);
                assertRefusedAt(place, plan);
                list.set(index, sound);
                refusesWrongKindsWithin(sound, place, plan);
            }
        }
    }

    private void assertRefusedAt(String place, JsonNode plan) {
        assertThatThrownBy(() -> reader.read("plan.json", plan.toString()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(place + ": Expected ");
    }

    @Test
    void damagedTextGivesAMessageOrAPlanButNeverACrash() throws IOException {
        String sound = Files.readString(EVERY_FIELD);
        Random random = new Random(8);
        List<String> junk = List.of("", "-", "0", "9999999999", "\"", "null", "[]", "e9", ".");
        int refused = 0;
        for (int trial = 0; trial < 1500; trial++) {
            int at = random.nextInt(sound.length() - 2);
            try {
                evaluate(read(sound.substring(0, at)
                        + junk.get(random.nextInt(junk.size()))
                        + sound.substring(at + random.nextInt(3))));
            } catch (BadInputException refusal) {
                assertThat(refusal).hasMessageStartingWith("plan.json, line ");
                refused++;
            }
        }
        assertThat(refused).isBetween(1, 1499);
    }
}
