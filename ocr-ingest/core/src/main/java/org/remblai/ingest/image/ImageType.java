package org.remblai.ingest.image;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;

/** The kinds of image that every browser shows, told by their first bytes. */
public enum ImageType {
  JPEG("image/jpeg", "ffd8ff"),
  PNG("image/png", "89504e470d0a1a0a");

  private final String mediaType;
  private final String signature;

  ImageType(String mediaType, String signature) {
    this.mediaType = mediaType;
    this.signature = signature;
  }

  public static Optional<ImageType> of(byte[] image) {
    String start = HexFormat.of().formatHex(image, 0, Math.min(image.length, 8));
    return Arrays.stream(values()).filter(type -> start.startsWith(type.signature)).findFirst();
  }

  public String mediaType() {
    return mediaType;
  }
}
