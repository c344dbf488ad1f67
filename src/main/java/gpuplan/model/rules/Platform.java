package gpuplan.model.rules;

import gpuplan.model.text.Keyword;

/** What a workload is launched through. */
public enum Platform implements Keyword {
    VM("Virtual machines"),
    KUBERNETES("Kubernetes"),
    SAGEMAKER("SageMaker"),
    VERTEX("Vertex AI"),
    CLOUD_BATCH("Cloud Batch");

    private final String label;

    Platform(String label) {
        this.label = label;
    }

    @Override
    public String label() {
        return label;
    }
}
