package org.remblai.extractor.tagger;

/**
 * What a token is to a field.
 *
 * @param slot the field's number in {@link TaggedFields}; -1 for a token outside that follows none
 */
public record Tag(Role role, int slot) {
  public static final Tag NONE = new Tag(Role.AFTER, -1);

  public enum Role {
    /** Begins a value, and with it a record. */
    OPENS,
    BEGINS,
    CONTINUES,
    /** Begins a value's second span. */
    RESUMES,
    CONTINUES_RESUMED,
    /** Begins a heading, whose value is that of the records under it. */
    HEADS,
    CONTINUES_HEADING,
    /** In no value. It names the field before, which a chain would otherwise forget at a comma. */
    AFTER
  }

  /** The tag of the further tokens of a span that this one is in. */
  public Tag inside() {
    return new Tag(
        switch (role) {
          case RESUMES, CONTINUES_RESUMED -> Role.CONTINUES_RESUMED;
          case HEADS, CONTINUES_HEADING -> Role.CONTINUES_HEADING;
          default -> Role.CONTINUES;
        },
        slot);
  }
}
