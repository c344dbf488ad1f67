<%-- A line of text in the calendar, centred on y: its baseline is 3.1 pixels lower. --%>
@import static gpuplan.formats.finance.ApprovalCalendar.rounded
@param String style
@param double x
@param double y
@param String text
@if(!text.isEmpty())
  <text class="${style}" x="${rounded(x, 1)}" y="${rounded(y + 3.1, 1)}">${text}</text>
@endif
