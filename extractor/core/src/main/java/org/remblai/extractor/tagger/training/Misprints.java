package org.remblai.extractor.tagger.training;

import static org.remblai.extractor.tagger.crf.Hashes.mix;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.remblai.common.passage.Range;
import org.remblai.extractor.tagger.Tag;
import org.remblai.extractor.tagger.labelling.Labelling;
import org.remblai.extractor.tagger.token.Tokens;

/**
 * A copy of a labelled page in which some of the marks between values are lost or have become full
 * stops, as OCR and other printers do to them. A few pages alone would teach that a field ends only
 * at a comma.
 *
 * @param kept the tokens of the original that are still there
 */
record Misprints(Tokens tokens, List<Integer> kept) {
  private static final String SEPARATORS = ",;:";
  private static final double LOST = 0.3;
  private static final double STOPS = 0.2;

  static Misprints of(Labelling page, long seed) {

    Tokens tokens = page.tokens();
    List<Tag> tags = page.tags();
    Random random = new Random(mix(seed, tokens.passage().text().hashCode()));
    Map<Integer, Character> changes = new HashMap<>();
    List<Integer> kept = new ArrayList<>();
    for (int token = 0; token < tags.size(); token++) {
      boolean separates =
          tags.get(token).role() == Tag.Role.AFTER
              && token > tokens.first(tokens.line(token))
              && SEPARATORS.contains(tokens.text(new Range(token, token + 1)));
      double draw = separates ? random.nextDouble() : 1;
      if (draw < LOST + STOPS) {
        changes.put(token, draw < LOST ? ' ' : '.');
      }
      if (draw >= LOST) {
        kept.add(token);
      }
    }
    return new Misprints(tokens.with(changes), kept);
  }
}
