package org.remblai.cli.measurements;

import org.remblai.cli.server.Api;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "measurements",
    sortOptions = false,
    description =
        "Write measurements with their scopes and statuses. CSV has a row for each metric of each.",
    footerHeading = "%nExample:%n",
    footer = "  remblai export measurements --status current --out figures.csv")
final class ExportMeasurementsCommand extends Download {
  @Mixin Selection selection;

  @Override
  String route(Api api, String query) {
    return selection.route("exports/measurements" + query);
  }
}
