package org.remblai.register.view;

/** Markup that a template made, and that another may therefore take in without escaping it. */
public final class Html {
  private final String markup;

  Html(String markup) {
    this.markup = markup;
  }

  @Override
  public String toString() {
    return markup;
  }
}
