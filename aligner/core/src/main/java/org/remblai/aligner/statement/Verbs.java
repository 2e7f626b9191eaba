package org.remblai.aligner.statement;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.common.document.Nfc;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;

/**
 * A closed list of the verb forms that mark a binding statement. The sweep looks for them, and
 * blame asks whether a missed statement had one. A search is linear in its text.
 */
public final class Verbs {
  /** The languages that have a shipped list. */
  public static final List<String> LANGUAGES = List.of("en", "fr");

  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+");

  /** What may part the words of a form: spaces, apostrophes, a hyphen, Markdown's emphasis. */
  private static final String JOINERS = "'’-*_";

  /**
   * @param excepted whether it is a phrase that only looks like a verb
   */
  private record Form(List<String> words, boolean capitals, boolean excepted) {}

  /** By the {@link #key} of their first word; the longest form comes first. */
  private final Map<Integer, List<Form>> forms = new HashMap<>();

  /** The same keys, by which most words of a text are passed at once. */
  private final BitSet keys = new BitSet();

  private Verbs(String list) {
    for (String written :
        Nfc.of(list).lines().map(line -> line.replaceFirst("#.*", "").strip()).toList()) {
      List<String> words =
          BETWEEN_WORDS.splitAsStream(written).filter(word -> !word.isEmpty()).toList();
      if (!words.isEmpty()) {
        int key = key(words.get(0), 0, words.get(0).length());
        keys.set(key);
        forms
            .computeIfAbsent(key, unused -> new ArrayList<>())
            .add(
                new Form(
                    words,
                    written.chars().noneMatch(Character::isLowerCase),
                    written.startsWith("!")));
      }
    }
    forms
        .values()
        .forEach(alike -> alike.sort(Comparator.comparingInt(form -> -form.words().size())));
  }

  /** Reads a list, one form a line; {@code source} names it in a message. */
  public static Verbs parse(String list, String source) {
    Verbs verbs = new Verbs(list);
    if (verbs.forms.values().stream().flatMap(List::stream).allMatch(Form::excepted)) {
      throw new BadInputException(source + ": the list holds no verb form; write one a line");
    }
    return verbs;
  }

  /** The shipped lists of these languages, as one. */
  public static Verbs shipped(List<String> languages) {
    return new Verbs(languages.stream().map(Verbs::shippedText).collect(Collectors.joining("\n")));
  }

  /** A shipped list as it is written, for a user to start from. */
  public static String shippedText(String language) {
    if (!LANGUAGES.contains(language)) {
      throw new BadInputException(noListFor("the language \"" + language + "\""));
    }
    try (InputStream list = Verbs.class.getResourceAsStream(language + ".txt")) {
      return new String(requireNonNull(list).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The sentence that refuses a language. */
  public static String noListFor(String language) {
    return "there is no verb list for %s, only for %s; write one, and name it with --verbs or extract.verbs"
        .formatted(language, String.join(" and ", LANGUAGES));
  }

  /** The list that a task names, or that of its language; null when it leaves that to each text. */
  public static @Nullable Verbs of(Task task) {
    Settings file = task.extract().get("verbs");
    Settings language = task.extract().get("language");
    if (file.present()) {
      return parse(task.file(file), file.text());
    }
    if (language.present() && !LANGUAGES.contains(language.text())) {
      throw language.complaint("cannot be used: " + noListFor("\"" + language.text() + "\""));
    }
    return language.present() ? shipped(List.of(language.text())) : null;
  }

  /** The forms in a text, as it spells them, each once and in order. */
  public List<String> in(String text) {
    Set<String> found = new LinkedHashSet<>();
    for (int at = 0; at < text.length(); ) {
      int end = wordEnd(text, at);
      if (end == at) {
        at++;
        continue;
      }
      int key = key(text, at, end);
      List<Form> alike = keys.get(key) ? requireNonNull(forms.get(key)) : List.of();
      for (int i = 0; i < alike.size(); i++) {
        Form form = alike.get(i);
        int formEnd = end(form, text, at);
        if (formEnd >= 0) {
          if (!form.excepted() && !isMonth(text, at, formEnd)) {
            found.add(Normalising.DEFAULT.apply(text.substring(at, formEnd)));
          }
          end = formEnd;
          break;
        }
      }
      at = end;
    }
    return List.copyOf(found);
  }

  /** A word's length and its first and last letters, whatever their case, in 16 bits. */
  private static int key(String text, int from, int to) {
    int ends =
        67 * Character.toLowerCase(text.charAt(from)) + Character.toLowerCase(text.charAt(to - 1));
    return (31 * ends + to - from) & 0xFFFF;
  }

  /** Where a form that starts here ends; -1 if it is not here. */
  private static int end(Form form, String text, int start) {
    int at = start;
    for (String word : form.words()) {
      while (at < text.length() && joins(text.charAt(at))) {
        at++;
      }
      if (!text.regionMatches(!form.capitals(), at, word, 0, word.length())
          || wordEnd(text, at) != at + word.length()) {
        return -1;
      }
      at += word.length();
    }
    return at;
  }

  private static boolean joins(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || JOINERS.indexOf(c) >= 0;
  }

  private static int wordEnd(String text, int start) {
    int end = start;
    while (end < text.length() && Character.isLetterOrDigit(text.charAt(end))) {
      end++;
    }
    return end;
  }

  /** "May" beside a number is a date. */
  private static boolean isMonth(String text, int from, int to) {
    return to - from == 3
        && text.startsWith("May", from)
        && ((to + 1 < text.length() && Character.isDigit(text.charAt(to + 1)))
            || (from > 1 && Character.isDigit(text.charAt(from - 2))));
  }
}
