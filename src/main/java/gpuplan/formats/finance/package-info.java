/** The documents that go to finance: the workbook and the summary for the approver. */
@NullMarked
package gpuplan.formats.finance;

import org.jspecify.annotations.NullMarked;
