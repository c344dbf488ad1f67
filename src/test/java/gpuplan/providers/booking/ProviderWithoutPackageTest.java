package gpuplan.providers.booking;

import static gpuplan.Fixtures.CATALOG;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.app.exports.FirstExport;
import gpuplan.engine.actions.Action;
import gpuplan.engine.actions.ActionKind;
import gpuplan.engine.actions.Actions;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.Rulebook;
import gpuplan.providers.Providers;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Azure's options and machines are handed to a provider that has no code of its own. */
class ProviderWithoutPackageTest {
    private static final Provider AZURE = CATALOG.rules().findProvider("azure").orElseThrow();
    private static final Provider NIMBUS = replacing(replacing(AZURE, "azure", "nimbus"), "Azure", "Nimbus");

    private final Evaluation evaluation =
            Evaluation.of(new PlanningInputs(EveryPurchase.plan(), catalog(), Fixtures.NOW));
    private final List<Action> actions = Actions.of(evaluation, Providers::toolsOf).stream()
            .filter(action -> action.subject().provider().equals(NIMBUS))
            .toList();

    private static Catalog catalog() {
        return new Catalog(
                new Rulebook(CATALOG.rules().options().stream()
                        .map(option -> replacing(option, AZURE, NIMBUS))
                        .toList()),
                CATALOG.machines().stream()
                        .map(machine -> replacing(machine, AZURE, NIMBUS))
                        .toList(),
                CATALOG.acceleratorNames().stream()
                        .map(name -> CATALOG.accelerator(name).orElseThrow())
                        .toList(),
                CATALOG.listings(),
                List.of(),
                Map.of(),
                CATALOG.spot(),
                CATALOG.longTerm());
    }

    @SuppressWarnings("unchecked")
    private static <R extends Record> R replacing(R original, Object old, Object replacement) {
        RecordComponent[] components = original.getClass().getRecordComponents();
        try {
            Object[] values = new Object[components.length];
            for (int index = 0; index < values.length; index++) {
                Object value = components[index].getAccessor().invoke(original);
                values[index] = old.equals(value) ? replacement : value;
            }
            return (R) original.getClass()
                    .getConstructor(
                            Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
                    .newInstance(values);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("A record has a canonical constructor.", impossible);
        }
    }

    @Test
    void itHasActionsButNoCommands() {
        assertThat(actions)
                .extracting(Action::kind)
                .contains(ActionKind.BOOK, ActionKind.BUDGET_ALERT, ActionKind.RELEASE);
        assertThat(actions)
                .allMatch(action -> Commands.of(evaluation.inputs(), action).isEmpty());
    }

    @Test
    void itsQuotasAreCountedInGpus() {
        assertThat(actions)
                .filteredOn(action -> action.kind() == ActionKind.REQUEST_QUOTA)
                .extracting(Action::title)
                .isNotEmpty()
                .allMatch(title ->
                        title.matches("Check or request Nimbus quota: \\d+ GPUs? of (spot )?[A-Z]\\S+ in \\w+"));
    }

    @Test
    void theExportsNameItsActionsAndBuyNothingFromIt() {
        assertThat(Commands.write(evaluation))
                .contains("Set a budget alert at Nimbus")
                .doesNotContainPattern("(?m)^(# )?az ");
        assertThat(FirstExport.terraform(evaluation))
                .contains("Nimbus Capacity reservation")
                .doesNotContain("resource \"azurerm");
        assertThat(SkyPilot.write(evaluation)).doesNotContain("infra: \"nimbus", "infra: \"azure");
    }
}
