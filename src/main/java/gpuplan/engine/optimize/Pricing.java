package gpuplan.engine.optimize;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes lots: works out what some pieces cost, what they take of each resource, and what they charge to each budget. */
final class Pricing {
    /** Among equal costs, one lot fewer counts for as much as finishing this many hours sooner. It is a fifth of a cent. */
    private static final long WEIGHT_OF_A_LOT = 2000;

    private static final long PARTS_OF_A_NODE = 1_000_000;

    private final Layout layout;

    Pricing(Layout layout) {
        this.layout = layout;
    }

    /** Null if nothing on sale holds them. */
    @Nullable
    Lot covering(Site site, List<Piece> pieces) {
        Piece only = pieces.get(0);
        Shape shape = site.isPurchase()
                ? Shape.covering(site, pieces)
                : new Shape(site.nodesFor(only.gpus()), only.start(), only.end());
        return shape == null ? null : of(site, shape, pieces);
    }

    Lot of(Site site, Shape shape, List<Piece> pieces) {
        List<Lot.Claim> claims = claims(site, shape, pieces);
        double cost = 0;
        if (site.kind() != Site.Kind.ROOM) {
            double nodes = shape.nodes()
                    * (site.kind() == Site.Kind.RUN ? pieces.get(0).route().billedShare() : 1);
            long billed = Math.max(
                    shape.end() - shape.start(), site.option().leastBilled().toSeconds());
            cost = Math.rint(100 * site.rate() * (nodes * billed - covered(site, shape, nodes, claims)) / Span.HOUR)
                    / 100;
        }
        double expected = cost * (1 + pieces.get(0).route().lossShare());
        double weighed = expected;
        long ties = WEIGHT_OF_A_LOT;
        for (Piece piece : pieces) {
            Job job = piece.job();
            weighed += piece.transfer()
                    + (!piece.first() ? job.restartCost : job.isAtHome(site, piece.start()) ? 0 : job.moveCost);
            ties += site.preference() + Math.max(0, piece.end() - job.dates.start()) / Span.HOUR;
        }
        return new Lot(
                site, shape, pieces, claims, charges(site, shape, pieces, expected), Lot.weightOf(weighed) + ties);
    }

    private static List<Lot.Claim> claims(Site site, Shape shape, List<Piece> pieces) {
        List<Lot.Claim> claims = new ArrayList<>(2);
        long end = site.kind() == Site.Kind.RUN ? pieces.get(0).held() : shape.end();
        for (Site.Draw ceiling : site.ceilings()) {
            claims.add(new Lot.Claim(ceiling.resource(), shape.start(), end, ceiling.perNode() * shape.nodes()));
        }
        Site.Room room = site.room();
        if (room != null) {
            boolean extension = site.kind() == Site.Kind.EXTENSION;
            for (Piece piece : pieces) {
                long until = extension ? Math.min(piece.held(), room.usableEnd()) : piece.held();
                if (piece.start() < until) {
                    claims.add(new Lot.Claim(room.resource(), piece.start(), until, piece.gpus()));
                }
            }
            if (extension) {
                claims.add(new Lot.Claim(room.extension(), 0, 1, 1));
            }
        }
        return claims;
    }

    /** Claims what commitments still have to spare, and gives the node-seconds that this covers. */
    private double covered(Site site, Shape shape, double nodes, List<Lot.Claim> claims) {
        if (site.credits().isEmpty()) {
            return 0;
        }
        Profile uncovered = new Profile(Math.round(nodes * PARTS_OF_A_NODE));
        double nodeSeconds = 0;
        for (Site.Draw credit : site.credits()) {
            for (Profile.Level spare : layout.free(credit.resource()).levelsIn(shape.start(), shape.end())) {
                for (Profile.Level wanted : uncovered.levelsIn(spare.start(), spare.end())) {
                    long taken = Math.min(
                            spare.free(), Math.round((double) wanted.free() / PARTS_OF_A_NODE * credit.perNode()));
                    if (taken > 0) {
                        double share = (double) taken / credit.perNode();
                        claims.add(new Lot.Claim(credit.resource(), wanted.start(), wanted.end(), taken));
                        uncovered.add(wanted.start(), wanted.end(), -Math.round(share * PARTS_OF_A_NODE));
                        nodeSeconds += share * (wanted.end() - wanted.start());
                    }
                }
            }
        }
        return nodeSeconds;
    }

    /** Used hours go to the work's cost center, and the rest to the reservation's, which for a draft is that of its first work. */
    private double[] charges(Site site, Shape shape, List<Piece> pieces, double cost) {
        double[] charges = new double[layout.problem.budgets().size()];
        if (charges.length == 0) {
            return charges;
        }
        Span period = site.period();
        double inPeriod = cost * period.overlap(shape.start(), shape.end()) / Math.max(1, shape.end() - shape.start());
        int owner = site.room() != null ? site.room().budget() : pieces.get(0).job().budget;
        charge(charges, owner, inPeriod);
        for (Piece piece : pieces) {
            double used = site.kind() == Site.Kind.RUN
                    ? 0
                    : site.rate()
                            * piece.gpus()
                            / site.machine().gpus()
                            * period.overlap(piece.start(), piece.end())
                            / Span.HOUR;
            charge(charges, owner, -used);
            charge(
                    charges,
                    piece.job().budget,
                    used + piece.transfer() * period.overlap(piece.start(), piece.start() + 1));
        }
        return charges;
    }

    private static void charge(double[] charges, int costCenter, double dollars) {
        charges[Budget.WHOLE_PLAN] += dollars;
        if (costCenter != Budget.NONE) {
            charges[costCenter] += dollars;
        }
    }
}
