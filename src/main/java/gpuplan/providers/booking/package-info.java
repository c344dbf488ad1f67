/** What the providers' own tools accept: commands, Terraform, Kueue objects, SkyPilot tasks, and reminders. */
@NullMarked
package gpuplan.providers.booking;

import org.jspecify.annotations.NullMarked;
