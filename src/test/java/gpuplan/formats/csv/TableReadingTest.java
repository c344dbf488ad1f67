package gpuplan.formats.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.formats.TextFiles;
import gpuplan.model.typed.TypedDates;
import gpuplan.model.typed.TypedNumbers;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One rule for separators, numbers and dates holds in tables, sheets and typed fields. */
class TableReadingTest {
    private static final LocalDate MID_QUARTER = LocalDate.of(2027, 2, 14);

    private static CsvTable.Row firstRow(String text) {
        return CsvTable.read("t.csv", text, List.of("name", "value")).get(0);
    }

    private static BigDecimal valueIn(String text) {
        return firstRow(text)
                .number("value", BigDecimal.ZERO, new BigDecimal("1e15"))
                .orElseThrow();
    }

    private static TypedNumbers sheetWith(String other, char separator) {
        return TypedNumbers.learntFrom(Stream.of(other), separator, TypedNumbers.Content.COUNTS);
    }

    private static Optional<LocalDate> dateOf(String text) {
        return TypedDates.learntFrom(Stream.of(text)).near(MID_QUARTER).read(text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "1,200|1200",
                "1.200|1.2",
                "1,200.50|1200.5",
                "1.200,50|1200.5",
                "1 200,5|1200.5",
                "1'200|1200",
                "1\u00A0200|1200",
                "0,125|0.125",
                "1,5|1.5",
                "1.234.567|1234567",
                "12,34,567|1234567",
                "$ 40|40",
                "40 USD|40",
                "~2|2",
                "about 3|3",
                "6k|6000",
                "1.5M|1500000",
                "2 million|2000000",
                "3 thousand|3000",
                "1.5T|1500000000000",
                "1.2E+3|1200",
                ".5|0.5",
                "5.|5",
                "４７．５|47.5"
            })
    void aNumberIsTheSameInATableASheetAndAField(String text, BigDecimal number) {
        assertThat(valueIn("name,value\na,\"" + text + "\"")).isEqualByComparingTo(number);
        assertThat(sheetWith(text, ',').read(text).orElseThrow().number()).isEqualByComparingTo(number);
        assertThat(Typed.number(text).orElseThrow()).isEqualByComparingTo(number);
    }

    @ParameterizedTest
    @ValueSource(strings = {"many", "1,2,3", "1.2.3", "1 2", "2-3", "€5", "8 B200", "48¹", "-", "."})
    void whatIsNoNumberIsRefused(String text) {
        assertThatThrownBy(() -> valueIn("name,value\na,\"" + text + "\""))
                .hasMessageContaining("line 2, column value: Expected a number");
        assertThatThrownBy(() -> Typed.number(text)).hasMessageContaining("is not a number");
    }

    @Test
    void otherNumbersSettleAMarkBeforeThreeDigits() {
        assertThat(valueIn("name;value\na;47,757\nb;3,5")).isEqualByComparingTo("47.757");
        assertThat(valueIn("name;value\na;47,757\nb;3.5")).isEqualByComparingTo("47757");
        assertThat(valueIn("name\tvalue\na\t47.757")).isEqualByComparingTo("47.757");
        assertThat(sheetWith("3,5", ';').read("1.200").orElseThrow().number()).isEqualByComparingTo("1200");
    }

    @Test
    void aMarkThatNothingSettlesIsRefused() {
        assertThatThrownBy(() -> valueIn("name;value\np5.48xlarge;47,757"))
                .hasMessageContaining("Write 47757 or 47,7570.");
        assertThatThrownBy(() -> valueIn("name;value\na;47.757\nb;3,5")).hasMessageContaining("thousands or decimals");
        assertThatThrownBy(() -> sheetWith("3,5", ';').read("1,200")).hasMessageContaining("thousands or decimals");
        assertThatThrownBy(() -> sheetWith("8", '\t').read("1.200")).hasMessageContaining("thousands or decimals");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-04-03",
                "2027/4/3",
                "03.04.2027",
                "3. 4. 27",
                "20270403",
                "46480",
                "Sat, 3rd of April 2027",
                "April 3, 2027",
                "3-Apr-27",
                "03.04.2027 14:30"
            })
    void aDateIsTheSameInATableAndAField(String text) {
        assertThat(firstRow("name;value\na;" + text).date("value")).isEqualTo("2027-04-03");
        assertThat(dateOf(text)).contains(LocalDate.of(2027, 4, 3));
    }

    @ParameterizedTest
    @CsvSource({
        "15 Dec, 2026-12-15",
        "Mar 1st, 2027-03-01",
        "14/2, 2027-02-14",
        "12/20, 2026-12-20",
        "3.4., 2027-04-03",
        "5 Sept, 2026-09-05",
        "Feb-10, 2027-02-10"
    })
    void aDateWithNoYearIsTheNearest(String text, LocalDate date) {
        assertThat(dateOf(text)).contains(date);
    }

    @ParameterizedTest
    @ValueSource(strings = {"3-4", "3.4", "Feb-27", "Feb 2027", "31/02/2027", "soon", "12"})
    void whatIsNoDayIsNotRead(String text) {
        assertThat(dateOf(text)).isEmpty();
    }

    @Test
    void anotherDateSettlesWhichNumberIsTheMonth() {
        assertThat(firstRow("name,value\na,03/04/2027\nb,02/14/2027").date("value"))
                .isEqualTo("2027-03-04");
        assertThat(firstRow("name,value\na,03/04/2027\nb,14/02/2027").date("value"))
                .isEqualTo("2027-04-03");
        assertThatThrownBy(() -> dateOf("3/4")).hasMessageContaining("either number could be the month");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,value\na,7",
                "Prices, as agreed, for now\nname;value\na;7",
                "name\tvalue\na\t7",
                "| Name | Value |\n|---|---|\n| a | 7 |"
            })
    void theSeparatorIsTheOneThatShowsTheHeadings(String text) {
        assertThat(valueIn(text)).isEqualByComparingTo("7");
    }

    @Test
    void anAccentSavedApartJoinsItsLetter() {
        assertThat(firstRow("name,value\nE\u0301valuation,7").text("name")).isEqualTo("\u00C9valuation");
    }

    @Test
    void utf16WithNoMarkIsRefusedByName() {
        String text = TextFiles.decode("name,value\na,7".getBytes(StandardCharsets.UTF_16LE));
        assertThatThrownBy(() -> valueIn(text)).hasMessageContaining("UTF-16 with no byte-order mark");
    }
}
