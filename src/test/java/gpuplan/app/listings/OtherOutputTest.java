package gpuplan.app.listings;

import static gpuplan.Fixtures.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.formats.BadInputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A tool's output that cannot be imported is named, with what to do. In these texts, ~ is a line break. */
class OtherOutputTest {
    @ParameterizedTest
    @CsvSource(
            delimiterString = " => ",
            quoteCharacter = '`',
            value = {
                "---~creationTimestamp: 2027-02-01~name: pool => --format=json",
                "- recommendationsPerSpec:~    spec: {} => --format=json",
                "NAME  IN_USE_COUNT  COUNT  ZONE~pool  1  2  us-central1-a => --format=json",
                "NAME: pool~IN_USE_COUNT: 1 => --format=json",
                "NAME  REGION  END_TIMESTAMP  STATUS~a  us-central1  2028  ACTIVE => --format=json",
                "------~|   DescribeCapacityReservations   |~+----+ => AWS CLI's table",
                "CAPACITYRESERVATIONS\tus-east-1a\t2 => AWS CLI's text",
                "SAVINGSPLANS\t10.0\tUSD => --output json",
                "CapacityReservations:~- AvailabilityZone: us-east-1a => AWS CLI's YAML",
                "- id: x~  provisioningState: Succeeded => Azure CLI's YAML",
                "Location    Name    ProvisioningState~--------  ----  ---~eastus  a  Succeeded => Azure CLI's table",
                "/subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/capacityReservationGroups/c\teastus => Azure CLI's TSV",
                "{'Quotas':[{'QuotaCode':'L-1','Value':0}]} => quotas",
                "[{'currentValue':0,'limit':96,'name':{'value':'x'}}] => quotas",
                "[{'name':'a3-highgpu-8g','guestCpus':208,'id':'1'}] => machines",
                "{'Instances':[{'InstanceId':'i-1'}]} => instances",
                "{'searchResults':[{'offeringId':'1'}]} => describe-savings-plans",
                "{'ReservedInstancesOfferings':[]} => describe-reserved-instances",
                "{'TrainingPlanArn':'arn'} => list-training-plans",
                "{'CapacityBlockExtensions':[{'CapacityBlockExtensionOfferingId':'cbe-1'}]} => describe-capacity-reservations"
            })
    void isNamedForWhatItIs(String text, String advice) {
        assertThatThrownBy(() -> Listings.preview("02-02T00:00", plan(), text.replace('~', '\n')))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(advice);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "NAME\tGPU TYPE\tGPUS\tHOURS~a\tH100\t8\t10",
                "Requests: first quarter~Name,GPU type,GPUs,Hours~a,H100,8,10"
            })
    void aSheetIsStillASheet(String text) {
        assertThat(Listings.preview("02-02T00:00", plan(), text.replace('~', '\n'))
                        .kind())
                .isEqualTo("requests");
    }
}
