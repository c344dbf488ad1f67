/** What the providers' own tools print: offers, reservations and prices. */
@NullMarked
package gpuplan.providers.listings;

import org.jspecify.annotations.NullMarked;
