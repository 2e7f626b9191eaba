package org.remblai.cli.score;

import picocli.CommandLine.Command;

@Command(name = "score")
public final class ScoreCommand {}
