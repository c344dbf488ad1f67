package gpuplan.model.rules;

import gpuplan.model.text.Keyword;

/** Compute other than the plan's GPUs that can use up a commitment. */
public enum Service implements Keyword {
    EC2("EC2", Cloud.AWS),
    EMR("EMR instances", Cloud.AWS),
    FARGATE("Fargate", Cloud.AWS),
    LAMBDA("Lambda", Cloud.AWS),
    SAGEMAKER("SageMaker", Cloud.AWS),
    AZURE_VM("Azure VMs", Cloud.AZURE);

    private final String label;
    private final Cloud cloud;

    Service(String label, Cloud cloud) {
        this.label = label;
        this.cloud = cloud;
    }

    @Override
    public String label() {
        return label;
    }

    public Cloud cloud() {
        return cloud;
    }

    public boolean hasMachines() {
        return this != FARGATE && this != LAMBDA;
    }
}
