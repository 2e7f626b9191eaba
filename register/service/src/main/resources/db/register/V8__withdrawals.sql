-- The withdrawals that were carried out. A large one comes in numbered parts.
create table withdrawal (
  collection text collate "C" not null,
  revision   bigint not null,
  part       int    not null,
  parts      int    not null,
  pages      text[] not null,
  primary key (collection, revision, part)
);
