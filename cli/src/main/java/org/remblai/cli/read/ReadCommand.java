package org.remblai.cli.read;

import picocli.CommandLine.Command;

@Command(name = "read")
public final class ReadCommand {}
