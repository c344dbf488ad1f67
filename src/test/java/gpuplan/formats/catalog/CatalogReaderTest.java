package gpuplan.formats.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.formats.BadInputException;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.Listing;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogReaderTest {
    private static final String HEADER = "option,machine,region,usd_per_hour,as_of,basis\n";
    private static final Offering BLOCK = new Offering("aws-capacity-block", "p5.48xlarge", "us-east-2");

    @TempDir
    Path folder;

    private Catalog withPrices(String text) throws IOException {
        Files.writeString(folder.resolve("prices.csv"), text);
        return CatalogReader.read(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADER + "aws-capacity-block,p5.48xlarge,us-east-2,1047.75,10/30/2026,listed\n",
                "\uFEFFOur prices\r\n\r\nBasis,As of,USD per hour,Region,Machine,Option\r\nListed,30 Oct 2026,\"$1,047.75\", us-east-2 ,p5.48xlarge,aws-capacity-block\r\n,,,,,\r\n",
                "\"option\";\"machine\";\"region\";\"usd_per_hour\";\"as_of\";\"basis\"\naws-capacity-block;p5.48xlarge;us-east-2;1047,75;30.10.2026;listed",
                "option\tmachine\tregion\tusd_per_hour\tas_of\tbasis\naws-capacity-block\tp5.48xlarge\tus-east-2\t1047.75\t2026-10-30 00:00:00\tlisted",
            })
    void aListReadsTheSameHoweverASpreadsheetSavedIt(String text) throws IOException {
        Catalog catalog = withPrices(text);
        assertThat(catalog.listings())
                .containsExactly(new Listing(
                        BLOCK, Price.of(new BigDecimal("1047.75"), LocalDate.of(2026, 10, 30), Basis.LISTED)));
        assertThat(catalog.machineNamed("p5.48xlarge"))
                .as("the other lists stay the bundled ones")
                .isPresent();
    }

    @Test
    void aPriceOfZeroCountsAsMissing() throws IOException {
        assertThat(withPrices(HEADER + "aws-capacity-block,p5.48xlarge,us-east-2,0,2026-10-30,listed")
                        .listings())
                .containsExactly(new Listing(BLOCK, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            aws-spot,m,r,cheap,2026-10-30,listed     | line 2, column usd_per_hour: Expected a number
            aws-spot,m,r,-1,2026-10-30,listed        | line 2, column usd_per_hour: The number must be from 0
            aws-spot,m,r,"4,7,7",2026-10-30,listed   | line 2, column usd_per_hour: Expected a number
            aws-spot,m,r,47,757,2026-10-30,listed    | line 2: This row has more cells than the header
            aws-spot,m,r,1,03/04/2026,listed         | either number could be the month
            aws-spit,m,r,1,2026-10-30,listed         | The nearest known name is "aws-spot"
            """)
    void aBadRowIsRefusedWithItsPlaceAndCause(String row, String message) {
        assertThatThrownBy(() -> withPrices(HEADER + row))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("prices.csv")
                .hasMessageContaining(message);
    }

    @Test
    void twoPricesForOneOfferingAreRefused() {
        assertThatThrownBy(
                        () -> withPrices(HEADER + "aws-spot,m,r,1,2026-10-30,listed\naws-spot,m,r,2,2026-10-30,listed"))
                .hasMessageContaining("line 3");
    }

    @Test
    void theBundledRulesAndListsReferOnlyToOneAnother() {
        Catalog catalog = CatalogReader.read(null);
        Set<String> families = catalog.machines().stream().map(Machine::family).collect(Collectors.toSet());
        assertThat(catalog.listings())
                .isNotEmpty()
                .allSatisfy(listing -> assertThat(
                                catalog.machine(listing.offering()).map(Machine::provider))
                        .contains(catalog.rules()
                                .option(listing.offering().option())
                                .provider()));
        assertThat(catalog.machines())
                .allMatch(machine -> catalog.accelerator(machine.accelerator()).isPresent());
        assertThat(catalog.rules().options()).allSatisfy(option -> {
            assertThat(families)
                    .containsAll(option.families())
                    .containsAll(option.familyTerms().keySet());
            assertThat(Stream.of(option.pricedAs(), option.quotaPool()))
                    .allMatch(id -> catalog.rules().find(id).isPresent());
        });
    }
}
