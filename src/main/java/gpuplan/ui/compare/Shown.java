package gpuplan.ui.compare;

import gpuplan.engine.compare.Comparison;
import gpuplan.engine.compare.Matrix;
import gpuplan.engine.offers.Offer;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A comparison as the screen presents it: the rows that pass the filters, in the chosen unit. */
record Shown(Comparison comparison, List<Offer> rows, Unit unit) {
    Matrix matrix() {
        return new Matrix(rows, now());
    }

    Instant now() {
        return comparison.inputs().now();
    }

    List<Offer> idle() {
        return rows.stream()
                .filter(row -> row.idleIn() != null && row.isEligible())
                .toList();
    }

    /** A purchase's distinction, if it has one. Beside cheaper idle time it is only the cheapest to buy. */
    Optional<String> markOf(Offer offer) {
        Matrix matrix = matrix();
        if (matrix.cheapest().filter(offer::equals).isPresent()) {
            return Optional.of(idle().isEmpty() ? "Cheapest" : "Cheapest to buy");
        }
        return matrix.cheapestGuaranteed().filter(offer::equals).map(safest -> "Cheapest guaranteed");
    }

    /** What is selected until the user picks something. */
    Optional<Offer> likeliest() {
        return idle().stream()
                .findFirst()
                .or(matrix()::cheapestGuaranteed)
                .or(matrix()::cheapest)
                .or(() -> rows.stream().min(Matrix.NEAREST_TO_WORKING));
    }
}
