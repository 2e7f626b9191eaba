package org.remblai.register.view;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Properties;

/** What the project's terms mean, in a reader's words. */
public final class Glossary {
  private static final Properties TERMS = read();

  private Glossary() {}

  /** Empty for a term that is not listed, such as an outside tool's metric. */
  public static String meaning(String subject, String term) {
    return TERMS.getProperty(subject + "." + term, "");
  }

  private static Properties read() {
    Properties terms = new Properties();
    try {
      terms.load(new StringReader(Resources.text("glossary.properties").orElseThrow()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return terms;
  }
}
