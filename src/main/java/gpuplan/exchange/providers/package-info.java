/** What the providers' own tools print: offers, reservations and prices. */
@NullMarked
package gpuplan.exchange.providers;

import org.jspecify.annotations.NullMarked;
