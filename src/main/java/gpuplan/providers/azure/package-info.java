/** All the code that is about Azure. */
@NullMarked
package gpuplan.providers.azure;

import org.jspecify.annotations.NullMarked;
