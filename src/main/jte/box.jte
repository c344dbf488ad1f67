<%-- A rectangle of the calendar, in pixels. Its style is a class of the style sheet. --%>
@import static gpuplan.formats.finance.ApprovalCalendar.rounded
@param String style
@param double x
@param double y
@param double width
@param double height
<rect class="${style}" x="${rounded(x, 1)}" y="${rounded(y, 2)}" width="${rounded(width, 1)}" height="${rounded(height, 2)}"/>
