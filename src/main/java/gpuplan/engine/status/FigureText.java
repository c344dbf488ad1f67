package gpuplan.engine.status;

import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Words the four headline amounts. */
record FigureText(PlanStatus status) {

    private Totals totals() {
        return status.evaluation().totals();
    }

    private String period() {
        return status.evaluation().plan().period().noun(status.evaluation().zone());
    }

    KeyFigure forecast() {
        Totals totals = totals();
        Total approved = status.figures().approved();
        Optional<Money> left = totals.budgetLeft();
        List<String> notes = new ArrayList<>();
        notes.add(left.map(this::againstBudget)
                .orElseGet(() -> approved == null
                        ? "No budget is set"
                        : against(totals.expensed().minus(approved), "approved")));
        if (totals.shortfall().signum() > 0) {
            notes.add("includes a shortfall of " + totals.shortfall().whole());
        }
        if (status.phase() != Phase.AFTER) {
            SimulationResult risk = status.risk();
            if (risk != null
                    && !risk.workloads().isEmpty()
                    && !totals.expensed().isUnknown()) {
                Total high = status.nineInTen().orElseThrow();
                notes.add(
                        high.known().equals(totals.expensed().known())
                                ? "9 in 10 at or under that"
                                : "9 in 10 under " + high.whole());
            }
            if (!totals.unplaced().equals(Total.ZERO)) {
                notes.add(
                        totals.unplaced().isUnknown()
                                ? "unplaced work is left out"
                                : "about " + totals.unplaced().whole() + " more is unplaced");
            }
        }
        return figure(
                "Forecast for the " + period(),
                totals.expensed(),
                notes,
                left.filter(rest -> rest.signum() < 0).isPresent());
    }

    /** Such as "at most $451,700 under budget". */
    String againstBudget(Money left) {
        return left.signum() < 0
                ? totals().hedgeOfExcess() + Money.ZERO.minus(left).whole() + " over budget"
                : totals().hedgeOfLeft() + left.whole() + " under budget";
    }

    /** Such as "$44,100 more than approved". */
    static String against(Total difference, String standard) {
        Money size = new Money(difference.known().dollars().abs());
        String about = difference.complete() ? "" : "about ";
        return size.dollars().compareTo(BigDecimal.ONE) < 0
                ? about + "as " + standard
                : about + size.whole() + (difference.known().signum() > 0 ? " more" : " less") + " than " + standard;
    }

    KeyFigure spent() {
        StatusAmounts figures = status.figures();
        Money spent = totals().spent();
        Total beyond = figures.beyondApproved();
        List<String> notes = new ArrayList<>();
        if (spent == null && status.spend().daysPast() == 0) {
            notes.add(
                    figures.unbought().isEmpty()
                            ? "Nothing is waiting to be bought"
                            : Words.count(figures.unbought().size(), "purchase") + beforeCredits());
            notes.add(
                    figures.approved() == null
                            ? "not yet approved"
                            : "the plan is " + against(totals().expensed().minus(figures.approved()), "approved"));
            return figure("Still to book", figures.toBook(), notes, false);
        }
        if (beyond != null) {
            notes.add(against(beyond, figures.approved() == null ? "planned" : "approved"));
        }
        boolean over = beyond != null && beyond.known().dollars().compareTo(BigDecimal.ONE) >= 0;
        if (spent == null) {
            notes.add("from the plan, with no bills yet");
            return figure("Planned so far", figures.soFar(), notes, over);
        }
        if (figures.unbilled().signum() > 0) {
            notes.add("about " + figures.unbilled().whole() + " more is not billed yet");
        }
        LocalDate through = figures.billsThrough();
        return figure(
                through == null ? "Spent" : "Spent through " + Days.text(through, status.today()),
                Total.of(spent),
                notes,
                over);
    }

    KeyFigure unavoidable() {
        Total free = status.figures().toDecide();
        Total later = status.figures().committedLater();
        List<String> notes = new ArrayList<>();

        notes.add(
                free.isUnknown()
                        ? (totals().mayFall() ? "without the drafts in doubt" : "what is left to decide is unknown")
                        : free.known().signum() == 0
                                ? (totals().committed().equals(Total.ZERO)
                                        ? "nothing is bought yet"
                                        : "nothing more can be saved")
                                : (free.complete() ? "" : "about ")
                                        + free.known().whole() + " is still yours to decide");
        boolean owedLater = later.known().signum() > 0;
        if (owedLater) {
            notes.add(later.whole() + " more is owed after it");
        }
        return figure(
                "Cannot be avoided" + (owedLater ? " in the " + period() : ""),
                totals().committed().minus(later),
                notes,
                false);
    }

    KeyFigure idleAhead() {
        StatusAmounts.Idle idle = status.figures().idle();
        if (status.phase() == Phase.AFTER) {
            return new KeyFigure(
                    "Paid idle",
                    totals().idle(),
                    Words.percent(totals().idleShare()) + " of the cost" + beforeCredits() + ", as planned",
                    false);
        }
        String note = idle.gpuHours().signum() > 0
                ? Words.count(idle.gpuHours().longValue(), "GPU-hour") + beforeCredits()
                : idle.cost().equals(Total.ZERO)
                        ? "Nothing that is paid for stands idle"
                        : "In commitments or throughput" + beforeCredits();
        return new KeyFigure("Paid idle ahead", idle.cost(), note, false);
    }

    /** For the two amounts that credits are not taken off. */
    private String beforeCredits() {
        return status.evaluation().hasCredits() ? ", before credits" : "";
    }

    private static KeyFigure figure(String title, Total amount, List<String> notes, boolean alarming) {
        return new KeyFigure(title, amount, Words.capitalized(String.join(" · ", notes)), alarming);
    }
}
