package org.remblai.cli.review;

import picocli.CommandLine.Command;

@Command(name = "review", description = "PLACEHOLDER")
public final class ReviewCommand {}
