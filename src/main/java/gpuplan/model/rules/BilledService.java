package gpuplan.model.rules;

import gpuplan.model.text.Keyword;

/** Compute other than the plan's GPUs that can use up a commitment. */
public enum BilledService implements Keyword {
    EC2("EC2", "aws", "Amazon EC2"),
    EMR("EMR instances", "aws", "Amazon EC2"),
    FARGATE("Fargate", "aws", "AWS Fargate"),
    LAMBDA("Lambda", "aws", "AWS Lambda"),
    SAGEMAKER("SageMaker", "aws", "Amazon SageMaker"),
    AZURE_VM("Azure VMs", "azure", "Virtual Machines");

    private final String label;
    private final String providerId;
    private final String focusName;

    BilledService(String label, String providerId, String focusName) {
        this.label = label;
        this.providerId = providerId;
        this.focusName = focusName;
    }

    @Override
    public String label() {
        return label;
    }

    public String providerId() {
        return providerId;
    }

    /** Its service name in FOCUS. */
    public String focusName() {
        return focusName;
    }

    public boolean hasMachines() {
        return this != FARGATE && this != LAMBDA;
    }
}
