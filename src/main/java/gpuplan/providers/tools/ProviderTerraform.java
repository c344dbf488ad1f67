package gpuplan.providers.tools;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.supply.Commitment;
import java.util.List;
import java.util.Map;

/** The Terraform resources that buy from one provider. */
public interface ProviderTerraform {
    /**
     * A Terraform provider.
     *
     * @param name such as {@code azurerm}
     * @param oldestVersion the first that has every resource and argument used
     * @param settings the blocks that configure it
     * @param typesByOption the resource types that buy each option, by its id. Users' states hold these: never change one.
     */
    record Plugin(String name, String oldestVersion, List<Hcl> settings, Map<String, List<String>> typesByOption) {}

    Plugin plugin();

    /** One resource of each of its option's types, or none if Terraform cannot buy this order. */
    List<Hcl> resources(Order order, TerraformPurchase purchase);

    default List<Hcl> resources(Commitment commitment, TerraformPurchase purchase) {
        return List.of();
    }
}
