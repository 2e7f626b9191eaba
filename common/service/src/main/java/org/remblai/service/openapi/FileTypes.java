package org.remblai.service.openapi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The media types of the files that a route gives. Unlike {@code @Produces} it only documents them,
 * and refuses no request for its {@code Accept} header.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface FileTypes {
  String[] value();
}
