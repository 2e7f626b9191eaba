package org.remblai.cli.measurements;

import picocli.CommandLine.Command;

@Command(name = "explain", description = "PLACEHOLDER")
public final class ExplainCommand {}
