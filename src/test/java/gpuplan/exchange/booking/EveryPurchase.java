package gpuplan.exchange.booking;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CALENDAR;
import static gpuplan.Fixtures.FLEX;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.SPOT;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.fallbacks;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.tokens;
import static gpuplan.Fixtures.workloads;

import gpuplan.Fixtures;
import gpuplan.model.plan.Plan;

/** A plan that buys in every way, from every cloud. */
final class EveryPurchase {
    private EveryPurchase() {}

    private static String on(String option, String machine, String region) {
        return "'option':'" + option + "','machine':'" + machine + "','region':'" + region + "'";
    }

    static Plan plan() {
        String research = "'costCenter':'R&D 42'";
        return Fixtures.plan(
                reservations(
                        reservation("block", BLOCK, 2, "03-01T11:30", "03-08T11:30", research),
                        reservation(
                                "quoted",
                                BLOCK,
                                1,
                                "01-11T11:30",
                                "01-12T11:30",
                                "'status':'quoted','fee':1000,'providerId':'cb-0123456789abcdef0'"),
                        reservation(
                                "booked",
                                BLOCK,
                                1,
                                "01-04T11:30",
                                "01-06T11:30",
                                "'status':'booked','purchased':'2026-12-25','providerId':'cr-0123456789abcdef0'"),
                        reservation("longer", BLOCK, 1, "01-06T11:30", "01-08T11:30", "'extends':'booked'"),
                        reservation(
                                "ultra",
                                on("aws-capacity-block", "u-p6e-gb200x72", "us-east-1-dfw-2a"),
                                1,
                                "01-11T11:30",
                                "01-12T11:30"),
                        reservation(
                                "plan",
                                on("sagemaker-training-plan", "p5.48xlarge", "us-east-2"),
                                1,
                                "02-01T11:30",
                                "02-03T11:30"),
                        reservation(
                                "future",
                                on("aws-future-reservation", "g6e.48xlarge", "us-east-1"),
                                1,
                                "02-01T00:00",
                                "02-15T00:00"),
                        reservation("held", HELD, 1, "02-01T00:00", "02-05T00:00", "'zone':'us-east-2a'"),
                        reservation("calendar", CALENDAR, 2, "02-10T00:00", "02-12T00:00"),
                        reservation(
                                "approved",
                                CALENDAR,
                                1,
                                "02-20T00:00",
                                "02-21T00:00",
                                "'status':'booked','purchased':'2026-12-24','providerId':'team-a','zone':'us-central1-a'"),
                        reservation(
                                "gcp-held",
                                on("gcp-reservation", "a3-highgpu-8g", "us-central1"),
                                1,
                                "02-01T00:00",
                                "02-05T00:00"),
                        reservation(
                                "azure-block",
                                on("azure-capacity-block", "Standard_ND96isr_H100_v5", "eastus"),
                                1,
                                "02-01T12:00",
                                "02-03T11:30"),
                        reservation(
                                "azure-held",
                                on("azure-capacity-reservation", "Standard_NC24ads_A100_v4", "eastus"),
                                1,
                                "02-01T00:00",
                                "02-05T00:00")),
                workloads(
                        h100s(
                                "pretrain",
                                16,
                                100,
                                research,
                                "'checkpoints':true,'assurance':'any'",
                                runs(run("block", "03-01T11:30")),
                                fallbacks(FLEX, ON_DEMAND, SPOT, AZURE)),
                        h100s("tune", 8, 60, runs(run("booked", "01-04T11:30"))),
                        h100s("managed", 8, 24, "'platform':'sagemaker'", runs(run("plan", "02-01T11:30"))),
                        h100s(
                                "managed-spot",
                                8,
                                24,
                                "'platform':'sagemaker'",
                                runs(run(on("sagemaker-spot", "p5.48xlarge", "us-east-2"), "02-01T00:00"))),
                        serving(
                                "endpoint",
                                8,
                                "'platform':'sagemaker'",
                                runs(run(on("sagemaker-on-demand", "p5.48xlarge", "us-east-2"), "01-01T00:00"))),
                        h100s("sweep", 16, 24, "'worstCaseHours':30", runs(run(FLEX, "01-20T00:00"))),
                        h100s("on-calendar", 16, 24, runs(run("calendar", "02-10T00:00"))),
                        h100s("cheap", 8, 24, runs(run(SPOT, "01-20T00:00"))),
                        h100s("on-azure", 8, 24, runs(run(AZURE, "01-20T00:00")))),
                commitments(
                        commitment("compute", "aws-compute-savings-plan", "'hourly':10,'payment':'partial'"),
                        commitment(
                                "family",
                                "aws-instance-savings-plan",
                                "'hourly':10,'family':'p5','region':'us-east-1'"),
                        commitment(
                                "ri", "aws-convertible-ri", "'machine':'p5.48xlarge','region':'us-east-1','nodes':1"),
                        commitment(
                                "cud",
                                "gcp-committed-use",
                                "'machine':'a3-highgpu-8g','region':'us-central1','nodes':1"),
                        commitment(
                                "azure-ri",
                                "azure-reserved-instance",
                                "'machine':'Standard_ND96isr_H100_v5','region':'eastus','nodes':1"),
                        commitment("azure-plan", "azure-savings-plan", "'hourly':10")),
                tokens("1000000000", "100000000", "'option':'bedrock-provisioned','termMonths':1,'units':2"));
    }
}
