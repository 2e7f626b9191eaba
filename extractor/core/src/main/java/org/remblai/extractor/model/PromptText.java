package org.remblai.extractor.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;

/** What the client must know about the text that it sends. */
public final class PromptText {
  /** The beginning of {@code <|im_end|>}, {@code </s>}, {@code [INST]} and their like. */
  private static final Pattern CONTROL =
      Pattern.compile("<(?=[|｜]|/?[\\w▁:]+\\|?>)|\\[(?=/?[A-Z_]{4,}])");

  private static final String WORD_JOINER = "\u2060";

  private PromptText() {}

  /** Servers read control tokens even in a message. An invisible character keeps them text. */
  public static String neutralised(String text) {
    return CONTROL.matcher(text).replaceAll("$0" + WORD_JOINER);
  }

  public static String restored(String reply) {
    return reply.replace("<" + WORD_JOINER, "<").replace("[" + WORD_JOINER, "[");
  }

  /** A count of tokens that errs on the high side for the usual tokenisers. */
  public static int estimatedTokens(String text) {
    int thirds = 0;
    for (byte b : text.getBytes(UTF_8)) {
      thirds += b == ' ' || Character.isLowerCase(b) ? 1 : b < 0 || Character.isLetter(b) ? 2 : 3;
    }
    return thirds / 3 + 1;
  }

  /** A count that no tokeniser of whole words or less goes below. */
  public static int fewestTokens(String text) {
    return text.split("\\s+", -1).length - 1;
  }
}
