package gpuplan.providers.tools;

/**
 * An order as SkyPilot would start it.
 *
 * @param infra such as {@code aws/us-east-2/us-east-2a}
 * @param isGpuInstance false for what is sold by another service than the provider's VMs, such as a TPU
 * @param usesReservations whether SkyPilot can launch into a reservation at this provider
 * @param mayBeUnlisted whether SkyPilot's catalog may lack the zone or the instance type
 */
public record SkyPilotResource(
        String infra,
        String instanceType,
        int instances,
        boolean isGpuInstance,
        boolean usesReservations,
        boolean mayBeUnlisted) {
    public static String infra(String cloud, String region, String zone) {
        return cloud + "/" + region + (zone.isEmpty() ? "" : "/" + zone);
    }
}
