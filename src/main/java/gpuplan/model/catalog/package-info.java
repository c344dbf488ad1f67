/** What the providers sell, and at what list prices. */
@NullMarked
package gpuplan.model.catalog;

import org.jspecify.annotations.NullMarked;
