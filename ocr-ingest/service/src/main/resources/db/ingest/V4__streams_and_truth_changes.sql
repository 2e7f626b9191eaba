-- A page that a prediction made has neither text nor a refusal.
alter table page drop constraint page_check, add check (digest is null or refusal is null);

-- A collection's truth and a stream of predictions change in place, each in a set of its own.
alter table document_set add column changing boolean not null default false, drop constraint document_set_digest_key;
create unique index on document_set (digest) where not changing;

-- In a changing set: the revision of the collection that wrote the document, and its place in that batch.
alter table document add column revision bigint, add column line int;
create index on document (set_id, revision) where revision is not null;

-- What a revision of the truth overwrote; null where the page had none. It gives back every earlier version.
create table truth_change (
  set_id   bigint not null references document_set,
  revision bigint not null,
  page     text collate "C" not null,
  before   text collate "C",
  primary key (set_id, revision, page)
);

alter table truth_version add column digest text, add column size bigint;
update truth_version v set digest = s.digest, size = s.size from document_set s where s.id = v.set_id;
alter table truth_version alter digest set not null, alter size set not null;

create table stream (
  set_id     bigint primary key references document_set,
  collection text collate "C" not null references collection,
  system     text collate "C" not null
);

alter table run add column streams boolean not null default false;
alter table run_page drop constraint run_page_state_check, add check (state in
  ('stale', 'awaited', 'waiting', 'requested', 'sent', 'scored', 'without_truth', 'failed', 'learnt'));

-- Events for the register that no other table implies.
create table notice (
  id      bigint generated always as identity primary key,
  topic   text  not null,
  key     text  not null,
  body    bytea not null,
  sent_at timestamptz
);
create index on notice (id) where sent_at is null;

-- It was written and never read.
drop table page_version;

-- A page that is withdrawn keeps its place in a sample, in case it comes back, but is not counted.
create view present_sampled_page as
select s.* from sampled_page s join page p on p.collection = s.collection and p.id = s.page;
