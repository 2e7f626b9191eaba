package org.remblai.assessment.blame;

import org.remblai.aligner.finding.Finding;
import org.remblai.common.measure.Owner;

/** What the page shows of a difference. */
enum Attribution {
  MISSED(Owner.SYSTEM, "it is printed in the entry"),
  RECORD_MISSED(Owner.SYSTEM, "it is printed on the page"),
  MISCUT(Owner.SYSTEM, "the truth's values are printed on the page"),
  INVENTED(Owner.SYSTEM, "the prediction is not on the page"),
  BORROWED(Owner.SYSTEM, "the prediction is printed, but belongs elsewhere"),
  NOT_IN_OCR(Owner.SOURCE, "the truth is not in the OCR"),
  MISREAD(Owner.SOURCE, "the OCR misreads the truth, unless the truth is mistyped"),
  SUSPECT(Owner.TRUTH, "the page agrees with the prediction; check the truth"),
  SCRAP(Owner.UNKNOWN, "it is printed, but lacks fields that the true records have"),
  ELSEWHERE(Owner.UNKNOWN, "the truth is on the page, but not in the entry as it was cut"),
  NO_EVIDENCE(Owner.UNKNOWN, "the page shows nothing either way");

  private final Owner owner;
  private final String reason;

  Attribution(Owner owner, String reason) {
    this.owner = owner;
    this.reason = reason;
  }

  Finding on(Finding finding) {
    return finding.owedTo(owner, reason);
  }
}
