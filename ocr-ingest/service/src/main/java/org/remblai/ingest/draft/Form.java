package org.remblai.ingest.draft;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.remblai.common.task.Settings;
import org.remblai.extractor.schema.Shape;

/**
 * A schema as the editor lays it out.
 *
 * @param key its name in the group that holds it
 * @param kind group, list, string, integer, number or boolean
 * @param parts the members of a group, or the item of a list
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Form(
    String key,
    String kind,
    boolean required,
    boolean nullable,
    List<JsonNode> choices,
    String description,
    List<Form> parts) {

  static Form of(Shape shape) {
    return of("", shape, true);
  }

  private static Form of(String key, Shape shape, boolean required) {
    if (shape instanceof Shape.Scalar scalar) {
      return new Form(
          key,
          Settings.spelling(scalar.kind()),
          required,
          scalar.nullable(),
          scalar.choices(),
          scalar.description(),
          List.of());
    }
    if (shape instanceof Shape.ListOf list) {
      return new Form(
          key, "list", required, false, List.of(), "", List.of(of(key, list.item(), true)));
    }
    Shape.Group group = (Shape.Group) shape;
    List<Form> members = new ArrayList<>();
    group
        .members()
        .forEach((name, member) -> members.add(of(name, member, group.required().contains(name))));
    return new Form(key, "group", required, false, List.of(), "", members);
  }
}
