package org.remblai.cli.measurements;

import picocli.CommandLine.Command;

@Command(name = "export", description = "PLACEHOLDER")
public final class ExportCommand {}
