-- JSON is kept as bytes throughout: jsonb would reorder keys, respell numbers and refuse NUL.

-- The columns after "previous" are the entry's Keys: they follow from its body, and verification checks that they do.
create table ledger (
  id         bigint primary key check (id > 0),
  body       bytea  not null,
  hash       text   not null unique check (hash = encode(sha256(body), 'hex')),
  previous   text   not null unique,
  kind       text   not null,
  collection text collate "C",
  run        text collate "C",
  task       text collate "C",
  system     text collate "C",
  diagnostic boolean not null,
  scope      text collate "C",
  series     text collate "C",
  version    text collate "C",
  truth      int,
  parts      bigint[] not null,
  metrics    text[]   not null,
  about      bigint
) with (toast_tuple_target = 768); -- Bodies go out of line, so that a filter reads little.
create index on ledger (collection, id);
create index on ledger (collection, truth) where not diagnostic;
create index on ledger (run, id);
create index on ledger (task, id);
create index on ledger (system, id);
create index on ledger (series, id);
create index on ledger (version, collection);
create index on ledger (id) where diagnostic;
create index on ledger (id) where parts <> '{}';
create index on ledger (about) where about is not null;
create unique index on ledger (about) where kind = 'correction';

create function refuse_change() returns trigger language plpgsql as $$
begin
  raise exception 'the ledger only grows: % is refused', tg_op using errcode = 'restrict_violation';
end $$;

create trigger ledger_only_grows before update or delete or truncate on ledger
  for each statement execute function refuse_change();

-- One row. Entries are numbered under its lock: a sequence would commit out of order, and fork the chain.
create table ledger_head (
  id    int    primary key check (id = 1),
  entry bigint not null,
  hash  text   not null
);
insert into ledger_head values (1, 0, repeat('0', 64));

-- One row: the last entry that was sent to remblai.measurements.
create table ledger_feed (
  id    int    primary key check (id = 1),
  entry bigint not null
);
insert into ledger_feed values (1, 0);

-- The next three tables are indexes of the ledger that PostgreSQL cannot keep by itself.

-- The last entry of each series that counts.
create table series (
  key        text collate "C" primary key,
  collection text collate "C" not null,
  head       bigint not null unique
);
create index on series (collection, head);

-- Each version of a system, with the entry that first showed it.
create table system_version (
  version text collate "C" primary key,
  task    text collate "C" not null,
  system  text collate "C" not null,
  entry   bigint not null
);
create index on system_version (task, system, entry);

-- Each value as it is shown, to find collisions.
create table figure (
  metric text collate "C",
  shown  text collate "C",
  entry  bigint,
  primary key (metric, shown, entry)
);

-- The latest version of each collection's truth, as ocr-ingest announced it.
create table truth (
  collection text collate "C" primary key,
  version    int not null
);

create table account (
  run              text primary key,
  expected         bytea,
  tally            bytea   not null,
  batch            bigint  not null default 0,
  highest_revision bigint  not null default 0,
  rescoring        boolean not null default false,
  settled_revision bigint  not null default 0,
  settled_entry    bigint,
  entry            bigint,
  unentered_since  timestamptz,
  changed_at       timestamptz not null default now()
);
create index on account (changed_at);

-- Every revision stays, so that the pages behind any entry can be found: a run held a row from the
-- batch "since" to the one before "until".
create table outcome (
  run      text collate "C" not null,
  page     text collate "C" not null,
  revision bigint not null,
  since    bigint not null,
  until    bigint not null default 9223372036854775807,
  rank     float8 not null,
  result   bytea  not null,
  details  bytea  not null,
  primary key (run, page, revision)
);
-- The details come compressed.
alter table outcome alter details set storage external;
create index outcome_worst_first on outcome (run, rank, page, since, until);
