package gpuplan.providers.gcp;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.time.Dates;
import gpuplan.providers.tools.Quoting;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.text.StringSubstitutor;

/** The Kueue objects that queue Flex-start runs on GKE. */
final class GkeQueues {
    private static final String SHARED = """
            apiVersion: kueue.x-k8s.io/v1beta2
            kind: ProvisioningRequestConfig
            metadata:
              name: gpuplan-flex-start
            spec:
              provisioningClassName: queued-provisioning.gke.io
              managedResources:
                - nvidia.com/gpu
            ---
            apiVersion: kueue.x-k8s.io/v1beta2
            kind: AdmissionCheck
            metadata:
              name: gpuplan-flex-start
            spec:
              controllerName: kueue.x-k8s.io/provisioning-request
              parameters:
                apiGroup: kueue.x-k8s.io
                kind: ProvisioningRequestConfig
                name: gpuplan-flex-start
            """;

    private static final String FOR_A_RUN = """
            apiVersion: kueue.x-k8s.io/v1beta2
            kind: ResourceFlavor
            metadata:
              name: ${name}
            spec:
              nodeLabels:
                cloud.google.com/gke-nodepool: ${pool}
            ---
            apiVersion: kueue.x-k8s.io/v1beta2
            kind: ClusterQueue
            metadata:
              name: ${name}
            spec:
              namespaceSelector: {}
              resourceGroups:
                - coveredResources:
                    - nvidia.com/gpu
                    - cpu
                    - memory
                    - ephemeral-storage
                  flavors:
                    - name: ${name}
                      resources:
                        - name: nvidia.com/gpu
                          nominalQuota: ${gpus}
                        # GkeQueues admits no job that requests a resource without a quota. These are out of reach, so only GPUs limit the queue.
                        - name: cpu
                          nominalQuota: 1000000000
                        - name: memory
                          nominalQuota: 1000000000Gi
                        - name: ephemeral-storage
                          nominalQuota: 1000000000Gi
              admissionChecksStrategy:
                admissionChecks:
                  - name: gpuplan-flex-start
                    onFlavors:
                      - ${name}
            ---
            apiVersion: kueue.x-k8s.io/v1beta2
            kind: LocalQueue
            metadata:
              name: ${name}
            spec:
              clusterQueue: ${name}
              # STARTS A BILL once the job is admitted. To turn it on, change Hold to None.
              stopPolicy: Hold
            ---
            apiVersion: batch/v1
            kind: Job
            metadata:
              name: ${name}
              labels:
                kueue.x-k8s.io/queue-name: ${name}
                cost-center: ${costCenter}
              annotations:
                provreq.kueue.x-k8s.io/maxRunDurationSeconds: "${seconds}"
            spec:
              suspend: true
              parallelism: ${nodes}
              completions: ${nodes}
              completionMode: Indexed
              template:
                metadata:
                  labels:
                    cost-center: ${costCenter}
                spec:
                  restartPolicy: Never
                  tolerations:
                    - key: nvidia.com/gpu
                      operator: Exists
                      effect: NoSchedule
                  containers:
                    - name: main
                      # Put your own image and command here.
                      image: your-image
                      resources:
                        limits:
                          nvidia.com/gpu: ${gpusPerNode}
            """;

    private GkeQueues() {}

    /** "" if none of the orders is for GPUs on Flex-start. */
    static String of(List<Order> orders, PlanningInputs inputs) {
        String objects = orders.stream()
                .filter(order -> order.option().id().equals(GcpNames.FLEX_START)
                        && order.machine() != null
                        && !GcpNames.isTpu(order))
                .map(run -> objects(inputs, run))
                .collect(Collectors.joining());
        return objects.isEmpty() ? "" : SHARED + objects;
    }

    private static String objects(PlanningInputs inputs, Order run) {
        int gpusPerNode = requireNonNull(run.machine()).gpus();
        Map<String, Object> values = Map.of(
                "name", Quoting.name(run.key()),
                "pool", GcpLaunches.poolName(run),
                "nodes", run.nodes(),
                "gpusPerNode", gpusPerNode,
                "gpus", run.nodes() * gpusPerNode,
                "seconds", GcpLaunches.flexStartSeconds(run),
                "costCenter", Quoting.json(Quoting.label(run.costCenter())));
        return "---\n"
                + Quoting.comment(requireNonNull(run.workload()).title() + ": " + run.describe() + ", "
                        + Dates.range(run.window(), inputs.zone()) + ".")
                + GcpLaunches.flexStartPool(run).text()
                + StringSubstitutor.replace(FOR_A_RUN, values);
    }
}
