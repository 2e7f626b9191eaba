package org.remblai.extractor.tagger;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.page.Page;
import org.remblai.common.page.TextDigest;
import org.remblai.extractor.model.Model;
import org.remblai.extractor.model.ModelIdentity;
import org.remblai.extractor.tagger.crf.CrfWeights;

/** A sequence tagger that was learnt from pages and their truth. */
public final class Tagger implements Model {
  public static final String RUNTIME = "tagger";

  /**
   * All that a tagger knows, apart from its weights.
   *
   * @param fields as {@link TaggedFields#signatures} gives them; tags and values number them in
   *     this order
   * @param pages the digest of the text of each page that it learnt from, by id
   * @param usual the fields that nearly every page had
   * @param values for each field that is mended, how often the truth gave each value
   */
  public record Manifest(
      List<String> fields,
      List<Tag> tags,
      Map<String, String> pages,
      List<String> usual,
      Map<String, Map<String, Integer>> values,
      long seed) {}

  private final Manifest manifest;
  private final CrfWeights weights;
  private final ModelIdentity identity;
  private final Set<String> texts;
  private final Map<Tag, Integer> labels = new HashMap<>();
  private final Map<String, Lexicon> lexicons = new HashMap<>();

  /** {@code digest} is that of its file, if it has one. */
  public Tagger(String name, String digest, Manifest manifest, CrfWeights weights) {
    this.manifest = manifest;
    this.weights = weights;
    texts = Set.copyOf(manifest.pages().values());
    manifest.tags().forEach(tag -> labels.put(tag, labels.size()));
    manifest.values().forEach((field, values) -> lexicons.put(field, new Lexicon(values)));
    SetDigest pages =
        manifest.pages().entrySet().stream()
            .map(page -> SetDigest.of(page.getKey(), page.getValue()))
            .reduce(SetDigest.EMPTY, SetDigest::plus);
    identity =
        new ModelIdentity(
            name, RUNTIME, digest, new ModelIdentity.Learnt(manifest.pages().size(), pages));
  }

  /** What a page is known by, whatever its name, its spacing or the way its file was saved. */
  public static String digest(Page page) {
    return page.textDigest();
  }

  @Override
  public ModelIdentity identity() {
    return identity;
  }

  @Override
  public boolean learntFrom(Page page) {
    return texts.contains(page.textDigest()) || texts.contains(TextDigest.of(page.text()));
  }

  @Override
  public int concurrency() {
    return Runtime.getRuntime().availableProcessors();
  }

  Manifest manifest() {
    return manifest;
  }

  CrfWeights weights() {
    return weights;
  }

  /** The number of a tag, or -1 if the truth never showed it. */
  int label(Tag tag) {
    return labels.getOrDefault(tag, -1);
  }

  Optional<Lexicon> lexicon(String field) {
    return Optional.ofNullable(lexicons.get(field));
  }
}
