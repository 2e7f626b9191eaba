package org.remblai.cli.vote;

import picocli.CommandLine.Command;

@Command(name = "vote", description = "PLACEHOLDER")
public final class VoteCommand {}
