package gpuplan;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.providers.Providers;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("gpuplan");
    private static final List<String> LAYERS =
            List.of("launch", "ui", "cli", "app", "feeds", "store", "providers", "formats", "engine", "model");
    private static final List<String> ENGINE_ORDER = List.of(
            "findings",
            "sizing",
            "schedule",
            "pricing",
            "accounts",
            "matching",
            "billing",
            "commitments",
            "eligibility",
            "odds",
            "offers",
            "fallback",
            "checks",
            "evaluation",
            "risk",
            "reschedule",
            "compare",
            "advice",
            "usage",
            "quote",
            "optimize",
            "frontier",
            "fit",
            "scenario",
            "versions",
            "variance",
            "rollover",
            "finance",
            "actions",
            "status");
    private static final List<String> SHARED_BY_SCREENS =
            List.of("controls", "forms", "context", "editors", "offers", "quote");

    @Test
    void everyClassIsInALayer() {
        classes().should().resideInAnyPackage(packages("gpuplan.", LAYERS)).check(PRODUCT);
        classes()
                .that()
                .resideInAPackage("gpuplan.engine..")
                .should()
                .resideInAnyPackage(packages("gpuplan.engine.", ENGINE_ORDER))
                .check(PRODUCT);
    }

    @ParameterizedTest
    @CsvSource({
        "ui, app providers formats engine model",
        "cli, app providers formats engine model",
        "app, feeds store providers formats engine model",
        "feeds, providers formats model",
        "store, formats model",
        "providers, formats engine model",
        "formats, engine model",
        "engine, model"
    })
    void importsRunOneWay(String layer, String mayUse) {
        List<String> forbidden = LAYERS.stream()
                .filter(other -> !other.equals(layer) && !mayUse.contains(other))
                .toList();
        noClasses()
                .that()
                .resideInAPackage("gpuplan." + layer + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("gpuplan.", forbidden))
                .check(PRODUCT);
    }

    @Test
    void theModelNeedsOnlyTheJdkAndTheRecurrenceLibrary() {
        classes()
                .that()
                .resideInAPackage("gpuplan.model..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "gpuplan.model..", "java..", "biweekly..", "org.jspecify..", "io.soabase.recordbuilder..")
                .check(PRODUCT);
    }

    @Test
    void eachEnginePackageUsesOnlyThoseBeforeIt() {
        for (int index = 0; index < ENGINE_ORDER.size() - 1; index++) {
            noClasses()
                    .that()
                    .resideInAPackage("gpuplan.engine." + ENGINE_ORDER.get(index) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(
                            packages("gpuplan.engine.", ENGINE_ORDER.subList(index + 1, ENGINE_ORDER.size())))
                    .check(PRODUCT);
        }
    }

    @Test
    void aScreenKnowsNeitherTheShellNorAnotherScreen() {
        slices().matching("gpuplan.ui.(*)..")
                .that(DescribedPredicate.describe(
                        "are screens",
                        slice -> !slice.getNamePart(1).equals("shell")
                                && !SHARED_BY_SCREENS.contains(slice.getNamePart(1))))
                .should()
                .notDependOnEachOther()
                .check(PRODUCT);
        noClasses()
                .that()
                .resideOutsideOfPackages("gpuplan.ui.shell..", "gpuplan.launch..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("gpuplan.ui.shell..")
                .check(PRODUCT);
    }

    @Test
    void javaFxStaysOutOfTheCoreAndTheCalendarsGeometry() {
        noClasses()
                .that()
                .resideOutsideOfPackages("gpuplan.ui..", "gpuplan.launch..")
                .or()
                .resideInAnyPackage("..calendar.geometry..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(PRODUCT);
    }

    @Test
    void noPackageHasMoreThanThirtyClasses() {
        Map<String, Long> sizes = PRODUCT.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting()));
        assertThat(sizes).allSatisfy((name, size) -> assertThat(size).as(name).isLessThanOrEqualTo(30));
    }

    @Test
    void aViewModelHoldsNoControls() {
        noClasses()
                .that()
                .haveNameMatching(".*ViewModel(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx.scene..", "javafx.stage..", "org.controlsfx..", "gpuplan.ui.controls..")
                .check(PRODUCT);
    }

    @Test
    void theEngineAsksTheRequirementWhatKindOfDemandItHas() {
        noClasses()
                .that()
                .resideInAnyPackage("gpuplan.engine..", "gpuplan.providers..")
                .should()
                .callMethod(Workload.class, "hours")
                .orShould()
                .callMethod(WorkKind.class, "isAmountOfWork")
                .check(PRODUCT);
    }

    @Test
    void aProvidersCodeIsReachedOnlyThroughTheListOfProviders() {
        for (String provider : List.of("aws", "gcp", "azure")) {
            String own = "gpuplan.providers." + provider + "..";
            noClasses()
                    .that()
                    .resideOutsideOfPackage(own)
                    .and()
                    .doNotBelongToAnyOf(Providers.class)
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(own)
                    .check(PRODUCT);
        }
    }

    @Test
    void timeComesFromTheInjectedClock() {
        noClasses()
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(LocalDate.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(PRODUCT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("gpuplan.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    private static String[] packages(String prefix, List<String> names) {
        return names.stream().map(name -> prefix + name + "..").toArray(String[]::new);
    }
}
