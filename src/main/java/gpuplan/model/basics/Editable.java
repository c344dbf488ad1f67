package gpuplan.model.basics;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Has the compiler write a builder for a record, such as {@code WorkloadBuilder}, so that a new field is declared once.
 * A record that implements the builder's {@code With} also gets changed copies: {@code with(copy -> copy.gpus(8))}.
 */
@RecordBuilder.Template(options = @RecordBuilder.Options(fromMethodName = "wrapping", addStaticBuilder = false))
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.TYPE)
public @interface Editable {}
