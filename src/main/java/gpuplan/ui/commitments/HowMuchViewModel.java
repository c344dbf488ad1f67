package gpuplan.ui.commitments;

import static java.util.Objects.requireNonNull;

import gpuplan.app.edits.EditResult;
import gpuplan.app.offers.HowMuchToCommit;
import gpuplan.engine.commitments.CommitCurve;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The commitment that is being looked at, and the size chosen for it. */
final class HowMuchViewModel {
    private @Nullable CommitCurve curve;

    /** In nodes or dollars an hour; null for the size with the lowest cost. */
    private @Nullable BigDecimal ownSize;

    /** Says whether the curve is of another commitment than the last, which then starts at its best size. */
    boolean show(CommitCurve fresh) {
        boolean other = curve == null
                || !curve.commitment().stated().equals(fresh.commitment().stated());
        curve = fresh;
        ownSize = other ? null : ownSize;
        return other;
    }

    CommitCurve curve() {
        return requireNonNull(curve);
    }

    boolean countsNodes() {
        return curve != null && curve.commitment().terms().countsNodes();
    }

    void choose(@Nullable BigDecimal size) {
        ownSize = size;
    }

    /** Chooses the nearest whole node, or whole cent an hour. */
    void chooseNear(double size) {
        choose(BigDecimal.valueOf(size).setScale(countsNodes() ? 0 : 2, RoundingMode.HALF_UP));
    }

    boolean hasOwnSize() {
        return ownSize != null;
    }

    /** The figures at the chosen size; empty while a rate is missing. */
    Optional<CommitCurve.Point> point() {
        return Optional.ofNullable(curve)
                .filter(CommitCurve::isPriced)
                .map(priced -> ownSize == null ? priced.best() : priced.at(ownSize));
    }

    /** Such as "Saves $178,396". */
    String verdict() {
        CommitCurve.Point point = point().orElse(null);
        if (point == null || point.size().signum() == 0) {
            return point == null ? "Needs a rate" : "Commit nothing";
        }
        Money saving = curve().saving(point);
        return saving.signum() < 0 ? "Loses " + Money.ZERO.minus(saving).whole() : "Saves " + saving.whole();
    }

    /** The change that adds the commitment at the chosen size; empty if there is nothing to add. */
    Optional<EditResult.Change> addition(Plan plan) {
        return point().filter(point -> point.size().signum() > 0)
                .map(point -> HowMuchToCommit.add(plan, curve(), point.size()));
    }
}
