package org.remblai.register.account;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.Optional;
import org.remblai.register.cost.Rates;

/** What the operator says that the extracting machine costs; see {@link Rates}. */
@ConfigMapping(prefix = "remblai.cost")
interface CostConfig {
  Optional<String> currency();

  Optional<Double> watts();

  Optional<Double> tariff();

  Optional<Double> hardwarePrice();

  Optional<Double> hardwareHours();

  @WithDefault("1")
  int pagesAtOnce();

  default Rates rates() {
    return new Rates(
        currency().orElse(null),
        watts().orElse(null),
        tariff().orElse(null),
        hardwarePrice().orElse(null),
        hardwareHours().orElse(null),
        pagesAtOnce());
  }
}
