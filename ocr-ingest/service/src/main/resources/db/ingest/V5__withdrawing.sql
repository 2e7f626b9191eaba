-- The last withdrawal of each page. It holds until the page is in the table "page" again.
create table withdrawn_page (
  collection   text collate "C" not null references collection,
  page         text collate "C" not null,
  revision     bigint  not null,
  erased       boolean not null,
  -- Withdrawn by name, and not with its whole collection: no prediction brings it back.
  by_name      boolean not null,
  -- What a later erasure needs: its text, and the pages whose last entry may have run on into it.
  content      text collate "C",
  linked_from  text collate "C",
  sorted_after text collate "C",
  primary key (collection, page)
);
create index on withdrawn_page (collection, revision, page);

-- A pruned import has lost its documents, and gets them back when it is uploaded again.
alter table document_set
  add column pruned      boolean     not null default false,
  add column uploaded_at timestamptz not null default now();
