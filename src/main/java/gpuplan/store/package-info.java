/** The SQLite store: each plan's numbered revisions and baselines, the backups, and the user's preferences. */
@NullMarked
package gpuplan.store;

import org.jspecify.annotations.NullMarked;
