/** What a provider's package implements, and what it writes commands and Terraform with. */
@NullMarked
package gpuplan.providers.tools;

import org.jspecify.annotations.NullMarked;
