package gpuplan.providers.tools;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.supply.Commitment;
import java.util.List;
import java.util.Map;

/** The Terraform resources that buy from one provider. */
public interface ProviderTerraform {
    /** The name of its Terraform provider, such as {@code azurerm}. */
    String plugin();

    /** The first version of that which has every resource and argument used. */
    String oldestVersion();

    /** The blocks that configure the Terraform provider. */
    default List<Hcl> settings() {
        return List.of();
    }

    /** The resource types that buy each option, by the option's id. Users' states hold these: never change one. */
    Map<String, List<String>> typesByOption();

    /** One resource of each of its option's types, or none if Terraform cannot buy this order. */
    List<Hcl> resources(Order order, TerraformPurchase purchase);

    default List<Hcl> resources(Commitment commitment, TerraformPurchase purchase) {
        return List.of();
    }
}
