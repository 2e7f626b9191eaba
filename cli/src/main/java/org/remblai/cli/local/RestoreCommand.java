package org.remblai.cli.local;

import picocli.CommandLine.Command;

@Command(name = "restore", description = "PLACEHOLDER")
public final class RestoreCommand {}
