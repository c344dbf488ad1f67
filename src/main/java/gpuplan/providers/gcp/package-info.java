/** All the code that is about Google Cloud. */
@NullMarked
package gpuplan.providers.gcp;

import org.jspecify.annotations.NullMarked;
