-- JSON is kept as bytes throughout: jsonb would reorder keys, respell numbers and refuse NUL.

create table ledger (
  id         bigint primary key check (id > 0),
  collection text   not null,
  run        text   not null,
  body       bytea  not null,
  hash       text   not null unique check (hash = encode(sha256(body), 'hex')),
  previous   text   not null unique
);
create index on ledger (collection, id);
create index on ledger (run, id);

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

create table account (
  run              text primary key,
  expected         bytea,
  tally            bytea  not null,
  settled_revision bigint not null default 0,
  entry            bigint references ledger
);

-- Every revision stays, so that the pages behind any entry can be found.
create table outcome (
  run      text collate "C" not null,
  page     text collate "C" not null,
  revision bigint not null,
  result   bytea  not null,
  details  bytea  not null,
  primary key (run, page, revision)
);
