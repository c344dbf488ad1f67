/** One workload on everything that is sold: what each would cost to finish, and how sure its capacity is. */
@NullMarked
package gpuplan.engine.compare;

import org.jspecify.annotations.NullMarked;
