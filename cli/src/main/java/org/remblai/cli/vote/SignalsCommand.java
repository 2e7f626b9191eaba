package org.remblai.cli.vote;

import picocli.CommandLine.Command;

@Command(name = "signals", description = "PLACEHOLDER")
public final class SignalsCommand {}
