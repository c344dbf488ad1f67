/** Workload requests, from spreadsheets as people keep them. */
@NullMarked
package gpuplan.formats.requests;

import org.jspecify.annotations.NullMarked;
