package gpuplan.exchange.imports;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.sizing.Situation;
import gpuplan.exchange.BadInputException;
import gpuplan.exchange.Preview;
import gpuplan.exchange.providers.Found;
import gpuplan.exchange.providers.HeldLists;
import gpuplan.exchange.providers.OfferImport;
import gpuplan.exchange.providers.PriceImport;
import gpuplan.exchange.requests.RequestImport;
import gpuplan.exchange.requests.RequestSheet;
import gpuplan.model.catalog.ListRate;
import gpuplan.model.plan.Limits;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Moment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that was handed over to be put into a plan, with the choices that it is read by. */
public sealed interface Import {
    Preview preview(Situation situation);

    /** Several files must be of one kind, as the pages of one answer are. Throws {@link BadInputException} for anything that cannot be read. */
    static Import ofFiles(List<Path> files, Situation situation) {
        return Recognition.ofFiles(files, situation);
    }

    static Import ofText(String name, String text, Situation situation) {
        return Recognition.ofText(name, text, situation);
    }

    /** By its first lines alone. A file that cannot be read counts as one, so that opening it tells why. */
    static boolean looksLikeAPlan(Path file) {
        return Recognition.looksLikeAPlan(file);
    }

    /** {@code tabs} are a workbook's sheets that hold a table, by name, and {@code tab} is the one that is read. */
    record Requests(RequestSheet sheet, String tab, Map<String, RequestSheet> tabs) implements Import {
        public Requests with(RequestSheet corrected) {
            return new Requests(corrected, tab, tabs);
        }

        public Requests turnedTo(String other) {
            return new Requests(requireNonNull(tabs.get(other)), other, tabs);
        }

        @Override
        public Preview preview(Situation situation) {
            List<String> others = tabs.keySet().stream()
                    .filter(name -> !name.equals(tab))
                    .map(Words::quoted)
                    .toList();
            return RequestImport.preview(
                    sheet,
                    others.isEmpty()
                            ? ""
                            : "This is the sheet " + Words.quoted(tab) + ". Not read: " + Words.list(others, "and")
                                    + ".",
                    situation);
        }
    }

    /** The way back from imported prices to the catalog's own. */
    record BundledPrices() implements Import {
        @Override
        public Preview preview(Situation situation) {
            return PriceImport.undone(situation);
        }
    }

    record Offers(OfferImport offers) implements Import {
        @Override
        public Preview preview(Situation situation) {
            return offers.preview(situation);
        }
    }

    /** {@code changedOn} is when the changes that a listing does not date took effect; null for the moment of the import. */
    record Holdings(HeldLists found, String note, @Nullable Moment changedOn) implements Import {
        public Holdings(HeldLists found, String note) {
            this(found, note, null);
        }

        public Holdings changedOn(@Nullable Moment date) {
            return new Holdings(found, note, date);
        }

        /** Whether it has a change whose date matters. */
        public boolean needsADate(Situation situation) {
            return !changedOn(null)
                    .preview(situation)
                    .result()
                    .equals(changedOn(Moment.of(situation.now().minus(Limits.LONGEST_WINDOW)))
                            .preview(situation)
                            .result());
        }

        @Override
        public Preview preview(Situation situation) {
            return found.preview(note, changedOn, situation);
        }
    }

    record Rates(Found<ListRate> found, String note) implements Import {
        @Override
        public Preview preview(Situation situation) {
            return PriceImport.preview(found, note, situation);
        }
    }

    /** Another version of the plan, which takes its place. */
    record PlanCopy(Plan plan) implements Import {
        @Override
        public Preview preview(Situation situation) {
            return CopyImport.preview(plan, situation);
        }
    }
}
