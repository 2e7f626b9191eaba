package org.remblai.cli.sample;

import picocli.CommandLine.Command;

@Command(name = "sample", description = "PLACEHOLDER")
public final class SampleCommand {}
