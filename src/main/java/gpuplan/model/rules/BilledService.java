package gpuplan.model.rules;

import gpuplan.model.text.Keyword;

/** Compute other than the plan's GPUs that can use up a commitment. */
public enum BilledService implements Keyword {
    EC2("EC2", "aws"),
    EMR("EMR instances", "aws"),
    FARGATE("Fargate", "aws"),
    LAMBDA("Lambda", "aws"),
    SAGEMAKER("SageMaker", "aws"),
    AZURE_VM("Azure VMs", "azure");

    private final String label;
    private final String providerId;

    BilledService(String label, String providerId) {
        this.label = label;
        this.providerId = providerId;
    }

    @Override
    public String label() {
        return label;
    }

    public String providerId() {
        return providerId;
    }

    public boolean hasMachines() {
        return this != FARGATE && this != LAMBDA;
    }
}
