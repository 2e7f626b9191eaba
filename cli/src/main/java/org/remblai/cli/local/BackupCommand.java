package org.remblai.cli.local;

import picocli.CommandLine.Command;

@Command(name = "backup", description = "PLACEHOLDER")
public final class BackupCommand {}
