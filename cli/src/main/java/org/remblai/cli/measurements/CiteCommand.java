package org.remblai.cli.measurements;

import picocli.CommandLine.Command;

@Command(name = "cite", description = "PLACEHOLDER")
public final class CiteCommand {}
