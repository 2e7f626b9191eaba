package org.remblai.cli.run;

import picocli.CommandLine.Command;

@Command(name = "failures", description = "PLACEHOLDER")
public final class FailuresCommand {}
