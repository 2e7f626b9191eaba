package org.remblai.cli.extract;

import picocli.CommandLine.Command;

@Command(name = "extract")
public final class ExtractCommand {}
