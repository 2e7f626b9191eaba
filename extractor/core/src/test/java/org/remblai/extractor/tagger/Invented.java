package org.remblai.extractor.tagger;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.remblai.common.json.Json;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;
import org.remblai.extractor.tagger.training.Training;
import org.remblai.extractor.tagger.training.TrainingPage;

/** Invented pages of a directory, with their truth. */
final class Invented {
  static final String TASK =
      """
      schema:
        properties:
          year: {type: integer}
          entries:
            type: array
            items:
              properties:
                trade: {type: string}
                name: {type: string}
                addresses:
                  type: array
                  items: {properties: {street: {type: string}, number: {type: integer}}}
      extract:
        strategy: tagger
        entries: {heading: '\\p{Lu}{5,}'}
        fields:
          trade: {inherit: heading}
          addresses.street: {rewrite: [{match: '^r\\.', with: rue}]}
      """;

  private Invented() {}

  static List<TrainingPage> lessons(int count) {
    return IntStream.range(0, count).mapToObj(Invented::lesson).toList();
  }

  static TrainingPage lesson(int seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder("Annuaire de " + (1800 + seed) + ".\nVITRIERS\n");
    ObjectNode truth = Json.object().put("year", 1800 + seed);
    for (int entry = 0; entry < 8; entry++) {
      String name = word(random);
      ObjectNode record =
          truth.withArrayProperty("entries").addObject().put("trade", "VITRIERS").put("name", name);
      text.append(name);
      for (int address = 0; address <= entry % 2; address++) {
        String street = word(random);
        int number = 1 + random.nextInt(99);
        record
            .withArrayProperty("addresses")
            .addObject()
            .put("street", "rue " + street)
            .put("number", number);
        text.append(address == 0 ? ", r. " : ", et r. ").append(street).append(", ").append(number);
      }
      text.append(".\n");
    }
    return new TrainingPage(Page.ofText("000" + seed, text.toString()), null, truth);
  }

  static Tagger tagger(Task task, List<TrainingPage> pages) {
    return new Training(task, pages, 0).fit(0.95, share -> {}).tagger();
  }

  static String word(Random random) {
    StringBuilder word = new StringBuilder().append("BCDFGLMPRT".charAt(random.nextInt(10)));
    for (int i = 0; i < 3; i++) {
      word.append("aeiou".charAt(random.nextInt(5))).append("lmnrst".charAt(random.nextInt(6)));
    }
    return word.toString();
  }
}
