/** Brings a plan into line with what a provider lists: offers, reservations, commitments and prices. */
@NullMarked
package gpuplan.app.listings;

import org.jspecify.annotations.NullMarked;
