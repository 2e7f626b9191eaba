-- What is normal for a run, and the sums of its tests. Its size does not grow with the run.
create table monitor (
  run   text collate "C" primary key,
  state bytea not null
);

-- Batches of outcomes that the monitor has yet to see, in their order of arrival.
create table unwatched (
  id       bigint generated always as identity primary key,
  run      text collate "C" not null,
  ordered  boolean not null,
  pages    text[]   not null,
  revisions bigint[] not null
);
create index on unwatched (run, id);

-- The table is its own outbox, for Kafka and for the webhook.
create table alert (
  id               bigint primary key,
  run              text collate "C" not null,
  collection       text collate "C" not null,
  task             text not null,
  system           text not null,
  raised_at        timestamptz not null,
  body             bytea not null,
  acknowledged_at  timestamptz,
  published        boolean not null default false,
  webhook_due      timestamptz,
  webhook_attempts int not null default 0
);
create index on alert (run, id);
create index on alert (id) where acknowledged_at is null;
create index on alert (id) where not published;
create index on alert (webhook_due) where webhook_due is not null;
