package org.remblai.service.openapi;

import static org.eclipse.microprofile.openapi.OASFactory.createSchema;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.std.BeanSerializerBase;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ClassUtils;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;

/**
 * The JSON Schemas of Java types. Names and shapes come from the very serializers that write the
 * JSON, and a value may be null where its type is marked {@link Nullable}.
 */
final class JsonSchemas {
  /** A request may leave out what has a default, so a type can have two schemas. */
  enum Direction {
    REQUEST,
    RESPONSE
  }

  private record Described(JavaType type, Direction direction) {}

  private static final Map<Class<?>, SchemaType> PLAIN =
      Map.of(
          String.class, SchemaType.STRING,
          Boolean.class, SchemaType.BOOLEAN,
          Integer.class, SchemaType.INTEGER,
          Long.class, SchemaType.INTEGER,
          BigInteger.class, SchemaType.INTEGER,
          ObjectNode.class, SchemaType.OBJECT,
          ArrayNode.class, SchemaType.ARRAY,
          byte[].class, SchemaType.STRING);
  private static final Map<Class<?>, String> FORMATS =
      Map.of(Integer.class, "int32", Long.class, "int64", byte[].class, "byte");

  private final Map<Described, String> names = new HashMap<>();
  private final Map<String, Schema> components = new TreeMap<>();

  /** The named schemas that those given so far refer to. */
  Map<String, Schema> components() {
    return components;
  }

  Schema of(JavaType type, Direction direction) {
    return schema(type, null, direction);
  }

  /**
   * The declaration adds what Jackson does not see: which elements of a list or map may be null.
   */
  private Schema schema(JavaType type, @Nullable AnnotatedType declared, Direction direction) {
    Class<?> raw = ClassUtils.primitiveToWrapper(type.getRawClass());
    if (PLAIN.containsKey(raw)) {
      return typed(PLAIN.get(raw)).format(FORMATS.get(raw));
    } else if (Number.class.isAssignableFrom(raw)) {
      return typed(SchemaType.NUMBER);
    } else if (raw == Object.class || JsonNode.class.isAssignableFrom(raw)) {
      return createSchema().description("Any JSON.");
    } else if (type.isContainerType()) {
      AnnotatedType element = element(declared);
      Schema each = schema(type.getContentType(), element, direction);
      each = nullable(element) ? orNull(each) : each;
      return type.isMapLikeType()
          ? typed(SchemaType.OBJECT).additionalPropertiesSchema(each)
          : typed(SchemaType.ARRAY).items(each);
    }
    Described key = new Described(type, type.isEnumType() ? Direction.RESPONSE : direction);
    String name = names.get(key);
    if (name == null) {
      name =
          name(type)
              + (key.direction() == Direction.REQUEST && !name(type).endsWith("Request")
                  ? "Input"
                  : "");
      name = names.containsValue(name) ? name + names.size() : name;
      // Named before it is described, since a type may hold itself.
      names.put(key, name);
      components.put(name, component(type, direction));
    }
    return createSchema().ref(name);
  }

  private Schema component(JavaType type, Direction direction) {
    Class<?> raw = type.getRawClass();
    if (type.isEnumType()) {
      return typed(SchemaType.STRING)
          .enumeration(
              Arrays.stream(raw.getEnumConstants())
                  .<Object>map(constant -> Json.tree(constant).asText())
                  .toList());
    }
    BeanDescription bean = Json.MAPPER.getSerializationConfig().introspect(type);
    AnnotatedMember value = bean.findJsonValueAccessor();
    Schema schema;
    if (value != null) {
      schema = schema(value.getType(), declaration(value), direction);
    } else if (raw.isSealed()) {
      schema =
          createSchema()
              .anyOf(
                  Arrays.stream(raw.getPermittedSubclasses())
                      .map(one -> of(Json.MAPPER.constructType(one), direction))
                      .toList());
    } else if (bean.findExpectedFormat().getShape() == JsonFormat.Shape.ARRAY) {
      List<Schema> items =
          properties(type).stream()
              .map(item -> value(item, direction, true).title(item.getName()))
              .toList();
      schema = typed(SchemaType.ARRAY).prefixItems(items).minItems(items.size());
    } else if (type.isAbstract() || properties(type).isEmpty()) {
      schema = createSchema();
    } else {
      schema = typed(SchemaType.OBJECT);
      addProperties(schema, type, direction, true);
    }
    return bean.findClassDescription() == null
        ? schema
        : schema.description(bean.findClassDescription());
  }

  private void addProperties(Schema object, JavaType type, Direction direction, boolean present) {
    for (BeanPropertyWriter property : properties(type)) {
      boolean nullable = nullable(declaration(property.getMember()));
      if (property.isUnwrapping()) {
        addProperties(object, property.getType(), direction, present && !nullable);
        continue;
      }
      boolean request = direction == Direction.REQUEST;
      object.addProperty(
          property.getName(), value(property, direction, request || !property.willSuppressNulls()));
      if (present
          && (request
              ? !nullable && !hasDefault(property.getType())
              : isAlwaysWritten(property, type, nullable))) {
        object.addRequired(property.getName());
      }
    }
  }

  private Schema value(BeanPropertyWriter property, Direction direction, boolean showsNull) {
    AnnotatedType declared = declaration(property.getMember());
    JsonFormat format = property.getAnnotation(JsonFormat.class);
    Schema schema =
        format != null && format.shape() == JsonFormat.Shape.STRING
            ? typed(SchemaType.STRING)
            : schema(property.getType(), declared, direction);
    schema = showsNull && nullable(declared) ? orNull(schema) : schema;
    String description = property.getMetadata().getDescription();
    return description == null ? schema : schema.description(description);
  }

  /** In a request, a number, a flag, a choice or a list may be left out. */
  private static boolean hasDefault(JavaType type) {
    return type.isPrimitive() || type.isEnumType() || type.isContainerType();
  }

  private static boolean isAlwaysWritten(
      BeanPropertyWriter property, JavaType owner, boolean nullable) {
    JsonInclude rule = property.getAnnotation(JsonInclude.class);
    rule = rule != null ? rule : owner.getRawClass().getAnnotation(JsonInclude.class);
    return !property.willSuppressNulls()
        || (!nullable && rule != null && rule.value() == JsonInclude.Include.NON_NULL);
  }

  private static List<BeanPropertyWriter> properties(JavaType type) {
    List<BeanPropertyWriter> properties = new ArrayList<>();
    try {
      Object serializer = Json.MAPPER.getSerializerProviderInstance().findValueSerializer(type);
      if (serializer instanceof BeanSerializerBase bean) {
        bean.properties().forEachRemaining(one -> properties.add((BeanPropertyWriter) one));
      }
    } catch (JsonMappingException e) {
      throw new IllegalArgumentException("a route uses " + type + ", which has no JSON form", e);
    }
    return properties;
  }

  private static AnnotatedType declaration(AnnotatedMember member) {
    return member.getMember() instanceof Method accessor
        ? accessor.getAnnotatedReturnType()
        : ((Field) member.getMember()).getAnnotatedType();
  }

  private static @Nullable AnnotatedType element(@Nullable AnnotatedType container) {
    if (container instanceof AnnotatedParameterizedType generic) {
      AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
      return arguments[arguments.length - 1];
    }
    return container instanceof AnnotatedArrayType array
        ? array.getAnnotatedGenericComponentType()
        : null;
  }

  private static boolean nullable(@Nullable AnnotatedType type) {
    return type != null && type.isAnnotationPresent(Nullable.class);
  }

  private static Schema orNull(Schema schema) {
    if (schema.getRef() != null) {
      return createSchema().addAnyOf(schema).addAnyOf(typed(SchemaType.NULL));
    }
    return schema.getType() == null ? schema : schema.addType(SchemaType.NULL);
  }

  private static Schema typed(SchemaType type) {
    return createSchema().addType(type);
  }

  /** Such as {@code ListingStanding}, or {@code ScopeTruth} for a nested class. */
  private static String name(JavaType type) {
    return ClassUtils.getShortClassName(type.getRawClass())
            .replaceAll("^(\\w*Routes|Problems)\\.|\\.", "")
        + type.getBindings().getTypeParameters().stream()
            .map(JsonSchemas::name)
            .collect(Collectors.joining());
  }
}
