<%-- A table of the approver's page: columns of words, then columns of amounts, over a row of totals. --%>
@param gpuplan.formats.finance.ApprovalPage.Table table
<section>
  <h2>${table.title()}</h2>
  <table class="${table.wordColumns().size() > 1 ? "wide" : null}">
    <thead>
      <tr>
        @for(String name : table.wordColumns())
          <th>${name}</th>
        @endfor
        @for(String name : table.amountColumns())
          <th class="amount">${name}</th>
        @endfor
      </tr>
    </thead>
    <tbody>
      @for(var line : table.lines())
        @template.row(line = line, wordColumns = table.wordColumns().size())
      @endfor
    </tbody>
    <tfoot>
      @template.row(line = table.total(), wordColumns = table.wordColumns().size())
    </tfoot>
  </table>
</section>
