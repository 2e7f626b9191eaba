package org.remblai.common.page;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Optional;
import org.remblai.common.failure.BadInputException;

/** A sheet's extent, and the unit of its boxes. Width and height are 0 where the file is silent. */
public record Size(int width, int height, LengthUnit unit) {
  /** The units of ALTO, under its names. */
  public enum LengthUnit {
    @JsonProperty("pixel")
    PIXEL,
    @JsonProperty("mm10")
    MM10,
    @JsonProperty("inch1200")
    INCH1200
  }

  public Size {
    if (width < 0 || height < 0 || unit == null) {
      throw new BadInputException(
          "a size is incomplete; give a width, a height and a unit (pixel, mm10 or inch1200)");
    }
  }

  /** Where a box falls on an image of the whole sheet; empty when the extent is unknown. */
  public Optional<Box> onImage(Box box, int imageWidth, int imageHeight) {
    if (width == 0 || height == 0) {
      return Optional.empty();
    }
    double across = (double) imageWidth / width;
    double down = (double) imageHeight / height;
    return Optional.of(
        Box.between(box.x() * across, box.y() * down, box.right() * across, box.bottom() * down));
  }
}
