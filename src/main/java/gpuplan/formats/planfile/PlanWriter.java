package gpuplan.formats.planfile;

import gpuplan.formats.BadInputException;
import gpuplan.formats.json.JsonText;
import gpuplan.model.catalog.CatalogExtract;
import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Writes a plan file that {@link PlanReader} reads back as the same plan. Empty fields are left out. */
public final class PlanWriter {
    private PlanWriter() {}

    public static String write(Plan plan) {
        return new String(bytesOf(plan), StandardCharsets.UTF_8);
    }

    /** The file in UTF-8. Throws {@link BadInputException}, naming the limit, in place of writing a file that could not be read. */
    public static byte[] bytesOf(Plan plan) {
        PlanFileSize.Size size = new PlanFileSize().of(plan);
        size.excess().ifPresent(excess -> {
            throw new BadInputException(plan.name(), "", "Nothing was written. " + excess);
        });
        return JsonText.bytesOf(fields(plan).node, (int) size.bytes());
    }

    static Fields fields(Plan plan) {
        return new Fields()
                .put("format", PlanReader.FORMAT)
                .put("name", plan.name())
                .put("id", plan.id())
                .put("notes", plan.notes())
                .put(
                        "period",
                        new Fields()
                                .put("from", plan.period().from())
                                .put("to", plan.period().to()))
                .put("timeZone", plan.timeZone().getId())
                .put("fiscalYearStartMonth", plan.fiscalYearStartMonth())
                .put("asOf", plan.asOf())
                .put("budget", plan.budget())
                .put("budgets", plan.budgets())
                .put("clouds", plan.clouds())
                .put("regions", plan.regions())
                .eachInTurn("reservations", plan.reservations(), PlanWriter::reservation)
                .eachInTurn("workloads", plan.workloads(), PlanWriter::workload)
                .each("commitments", plan.commitments(), PlanWriter::commitment)
                .each("tokenWorkloads", plan.tokenWorkloads(), PlanWriter::tokenWorkload)
                .each("otherUsage", plan.otherUsage(), PlanWriter::otherUsage)
                .each(
                        "otherCosts",
                        plan.otherCosts(),
                        cost -> new Fields()
                                .put("id", cost.id())
                                .put("name", cost.name())
                                .put("monthly", cost.monthly())
                                .put("from", cost.from())
                                .put("to", cost.to())
                                .put("costCenter", cost.costCenter())
                                .put("notes", cost.notes()))
                .each(
                        "prices",
                        plan.prices(),
                        price -> new Fields()
                                .put(price.offering())
                                .put("years", price.years())
                                .put("rate", price.rate())
                                .put("asOf", price.asOf()))
                .put("discounts", plan.discounts())
                .each(
                        "quotas",
                        plan.quotas(),
                        quota -> new Fields()
                                .put("option", quota.option())
                                .put("region", quota.region())
                                .put("accelerator", quota.accelerator())
                                .put("gpus", quota.gpus()))
                .each(
                        "chances",
                        plan.chances(),
                        chance -> new Fields()
                                .put("option", chance.option())
                                .put("machine", chance.machine())
                                .put("region", chance.region())
                                .put("chance", chance.chance()))
                .put("sameMarketCorrelation", plan.sameMarketCorrelation())
                .put("assumptions", plan.assumptions())
                .put("spotKeepsPace", plan.spotKeepsPace())
                .each("scenarios", plan.scenarios(), WhatIfFormat::write)
                .eachInTurn("baselines", plan.baselines(), WhatIfFormat::write)
                .put("catalog", plan.catalog().equals(CatalogExtract.NONE) ? null : CatalogFormat.write(plan.catalog()))
                .each("keptPrices", plan.keptPrices(), PastFormat::write)
                .put("handover", plan.handover() == null ? null : PastFormat.write(plan.handover()))
                .put("actionsDone", plan.actionsDone());
    }

    private static Fields reservation(Reservation reservation) {
        Integer gpusPerNode = reservation.gpusPerNode();
        return new Fields()
                .put("id", reservation.id())
                .put("name", reservation.name())
                .put(reservation.offering())
                .put("nodes", reservation.nodes())
                .put("start", reservation.start())
                .put("end", reservation.end())
                .each(
                        "segments",
                        reservation.segments(),
                        segment -> new Fields().put("start", segment.start()).put("end", segment.end()))
                .put("extends", reservation.extendsId())
                .put("status", reservation.status())
                .put("purchased", reservation.purchased())
                .put("cancelledAt", reservation.cancelledAt())
                .put("refunded", reservation.refunded())
                .put("committedUntil", reservation.committedUntil())
                .put("locksAt", reservation.locksAt())
                .put("cancellationCharge", reservation.cancellationCharge())
                .put("interruptible", reservation.interruptible())
                .put("fee", reservation.fee())
                .put("rate", reservation.rate())
                .put("priceEstimated", reservation.priceEstimated())
                .put("costCenter", reservation.costCenter())
                .put("providerId", reservation.providerId())
                .put("deliveredAs", reservation.deliveredAs())
                .put("zone", reservation.zone())
                .put("account", reservation.account())
                .put("sharedWith", reservation.sharedWith())
                .put("provider", reservation.provider())
                .put("accelerator", reservation.accelerator())
                .put("gpus", gpusPerNode == null ? null : gpusPerNode * reservation.nodes())
                .put("notes", reservation.notes());
    }

    private static Fields workload(Workload workload) {
        DataLocation data = workload.data();
        return new Fields()
                .put("id", workload.id())
                .put("name", workload.name())
                .put("team", workload.team())
                .put("costCenter", workload.costCenter())
                .put("kind", workload.kind())
                .put("accelerator", workload.accelerator())
                .put("gpus", workload.gpus())
                .put("hours", workload.hours())
                .put("worstCaseHours", workload.worstCaseHours())
                .put("checkpointGb", workload.checkpointGb())
                .put("alsoRunsOn", workload.alsoRunsOn())
                .put("speeds", workload.speeds())
                .put("earliestStart", workload.earliestStart())
                .put("deadline", workload.deadline())
                .put("after", workload.after())
                .put("priority", workload.priority())
                .put("checkpoints", workload.checkpoints())
                .put("assurance", workload.assurance())
                .put("platform", workload.platform())
                .putEvenIfEmpty("clouds", workload.clouds())
                .putEvenIfEmpty("regions", workload.regions())
                .put(
                        "data",
                        data == null
                                ? null
                                : new Fields()
                                        .put("cloud", data.cloud())
                                        .put("region", data.region())
                                        .put("gb", data.gb())
                                        .each(
                                                "copies",
                                                data.copies(),
                                                copy -> new Fields()
                                                        .put("cloud", copy.cloud())
                                                        .put("region", copy.region())))
                .put("pinned", workload.pinned())
                .put("account", workload.account())
                .each(
                        "runs",
                        workload.runs(),
                        run -> new Fields()
                                .put("reservation", run.reservation())
                                .put(run.offering())
                                .put("start", run.start())
                                .put("hours", run.hours())
                                .put("gpus", run.gpus())
                                .put(
                                        "recordedAt",
                                        run.actual() == null
                                                ? null
                                                : run.actual().recordedAt())
                                .put(
                                        "hoursDone",
                                        run.actual() == null
                                                ? null
                                                : run.actual().hoursDone())
                                .put(
                                        "hoursLost",
                                        run.actual() == null
                                                ? null
                                                : run.actual().hoursLost())
                                .put("rate", run.rate())
                                .put("finished", run.finished()))
                .each(
                        "fallbacks",
                        workload.fallbacks(),
                        step -> new Fields()
                                .put(step.offering())
                                .put("gpus", step.gpus())
                                .put("notBefore", step.notBefore()))
                .put("shape", workload.shape() == null ? null : shape(workload.shape()))
                .put("lastsMonths", workload.lastsMonths())
                .put("mayChange", workload.mayChange())
                .put("notes", workload.notes());
    }

    private static Fields commitment(Commitment commitment) {
        return new Fields()
                .put("id", commitment.id())
                .put("name", commitment.name())
                .put("option", commitment.option())
                .put("years", commitment.years())
                .put("start", commitment.start())
                .put("hourly", commitment.hourly())
                .put("family", commitment.family())
                .put("machine", commitment.machine())
                .put("region", commitment.region())
                .put("nodes", commitment.nodes())
                .put("rate", commitment.rate())
                .each(
                        "rates",
                        commitment.rates(),
                        signed -> new Fields()
                                .put("machine", signed.machine())
                                .put("region", signed.region())
                                .put("rate", signed.rate()))
                .put("costCenter", commitment.costCenter())
                .put("status", commitment.status())
                .put("payment", commitment.payment())
                .put("purchased", commitment.purchased())
                .put("cancelledAt", commitment.cancelledAt())
                .put("refunded", commitment.refunded())
                .put("providerId", commitment.providerId())
                .put("draftedFor", commitment.draftedFor())
                .put("notes", commitment.notes());
    }

    private static Fields shape(DailyShape shape) {
        return new Fields()
                .put("floorGpus", shape.floorGpus())
                .put("peakFrom", shape.peakFrom())
                .put("peakTo", shape.peakTo())
                .put(
                        "peakDays",
                        shape.peakDays().stream().map(DailyShape::nameOf).toList());
    }

    private static Fields tokenWorkload(TokenWorkload work) {
        return new Fields()
                .put("id", work.id())
                .put("name", work.name())
                .put("team", work.team())
                .put("costCenter", work.costCenter())
                .put("model", work.model())
                .put("inputTokens", work.inputTokens())
                .put("outputTokens", work.outputTokens())
                .put("from", work.from())
                .put("to", work.to())
                .put("traffic", work.traffic())
                .put("peakRatio", work.peakRatio())
                .putEvenIfEmpty("urgent", work.urgent())
                .put("option", work.way().option())
                .put("termMonths", work.way().isProvisioned() ? work.way().termMonths() : null)
                .put("units", work.units())
                .put("unitTokensPerMinute", work.unitTokensPerMinute())
                .put("rates", work.rates())
                .put("status", work.status())
                .put("notes", work.notes());
    }

    private static Fields otherUsage(OtherUsage usage) {
        return new Fields()
                .put("id", usage.id())
                .put("name", usage.name())
                .put("service", usage.service())
                .put("machine", usage.machine())
                .put("region", usage.region())
                .put("quantity", usage.quantity())
                .put("unit", usage.unit())
                .put("rate", usage.rate())
                .each(
                        "committedRates",
                        List.copyOf(usage.committedRates().entrySet()),
                        rate -> new Fields()
                                .put("option", rate.getKey().option())
                                .put("years", rate.getKey().years())
                                .put("rate", rate.getValue()))
                .put("costCenter", usage.costCenter())
                .put("notes", usage.notes());
    }
}
