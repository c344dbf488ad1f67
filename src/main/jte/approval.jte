<%-- The summary for the approver. It is well-formed XML as well as HTML. Its style sheet is assets/styles/approval.css. --%>
@import gpuplan.formats.finance.ApprovalPage
@import gpuplan.formats.finance.Report
@param ApprovalPage page
@param Report report
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
<title>${report.plan().name()}: summary for approval</title>
<style>
$unsafe{page.styleSheet()}
</style>
</head>
<body>
!{var calendar = page.calendar(); var strips = page.strips();}
<main style="--print-scale: ${page.printScale(calendar, strips)}">
  <h1>${report.plan().name()}</h1>
  <p class="muted">${page.subtitle()}</p>
  @if(!report.actualOrPlanned().isEmpty())
    <p class="actual">${report.actualOrPlanned()}</p>
  @endif
  @if(!report.caveat().isEmpty())
    <p class="caveat">${report.caveat()}</p>
  @endif

  <dl class="${page.hasLongHeadline() ? "tiles long" : "tiles"}">
    @for(var figure : report.headlineFigures())
      <div class="${figure.name().equals(Report.NON_REFUNDABLE_ONCE_BOOKED) ? "key" : ""}">
        <dt>${figure.name()}</dt>
        <dd class="amount">${figure.amount().exact()}</dd>
        @if(!figure.aside().isEmpty())
          <dd class="credit">${figure.aside()}</dd>
        @endif
        <dd class="muted">${figure.meaning()}</dd>
      </div>
    @endfor
  </dl>
  <dl class="facts">
    !{var budget = page.budget();}
    <div class="${budget.exceeded() ? "over" : ""}">
      <dt>${budget.name()}</dt>
      <dd class="amount">${budget.amount()}</dd>
    </div>
    @for(var figure : report.furtherFigures())
      <div class="">
        <dt>${figure.name()}</dt>
        <dd class="amount">${figure.amount().exact()}</dd>
        @if(!figure.aside().isEmpty())
          <dd class="credit">${figure.aside()}</dd>
        @endif
      </div>
    @endfor
  </dl>
  @if(!page.lockedLater().isEmpty())
    <p class="line">${page.lockedLater()}</p>
  @endif
  !{var sinceBaseline = page.sinceBaseline();}
  @if(sinceBaseline.isPresent())
    <p class="line">${sinceBaseline.get()}</p>
  @endif
  @for(var strip : strips)
    <section class="strip">
      <header>
        <h2>${strip.title()}</h2>
        <p>${strip.note()}</p>
      </header>
      @for(var fact : strip.facts())
        <dl class="${fact.alarming() ? "over" : null}">
          <dt>${fact.name()}</dt>
          <dd class="amount">${fact.amount()}</dd>
          <dd>${fact.aside()}</dd>
        </dl>
      @endfor
      @for(var line : strip.lines())
        <p class="remark">${line}</p>
      @endfor
    </section>
  @endfor

  <div class="heading">
    <h2>Calendar</h2>
    <p class="legend">
      <i class="booked"></i>Booked <i class="draft"></i>Draft or quote <i class="work"></i>Work, as high as its GPUs
      <i class="tick"></i>Recurring job <i class="today"></i>Today
    </p>
  </div>
  @template.calendar(calendar, report.plan().period().in(report.plan().timeZone()), report.evaluation().inputs().now())

  <div class="pair">
    @template.table(table = page.byMonth())
    @template.table(table = page.byGroup())
  </div>
  !{var purchases = page.purchases();}
  @if(purchases.lines().isEmpty())
    <h2>${purchases.title()}</h2>
    <p class="muted">Nothing: the plan reserves no capacity and makes no commitment.</p>
  @else
    @template.table(table = purchases)
  @endif

  !{var deals = page.deals();}
  @if(!deals.isEmpty())
    <section>
      <h2>${page.dealsHeading()}</h2>
      <table class="deals">
        <tbody>
          @for(var deal : deals)
            <tr>
              <td>${deal.title()}</td>
              <td>${deal.terms()}</td>
              <td class="${deal.losesMoney() ? "loss" : null}">${deal.outlook()}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </section>
  @endif

  <h2>${page.problemsHeading()}</h2>
  @for(var problem : page.firstProblems())
    <p class="problem ${problem.severity().id()}">${problem.severity().label()}: ${problem.message()}</p>
  @endfor
  <p class="sign"><span>Approved by</span><span>Signature</span><span>Date</span></p>
  <footer class="muted">
    A forecast: but for the risk figures, it assumes that every draft is granted and every run takes its planned hours.
    ${page.priceDates()}
    ${page.estimatedPrices()}
    ${page.endedPrices()}
  </footer>
</main>
</body>
</html>
