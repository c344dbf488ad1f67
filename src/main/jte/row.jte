<%-- A row of a table. A row that sums others has only a name, and leaves its other columns of words empty. --%>
@param gpuplan.formats.finance.ApprovalPage.Line line
@param int wordColumns
<tr>
  @for(int column = 0; column < wordColumns; column++)
    <td>${column < line.words().size() ? line.words().get(column) : ""}</td>
  @endfor
  @for(var amount : line.amounts())
    <td class="amount">${amount.exact()}</td>
  @endfor
</tr>
