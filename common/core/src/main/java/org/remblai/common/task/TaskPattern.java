package org.remblai.common.task;

import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;

/**
 * A regular expression from a task. One that would backtrack for ever fails its page, with a {@link
 * BadInputException} that names it, and does not hang a service.
 */
public final class TaskPattern {
  private static final long STEPS = 50_000_000;

  private final Settings source;
  private final Pattern pattern;

  public TaskPattern(Settings source) {
    this.source = source;
    try {
      pattern = Pattern.compile(source.text(), Pattern.MULTILINE | Pattern.UNICODE_CHARACTER_CLASS);
    } catch (PatternSyntaxException e) {
      throw source.complaint(
          "is not a regular expression (%s at character %d); mend it"
              .formatted(e.getDescription(), e.getIndex() + 1));
    }
  }

  public static @Nullable TaskPattern optional(Settings source) {
    return source.present() ? new TaskPattern(source) : null;
  }

  /** A setting that is one pattern, a list of them, or left out. */
  public static List<TaskPattern> list(Settings source) {
    return (source.json().isTextual() ? List.of(source) : source.items())
        .stream().map(TaskPattern::new).toList();
  }

  public List<MatchResult> findAll(String text) {
    return bounded(text, matcher -> matcher.results().toList());
  }

  /** Whether it matches the whole of a text. */
  public boolean matches(String text) {
    return bounded(text, Matcher::matches);
  }

  /** Whether a match begins at an index. It may look behind and ahead as far as it likes. */
  public boolean beginsAt(String text, int index) {
    return bounded(
        text,
        matcher ->
            matcher
                .useTransparentBounds(true)
                .useAnchoringBounds(false)
                .region(index, text.length())
                .lookingAt());
  }

  /** A function that replaces every match; {@code $1} in the replacement is the first group. */
  public Function<String, String> replacing(Settings replacement) {
    String with = replacement.text();
    try {
      // A replacement is only parsed on a match, so give the same groups one that always matches.
      Pattern.compile("|" + pattern.pattern(), pattern.flags()).matcher("").replaceAll(with);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw replacement.complaint(
          "is no replacement (" + e.getMessage() + "); write \\$ for a dollar");
    }
    return text -> bounded(text, matcher -> matcher.replaceAll(with));
  }

  private <T> T bounded(String text, Function<Matcher, T> work) {
    try {
      return work.apply(pattern.matcher(new Metered(text)));
    } catch (StackOverflowError e) {
      throw tooCostly();
    }
  }

  private BadInputException tooCostly() {
    return source.complaint("backtracks too much on this page; simplify its repetitions");
  }

  private final class Metered implements CharSequence {
    private final String text;
    private long left;

    Metered(String text) {
      this.text = text;
      this.left = STEPS + 1000L * text.length();
    }

    @Override
    public char charAt(int index) {
      if (--left < 0) {
        throw tooCostly();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
