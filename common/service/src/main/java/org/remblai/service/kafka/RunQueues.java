package org.remblai.service.kafka;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.remblai.service.event.Event;
import org.remblai.service.event.Outcome;
import org.remblai.service.event.Ticket;

/**
 * Works on each run's pages in a queue of that run's own, so that a slow page or a silent model
 * holds up no other run.
 *
 * <p>A page that is done soon is done before its record is acknowledged. Any other goes on in the
 * background, and ingest is told that it is {@linkplain Outcome#underWay under way}. Ingest then
 * sends it again every little while until it has its outcome, so a crash loses nothing. A
 * {@linkplain Publisher#recall recall} stops the work of its run.
 */
public final class RunQueues implements AutoCloseable {
  /** The most that may wait here, in bytes. A page past that is left for ingest to send again. */
  private static final long HELD_LIMIT = 64 << 20;

  private final class Job {
    final Object key;
    final Queue queue;
    final long bytes;
    final FutureTask<?> task;

    Job(Object key, Queue queue, long bytes, Runnable work) {
      this.key = key;
      this.queue = queue;
      this.bytes = bytes;
      task =
          new FutureTask<>(
              () -> {
                try {
                  work.run();
                } finally {
                  remove(this);
                }
              },
              true);
    }
  }

  private static final class Queue {
    final String run;
    final ThreadPoolExecutor threads;
    final Map<Object, Job> jobs = new HashMap<>();

    Queue(String run, int width) {
      this.run = run;
      threads =
          new ThreadPoolExecutor(width, width, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
    }
  }

  private final Inbox inbox;
  private final Consumer<List<Outcome>> notices;
  private final CrashMarks crashes;
  private final int width;
  private final Duration patience;
  private final Function<Ticket, Object> sameWork;
  private final Map<String, Queue> queues = new HashMap<>();
  private long held;

  /**
   * Makes queues that are empty.
   *
   * @param width how many pages of one run are worked on at once
   * @param patience how long a page may keep the pages of other runs waiting
   * @param sameWork equal for two tickets of a run when working on one serves both
   */
  public RunQueues(
      Inbox inbox,
      Consumer<List<Outcome>> notices,
      CrashMarks crashes,
      int width,
      Duration patience,
      Function<Ticket, Object> sameWork) {
    this.inbox = inbox;
    this.notices = notices;
    this.crashes = crashes;
    this.width = width;
    this.patience = patience;
    this.sameWork = sameWork;
  }

  /** When this returns, each record is handled, set aside, or left for ingest to send again. */
  public void submit(
      Iterable<ConsumerRecord<String, byte[]>> records,
      Consumer<ConsumerRecord<String, byte[]>> handler) {
    Set<String> slowRuns = runsAtWork();
    Map<Ticket, @Nullable Job> taken = new LinkedHashMap<>();
    for (ConsumerRecord<String, byte[]> record : records) {
      Ticket ticket = Publisher.ticket(record);
      if (ticket == null) {
        inbox.each(List.of(record), handler);
      } else if (record.value() == null) {
        taken.keySet().removeIf(other -> other.run().equals(ticket.run()));
        stop(ticket.run());
      } else {
        Runnable work =
            () ->
                inbox.each(
                    List.of(record),
                    page -> crashes.guard(page.topic() + ticket, () -> handler.accept(page)));
        taken.put(ticket, add(ticket, record.value().length, work));
      }
    }
    long deadline = System.nanoTime() + patience.toNanos();
    List<Outcome> underWay = new ArrayList<>();
    taken.forEach(
        (ticket, job) -> {
          if (job == null || slowRuns.contains(ticket.run()) || !endsBy(job, deadline)) {
            underWay.add(Outcome.underWay(ticket));
          }
        });
    if (!underWay.isEmpty()) {
      notices.accept(underWay);
    }
  }

  private synchronized Set<String> runsAtWork() {
    return Set.copyOf(queues.keySet());
  }

  @Override
  public synchronized void close() {
    List.copyOf(queues.keySet()).forEach(this::stop);
  }

  /** Gives the new job; null if the page is here already, or there is no room for it. */
  private synchronized @Nullable Job add(Ticket ticket, long bytes, Runnable work) {
    if (bytes >= Event.LARGE && held > 0 && held + bytes > HELD_LIMIT) {
      return null;
    }
    Queue queue = queues.computeIfAbsent(ticket.run(), run -> new Queue(run, width));
    Job job = new Job(sameWork.apply(ticket), queue, bytes, work);
    if (queue.jobs.putIfAbsent(job.key, job) != null) {
      return null;
    }
    held += bytes;
    queue.threads.execute(job.task);
    return job;
  }

  private synchronized void remove(Job job) {
    Queue queue = job.queue;
    if (queue.jobs.remove(job.key, job)) {
      held -= job.bytes;
    }
    if (queue.jobs.isEmpty() && queues.remove(queue.run, queue)) {
      queue.threads.shutdown();
    }
  }

  /** Interrupts the run's work, which ends a call to a model. */
  private synchronized void stop(String run) {
    Queue queue = queues.get(run);
    for (Job job : queue == null ? List.<Job>of() : List.copyOf(queue.jobs.values())) {
      job.task.cancel(true);
      remove(job);
    }
  }

  private static boolean endsBy(Job job, long deadline) {
    try {
      job.task.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      return true;
    } catch (TimeoutException e) {
      return false;
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("a page was left for the next start");
    }
  }
}
