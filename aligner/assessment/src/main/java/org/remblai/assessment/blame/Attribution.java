package org.remblai.assessment.blame;

import org.remblai.aligner.finding.Finding;
import org.remblai.common.measure.Owner;

/** What the page shows of a difference. */
enum Attribution {
  MISSED(Owner.SYSTEM, "the truth is printed in the entry"),
  ON_THE_PAGE(Owner.SYSTEM, "the truth is printed on the page"),
  LEGIBLE(Owner.SYSTEM, "the OCR misreads a little of the truth, and the prediction loses more"),
  MISCUT(Owner.SYSTEM, "the truth's values are printed on the page"),
  INVENTED(Owner.SYSTEM, "the prediction is not on the page as it is written"),
  BORROWED(Owner.SYSTEM, "the prediction is printed, but belongs elsewhere"),
  SCRAP(Owner.SYSTEM, "it is printed, but is unlike what the truth takes"),
  NOT_IN_OCR(Owner.SOURCE, "the OCR does not have the truth in its place"),
  MISREAD(Owner.SOURCE, "the OCR misreads the truth, unless the truth is mistyped"),
  SUSPECT(Owner.TRUTH, "the page agrees with the prediction; check the truth"),
  CONVENTION(Owner.INSTRUMENT, "the two say the same by different conventions"),
  NEVER_PRINTED(Owner.UNKNOWN, "the page prints no true value of this field"),
  NO_EVIDENCE(Owner.UNKNOWN, "the page shows nothing either way");

  private final Owner owner;
  private final String reason;

  Attribution(Owner owner, String reason) {
    this.owner = owner;
    this.reason = reason;
  }

  Owner owner() {
    return owner;
  }

  Finding on(Finding finding) {
    return finding.owedTo(owner, reason);
  }
}
