package org.remblai.service.http;

import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ResourceInfo;
import java.io.InputStream;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import java.util.List;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/**
 * Bounds what every route reads before it is parsed: the whole body, or each line where the route
 * takes a stream.
 */
public class BodyLimit {
  /** Marks a route whose body is a file, not JSON. It bounds what it holds in memory itself. */
  @Target(ElementType.METHOD)
  @Retention(RetentionPolicy.RUNTIME)
  public @interface TakesFiles {}

  @ServerRequestFilter
  void bound(ContainerRequestContext request, ResourceInfo route) {
    Method method = route.getResourceMethod();
    if (method != null
        && !request.getMethod().equals("GET")
        && !method.isAnnotationPresent(TakesFiles.class)) {
      boolean lines = List.of(method.getParameterTypes()).contains(InputStream.class);
      request.setEntityStream(new BoundedJson(request.getEntityStream(), lines));
    }
  }
}
