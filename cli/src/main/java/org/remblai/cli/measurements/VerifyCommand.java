package org.remblai.cli.measurements;

import picocli.CommandLine.Command;

@Command(name = "verify", description = "PLACEHOLDER")
public final class VerifyCommand {}
