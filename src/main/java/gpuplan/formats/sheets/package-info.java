/** Spreadsheets as cells of text, from workbooks or separated text, with the numbers and dates in them. */
@NullMarked
package gpuplan.formats.sheets;

import org.jspecify.annotations.NullMarked;
