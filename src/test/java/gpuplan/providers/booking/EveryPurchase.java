package gpuplan.providers.booking;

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

    static String on(String option, String machine, String region) {
        return "'option':'" + option + "','machine':'" + machine + "','region':'" + region + "'";
    }

    /** Each platform on each kind of capacity that it can use. */
    static Plan onEveryPlatform() {
        String vertex = "'platform':'vertex'";
        String batch = "'platform':'cloud-batch'";
        String kubernetes = "'platform':'kubernetes'";
        String sagemaker = "'platform':'sagemaker'";
        String gcpHeld = on("gcp-reservation", "a3-highgpu-8g", "us-central1");
        String gcpSpot = on("gcp-spot", "a3-highgpu-8g", "us-central1");
        String gcpOnDemand = on("gcp-on-demand", "a3-highgpu-8g", "us-central1");
        String trainingPlan = on("sagemaker-training-plan", "p5.48xlarge", "us-east-2");
        String start = "02-10T12:00";
        return Fixtures.plan(
                reservations(
                        reservation("block", BLOCK, 2, "02-10T11:30", "02-12T11:30"),
                        reservation(
                                "ultra",
                                on("aws-capacity-block", "u-p6e-gb200x72", "us-east-1-dfw-2a"),
                                1,
                                "02-10T11:30",
                                "02-12T11:30",
                                "'status':'booked','purchased':'2026-12-24','providerId':'cr-3'"),
                        reservation("serving-plan", trainingPlan, 1, "02-10T11:30", "02-12T11:30"),
                        reservation("shared-plan", trainingPlan, 2, "02-10T11:30", "02-12T11:30"),
                        reservation(
                                "lent",
                                HELD,
                                1,
                                "02-10T00:00",
                                "02-12T00:00",
                                "'status':'booked','providerId':'cr-1','interruptible':true"),
                        reservation("to-lend", HELD, 1, "02-10T00:00", "02-12T00:00", "'interruptible':true"),
                        reservation(
                                "committed",
                                on("aws-future-reservation", "g6e.48xlarge", "us-east-1"),
                                1,
                                "02-01T00:00",
                                "02-15T00:00",
                                "'status':'booked','providerId':'cr-2'"),
                        reservation("calendar", CALENDAR, 6, "02-10T00:00", "02-12T00:00"),
                        reservation("gcp-held", gcpHeld, 3, "02-10T00:00", "02-12T00:00", "'zone':'us-central1-a'"),
                        reservation(
                                "azure-held",
                                on("azure-capacity-reservation", "Standard_NC24ads_A100_v4", "eastus"),
                                1,
                                "02-10T00:00",
                                "02-12T00:00")),
                workloads(
                        h100s("eks-block", 16, 24, kubernetes, runs(run("block", start))),
                        h100s("eks-ultra", 72, 24, kubernetes, "'speeds':{'GB200':2}", runs(run("ultra", start))),
                        h100s("vm-lent", 8, 24, runs(run("lent", start))),
                        h100s("eks-spot", 8, 24, kubernetes, runs(run(SPOT, start))),
                        h100s(
                                "eks-h200",
                                8,
                                24,
                                kubernetes,
                                "'speeds':{'H200':1}",
                                runs(run(on("aws-spot", "p5en.48xlarge", "us-west-2"), start))),
                        h100s("eks-on-demand", 8, 24, kubernetes, runs(run(ON_DEMAND, start)), fallbacks(SPOT)),
                        serving("plan-endpoint", 8, sagemaker, runs(run("serving-plan", start))),
                        serving("shared-endpoint", 8, sagemaker, runs(run("shared-plan", start))),
                        h100s("shared-job", 8, 24, sagemaker, runs(run("shared-plan", start))),
                        h100s("gke-calendar", 16, 24, kubernetes, runs(run("calendar", start))),
                        h100s("gke-spot", 8, 24, kubernetes, runs(run(gcpSpot, start))),
                        h100s("gke-flex", 8, 24, kubernetes, runs(run(FLEX, start))),
                        h100s("vertex-calendar", 16, 24, vertex, runs(run("calendar", start))),
                        h100s("vertex-flex", 32, 24, vertex, "'worstCaseHours':30", runs(run(FLEX, start))),
                        h100s("vertex-spot", 8, 24, vertex, runs(run(gcpSpot, start))),
                        h100s("vertex-long", 8, 240, vertex, runs(run(gcpOnDemand, start))),
                        serving("vertex-endpoint", 16, vertex, runs(run("gcp-held", start))),
                        h100s("batch-calendar", 16, 24, batch, runs(run("calendar", start))),
                        h100s("batch-held", 8, 24, batch, runs(run("gcp-held", start))),
                        h100s("batch-flex", 8, 24, batch, runs(run(FLEX, start))),
                        h100s(
                                "vm-h200",
                                8,
                                24,
                                "'speeds':{'H200':1}",
                                runs(run(on("gcp-flex-start", "a3-ultragpu-8g", "us-central1"), start))),
                        h100s(
                                "aks-held",
                                1,
                                24,
                                kubernetes,
                                "'speeds':{'A100-80GB-PCIe':1}",
                                runs(run("azure-held", start))),
                        h100s(
                                "aks-spot",
                                8,
                                24,
                                kubernetes,
                                runs(run(on("azure-spot", "Standard_ND96isr_H100_v5", "eastus"), start)))));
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
