package gpuplan.model.rules;

import gpuplan.model.text.Keyword;

/** Compute other than the plan's GPUs that can use up a commitment. */
public enum BilledService implements Keyword {
    EC2("EC2", Provider.AWS),
    EMR("EMR instances", Provider.AWS),
    FARGATE("Fargate", Provider.AWS),
    LAMBDA("Lambda", Provider.AWS),
    SAGEMAKER("SageMaker", Provider.AWS),
    AZURE_VM("Azure VMs", Provider.AZURE);

    private final String label;
    private final Provider provider;

    BilledService(String label, Provider provider) {
        this.label = label;
        this.provider = provider;
    }

    @Override
    public String label() {
        return label;
    }

    public Provider provider() {
        return provider;
    }

    public boolean hasMachines() {
        return this != FARGATE && this != LAMBDA;
    }
}
