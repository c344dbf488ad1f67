package gpuplan.app.listings;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.app.listings.ProviderSamples.inputs;
import static gpuplan.app.listings.ProviderSamples.read;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.app.imports.Import;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Window;
import gpuplan.providers.listings.ListedReservation;
import gpuplan.providers.listings.ParseResult;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Turns a picked offer into a quote, on the draft that it fits. */
class OfferImportTest {
    @Test
    void anOfferForAnotherTimeLeavesAQuoteAlone() {
        PlanningInputs inputs = inputs();
        OfferImport offers = OfferImport.of(read("aws-capacity-block-offerings").offers());
        inputs = inputs.with(
                offers.picking("cb-0a1b2c3d4e5f60001").preview(inputs).result());
        assertThat(offers.picking("cb-0a1b2c3d4e5f60002")
                        .preview(inputs)
                        .result()
                        .reservations())
                .hasSize(2);
    }

    @Test
    void anExtensionOfferIsQuotedOntoItsBlock() {
        PlanningInputs inputs = inputs(reservations(
                reservation("block", BLOCK, 2, "02-01T11:30", "02-08T11:30", "'status':'booked','fee':16000")));
        Plan result = Import.ofText("offers", """
        {"CapacityBlockExtensionOfferings": [{"CapacityBlockExtensionOfferingId": "cbe-1", "InstanceType": "p5.48xlarge", "InstanceCount": 2,
          "AvailabilityZone": "us-east-2a", "StartDate": "2027-02-01T11:30:00+00:00", "CapacityBlockExtensionStartDate": "2027-02-08T11:30:00+00:00",
          "CapacityBlockExtensionEndDate": "2027-02-09T11:30:00+00:00", "UpfrontFee": "2300.0000", "CurrencyCode": "USD"}]}
        """, inputs).preview(inputs).result();
        assertThat(result.reservations()).extracting(Reservation::extendsId).containsExactly(null, "block");
        assertThat(Fixtures.evaluate(result).totals().expensed().exact()).isEqualTo("$18,300.00");
    }

    @Test
    void anExtensionAndANewBlockNeverStandForEachOther() {
        PlanningInputs inputs = inputs(reservations(
                reservation("block", BLOCK, 2, "02-01T11:30", "02-08T11:30", "'status':'booked'"),
                reservation("longer", BLOCK, 2, "02-08T11:30", "02-09T11:30", "'extends':'block'"),
                reservation("march", BLOCK, 2, "03-01T11:30", "03-08T11:30")));
        Map.of("cbe-1", "longer", "cb-1", "march").forEach((id, draft) -> {
            ListedReservation offer = ListedReservation.builder(
                            id,
                            "aws-capacity-block",
                            List.of(new Window(Fixtures.at("02-08T11:30"), Fixtures.at("02-09T11:30"))))
                    .machine("p5.48xlarge")
                    .region("us-east-2")
                    .zone("us-east-2a")
                    .nodes(2)
                    .extension(id.startsWith("cbe-"))
                    .build();
            assertThat(OfferImport.of(new ParseResult<>(List.of(offer), List.of()))
                            .drafts(inputs))
                    .extracting(Reservation::id)
                    .containsExactly(draft);
        });
    }
}
