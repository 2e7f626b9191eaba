package org.remblai.extractor.statements;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.remblai.common.task.Settings;
import org.remblai.common.text.Spelling;

/**
 * The classes that a model may give a candidate.
 *
 * @param meanings what each means, by name and in the task's order; empty where the task does not
 *     say
 * @param rejected those whose candidates are no statements
 */
record Classes(Map<String, String> meanings, Set<String> rejected) {
  private static final String NONE = "none";

  static Classes of(Settings extract) {
    Settings classes = extract.get("classes");
    Map<String, String> meanings = new LinkedHashMap<>();
    if (!classes.present()) {
      meanings.put("obligation", "someone has to do something");
      meanings.put("prohibition", "someone is forbidden to do something");
      meanings.put("recommendation", "someone is advised to do something, or not to");
      meanings.put("permission", "someone is allowed to do something");
    } else if (classes.json().isObject()) {
      classes.members().forEach((name, meaning) -> meanings.put(name, meaning.text("")));
    } else {
      classes.items().forEach(name -> meanings.put(name.text(), ""));
    }
    Settings reject = extract.get("reject");
    if (!reject.present()) {
      meanings.putIfAbsent(NONE, "it only describes, defines or supposes, and binds nobody");
    }
    List<Settings> named = reject.json().isTextual() ? List.of(reject) : reject.items();
    Set<String> rejected =
        reject.present()
            ? named.stream().map(name -> known(name, meanings.keySet())).collect(Collectors.toSet())
            : Set.of(NONE);
    if (rejected.containsAll(meanings.keySet())) {
      throw (reject.present() ? reject : classes)
          .complaint("leaves no class to keep; name one in extract.classes");
    }
    return new Classes(meanings, rejected);
  }

  /** The class that a setting names, which must be one of these. */
  String named(Settings name) {
    return known(name, meanings.keySet());
  }

  /** A line for each, as the model is told of them. */
  String explained() {
    return meanings.entrySet().stream()
        .map(
            entry ->
                "- " + entry.getKey() + (entry.getValue().isEmpty() ? "" : ": " + entry.getValue()))
        .collect(Collectors.joining("\n"));
  }

  private static String known(Settings name, Set<String> names) {
    if (!names.contains(name.text())) {
      throw name.complaint("is not among extract.classes; " + Spelling.suggest(name.text(), names));
    }
    return name.text();
  }
}
