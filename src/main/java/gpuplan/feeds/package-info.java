/** Fetches prices from the providers' public feeds, on request only. */
@NullMarked
package gpuplan.feeds;

import org.jspecify.annotations.NullMarked;
