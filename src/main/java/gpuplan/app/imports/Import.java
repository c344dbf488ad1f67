package gpuplan.app.imports;

import static java.util.Objects.requireNonNull;

import gpuplan.app.listings.HeldImport;
import gpuplan.app.listings.OfferImport;
import gpuplan.app.listings.PriceImport;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.formats.Preview;
import gpuplan.formats.requests.RequestSheet;
import gpuplan.model.catalog.ListRate;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Moment;
import gpuplan.model.validation.Limits;
import gpuplan.providers.listings.HeldLists;
import gpuplan.providers.listings.ParseResult;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that was handed over to be put into a plan, with the choices that it is read by. */
public sealed interface Import {
    Preview preview(PlanningInputs inputs);

    /** Several files must be pages of one answer. Throws {@link BadInputException} for what cannot be read. */
    static Import ofFiles(List<Path> files, PlanningInputs inputs) {
        return Recognition.ofFiles(files, inputs);
    }

    static Import ofText(String name, String text, PlanningInputs inputs) {
        return Recognition.ofText(name, text, inputs);
    }

    /** Judges by the first lines. An unreadable file counts as a plan, so that opening it tells the user why. */
    static boolean looksLikeAPlan(Path file) {
        return Recognition.looksLikeAPlan(file);
    }

    /** {@code tabs} are a workbook's sheets that hold a table, by name, and {@code tab} is the one that is read. */
    record Requests(RequestSheet sheet, String tab, Map<String, RequestSheet> tabs) implements Import {
        public Requests with(RequestSheet corrected) {
            return new Requests(corrected, tab, tabs);
        }

        /** The sheet that is left keeps its corrections, in case the user comes back, but not its answers. */
        public Requests turnedTo(String other) {
            Map<String, RequestSheet> kept = new LinkedHashMap<>(tabs);
            kept.put(tab, sheet.withDates(null).withAccelerator(""));
            return new Requests(requireNonNull(kept.get(other)), other, kept);
        }

        /** A sentence that names the workbook's other sheets; "" if there are none. */
        public String otherTabs() {
            List<String> others = tabs.keySet().stream()
                    .filter(name -> !name.equals(tab))
                    .map(Words::quoted)
                    .toList();
            return others.isEmpty()
                    ? ""
                    : "This is the sheet " + Words.quoted(tab) + ". Not read: " + Words.list(others, "and") + ".";
        }

        @Override
        public Preview preview(PlanningInputs inputs) {
            return new RequestImport(sheet, inputs).preview(otherTabs());
        }
    }

    /** The way back from imported prices to the catalog's own. */
    record BundledPrices() implements Import {
        @Override
        public Preview preview(PlanningInputs inputs) {
            return PriceImport.undone(inputs);
        }
    }

    record Offers(OfferImport offers) implements Import {
        @Override
        public Preview preview(PlanningInputs inputs) {
            return offers.preview(inputs);
        }
    }

    /** A provider's list of purchases. Its undated changes took effect at {@code changedOn}, or else now. */
    record Purchases(HeldLists found, String note, @Nullable Moment changedOn) implements Import {

        public Purchases changedOn(@Nullable Moment date) {
            return new Purchases(found, note, date);
        }

        /** Whether the listing has a change whose effect depends on its date. */
        public boolean needsADate(PlanningInputs inputs) {
            return !changedOn(null)
                    .preview(inputs)
                    .result()
                    .equals(changedOn(Moment.of(inputs.now().minus(Limits.LONGEST_WINDOW)))
                            .preview(inputs)
                            .result());
        }

        @Override
        public Preview preview(PlanningInputs inputs) {
            return HeldImport.preview(found, note, changedOn, inputs);
        }
    }

    record Rates(ParseResult<ListRate> found, String note) implements Import {
        @Override
        public Preview preview(PlanningInputs inputs) {
            return PriceImport.preview(found, note, inputs);
        }
    }

    /** Another version of the plan, which takes its place. */
    record PlanCopy(Plan plan) implements Import {
        @Override
        public Preview preview(PlanningInputs inputs) {
            return CopyImport.preview(plan, inputs);
        }
    }
}
