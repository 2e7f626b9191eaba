package org.remblai.cli.extract;

import picocli.CommandLine.Command;

@Command(name = "train", description = "PLACEHOLDER")
public final class TrainCommand {}
