/** JMH benchmarks of the distance and matching kernels. Read {@link MatchingBenchmark} first. */
package org.remblai.bench;
