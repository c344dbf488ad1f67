/** The SQLite store: each plan's numbered revisions, and the user's preferences. */
@NullMarked
package gpuplan.store;

import org.jspecify.annotations.NullMarked;
