-- A page that left a run at a revision. An outcome from before it comes too late.
create table removal (
  run      text collate "C" not null,
  page     text collate "C" not null,
  revision bigint not null,
  primary key (run, page)
);
