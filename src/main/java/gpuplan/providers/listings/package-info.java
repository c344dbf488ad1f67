/** What a provider's documents say, in terms that are the same for every provider. */
@NullMarked
package gpuplan.providers.listings;

import org.jspecify.annotations.NullMarked;
