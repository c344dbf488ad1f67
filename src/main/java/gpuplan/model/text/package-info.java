/** How numbers, lengths and lists read in the product's sentences, the same in every locale. */
@NullMarked
package gpuplan.model.text;

import org.jspecify.annotations.NullMarked;
