package gpuplan.engine.optimize;

import java.util.ArrayList;
import java.util.List;

/** One purchase with the pieces that are packed into it, or one piece that needs none. Each is equal only to itself. */
final class Lot {
    static final double WEIGHT_OF_A_DOLLAR = 1e6;

    final Site site;
    final Shape shape;
    final List<Piece> pieces;
    final List<Claim> claims;

    /** Dollars that it adds to the period's expense, under each budget. */
    final double[] charges;

    /** What is minimised: its cost, its expected losses, and the little that breaks ties. */
    final long weight;

    record Claim(int resource, long start, long end, long amount) {}

    Lot(Site site, Shape shape, List<Piece> pieces, List<Claim> claims, double[] charges, long weight) {
        this.site = site;
        this.shape = shape;
        this.pieces = pieces;
        this.claims = claims;
        this.charges = charges;
        this.weight = weight;
    }

    List<Piece> piecesAnd(Piece piece) {
        List<Piece> more = new ArrayList<>(pieces);
        more.add(piece);
        return more;
    }

    static long weightOf(double dollars) {
        return Math.round(dollars * WEIGHT_OF_A_DOLLAR);
    }
}
