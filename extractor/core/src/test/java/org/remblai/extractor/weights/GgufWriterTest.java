package org.remblai.extractor.weights;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GgufWriterTest {
  @Test
  void aBlockIsAHalfPrecisionScaleAndSignedBytes() {
    float[] values = new float[32];
    values[0] = -190.5f;
    values[1] = 3;

    // 190.5 / 127 = 1.5, which is 0x3E00 in half precision.
    assertThat(GgufWriter.quantised(values)).hasSize(34).startsWith(0x00, 0x3E, -127, 2, 0);
  }

  @Test
  void aTinyScaleIsSubnormal() {
    float[] values = new float[32];
    values[0] = 127 * 3 * 0x1p-24f;
    assertThat(GgufWriter.quantised(values)).startsWith(3, 0, 127);
  }

  @Test
  void zerosStayZeros() {
    assertThat(GgufWriter.quantised(new float[32])).containsOnly(0);
  }
}
