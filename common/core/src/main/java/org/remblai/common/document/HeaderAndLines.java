package org.remblai.common.document;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells the columns of a document's header from those of its lines, where it has both, as an
 * invoice has. A line's column is headed {@code lines.amount}, or just {@code amount}.
 */
final class HeaderAndLines {
  private final String key;
  private final Set<String> headerFields = new HashSet<>();
  private final Set<String> lineFields = new HashSet<>();

  /** {@code key} is that of the only list of objects in the example. */
  HeaderAndLines(JsonNode example, String key) {
    this.key = key;
    example.fieldNames().forEachRemaining(name -> headerFields.add(SpreadsheetLayout.fold(name)));
    for (JsonNode line : example.path(key)) {
      line.fieldNames().forEachRemaining(name -> lineFields.add(SpreadsheetLayout.fold(name)));
    }
  }

  String key() {
    return key;
  }

  boolean knows(String heading) {
    return names(headerFields, heading) || names(lineFields, heading);
  }

  /** The headings that belong to the lines. One that is not known does, if it stands among such. */
  List<String> ofLines(List<String> headings) {
    if (headings.stream().anyMatch(this::isPrefixed)) {
      return headings.stream().filter(heading -> isPrefixed(heading) || isBare(heading)).toList();
    }
    boolean someLine =
        headings.stream().anyMatch(lineFields.isEmpty() ? each -> !knows(each) : this::isBare)
            || headings.stream().noneMatch(this::isOnlyOfHeader);
    return headings.stream().filter(heading -> someLine && !isOnlyOfHeader(heading)).toList();
  }

  /** A line's heading without the key of the list. */
  String withinLine(String heading) {
    return isPrefixed(heading) ? heading.substring(heading.indexOf('.') + 1) : heading;
  }

  private boolean isPrefixed(String heading) {
    return heading.contains(".") && names(Set.of(SpreadsheetLayout.fold(key)), heading);
  }

  private boolean isBare(String heading) {
    return names(lineFields, heading) && !names(headerFields, heading);
  }

  private boolean isOnlyOfHeader(String heading) {
    return names(headerFields, heading) && !names(lineFields, heading);
  }

  private static boolean names(Set<String> fields, String heading) {
    String folded = SpreadsheetLayout.fold(heading);
    int dot = folded.indexOf('.');
    return fields.contains(folded) || (dot > 0 && fields.contains(folded.substring(0, dot)));
  }
}
