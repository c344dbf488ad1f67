/** The ways to say yes to one request: idle time, making room, buying, or later. */
@NullMarked
package gpuplan.engine.fit;

import org.jspecify.annotations.NullMarked;
