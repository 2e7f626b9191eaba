package org.remblai.extractor.weights;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.remblai.common.model.HubFile;

/** The models that Remblai knows by a short name, pinned to a revision and a digest. */
public enum BuiltIn {
  SMOLLM2_135M(
      "135M",
      "12fd25f77366fa6b3b4b768ec3050bf629380bac",
      "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c"),
  SMOLLM2_360M(
      "360M",
      "a10cc1512eabd3dde888204e902eca88bddb4951",
      "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e"),
  SMOLLM2_1700M(
      "1.7B",
      "31b70e2e869a7173562077fd711b654946d38674",
      "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8");

  private final String size;
  private final String revision;
  private final String sha256;

  BuiltIn(String size, String revision, String sha256) {
    this.size = size;
    this.revision = revision;
    this.sha256 = sha256;
  }

  /** The model with this short name or hub name, in any case. */
  public static Optional<BuiltIn> named(String name) {
    return Arrays.stream(values())
        .filter(
            model ->
                model.shortName().equalsIgnoreCase(name)
                    || model.weights().repository().equalsIgnoreCase(name))
        .findFirst();
  }

  public String shortName() {
    return "smollm2-" + size.toLowerCase(Locale.ROOT);
  }

  public HubFile weights() {
    return new HubFile(
        "HuggingFaceTB/SmolLM2-" + size + "-Instruct", revision, "model.safetensors", sha256);
  }
}
