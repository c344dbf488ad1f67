package gpuplan.ui.prices;

import static java.util.Objects.requireNonNull;

import gpuplan.model.catalog.CatalogExtract;
import gpuplan.model.catalog.TransferTier;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.ui.context.ImportRequest;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Screen;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Segments;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The pages of prices, one at a time. */
public final class PricesScreen implements Screen {
    private final TextField search = Nodes.named("search", Nodes.searchField("Search, such as H100 spot"));
    private final Map<Page, Region> pages = new EnumMap<>(Page.class);
    private final StackPane page = Nodes.grow(new StackPane());
    private final VBox view;

    private enum Page implements Keyword {
        CATALOG("Catalog"),
        COMMITMENTS("Commitments"),
        BEDROCK("Bedrock"),
        YOUR_TERMS("Your terms"),
        TRANSFER("Data transfer"),
        PAST("Past prices");

        private final String label;

        Page(String label) {
            this.label = label;
        }

        @Override
        public String label() {
            return label;
        }
    }

    public PricesScreen(PlanContext context) {
        CatalogPage catalog = new CatalogPage(context);
        search.textProperty().addListener((text, before, query) -> catalog.search(query));
        pages.put(Page.CATALOG, catalog);
        pages.put(Page.COMMITMENTS, new LongTermPages(context).commitments(search));
        pages.put(Page.BEDROCK, new LongTermPages(context).bedrock());
        pages.put(Page.YOUR_TERMS, Nodes.scroller(new YourTermsPage(context)));
        pages.put(Page.TRANSFER, transferTable(context));
        pages.put(Page.PAST, new KeptPricesPage(context));
        view = new VBox(
                Nodes.toolbar(
                        "Prices",
                        new Segments<>(List.of(Page.values()), Page::label, this::show),
                        Nodes.spacer(),
                        search,
                        Nodes.named(
                                "refresh-prices",
                                Nodes.button(
                                        Feather.REFRESH_CW,
                                        "Refresh prices…",
                                        () -> ImportRequest.send(page, ImportRequest.FRESH_PRICES)))),
                heldPrices(context),
                page);
        show(Page.CATALOG);
    }

    /** Says when the plan has list prices of its own, with the way back. */
    private static HBox heldPrices(PlanContext context) {
        Label words = Nodes.grow(Nodes.paragraph(""));
        HBox banner = Nodes.named("held-prices", Nodes.row(8, Nodes.icon(Feather.INFO), words));
        banner.getChildren()
                .add(Nodes.named(
                        "bundled-prices",
                        Nodes.button(
                                "Go back to the bundled prices…",
                                () -> ImportRequest.send(banner, ImportRequest.BUNDLED_PRICES),
                                "small")));
        context.draw(banner, () -> {
            CatalogExtract held = context.evaluation().plan().catalog();
            int count = held.rates().size()
                    + held.transfers().size()
                    + held.models().size();
            Nodes.show(banner, count > 0);
            words.setText("This plan holds " + Words.count(count, "list price")
                    + " that came from a refresh, an import or its file, in place of the bundled ones.");
        });
        return banner;
    }

    private void show(Page chosen) {
        page.getChildren().setAll(requireNonNull(pages.get(chosen)));
        Nodes.show(search, chosen == Page.CATALOG || chosen == Page.COMMITMENTS);
    }

    private static Region transferTable(PlanContext context) {
        FieldTable<TransferTier> table = FieldTable.readOnly(
                List.of(
                        Field.<TransferTier>derived("From", tier -> tier.from().label()),
                        Field.<TransferTier>derived(
                                        "To", tier -> tier.toOtherCloud() ? "Another cloud" : "Another region")
                                .width(144),
                        Field.<TransferTier>figure(
                                "Up to",
                                tier -> tier.upToGb() == null ? "No limit" : Words.number(tier.upToGb()) + " GB",
                                tier -> Optional.ofNullable(tier.upToGb())),
                        Field.<TransferTier>figure(
                                "Per GB",
                                tier -> tier.price() == null
                                        ? "No price"
                                        : Money.rateText(tier.price().dollars()),
                                tier -> Optional.ofNullable(tier.price()).map(Price::dollars)),
                        Field.<TransferTier>derived(
                                        "Evidence",
                                        tier -> tier.price() == null
                                                ? ""
                                                : tier.price().evidence())
                                .width(360)),
                tier -> tier,
                context.services().toasts());
        context.draw(
                table,
                () -> table.setSubjects(context.catalog().rules().clouds().stream()
                        .flatMap(provider -> Stream.of(true, false)
                                .flatMap(abroad -> context.catalog().transferTiers(provider, abroad).stream()))
                        .toList()));
        return new VBox(
                table,
                Nodes.paragraph(
                        "Each tier prices only the gigabytes that fall in it. Free allowances are ignored.",
                        "footnote"));
    }

    @Override
    public Region view() {
        return view;
    }

    @Override
    public void focus() {
        (search.isVisible() ? search : page).requestFocus();
    }
}
