/** Finds the code about a provider, and reads the documents that any provider's tool prints. */
@NullMarked
package gpuplan.providers;

import org.jspecify.annotations.NullMarked;
