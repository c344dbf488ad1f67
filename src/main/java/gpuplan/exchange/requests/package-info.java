/** Workload requests, from spreadsheets as people keep them. */
@NullMarked
package gpuplan.exchange.requests;

import org.jspecify.annotations.NullMarked;
