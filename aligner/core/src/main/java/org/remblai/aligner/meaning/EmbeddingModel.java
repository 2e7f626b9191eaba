package org.remblai.aligner.meaning;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.remblai.common.task.Settings;

/**
 * An embedding model, as a task and an instrument name it. A task can name a configured server but
 * no address, so that it cannot send texts anywhere else.
 *
 * @param server its name in {@code servers.yaml}; null for the built-in model
 */
public record EmbeddingModel(@Nullable String server, String name) {
  /** The SHA-256 of the built-in model's weights. */
  public static final String DIGEST =
      "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b";

  public static final String SHORT_NAME = "minilm-multilingual";
  public static final EmbeddingModel BUILT_IN =
      new EmbeddingModel(null, SHORT_NAME + "@" + DIGEST.substring(0, 12));

  private static final Pattern SERVED = Pattern.compile("([\\w.-]+)#(\\S+)");

  public static EmbeddingModel read(Settings model) {
    String text = model.text(SHORT_NAME);
    if (text.equals(SHORT_NAME) || text.equals(BUILT_IN.name)) {
      return BUILT_IN;
    }
    Matcher served = SERVED.matcher(text);
    if (!served.matches()) {
      throw model.complaint(
          "is no embedding model; write "
              + SHORT_NAME
              + ", or SERVER#MODEL with a server of servers.yaml");
    }
    return new EmbeddingModel(served.group(1), served.group(2));
  }

  @Override
  public String toString() {
    return server == null ? name : server + "#" + name;
  }
}
