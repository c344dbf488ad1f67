/** All the code that is about AWS: EC2, SageMaker and Bedrock. */
@NullMarked
package gpuplan.providers.aws;

import org.jspecify.annotations.NullMarked;
