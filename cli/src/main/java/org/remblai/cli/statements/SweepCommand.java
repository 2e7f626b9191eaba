package org.remblai.cli.statements;

import picocli.CommandLine.Command;

@Command(name = "sweep", description = "PLACEHOLDER")
public final class SweepCommand {}
