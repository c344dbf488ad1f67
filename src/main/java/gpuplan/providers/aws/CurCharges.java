package gpuplan.providers.aws;

import static gpuplan.providers.bills.RowCharges.firstOf;

import com.fasterxml.jackson.databind.JsonNode;
import gpuplan.formats.bills.BillTags;
import gpuplan.formats.bills.Columns;
import gpuplan.formats.bills.FocusRules.Described;
import gpuplan.formats.bills.Row;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillCharge.Kind;
import gpuplan.model.bills.BillChargeBuilder;
import gpuplan.model.catalog.Catalog;
import gpuplan.providers.bills.RowCharges;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What each row of one Cost and Usage Report is for. */
final class CurCharges {
    /**
     * @param idle the unused part of the commitment that the row is a fee for
     * @param negated where a savings plan's covered usage and its negation cancel out. A negation stands for many rows
     *     and has none of their tags, so the on-demand price is kept apart from the usage.
     */
    record Charge(LineItemType type, Described what, Described idle, BillCharge negated) {}

    private final Catalog catalog;
    private final int type;
    private final int service;
    private final int usageType;
    private final int operation;
    private final int region;
    private final int unit;
    private final int productName;
    private final int offeringClass;
    private final int reservedInstance;
    private final int savingsPlan;
    private final int capacity;
    private final int capacityStatus;
    private final int capacityType;
    private final int product;
    private final int resource;
    private final int tag;
    private final int resourceTags;
    private final int allTags;
    private final Function<Row, Charge> ofUnmarked;
    private final Function<Row, Charge> ofMarked;

    CurCharges(Columns columns, Catalog catalog) {
        this.catalog = catalog;
        type = columns.find("lineItem/LineItemType");
        service = columns.find("lineItem/ProductCode");
        usageType = columns.find("lineItem/UsageType");
        operation = columns.find("lineItem/Operation");
        region = columns.find("product/regionCode", "product/region");
        unit = columns.find("pricing/unit");
        productName = columns.find("product/ProductName");
        offeringClass = columns.find("pricing/OfferingClass");
        reservedInstance = columns.find("reservation/ReservationARN");
        savingsPlan = columns.find("savingsPlan/SavingsPlanARN");
        capacity = columns.find("capacity_reservation_capacity_reservation_arn");
        capacityStatus = columns.find("capacity_reservation_capacity_reservation_status");
        capacityType = columns.find("capacity_reservation_capacity_reservation_type");
        product = columns.find("product");
        resource = columns.find("lineItem/ResourceId");
        tag = columns.find("resourceTags/user:" + BillCharge.TAG, "resourceTags/" + BillCharge.TAG);
        resourceTags = columns.find("resource_tags");
        allTags = columns.find("tags");
        int[] common = {
            type,
            service,
            usageType,
            operation,
            region,
            unit,
            productName,
            offeringClass,
            reservedInstance,
            savingsPlan,
            capacity,
            capacityStatus,
            capacityType,
            tag
        };
        ofUnmarked = columns.remembered(this::workOut, common);
        ofMarked = columns.remembered(
                this::workOut,
                IntStream.concat(Arrays.stream(common), IntStream.of(product, resource, resourceTags, allTags))
                        .toArray());
    }

    /** Resource ids, tags and products are too many to remember, and matter in few rows. */
    Charge of(Row row) {
        boolean marked = BillTags.mayHoldItem(row.text(resourceTags))
                || BillTags.mayHoldItem(row.text(allTags))
                || !AwsCharges.reservationIn(row.text(resource)).isEmpty()
                || isMarketplaceModel(row);
        return (marked ? ofMarked : ofUnmarked).apply(row);
    }

    /** Such a row's product code is a serial number, and only the product's name gives the model. */
    private boolean isMarketplaceModel(Row row) {
        return row.text(usageType).contains("MP:");
    }

    private Charge workOut(Row row) {
        String reservationId = firstOf(
                AwsCharges.reservationIn(row.text(capacity)),
                AwsCharges.reservationIn(row.text(reservedInstance)),
                AwsCharges.reservationIn(row.text(resource)));
        String commitmentId = RowCharges.lastPart(firstOf(
                row.text(savingsPlan),
                AwsCharges.reservationIn(row.text(reservedInstance)).isEmpty() ? row.text(reservedInstance) : ""));
        String usage = row.text(usageType);
        LineItemType itemType = LineItemType.of(row.text(type), usage, !commitmentId.isEmpty());
        String status = row.text(capacityStatus);
        BillCharge stated = BillCharge.builder(
                        itemType.kind() == Kind.USAGE && status.equalsIgnoreCase("Unused")
                                ? Kind.UNUSED
                                : itemType.kind())
                .service(serviceOf(row))
                .description(itemType.describe(row.text(type), usage))
                .region(row.text(region))
                .option(optionOf(row, itemType))
                .reservationId(reservationId)
                .commitmentId(commitmentId)
                .tag(firstOf(row.text(tag), itemIn(row, resourceTags), itemIn(row, allTags)))
                .unit(row.text(unit))
                .build();
        AwsCharges.Usage said = new AwsCharges.Usage(usage, row.text(operation), "");
        Described what = AwsCharges.describe(stated, said, catalog);
        boolean hasHours = itemType.hasQuantity() && !status.matches("(?i)Reserved|Cancell?ed");
        BillCharge idle = BillChargeBuilder.builder(stated)
                .kind(Kind.UNUSED)
                .description(usage + " (unused)")
                .build();
        return new Charge(
                itemType,
                hasHours ? what : RowCharges.withoutHours(what.charge()),
                AwsCharges.describe(idle, said, catalog),
                BillCharge.builder(Kind.COMMITMENT_FEE)
                        .service("Savings Plans")
                        .description("Covered usage at on-demand prices, less its negation")
                        .commitmentId(commitmentId)
                        .build());
    }

    private String serviceOf(Row row) {
        if (!isMarketplaceModel(row)) {
            return row.text(service);
        }
        JsonNode details = row.json(product);
        return firstOf(row.text(productName), BillTags.value(details, "product_name"), row.text(service));
    }

    /** "" where the usage type tells. */
    private String optionOf(Row row, LineItemType itemType) {
        String usage = row.text(usageType);
        if (row.text(capacityType).contains("Block")) {
            return AwsCharges.BLOCK;
        }
        if (itemType.kind() != Kind.COMMITMENT_FEE) {
            return "";
        }
        if (usage.contains("SP:")) {
            return usage.contains("EC2SP:")
                    ? "aws-instance-savings-plan"
                    : usage.contains("SageMakerSP:")
                            ? "sagemaker-savings-plan"
                            : usage.contains("ComputeSP:") ? "aws-compute-savings-plan" : "";
        }
        return switch (row.text(offeringClass)) {
            case "standard" -> "aws-standard-ri";
            case "convertible" -> "aws-convertible-ri";
            default -> "";
        };
    }

    private static String itemIn(Row row, int tags) {
        return BillTags.mayHoldItem(row.text(tags)) ? BillTags.item(row.json(tags)) : "";
    }
}
