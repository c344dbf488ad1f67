package gpuplan.ui.settings;

import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.edit.Edit;
import gpuplan.model.plan.Plan;
import gpuplan.ui.settings.SettingsViewModel.Budget;
import gpuplan.ui.settings.SettingsViewModel.NewCost;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SettingsViewModelTest {
    private static final Optional<BigDecimal> THOUSAND = Optional.of(new BigDecimal("1000"));

    @Test
    void aTimeZoneIsFoundByItsCityInAnyCase() {
        assertThat(SettingsViewModel.zoneNamed("new york")).isEqualTo(ZoneId.of("America/New_York"));
        assertThatThrownBy(() -> SettingsViewModel.zoneNamed("Europe/Berln")).hasMessageContaining("Europe/Berlin");
    }

    @Test
    void aCostCenterHasOneBudget() {
        Edit add = SettingsViewModel.add(new Budget("Research", THOUSAND));
        Plan once = add.applyTo(plan());
        assertThat(once.budgets()).containsOnlyKeys("Research");
        assertThatThrownBy(() -> add.applyTo(once)).hasMessage("Research already has a budget.");
        assertThatThrownBy(() -> SettingsViewModel.add(new Budget("Sales", Optional.empty()))
                        .applyTo(once))
                .hasMessageContaining("and an amount");
    }

    @Test
    void aMonthlyCostIsExpensedToItsCostCenterInEachMonth() {
        Evaluation evaluation = evaluate(SettingsViewModel.add(new NewCost("Storage", THOUSAND, "Research"))
                .applyTo(plan()));
        assertThat(new SettingsViewModel(() -> evaluation)
                        .expensed(new Budget("Research", THOUSAND))
                        .exact())
                .isEqualTo("$3,000.00");
        assertThatThrownBy(() -> SettingsViewModel.add(new NewCost(" ", THOUSAND, "")))
                .hasMessageContaining("needs a name");
    }
}
