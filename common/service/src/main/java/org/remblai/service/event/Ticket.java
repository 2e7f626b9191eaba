package org.remblai.service.event;

/**
 * Names one piece of work: a page of a run at a revision.
 *
 * @param input the digest of all that the extraction depends on, under which it is kept
 */
public record Ticket(String run, String collection, String page, long revision, String input) {

  /** The key of its records, which sends all those of one page to one replica. */
  public String key() {
    return collection + "/" + page;
  }
}
