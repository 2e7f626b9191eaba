package org.remblai.aligner.voting;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.List;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;

/** What is voted on in a whole page: where its records are, and their form. */
final class VotedDocument {
  final Instrument instrument;
  final VotedFields form;
  final String pointer;
  final EnclosingObjects outline;
  final boolean cutText;

  /** {@code fragments} maps fields to patterns, or is false to vote on whole texts. */
  VotedDocument(Instrument instrument, Settings fragments) {
    this.instrument = instrument;
    boolean flag = fragments.json().isBoolean();
    cutText = !flag || fragments.flag(true);
    form = VotedFields.of(instrument, flag ? Task.unnamed().panel() : fragments);
    pointer = VotedFields.pointer(instrument.records());
    outline = EnclosingObjects.of(List.of(instrument.records()));
  }

  /** The list of a document's records, its one record, or a missing node. */
  JsonNode records(JsonNode document) {
    JsonNode records = instrument.records().in(document);
    return records.isContainerNode() ? records : MissingNode.getInstance();
  }
}
