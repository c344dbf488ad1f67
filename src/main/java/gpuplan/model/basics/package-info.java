/** What demand and supply have in common: each is an item, in a plan's period. */
@NullMarked
package gpuplan.model.basics;

import org.jspecify.annotations.NullMarked;
