/** What the providers' own tools accept: commands, Terraform, Kueue objects, SkyPilot tasks, and reminders. */
@NullMarked
package gpuplan.exchange.booking;

import org.jspecify.annotations.NullMarked;
