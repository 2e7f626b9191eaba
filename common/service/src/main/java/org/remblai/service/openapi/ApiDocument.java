package org.remblai.service.openapi;

import static org.eclipse.microprofile.openapi.OASFactory.createAPIResponse;
import static org.eclipse.microprofile.openapi.OASFactory.createAPIResponses;
import static org.eclipse.microprofile.openapi.OASFactory.createComponents;
import static org.eclipse.microprofile.openapi.OASFactory.createContent;
import static org.eclipse.microprofile.openapi.OASFactory.createMediaType;
import static org.eclipse.microprofile.openapi.OASFactory.createRequestBody;
import static org.eclipse.microprofile.openapi.OASFactory.createSecurityRequirement;
import static org.eclipse.microprofile.openapi.OASFactory.createSecurityScheme;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.ClassUtils;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.Content;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;
import org.eclipse.microprofile.openapi.models.responses.APIResponses;
import org.eclipse.microprofile.openapi.models.security.SecurityScheme;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.IndexView;
import org.remblai.common.json.Json;
import org.remblai.service.http.Problems;
import org.remblai.service.openapi.JsonSchemas.Direction;

/**
 * Rewrites the bodies and answers of each operation from its method's signature. SmallRye finds the
 * paths and parameters, but guesses at JSON from getters, and knows nothing of the failures.
 */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public final class ApiDocument implements OASFilter {
  private static final String TOKEN = "token";

  /** By verb and path, as in {@code GET /api/v1/runs/{id}}. */
  private final Map<String, Method> routes = new HashMap<>();

  private final JsonSchemas schemas = new JsonSchemas();

  public ApiDocument(IndexView index) throws ClassNotFoundException {
    for (ClassInfo known : index.getKnownClasses()) {
      if (known.hasDeclaredAnnotation(Path.class) && !known.isInterface()) {
        Arrays.stream(ClassUtils.getClass(known.name().toString(), false).getMethods())
            .forEach(this::addRoute);
      }
    }
  }

  @Override
  public void filterOpenAPI(OpenAPI document) {
    document
        .getPaths()
        .getPathItems()
        .forEach(
            (path, item) ->
                item.getOperations()
                    .forEach(
                        (verb, operation) -> {
                          Method route = routes.get(verb + " " + path);
                          if (route == null) {
                            throw new IllegalStateException(
                                "no public method serves " + verb + " " + path);
                          }
                          describeRequest(operation, route);
                          operation.setResponses(responses(route));
                        }));
    document.setComponents(
        createComponents()
            .schemas(schemas.components())
            .addSecurityScheme(
                TOKEN,
                createSecurityScheme()
                    .type(SecurityScheme.Type.HTTP)
                    .scheme("bearer")
                    .description(
                        "One of the deployment's two tokens, or an access token from its OIDC provider. On loopback it may need none.")));
    document.setSecurity(
        List.of(createSecurityRequirement().addScheme(TOKEN), createSecurityRequirement()));
  }

  private void addRoute(Method method) {
    String path =
        ("/" + path(method.getDeclaringClass()) + "/" + path(method))
            .replaceAll(":[^}]*}", "}")
            .replaceAll("/+", "/")
            .replaceAll("(.)/$", "$1");
    for (var annotation : method.getAnnotations()) {
      HttpMethod verb = annotation.annotationType().getAnnotation(HttpMethod.class);
      if (verb != null) {
        routes.put(verb.value() + " " + path, method);
      }
    }
  }

  private static String path(AnnotatedElement element) {
    Path path = element.getAnnotation(Path.class);
    return path == null ? "" : path.value();
  }

  /** Uploads stay as SmallRye describes them. */
  private void describeRequest(Operation operation, Method route) {
    Optional<Parameter> body =
        Arrays.stream(route.getParameters()).filter(ApiDocument::isJsonBody).findFirst();
    if (body.isPresent()) {
      JavaType type = Json.MAPPER.constructType(body.get().getParameterizedType());
      operation.setRequestBody(
          createRequestBody()
              .required(true)
              .content(json(MediaType.APPLICATION_JSON, type, Direction.REQUEST)));
    } else if (operation.getRequestBody() != null
        && operation.getRequestBody().getContent().hasMediaType(MediaType.APPLICATION_JSON)) {
      // It has taken a parameter that Quarkus injects for the body.
      operation.setRequestBody(null);
    }
  }

  private static boolean isJsonBody(Parameter parameter) {
    Class<?> type = parameter.getType();
    return parameter.getAnnotations().length == 0
        && (type.isRecord()
            || JsonNode.class.isAssignableFrom(type)
            || Collection.class.isAssignableFrom(type));
  }

  private APIResponses responses(Method route) {
    JavaType type = Json.MAPPER.constructType(route.getGenericReturnType());
    type = type.hasRawClass(Uni.class) ? type.containedType(0) : type;
    APIResponses responses = createAPIResponses();
    if (type.hasRawClass(void.class) || type.hasRawClass(Void.class)) {
      responses.addAPIResponse("204", createAPIResponse().description("Done."));
    } else {
      responses.addAPIResponse(
          "200", createAPIResponse().description("Done.").content(content(route, type)));
    }
    return responses
        .addAPIResponse(
            "4XX",
            problem(
                "Refused: 400 for bad input, 401 or 403 without the right token, 404 for what does not exist, 409 for what has changed meanwhile."))
        .addAPIResponse("503", problem("A fault that will pass; try again."));
  }

  /** A stream or a download has the media types that its route declares, and no schema. */
  private Content content(Method route, JavaType type) {
    Produces produces = route.getAnnotation(Produces.class);
    FileTypes files = route.getAnnotation(FileTypes.class);
    if (produces == null && files == null && !type.hasRawClass(Response.class)) {
      return json(MediaType.APPLICATION_JSON, type, Direction.RESPONSE);
    }
    Content content = createContent();
    for (String media :
        files != null
            ? files.value()
            : produces != null ? produces.value() : new String[] {MediaType.WILDCARD}) {
      if (media.equals(MediaType.APPLICATION_JSON) && !type.hasRawClass(Response.class)) {
        return json(media, type, Direction.RESPONSE);
      }
      content.addMediaType(media, createMediaType());
    }
    return content;
  }

  private APIResponse problem(String description) {
    return createAPIResponse()
        .description(description)
        .content(
            json(
                Problems.TYPE,
                Json.MAPPER.constructType(Problems.Problem.class),
                Direction.RESPONSE));
  }

  private Content json(String media, JavaType type, Direction direction) {
    return createContent()
        .addMediaType(media, createMediaType().schema(schemas.of(type, direction)));
  }
}
