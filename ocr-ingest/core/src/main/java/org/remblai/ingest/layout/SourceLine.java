package org.remblai.ingest.layout;

import org.remblai.ingest.format.ParsedSheet.BlockDraft;
import org.remblai.ingest.format.ParsedSheet.LineDraft;

/** A line as its file gives it. Two are never equal, even with the same text. */
final class SourceLine {
  final BlockDraft block;
  final LineDraft line;

  /** The numbers of its block and of itself, in the order of the file. */
  final int blockRank;

  final int rank;

  SourceLine(BlockDraft block, int blockRank, LineDraft line, int rank) {
    this.block = block;
    this.blockRank = blockRank;
    this.line = line;
    this.rank = rank;
  }
}
