package gpuplan.model.scenario;

import gpuplan.model.validation.Require;
import java.math.BigDecimal;

/** The user's own odds, from 0 to 1, of getting capacity. An empty machine or region stands for any. */
public record Chance(String option, String machine, String region, BigDecimal chance) {
    public Chance {
        Require.text("machine", machine);
        Require.text("region", region);
        chance = Require.between("chance", chance, BigDecimal.ZERO, BigDecimal.ONE);
    }
}
