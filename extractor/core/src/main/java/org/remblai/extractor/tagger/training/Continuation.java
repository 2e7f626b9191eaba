package org.remblai.extractor.tagger.training;

import java.util.List;
import java.util.Set;
import org.remblai.common.schema.ResultSchema;
import org.remblai.common.task.Task;
import org.remblai.extractor.tagger.TaggedFields;
import org.remblai.extractor.tagger.labelling.Labelling;

/** Says whether a truth shows that its pages go on from one to the next. */
public final class Continuation {
  /** A shorter value could be on the next page by chance. */
  private static final int TELLING = 5;

  private Continuation() {}

  /**
   * Whether a record ends overleaf, or takes its heading from an earlier page.
   *
   * @param task a tagger's
   * @param pages each with the page that follows it, as if it were a neighbour
   */
  public static boolean isShown(Task task, List<TrainingPage> pages) {
    RoleSurvey survey = new RoleSurvey(new TaggedFields(task, ResultSchema.of(task)), pages);
    return survey.pages().stream()
        .map(LabelledPage::byLines)
        .anyMatch(
            page -> endsOverleaf(page) || beginsUnderAHeading(page, survey.roles().inherited()));
  }

  private static boolean endsOverleaf(Labelling page) {
    return page.values().stream()
        .anyMatch(
            value ->
                page.isFaithful(value)
                    && value.text().length() >= TELLING
                    && page.hull(List.of(value)).to() > page.tokens().own());
  }

  private static boolean beginsUnderAHeading(Labelling page, Set<Integer> inherited) {
    return page.records().stream()
        .limit(1)
        .flatMap(record -> record.values().stream())
        .anyMatch(value -> inherited.contains(value.slot()) && !page.isPlaced(value));
  }
}
