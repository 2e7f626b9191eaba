package org.remblai.extractor.panel;

import org.remblai.common.task.Task;

/** One member of a {@link Panel}. Ballots and calibrations know it by its name. */
public sealed interface Voter {
  String name();

  /**
   * A model that is asked.
   *
   * @param model as the user spelt it, as for {@code --model}; a path is relative to the task file
   * @param task the panel's task, with this voter's prompt and settings, and no panel
   */
  record Asked(String name, String model, Task task) implements Voter {}

  /**
   * A document set that another system made.
   *
   * @param path relative to the task file
   */
  record Imported(String name, String path) implements Voter {}
}
