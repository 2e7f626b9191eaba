-- Statuses are derived here and nowhere else. The numbers are those of Status.precedence.

-- A diagnostic or withdrawn measurement displaces no other.
create view counting as
select * from ledger l
where kind = 'measurement' and not diagnostic
  and not exists (select from ledger c where c.kind = 'correction' and c.about = l.id offset 0);

create view own_status as
select id, case
  when exists (select from ledger c where c.kind = 'correction' and c.about = l.id) then 1
  when diagnostic then 2
  -- Only outside tools can tell of the truth of a collection that ocr-ingest does not hold.
  when truth < coalesce(
    (select version from truth t where t.collection = l.collection),
    (select truth from counting t where t.collection = l.collection and truth is not null order by truth desc limit 1)) then 3
  when id < (select head from series s where s.key = l.series) then 4
  when version is not null and (
    select not exists (select from counting m where m.version = newest.version and m.collection = l.collection offset 0)
    from (select version from system_version v
          where v.task = l.task and v.system = l.system
            and exists (select from counting m where m.version = v.version offset 0)
          order by entry desc limit 1) newest) then 5
  else 6 end as status
from ledger l;

-- A pooled measurement stands no better than its parts.
create view standing as
select l.*, least(
  (select status from own_status o where o.id = l.id),
  case when parts <> '{}' then (select min(status) from own_status o where o.id = any (l.parts)) end) as status
from ledger l
where kind = 'measurement';
