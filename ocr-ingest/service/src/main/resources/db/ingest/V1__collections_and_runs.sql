-- Pages and documents as JSON, by digest. Bytes, since jsonb would respell numbers and refuse NUL.
create table content (
  digest text collate "C" primary key,
  json   bytea not null
);

create table collection (
  name       text collate "C" primary key,
  revision   bigint      not null default 0,
  changed_at timestamptz not null default now(),
  -- When the present burst of changes began.
  revised_since timestamptz not null default now()
);

-- The newest version of each page, or why its file was refused.
create table page (
  collection text collate "C" not null,
  id         text collate "C" not null,
  sort_key   text collate "C" not null,
  revision   bigint not null,
  digest     text collate "C",
  next_id    text collate "C",
  refusal    text,
  primary key (collection, id),
  check ((digest is null) <> (refusal is null))
);
create index on page (collection, revision);
create index on page (collection, sort_key, id);
create index on page (collection, next_id) where next_id is not null;

create table page_version (
  collection text collate "C" not null,
  id         text collate "C" not null,
  revision   bigint not null,
  digest     text collate "C" not null,
  primary key (collection, id, revision)
);

-- A version of some truth, or an import.
create table document_set (
  id     bigint primary key,
  digest text   not null unique,
  size   bigint not null
);
create sequence document_set_id;

create table document (
  set_id bigint not null,
  page   text collate "C" not null,
  digest text collate "C" not null,
  -- What an imported line says beside its data.
  beside bytea,
  primary key (set_id, page)
);

create table truth_version (
  id         bigint generated always as identity primary key,
  collection text collate "C" not null references collection,
  version    int    not null,
  revision   bigint not null,
  set_id     bigint not null references document_set,
  note       text,
  created_at timestamptz not null,
  unique (collection, version)
);

create table run (
  id           text collate "C" primary key,
  collection   text collate "C" not null references collection,
  series       text   not null,
  request      bytea  not null,
  system       bytea  not null,
  import_set   bigint references document_set,
  instrument   bytea,
  state        text   not null,
  created_at   timestamptz not null,
  -- The plan: what run_page held when it last caught up with the collection.
  revision     bigint not null,
  planned_at   timestamptz,
  truth_set    bigint references document_set,
  pages        bigint not null,
  with_truth   bigint not null,
  corpus       text   not null,
  versions     text   not null,
  expected     bytea,
  announced_at timestamptz,
  busy_since   timestamptz not null,
  waiting_for  text,
  page_millis  bigint
);
create index on run (series);

-- What each page of a run should have, and how far it has come. This table is the outbox.
create table run_page (
  run         text collate "C" not null,
  page        text collate "C" not null,
  sort_key    text collate "C" not null,
  revision    bigint not null,
  content     text collate "C",
  next        text collate "C",
  truth       text collate "C",
  imported    text collate "C",
  set_apart   boolean not null,
  input       text collate "C" not null,
  -- Why no extraction can be had; and why the page failed, for that or another reason.
  failure     text,
  cause       text,
  state       text not null check (state in
    ('stale', 'waiting', 'requested', 'sent', 'scored', 'without_truth', 'failed', 'learnt')),
  attempts    int not null default 0,
  due_at      timestamptz,
  finished_at timestamptz,
  primary key (run, page)
);
create index on run_page (run, state, sort_key) where state in ('stale', 'waiting', 'requested', 'sent');

-- What models answered, by the digest of all that the answer depends on.
create table extraction (
  input   text collate "C" primary key,
  ballots bytea not null
);

-- Records that no service could handle, and that belong to no page.
create table dead_letter (
  id           bigint generated always as identity primary key,
  topic        text not null,
  key          text,
  cause        text not null,
  body         bytea,
  set_aside_at timestamptz not null default now()
);
create unique index on dead_letter (topic, sha256(coalesce(body, '')));
